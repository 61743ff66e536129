//! The flags that several commands share.

mod budget;
pub mod values;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::{Args, Parser};
use warmath::{GameKind, Pack, Scenario, ScenarioBuilder};

pub use self::budget::{BudgetArgs, WeaponsArg};
use crate::commands::Command;
use crate::failure::Failure;
use crate::output::{note, warn};

const EXAMPLES: &str = "\
Try:
  warmath fight \"2 Lancer + Sword, Healer\" \"3 Knight\"
  warmath odds middle-earth
  warmath odds \"10 Troop\" \"8 Troop\" --rules std/risk
  warmath examples";

/// A battle simulator and balance lab: describe units and rules as data, watch them fight, and get the odds.
#[derive(Parser)]
#[command(name = "warmath", version, after_help = EXAMPLES, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// How many threads to use [default: every core]. The result is the same at any number
    #[arg(long, global = true, value_name = "N", value_parser = values::count_in(1..=1024), display_order = 100)]
    pub threads: Option<u64>,
}

/// What is laid over a scenario.
#[derive(Args, Default)]
pub struct Overlay {
    /// Set any scenario key, as in units.Knight.attack=8 or creatures.orc.count=80
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Lay a rules file over the scenario: TOML, JSON, CSV, TSV, xlsx, a pack such as std/risk, or a built-in example
    #[arg(long, value_name = "FILE")]
    pub rules: Vec<PathBuf>,
    /// Make a table the whole roster: CSV, TSV, xlsx or a JSON list, with headers such as Name, HP and ATK
    #[arg(long, value_name = "FILE")]
    pub units: Option<PathBuf>,
    /// Say which column of --units holds a stat, as in health=PV or cost=Gold
    #[arg(long, value_name = "STAT=HEADER", value_parser = values::column, requires = "units")]
    column: Vec<(String, String)>,
}

impl Overlay {
    pub fn is_empty(&self) -> bool {
        self.set.is_empty() && self.rules.is_empty() && self.units.is_none()
    }

    /// The pack that it names, if it is that and nothing else.
    pub fn lone_pack(&self) -> Option<Pack> {
        let [rules] = &self.rules[..] else { return None };
        Pack::find(rules.to_str()?)
            .filter(|_| self.set.is_empty() && self.units.is_none() && !rules.is_file())
    }

    pub fn onto(&self, builder: ScenarioBuilder) -> ScenarioBuilder {
        let builder = self.units.iter().fold(builder, ScenarioBuilder::units);
        let builder =
            self.column.iter().fold(builder, |builder, (stat, header)| builder.column(stat, header));
        self.set.iter().fold(self.rules.iter().fold(builder, ScenarioBuilder::rules), ScenarioBuilder::set)
    }

    /// Builds the scenario, and shows its notes and warnings.
    pub fn load(&self, builder: ScenarioBuilder) -> Result<Scenario, Failure> {
        let scenario = self.onto(builder).build()?;
        note(scenario.notes());
        warn(scenario.warnings());
        Ok(scenario)
    }
}

#[derive(Args)]
pub struct ScenarioArg {
    /// A TOML or JSON file, a built-in example, a pack or a game; or army a, as army text. With --units it may be left out
    #[arg(required_unless_present = "units")]
    scenario: Option<PathBuf>,
    /// Army b, after army a
    b: Option<String>,
    #[command(flatten)]
    pub mode: ModeArg,
}

impl ScenarioArg {
    /// The scenario's file, if it has one.
    pub fn file(&self) -> Option<&Path> {
        self.scenario.as_deref().filter(|path| self.b.is_none() && path.is_file())
    }

    /// The two armies, if they were typed in its place.
    pub fn armies(&self) -> Option<[String; 2]> {
        Some([self.scenario.as_ref()?.to_string_lossy().into_owned(), self.b.clone()?])
    }

    pub fn builder(&self) -> Result<ScenarioBuilder, Failure> {
        let Some(scenario) = &self.scenario else {
            return Ok(self.mode.onto(ScenarioBuilder::game(GameKind::Armies)));
        };
        let builder = match self.armies() {
            Some([a, _]) if scenario.extension().is_some() && scenario.is_file() => {
                let help = "give it alone; to play two armies under its rules, use `A B --rules FILE`";
                return Err(Failure::input(format!("`{a}` is a file, and an army follows it"), help));
            }
            Some([a, b]) => ScenarioBuilder::armies(a, b),
            None => ScenarioBuilder::file(scenario),
        };
        Ok(self.mode.onto(builder))
    }
}

#[derive(Args)]
pub struct ModeArg {
    /// How two armies meet: duel, column, straight, open, alternating, clash, volley, rotation, or field for a map [default: column]
    #[arg(long)]
    pub mode: Option<String>,
}

impl ModeArg {
    pub fn onto(&self, builder: ScenarioBuilder) -> ScenarioBuilder {
        with_key(builder, "mode", self.mode.as_ref())
    }
}

/// Sets the key that a flag stands for, if the flag is given.
pub fn with_key(builder: ScenarioBuilder, key: &str, value: Option<impl Display>) -> ScenarioBuilder {
    value.map(|value| format!("{key}={value}")).into_iter().fold(builder, ScenarioBuilder::set)
}

#[derive(Args)]
pub struct SeedArg {
    /// Make chance repeatable [default: the scenario's seed, or one that is chosen and shown]
    #[arg(long, value_name = "N", value_parser = values::seed)]
    pub seed: Option<u64>,
}

impl SeedArg {
    pub fn choose(&self, scenario: &Scenario) -> u64 {
        self.seed.or(scenario.seed()).unwrap_or_else(warmath::fresh_seed)
    }
}

pub fn is_toml(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}
