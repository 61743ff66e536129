//! `check`: all the faults of a file at once.

use std::io;

use clap::Args;
use serde_json::json;
use warmath::GameKind;
use warmath::internal::{Explanation, counted, explain, stamped};

use super::Done;
use crate::args::{Overlay, ScenarioArg};
use crate::failure::Failure;
use crate::output::table::Table;
use crate::output::{BOLD, Out, PLAIN, note, warn};

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    scenario: ScenarioArg,
    #[command(flatten)]
    overlay: Overlay,
    /// Say how the battle will be played, and why
    #[arg(long)]
    explain: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print only errors and warnings
    #[arg(long, short)]
    quiet: bool,
}

impl Check {
    pub fn run(self, out: &mut Out) -> Done {
        let checked = self.overlay.onto(self.scenario.builder()?).check();
        let found = checked.as_ref().map_or_else(|error| error.diagnostics(), |scenario| scenario.warnings());
        let notes = checked.as_ref().map_or(&[][..], |scenario| scenario.notes());
        note(notes);
        warn(found);
        let errors = found.iter().filter(|diagnostic| diagnostic.is_error()).count() as u64;
        let warnings = counted(found.len() as u64 - errors, "warning");
        let explanation = checked.as_ref().ok().filter(|_| self.explain).map(explain);
        if let Some(explanation) = explanation.as_ref().filter(|_| !self.json) {
            print_explanation(explanation, out)?;
        }
        match &checked {
            _ if self.json => {
                let mut result = json!({ "ok": checked.is_ok(), "diagnostics": found, "notes": notes });
                if let Some(explanation) = &explanation {
                    result["explanation"] = json!(explanation);
                }
                out.json(&stamped("check", result))?;
            }
            Ok(_) if self.quiet => {}
            Ok(scenario) => {
                let what = if scenario.is_playable() {
                    "scenario, ready to play"
                } else {
                    "rules file, with no battle of its own"
                };
                let game = scenario.game();
                let article = match game {
                    _ if found.is_empty() => "a sound",
                    GameKind::Armies => "an",
                    _ => "a",
                };
                out.line(BOLD, format_args!("No errors and {warnings}: {article} {game} {what}."))?;
            }
            Err(_) => out.line(BOLD, format_args!("{} and {warnings}.", counted(errors, "error")))?,
        }
        checked.map(drop).map_err(|_| Failure::Reported)
    }
}

fn print_explanation(explanation: &Explanation, out: &mut Out) -> io::Result<()> {
    explanation.sentences.iter().try_for_each(|sentence| out.line(PLAIN, sentence))?;
    out.gap()?;
    if explanation.abilities.is_empty() {
        return Ok(());
    }
    let mut table = Table::new(["Ability", "On", "In the lab it is"]);
    for note in &explanation.abilities {
        table.row(PLAIN, [&note.name, note.on, note.how].map(str::to_owned));
    }
    table.print(out)
}
