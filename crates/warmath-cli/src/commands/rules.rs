//! `rules`: a game's rules, as a file to read or to start from.

use std::io::Write;

use clap::{Args, ValueEnum};
use warmath::{Example, GameKind, ScenarioBuilder};

use super::Done;
use crate::args::Overlay;
use crate::output::Out;

#[derive(Args)]
pub struct Rules {
    /// armies, world or club; or a scenario, to see it with all its layers merged
    #[arg(default_value = "armies")]
    game: String,
    #[command(flatten)]
    overlay: Overlay,
    /// Print the rules as JSON
    #[arg(long, conflicts_with_all = ["csv", "table"])]
    json: bool,
    /// Print one table of the rules as CSV, which --rules reads back
    #[arg(long)]
    csv: bool,
    /// The table for --csv [default: units, which in the world are its creatures; in the club, weapons]
    #[arg(long, requires = "csv", ignore_case = true)]
    table: Option<Table>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Table {
    Units,
    Weapons,
}

impl Rules {
    pub fn run(self, out: &mut Out) -> Done {
        let game = self.game.parse::<GameKind>();
        let is_scenario = Example::find(&self.game).is_some() || self.game.contains(['.', '/']);
        let builder = if is_scenario {
            ScenarioBuilder::file(&self.game)
        } else {
            ScenarioBuilder::game(game.clone()?)
        };
        let scenario = self.overlay.load(builder)?;
        let usual_table = if scenario.game() == GameKind::Club { Table::Weapons } else { Table::Units };
        let text = match (self.csv.then(|| self.table.unwrap_or(usual_table)), game) {
            (Some(Table::Units), _) => scenario.units_csv()?,
            (Some(Table::Weapons), _) => scenario.weapons_csv()?,
            _ if self.json => scenario.to_json() + "\n",
            (_, Ok(game)) if self.overlay.is_empty() => game.built_in_rules().to_owned(),
            (_, Ok(_)) if let Some(pack) = self.overlay.lone_pack() => pack.text().to_owned(),
            _ => scenario.to_toml(),
        };
        Ok(out.write_all(text.as_bytes())?)
    }
}
