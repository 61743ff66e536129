//! `examples`, `packs`, `schema` and `completions`: things that Warmath prints about itself.

use std::io::Write;

use clap::{Args, CommandFactory};
use serde_json::json;
use warmath::internal::{stamped, suggest};
use warmath::{Example, Pack};

use super::Done;
use crate::args::Cli;
use crate::failure::Failure;
use crate::output::table::Table;
use crate::output::{BOLD, DIM, Out, PLAIN};

#[derive(Args)]
pub struct Examples {
    /// Print this one's TOML, to read or to start from
    name: Option<String>,
    /// Print the list as JSON
    #[arg(long, conflicts_with = "name")]
    json: bool,
}

impl Examples {
    pub fn run(self, out: &mut Out) -> Done {
        if let Some(name) = self.name {
            let unknown = || {
                Failure::input(
                    format!("there is no example `{name}`"),
                    suggest(&name, Example::all().iter().map(Example::name)),
                )
            };
            return Ok(out.write_all(Example::find(&name).ok_or_else(unknown)?.text().as_bytes())?);
        }
        if self.json {
            let examples: Vec<_> = Example::all()
                .iter()
                .map(|example| json!({ "name": example.name(), "about": example.about() }))
                .collect();
            return Ok(out.json(&stamped("examples", json!({ "examples": examples })))?);
        }
        let mut table = Table::new(["Name", "What it is"]);
        Example::all()
            .iter()
            .for_each(|example| table.row(PLAIN, [example.name(), example.about()].map(String::from)));
        table.print(out)?;
        Ok(out.line(DIM, "`warmath run NAME` plays one, and `warmath examples NAME` prints it.")?)
    }
}

#[derive(Args)]
pub struct Packs {
    /// Print this one's TOML, to read or to start from
    name: Option<String>,
    /// Print the list as JSON
    #[arg(long, conflicts_with = "name")]
    json: bool,
}

impl Packs {
    pub fn run(self, out: &mut Out) -> Done {
        if let Some(name) = self.name {
            let unknown = || {
                Failure::input(
                    format!("there is no pack `{name}`"),
                    suggest(&name, Pack::all().iter().map(Pack::name)),
                )
            };
            let pack =
                Pack::find(&name).or_else(|| Pack::find(&format!("std/{name}"))).ok_or_else(unknown)?;
            return Ok(out.write_all(pack.text().as_bytes())?);
        }
        if self.json {
            let describe = |pack: &Pack| {
                let [a, b] = pack.armies();
                json!({ "name": pack.name(), "about": pack.about(), "a": a, "b": b })
            };
            let packs: Vec<_> = Pack::all().iter().map(describe).collect();
            return Ok(out.json(&stamped("packs", json!({ "packs": packs })))?);
        }
        for pack in Pack::all() {
            let [a, b] = pack.armies();
            out.line(BOLD, pack.name())?;
            out.line(PLAIN, format_args!("  {}", pack.about()))?;
            out.line(PLAIN, format_args!("  warmath odds \"{a}\" \"{b}\" --rules {}\n", pack.name()))?;
        }
        out.line(DIM, "`warmath packs NAME` prints one: its units, its rules, and what it leaves out.")?;
        Ok(out.line(DIM, "The games' names belong to their owners, who do not endorse Warmath.")?)
    }
}

#[derive(Args)]
pub struct Schema {
    /// Only for this game: armies, world or club
    game: Option<String>,
    /// Print the schema as JSON, as it always is
    #[arg(long)]
    json: bool,
}

impl Schema {
    pub fn run(self, out: &mut Out) -> Done {
        Ok(out.line(PLAIN, warmath::schema(self.game.map(|game| game.parse()).transpose()?))?)
    }
}

#[derive(Args)]
pub struct Completions {
    /// The shell that is to read it
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self, out: &mut Out) -> Done {
        // The generator panics on a closed pipe, so it writes to memory.
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "warmath", &mut script);
        Ok(out.write_all(&script)?)
    }
}
