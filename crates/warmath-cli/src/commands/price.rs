//! `price`.

use std::path::{Path, PathBuf};

use clap::Args;
use warmath::Scenario;
use warmath::internal::{Layout, check_rewritable, is_in_force, printable, repriced_files};
use warmath::lab;

use super::Done;
use super::lab::LabArgs;
use crate::args::BudgetArgs;
use crate::failure::Failure;
use crate::output::file::Destination;
use crate::output::{Out, caution, tell};

#[derive(Args)]
pub struct Price {
    #[command(flatten)]
    budget: BudgetArgs,
    /// Units that keep their costs
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    pin: Vec<String>,
    /// Write the costs into the TOML or CSV files of the units, and keep each old file as FILE.bak
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    lab: LabArgs,
}

impl Price {
    pub fn run(self, out: &mut Out) -> Done {
        let pinned: Vec<&str> = self.pin.iter().map(String::as_str).collect();
        let mut to_write = None;
        let (price, shown) = self.lab.answer_and_keep(out, Layout::records, |lab, scenario| {
            if self.write {
                check_rewritable(to_write.insert(scenario.clone()))?;
            }
            lab.price(scenario, &self.budget.budget(), &pinned)
        })?;
        // The costs are written whatever became of the output.
        to_write.map_or(Ok(()), |scenario| self.write_costs(&price, &scenario)).and(shown)
    }

    fn write_costs(&self, price: &lab::Price, scenario: &Scenario) -> Done {
        if price.partial {
            return Err(Failure::Other("the search was stopped early, so nothing is written".to_owned()));
        }
        let files = repriced_files(price, scenario)?;
        if files.is_empty() {
            tell(format_args!("No cost changes, so nothing is written."));
        }
        // None is touched until all are known to be writable.
        let prepare = |(path, _): &(PathBuf, _)| {
            let backup = backup_of(path);
            Ok((Destination::prepare(path, [])?, Destination::prepare(&backup, [])?, backup))
        };
        let places = files.iter().map(prepare).collect::<Result<Vec<_>, Failure>>()?;
        for ((path, [old, new]), (file, backup, backup_path)) in files.iter().zip(places) {
            backup.create(|writer| writer.write_all(old.as_bytes()))?;
            file.write(|writer| writer.write_all(new.as_bytes()))?;
            let [path, backup] =
                [path, &backup_path].map(|path| printable(&path.to_string_lossy()).into_owned());
            tell(format_args!("Wrote the costs into {path}. The old file is {backup}."));
        }
        let rewritten = self.lab.overlay.onto(self.lab.scenario.builder()?).build()?;
        if !is_in_force(price, &rewritten) {
            caution(
                "this command would not read back all the costs that it wrote",
                "a table's costs need `--column cost=HEADER`, and --set and --rules outrank a scenario's own file",
            );
        }
        Ok(())
    }
}

/// A name beside the file that nothing has yet.
fn backup_of(path: &Path) -> PathBuf {
    let endings = ["bak".to_owned()].into_iter().chain((2_u64..).map(|number| format!("bak{number}")));
    let mut names = endings.map(|ending| path.with_added_extension(ending));
    names.find(|name| name.symlink_metadata().is_err()).expect("there are more numbers than files")
}
