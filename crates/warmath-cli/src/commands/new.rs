//! `new`: a starter scenario.

use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use warmath::GameKind;
use warmath::internal::printable;

use super::Done;
use crate::args::is_toml;
use crate::failure::Failure;
use crate::output::file::Destination;
use crate::output::{Out, PLAIN};

#[derive(Args)]
pub struct New {
    /// The file to write; - prints it. An existing file is never overwritten
    #[arg(default_value = "scenario.toml")]
    file: PathBuf,
    /// armies, world or club [default: the file's name if it is one of these, or else armies]
    #[arg(long)]
    game: Option<String>,
}

impl New {
    pub fn run(self, out: &mut Out) -> Done {
        let named = self.file.file_stem().and_then(|stem| stem.to_str()?.parse().ok());
        let text = match self.game.map(|game| game.parse()).transpose()?.or(named) {
            Some(GameKind::World) => include_str!("../../starters/world.toml"),
            Some(GameKind::Club) => include_str!("../../starters/club.toml"),
            _ => include_str!("../../starters/armies.toml"),
        };
        if self.file == Path::new("-") {
            return Ok(out.write_all(text.as_bytes())?);
        }
        let path = if self.file.extension().is_none() { self.file.with_extension("toml") } else { self.file };
        let name = printable(&path.to_string_lossy()).into_owned();
        if !is_toml(&path) {
            return Err(Failure::input(
                format!("a starter is TOML, and `{name}` is named otherwise"),
                "end its name with .toml",
            ));
        }
        if path.symlink_metadata().is_ok() {
            return Err(Failure::input(format!("`{name}` exists already"), "choose another name"));
        }
        Destination::prepare(&path, [])?.create(|file| file.write_all(text.as_bytes()))?;
        Ok(out.line(PLAIN, format_args!("Wrote {name}. Play it with `warmath run {name}`."))?)
    }
}
