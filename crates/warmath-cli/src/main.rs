//! The `warmath` program.

fn main() -> std::process::ExitCode {
    warmath_cli::run(std::env::args_os()).into()
}
