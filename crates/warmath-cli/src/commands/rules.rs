//! `rules`: a game's rules, as a file to read or to start from.

use std::io::Write;

use clap::Args;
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
    /// Print JSON
    #[arg(long, conflicts_with_all = ["csv", "weapons"])]
    json: bool,
    /// Print the units as a spreadsheet, which --rules reads back
    #[arg(long)]
    csv: bool,
    /// Print the weapons as a spreadsheet
    #[arg(long)]
    weapons: bool,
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
        let text = match game {
            _ if self.weapons || (self.csv && scenario.kind() == GameKind::Club) => scenario.weapons_csv()?,
            _ if self.csv => scenario.units_csv()?,
            _ if self.json => scenario.to_json() + "\n",
            Ok(game) if self.overlay.set.is_empty() && self.overlay.rules.is_empty() => {
                game.built_in_rules().to_owned()
            }
            _ => scenario.to_toml(),
        };
        Ok(out.write_all(text.as_bytes())?)
    }
}
