//! `fight`, `world`, `club` and `run`: four ways to name a scenario, and one way to play it.

use std::path::{Path, PathBuf};

use clap::Args;
use warmath::internal::files_of;
use warmath::{Example, GameKind, Replay, ScenarioBuilder};

use super::Done;
use super::showing::Showing;
use crate::args::values::count;
use crate::args::{ModeArg, Overlay, ScenarioArg, SeedArg, is_toml, with_key};
use crate::failure::Failure;
use crate::output::{Out, caution};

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
    /// `--set` outranks a flag that stands for the same key.
    fn warn_if_outranked<T>(&self, flag: &str, key: &str, value: &Option<T>) {
        let mut settings = self.overlay.set.iter().filter_map(|setting| setting.split_once('='));
        if value.is_some() && settings.any(|(set, _)| set.trim().eq_ignore_ascii_case(key)) {
            caution(format!("--{flag} does nothing, as --set gives `{key}` too"), "keep one of them");
        }
    }

    fn play(self, builder: ScenarioBuilder, out: &mut Out) -> Done {
        let scenario = self.overlay.load(builder)?;
        let seed = self.seed.choose(&scenario);
        self.showing.show(Replay::new(&scenario, seed), Some(seed), &Vec::from_iter(files_of(&scenario)), out)
    }
}

#[derive(Args)]
pub struct Fight {
    /// Army a, front first, as in "2 Lancer + Sword, Knight(attack=8), 3 (Warrior, Healer)"
    a: String,
    /// Army b
    b: String,
    #[command(flatten)]
    mode: ModeArg,
    /// End the battle after this many rounds
    #[arg(long, value_name = "N", value_parser = count)]
    rounds: Option<u64>,
    #[command(flatten)]
    playing: Playing,
}

impl Fight {
    pub fn run(self, out: &mut Out) -> Done {
        self.playing.warn_if_outranked("mode", "mode", &self.mode.mode);
        self.playing.warn_if_outranked("rounds", "rounds", &self.rounds);
        let builder = self.mode.onto(ScenarioBuilder::armies(self.a, self.b));
        self.playing.play(with_key(builder, "rounds", self.rounds), out)
    }
}

#[derive(Args)]
pub struct World {
    /// Only so that the refusal can name `run`.
    #[arg(hide = true)]
    scenario: Option<PathBuf>,
    /// How many orcs
    #[arg(long, value_name = "N", value_parser = count)]
    orcs: Option<u64>,
    /// How many elves
    #[arg(long, value_name = "N", value_parser = count)]
    elves: Option<u64>,
    /// How many trolls
    #[arg(long, value_name = "N", value_parser = count)]
    trolls: Option<u64>,
    /// The side of the grid, or WIDTHxHEIGHT
    #[arg(long, value_name = "N")]
    size: Option<String>,
    /// End the battle after this many days
    #[arg(long, value_name = "N", value_parser = count)]
    days: Option<u64>,
    #[command(flatten)]
    playing: Playing,
}

impl World {
    pub fn run(self, out: &mut Out) -> Done {
        if let Some(scenario) = &self.scenario {
            return Err(is_for_run("world", scenario));
        }
        let size = self.size.map(|size| {
            size.split_once(['x', 'X']).map_or(size.clone(), |(width, height)| format!("[{width}, {height}]"))
        });
        let counts = [
            ("orcs", "creatures.orc.count", self.orcs),
            ("elves", "creatures.elf.count", self.elves),
            ("trolls", "creatures.troll.count", self.trolls),
            ("days", "days", self.days),
        ];
        counts.iter().for_each(|(flag, key, count)| self.playing.warn_if_outranked(flag, key, count));
        self.playing.warn_if_outranked("size", "size", &size);
        let builder = with_key(ScenarioBuilder::game(GameKind::World), "size", size);
        self.playing.play(
            counts.into_iter().fold(builder, |builder, (_, key, count)| with_key(builder, key, count)),
            out,
        )
    }
}

#[derive(Args)]
pub struct Club {
    /// One attacker a line, as in "warrior 13 d10 1" or just "elf"; - reads standard input
    file: PathBuf,
    /// End the battle after this many rounds
    #[arg(long, value_name = "N", value_parser = count)]
    rounds: Option<u64>,
    #[command(flatten)]
    playing: Playing,
}

impl Club {
    pub fn run(self, out: &mut Out) -> Done {
        let is_example = !self.file.exists() && self.file.to_str().and_then(Example::find).is_some();
        if is_example || is_toml(&self.file) {
            return Err(is_for_run("club", &self.file));
        }
        self.playing.warn_if_outranked("rounds", "rounds", &self.rounds);
        self.playing.play(with_key(ScenarioBuilder::club(self.file), "rounds", self.rounds), out)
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
        self.playing.warn_if_outranked("mode", "mode", &self.scenario.mode.mode);
        self.playing.play(self.scenario.builder()?, out)
    }
}

fn is_for_run(command: &str, scenario: &Path) -> Failure {
    Failure::input(
        format!("`{command}` takes no scenario"),
        format!("play one with `warmath run {}`", scenario.display()),
    )
}
