//! `batch`: a scenario a line in, a result a line out.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use rayon::prelude::*;
use serde_json::json;
use warmath::internal::{OverlayCache, counted, error, stamped};
use warmath::{BattleResult, Diagnostic, Error, ScenarioBuilder};

use super::Done;
use crate::args::{Overlay, values};
use crate::failure::Failure;
use crate::output::{Out, note, tell, warn};

/// Lines are played together in groups no larger than this, which keeps memory flat.
const GROUP: usize = 256;
/// Just above the limit on a scenario, so that a longer line is refused by name without being held whole.
const LONGEST_LINE: u64 = (16 << 20) + 2;
/// Input that has no line end for so long is no list of scenarios, and may have no end at all.
const LONGEST_SKIPPED: u64 = 256 << 20;
/// A group also ends once it holds this much.
const GROUP_BYTES: usize = 4 << 20;

#[derive(Args)]
pub struct Batch {
    /// A JSON scenario on each line; - reads standard input
    file: PathBuf,
    #[command(flatten)]
    overlay: Overlay,
    /// Make chance repeatable: line 1 gets N, line 2 gets N+1 and so on, unless it has a seed of its own
    #[arg(long, value_name = "N", value_parser = values::seed)]
    seed: Option<u64>,
    /// Print the results as JSON, as they always are
    #[arg(long)]
    json: bool,
    /// Print only the results and any warnings, as it always does
    #[arg(long, short)]
    quiet: bool,
}

struct Played {
    result: BattleResult,
    notes: Vec<String>,
    warnings: Vec<Diagnostic>,
}

impl Batch {
    pub fn run(self, out: &mut Out) -> Done {
        let unreadable = |error: io::Error| {
            Failure::input(format!("cannot read `{}`: {error}", self.file.display()), "check the path")
        };
        let input: Box<dyn Read> = if self.file == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(File::open(&self.file).map_err(unreadable)?)
        };
        let mut input = BufReader::with_capacity(
            1 << 18,
            encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(input),
        );
        let (first_seed, mut number, mut faults) = (self.seed.unwrap_or_else(warmath::fresh_seed), 0, 0);
        let (mut looks_indented, cache, mut told) = (false, OverlayCache::default(), HashSet::new());
        while !input.fill_buf().map_err(unreadable)?.is_empty() {
            let (mut lines, mut bytes) = (Vec::new(), 0);
            // Stopping where the input pauses answers a program that waits for each result.
            while lines.len() < GROUP && bytes < GROUP_BYTES && !input.buffer().is_empty() {
                number += 1;
                let line = read_line(&mut input).map_err(unreadable)?;
                bytes += line.len();
                lines.push((number, line));
            }
            lines.retain(|(_, line)| !line.trim_ascii().is_empty());
            looks_indented |= lines.iter().any(|(_, line)| matches!(line.trim_ascii(), b"{" | b"["));
            let play = |(number, line): (usize, Vec<u8>)| {
                (number, self.play(line, number, (first_seed + number as u64 - 1) % (1 << 53), &cache))
            };
            for (number, played) in lines.into_par_iter().map(play).collect::<Vec<_>>() {
                faults += u64::from(played.is_err());
                self.print(number, played, &mut told, out)?;
            }
            out.flush()?;
        }
        if number == 0 {
            tell(format_args!("warning: the input is empty, so nothing was played"));
        }
        if faults > 0 {
            tell(format_args!(
                "error: {} could not be played; see the `error` lines",
                counted(faults, "line")
            ));
            if looks_indented {
                tell(format_args!(
                    "  = help: put each scenario on one line; `jq -c '.[]'` does that to a list"
                ));
            }
            return Err(Failure::Reported);
        }
        Ok(())
    }

    fn play(&self, line: Vec<u8>, number: usize, seed: u64, cache: &OverlayCache) -> Result<Played, Error> {
        let text = String::from_utf8(line)
            .map_err(|_| error("this line is not UTF-8 text", "save the file with the encoding UTF-8"))?;
        let builder = self.overlay.onto(ScenarioBuilder::json(text.trim_end()).found_at(&self.file, number));
        let scenario = cache.attach(builder).build()?;
        let result = scenario.play(scenario.seed().unwrap_or(seed))?;
        Ok(Played { result, notes: scenario.notes().to_vec(), warnings: scenario.warnings().to_vec() })
    }

    /// What concerns a file that many lines share is told once. `told` holds what has been.
    fn tell_once(&self, played: &mut Played, told: &mut HashSet<String>) {
        let lines =
            if self.file == Path::new("-") { "standard input".into() } else { self.file.to_string_lossy() };
        let key = |warning: &Diagnostic| {
            warning.file().filter(|file| *file != lines).map(|file| format!("{file}: {}", warning.message()))
        };
        played.notes.retain(|note| told.insert(note.clone()));
        played.warnings.retain(|warning| key(warning).is_none_or(|key| !told.contains(&key)));
        told.extend(played.warnings.iter().filter_map(key));
        note(&played.notes);
        warn(&played.warnings);
    }

    fn print(
        &self,
        number: usize,
        played: Result<Played, Error>,
        told: &mut HashSet<String>,
        out: &mut Out,
    ) -> io::Result<()> {
        match played {
            Ok(mut played) => {
                self.tell_once(&mut played, told);
                out.json(&played.result)
            }
            Err(error) => {
                let faults = error.diagnostics().iter().filter(|found| found.is_error());
                let summary: Vec<String> =
                    faults.map(|fault| format!("{}: {}", fault.message(), fault.help())).collect();
                let fields = json!({ "error": summary.join("; "), "line": number, "diagnostics": error.diagnostics() });
                out.json(&stamped("error", fields))
            }
        }
    }
}

fn read_line(input: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    let is_cut = input.take(LONGEST_LINE).read_until(b'\n', &mut line)? as u64 == LONGEST_LINE
        && !line.ends_with(b"\n");
    if is_cut && input.take(LONGEST_SKIPPED).skip_until(b'\n')? as u64 == LONGEST_SKIPPED {
        return Err(io::Error::other("a line is far past the size limit of 16 MiB"));
    }
    Ok(line)
}
