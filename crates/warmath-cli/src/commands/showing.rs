//! The ways to show a battle, be it played now or saved before.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use warmath::internal::{Film, coarseness_of, counted, grouped, to_csv};
use warmath::{BattleResult, GameKind};

use super::Done;
use crate::args::values::count_in;
use crate::failure::Failure;
use crate::output::account::Account;
use crate::output::file::Destination;
use crate::output::map::Maps;
use crate::output::reminder::Reminder;
use crate::output::{Out, caution, result, tell};
use crate::viewer;

#[derive(Args)]
pub struct Showing {
    /// Tell every blow, however long the battle
    #[arg(long, conflicts_with_all = ["quiet", "json", "csv", "watch"])]
    blows: bool,
    /// Print only the result, and any warnings
    #[arg(long, short)]
    quiet: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Print the result's table as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Watch the battle in the terminal
    #[arg(long)]
    watch: bool,
    /// Write an animated replay, as one page that needs no network
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a replay file, for `warmath replay`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write as CSV how many of each kind live after each round, and their health
    #[arg(long, value_name = "FILE")]
    timeline: Option<PathBuf>,
    /// Keep a coarser, smaller record: sum up moves and blows once in N rounds or days
    #[arg(long, value_name = "N", conflicts_with = "blows", value_parser = count_in(1..=1_000_000_000))]
    every: Option<u64>,
}

impl Showing {
    /// `seed` is the one that the command needs in order to play the battle again.
    pub fn show(&self, replay: warmath::Replay, seed: Option<u64>, inputs: &[&Path], out: &mut Out) -> Done {
        self.warn_of_idle_flags(&replay);
        let replay = self.every.into_iter().fold(replay, warmath::Replay::every);
        let files = [("--save", &self.save), ("--html", &self.html), ("--timeline", &self.timeline)];
        let [file, page, table] =
            Destination::prepare_all(files.map(|(flag, name)| (flag, name.as_deref())), inputs)?;
        self.watch.then(viewer::require_terminal).transpose()?;
        let is_running =
            self.blows || self.watch || (replay.game() == GameKind::Club && !(self.json || self.csv));
        let reminder = (seed.is_some() && !is_running && !self.quiet).then(|| Reminder::set(replay.game()));
        let film = self.watch.then(|| Film::for_viewer(&replay)).transpose()?;
        if let Some(page) = page {
            let html = out.invocation.pages(seed).replay(&replay)?;
            page.write(|writer| writer.write_all(html.as_bytes()))?;
        }
        if let Some(file) = file {
            let bytes = replay.to_bytes()?;
            file.write(|writer| writer.write_all(&bytes))?;
        }
        if let Some(table) = table {
            write_timeline(&replay, table)?;
        }
        let outcome = match film {
            Some(film) => viewer::watch(&film).map(|()| film.result)?,
            None if self.quiet || self.json || self.csv => replay.play(|_| {})?,
            None => self.tell(&replay, out)?,
        };
        drop(reminder);
        if self.json {
            return Ok(out.json(&outcome)?);
        }
        if self.csv {
            result::again(&outcome).into_iter().for_each(|note| tell(format_args!("{note}")));
            return Ok(out.write_all(to_csv(&result::csv(&outcome)).as_bytes())?);
        }
        Ok(result::print(&outcome, out)?)
    }

    fn warn_of_idle_flags(&self, replay: &warmath::Replay) {
        let is_told = !(self.quiet || self.json || self.csv);
        let is_kept = [&self.html, &self.save, &self.timeline].iter().any(|file| file.is_some());
        if self.every.is_some() && !(is_told || self.watch || is_kept) {
            let help =
                "it makes the record coarser for --save, --html, --timeline, --watch and the commentary";
            return caution("--every does nothing, as only the result is shown", help);
        }
        let Some(recorded) = coarseness_of(replay) else { return };
        if self.blows || self.every.is_some_and(|every| every < recorded) {
            let flag = if self.blows { "--blows" } else { "--every" };
            let (recorded, unit) = (grouped(recorded), replay.game().time_unit());
            let message =
                format!("{flag} cannot add detail to a replay that was summed up once in {recorded} {unit}s");
            caution(message, "play the battle again, and save it without --every");
        }
    }

    fn tell(&self, replay: &warmath::Replay, out: &mut Out) -> Result<BattleResult, Failure> {
        let (mut account, mut maps) = (Account::new(replay.game(), self.blows), Maps::new(replay.game()));
        let outcome = replay.try_play(|event| {
            account.see(event, out);
            maps.see(event);
            Done::Ok(std::mem::replace(&mut account.status, Ok(()))?)
        });
        // What led up to a fault in the rules is worth reading too.
        account.finish(out)?;
        maps.print(out)?;
        outcome
    }
}

fn write_timeline(replay: &warmath::Replay, table: Destination) -> Done {
    let timeline = replay.timeline()?;
    if timeline.every > coarseness_of(replay).unwrap_or(1) {
        let stretch = counted(timeline.every, replay.game().time_unit());
        caution(
            format!("the timeline has a count once in {stretch}"),
            "it has a million rows at most, and no more detail than its record; --every chooses the step",
        );
    }
    let text = timeline.to_csv();
    table.write(|writer| writer.write_all(text.as_bytes()))
}
