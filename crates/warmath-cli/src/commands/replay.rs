//! `replay`, and the ways to show a battle that it shares with the playing commands.

use std::path::PathBuf;

use clap::Args;
use warmath::internal::Film;
use warmath::{BattleResult, pages};

use super::Done;
use crate::failure::Failure;
use crate::output::account::Account;
use crate::output::file::Destination;
use crate::output::map::Maps;
use crate::output::{Out, result};
use crate::viewer;

#[derive(Args)]
pub struct Replay {
    /// A file that --save wrote; - reads standard input
    file: PathBuf,
    #[command(flatten)]
    showing: Showing,
}

impl Replay {
    pub fn run(self, out: &mut Out) -> Done {
        self.showing.show(warmath::Replay::open(self.file)?, None, out)
    }
}

#[derive(Args)]
pub struct Showing {
    /// Tell every blow, however long the battle
    #[arg(long, conflicts_with_all = ["quiet", "json", "watch"])]
    blows: bool,
    /// Print only the result
    #[arg(long, short)]
    quiet: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Watch the battle in the terminal
    #[arg(long)]
    watch: bool,
    /// Write an animated replay, as one page that needs no network
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Write a replay file, for `warmath replay`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Keep a coarser, smaller record: sum up moves and blows once in N rounds or days
    #[arg(long, value_name = "N", conflicts_with = "blows", value_parser = clap::value_parser!(u64).range(1..))]
    every: Option<u64>,
}

impl Showing {
    /// `seed` is the one that the command needs in order to play the battle again.
    pub fn show(&self, replay: warmath::Replay, seed: Option<u64>, out: &mut Out) -> Done {
        let replay = self.every.into_iter().fold(replay, warmath::Replay::every);
        if self.save.is_some() && self.save == self.html {
            return Err(Failure::input("--save and --html name the same file", "give each its own"));
        }
        let [file, page] =
            [&self.save, &self.html].map(|path| path.as_deref().map(Destination::prepare).transpose());
        let (file, page) = (file?, page?);
        self.watch.then(viewer::require_terminal).transpose()?;
        let film = self.watch.then(|| Film::for_viewer(&replay)).transpose()?;
        if let Some(page) = page {
            let html = pages::replay(&replay, &out.invocation.again(seed))?;
            page.write(|writer| writer.write_all(html.as_bytes()))?;
        }
        if let Some(file) = file {
            let bytes = replay.to_bytes()?;
            file.write(|writer| writer.write_all(&bytes))?;
        }
        let outcome = match film {
            Some(film) => viewer::watch(&film).map(|()| film.result)?,
            None if self.quiet || self.json => replay.play(|_| Done::Ok(()))?,
            None => self.tell(&replay, out)?,
        };
        Ok(if self.json { out.json(&outcome) } else { result::print(&outcome, out) }?)
    }

    fn tell(&self, replay: &warmath::Replay, out: &mut Out) -> Result<BattleResult, Failure> {
        let (mut account, mut maps) = (Account::new(replay.game(), self.blows), Maps::default());
        let outcome = replay.play(|event| {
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
