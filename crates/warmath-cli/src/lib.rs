//! The command line of Warmath. Its commands are stable; from Rust, use the crate `warmath`.
//!
//! This library has no public API: it only lets Warmath's Python package hold the commands too.

mod args;
mod commands;
mod failure;
mod output;
mod signals;
mod viewer;

use std::ffi::OsString;
use std::io::Write;

use clap::Parser;

use self::args::Cli;
use self::failure::Failure;
use self::output::Out;
use self::output::invocation::Invocation;

/// Runs one command line, program name first, and returns its exit code.
#[doc(hidden)]
pub fn run(args: impl IntoIterator<Item = OsString>) -> u8 {
    let args: Vec<OsString> = args.into_iter().collect();
    match Cli::try_parse_from(&args) {
        Ok(cli) => execute(cli, Invocation::new(&args)).map_or_else(Failure::report, |()| 0),
        Err(message) => {
            // With nobody left to read it, there is nobody to tell.
            let _ = message.print();
            message.exit_code() as u8
        }
    }
}

fn execute(cli: Cli, invocation: Invocation) -> Result<(), Failure> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(cli.threads.unwrap_or(0) as usize).build();
    pool.map_err(|error| Failure::Other(format!("cannot start threads: {error}")))?.install(|| {
        let mut out = Out::new(invocation);
        let done = cli.command.run(&mut out);
        let flushed = out.flush();
        done.and(flushed.map_err(Failure::from))
    })
}
