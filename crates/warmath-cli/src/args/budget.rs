//! The flags of the commands that buy armies.

use clap::Args;
use warmath::lab::Budget;

use super::values::count;

#[derive(Args)]
pub struct BudgetArgs {
    /// The most that an army may cost
    #[arg(long, value_name = "N", value_parser = count)]
    budget: u64,
    /// The most units that an army may have
    #[arg(long, value_name = "N", value_parser = count)]
    max_units: Option<u64>,
    /// The units to choose from [default: the scenario's pool, or all]
    #[arg(long, value_name = "NAME,NAME", value_delimiter = ',')]
    pool: Option<Vec<String>>,
}

impl BudgetArgs {
    pub fn budget(&self) -> Budget {
        let budget = self.max_units.into_iter().fold(Budget::new(self.budget), Budget::max_units);
        self.pool.iter().fold(budget, Budget::pool)
    }
}

#[derive(Args)]
pub struct WeaponsArg {
    /// Let each unit buy one weapon too
    #[arg(long)]
    pub weapons: bool,
}
