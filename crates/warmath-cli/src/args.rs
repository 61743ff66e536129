//! The flags that several commands share.

use std::path::PathBuf;

use clap::{Args, Parser};
use warmath::{Scenario, ScenarioBuilder};

use crate::commands::Command;
use crate::failure::Failure;
use crate::output::warn;

const EXAMPLES: &str = "\
Try:
  warmath fight \"2 Lancer + Sword, Healer\" \"3 Knight\"
  warmath odds middle-earth
  warmath examples";

/// A battle simulator and balance lab: describe units and rules as data, watch them fight, and get the odds.
#[derive(Parser)]
#[command(name = "warmath", version, after_help = EXAMPLES, max_term_width = 110)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    /// How many threads to use [default: every core]. The result is the same at any number
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024), display_order = 100)]
    pub threads: Option<u16>,
}

/// What is laid over a scenario.
#[derive(Args, Default)]
pub struct Overlay {
    /// Set any scenario key, as in units.Knight.attack=8
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
    /// Lay a rules file over the scenario: TOML, JSON, CSV, TSV, xlsx, or as-written
    #[arg(long, value_name = "FILE")]
    pub rules: Vec<PathBuf>,
}

impl Overlay {
    pub fn onto(&self, builder: ScenarioBuilder) -> ScenarioBuilder {
        self.set.iter().fold(self.rules.iter().fold(builder, ScenarioBuilder::rules), ScenarioBuilder::set)
    }

    /// Builds the scenario, and shows its warnings.
    pub fn load(&self, builder: ScenarioBuilder) -> Result<Scenario, Failure> {
        let scenario = self.onto(builder).build()?;
        warn(scenario.warnings());
        Ok(scenario)
    }
}

#[derive(Args)]
pub struct ScenarioArg {
    /// A TOML or JSON file, or a built-in example; or the first of two armies, as army text
    scenario: PathBuf,
    /// The second of two armies
    #[arg(value_name = "ARMY_B")]
    second_army: Option<String>,
}

impl ScenarioArg {
    /// The scenario's file, if it has one.
    pub fn file(&self) -> Option<&std::path::Path> {
        Some(self.scenario.as_path()).filter(|path| self.second_army.is_none() && path.is_file())
    }

    pub fn builder(&self) -> ScenarioBuilder {
        match &self.second_army {
            Some(second) => ScenarioBuilder::armies(self.scenario.to_string_lossy(), second),
            None => ScenarioBuilder::file(&self.scenario),
        }
    }
}

#[derive(Args)]
pub struct SeedArg {
    /// Makes chance repeatable. Without one, a seed is chosen and shown
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..1 << 53))]
    pub seed: Option<u64>,
}

impl SeedArg {
    pub fn choose(&self, scenario: &Scenario) -> u64 {
        self.seed.or(scenario.seed()).unwrap_or_else(warmath::fresh_seed)
    }
}
