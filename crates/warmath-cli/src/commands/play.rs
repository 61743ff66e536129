//! `fight`, `world`, `club` and `run`: four ways to name a scenario, and one way to play it.

use std::path::PathBuf;

use clap::Args;
use warmath::{GameKind, Replay, ScenarioBuilder};

use super::Done;
use super::replay::Showing;
use crate::args::{Overlay, ScenarioArg, SeedArg};
use crate::output::Out;

#[derive(Args)]
struct Playing {
    #[command(flatten)]
    overlay: Overlay,
    #[command(flatten)]
    seed: SeedArg,
    #[command(flatten)]
    showing: Showing,
}

impl Playing {
    /// `flags` are a command's own flags, as the keys that they stand for.
    fn play(mut self, builder: ScenarioBuilder, flags: &[(&str, Option<String>)], out: &mut Out) -> Done {
        self.overlay
            .set
            .extend(flags.iter().filter_map(|(key, value)| Some(format!("{key}={}", value.as_ref()?))));
        let scenario = self.overlay.load(builder)?;
        let seed = self.seed.choose(&scenario);
        self.showing.show(Replay::new(&scenario, seed), Some(seed), out)
    }
}

#[derive(Args)]
pub struct Fight {
    /// The first army, front first, as in "2 Lancer + Sword, Knight(attack=8), 3 (Warrior, Healer)"
    a: String,
    /// The second army
    b: String,
    /// How the lines meet: duel, column or straight [default: column]
    #[arg(long)]
    mode: Option<String>,
    #[command(flatten)]
    playing: Playing,
}

impl Fight {
    pub fn run(self, out: &mut Out) -> Done {
        self.playing.play(ScenarioBuilder::armies(self.a, self.b), &[("mode", self.mode)], out)
    }
}

#[derive(Args)]
pub struct World {
    /// How many orcs
    #[arg(long, value_name = "N")]
    orcs: Option<String>,
    /// How many elves
    #[arg(long, value_name = "N")]
    elves: Option<String>,
    /// How many trolls
    #[arg(long, value_name = "N")]
    trolls: Option<String>,
    /// The side of the grid, or WIDTHxHEIGHT
    #[arg(long, value_name = "N")]
    size: Option<String>,
    /// End the game after this many days
    #[arg(long, value_name = "N")]
    days: Option<String>,
    #[command(flatten)]
    playing: Playing,
}

impl World {
    pub fn run(self, out: &mut Out) -> Done {
        let size = self.size.map(|size| {
            size.split_once(['x', 'X']).map_or(size.clone(), |(width, height)| format!("[{width}, {height}]"))
        });
        let flags = [
            ("creatures.orc.count", self.orcs),
            ("creatures.elf.count", self.elves),
            ("creatures.troll.count", self.trolls),
            ("size", size),
            ("days", self.days),
        ];
        self.playing.play(ScenarioBuilder::game(GameKind::World), &flags, out)
    }
}

#[derive(Args)]
pub struct Club {
    /// One attacker a line, as in "warrior 13 d10 1" or just "elf"; - reads standard input
    file: PathBuf,
    #[command(flatten)]
    playing: Playing,
}

impl Club {
    pub fn run(self, out: &mut Out) -> Done {
        self.playing.play(ScenarioBuilder::club(self.file), &[], out)
    }
}

#[derive(Args)]
pub struct Run {
    #[command(flatten)]
    scenario: ScenarioArg,
    #[command(flatten)]
    playing: Playing,
}

impl Run {
    pub fn run(self, out: &mut Out) -> Done {
        self.playing.play(self.scenario.builder(), &[], out)
    }
}
