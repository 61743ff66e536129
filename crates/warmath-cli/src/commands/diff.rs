//! `diff`.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::Resettable;
use warmath::{GameKind, ScenarioBuilder};

use super::Done;
use super::lab::{LabArgs, Subject};
use crate::args::ModeArg;
use crate::failure::Failure;
use crate::output::Out;

const TABLES: [&str; 4] = ["csv", "tsv", "xlsx", "xlsm"];

#[derive(Args)]
#[command(mut_arg("column", |column| column.requires(Resettable::Reset)))]
pub struct Diff {
    #[command(flatten)]
    lab: LabArgs<Versions>,
}

#[derive(Args)]
struct Versions {
    /// The old version: a scenario, a built-in example or pack, or a table of units
    old: PathBuf,
    /// The new version
    new: PathBuf,
    #[command(flatten)]
    mode: ModeArg,
}

impl Versions {
    fn version(&self, path: &Path) -> ScenarioBuilder {
        let is_table =
            path.extension().is_some_and(|own| TABLES.iter().any(|table| own.eq_ignore_ascii_case(table)));
        self.mode.onto(if is_table {
            ScenarioBuilder::game(GameKind::Armies).units(path)
        } else {
            ScenarioBuilder::file(path)
        })
    }
}

impl Subject for Versions {
    fn builder(&self) -> Result<ScenarioBuilder, Failure> {
        Ok(self.version(&self.new))
    }

    fn other_files(&self) -> Vec<&Path> {
        vec![&self.old]
    }
}

impl Diff {
    pub fn run(self, out: &mut Out) -> Done {
        let versions = &self.lab.scenario;
        let old = self.lab.overlay.load(versions.version(&versions.old))?;
        self.lab.answer(out, |lab, new| lab.diff(&old, new))
    }
}
