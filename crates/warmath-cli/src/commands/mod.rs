//! One file for each command, or family of commands.

mod balance;
mod batch;
mod best;
mod check;
mod dice;
mod diff;
mod lab;
mod matrix;
mod meta;
mod new;
mod odds;
mod play;
mod price;
mod reference;
mod replay;
mod rules;
mod showing;
mod sweep;
mod test;
mod tiers;
mod weights;
mod why;

use clap::Subcommand;

use crate::failure::Failure;
use crate::output::Out;

pub type Done = Result<(), Failure>;

#[derive(Subcommand)]
pub enum Command {
    /// Play two armies typed on the command line
    Fight(play::Fight),
    /// Play the world game: orcs, elves and trolls on a grid
    World(play::World),
    /// Play the club game on an attacker file
    Club(play::Club),
    /// Play any scenario
    Run(play::Run),
    /// Print, watch or export a saved battle
    Replay(replay::Replay),
    /// Play a JSON scenario from each line of a file, and print a result a line
    Batch(batch::Batch),
    /// Find the chance of each outcome
    Odds(odds::Odds),
    /// Find the odds over the values of one or two keys
    Sweep(sweep::Sweep),
    /// Find what one more point of each stat is worth
    Weights(weights::Weights),
    /// Play every army against every other
    Matrix(matrix::Matrix),
    /// Find the best army a within a budget, or its best order
    Best(best::Best),
    /// Find the mix of armies that nothing beats
    Meta(meta::Meta),
    /// Find the values that make a scenario fair
    Balance(balance::Balance),
    /// Find what each unit is worth, beside what it costs
    Tiers(tiers::Tiers),
    /// Find costs at which every unit is worth fielding, and none is compulsory
    Price(price::Price),
    /// Find where the damage comes from, and what each ability and weapon is worth
    Why(why::Why),
    /// Find what changed between two versions of a game, and which pairings moved
    Diff(diff::Diff),
    /// Check a scenario's expectations, and exit with 1 if one fails
    Test(test::Test),
    /// Show the distribution of dice, or roll them
    Dice(dice::Dice),
    /// Report all the faults of a scenario or rules file
    Check(check::Check),
    /// Write a commented starter scenario
    New(new::New),
    /// Print a game's built-in rules
    Rules(rules::Rules),
    /// List the built-in scenarios, or print one
    Examples(reference::Examples),
    /// List the rule packs of real games, or print one
    Packs(reference::Packs),
    /// Print a JSON Schema, with which editors complete and check scenarios
    Schema(reference::Schema),
    /// Print a script that completes these commands in a shell
    Completions(reference::Completions),
}

impl Command {
    pub fn run(self, out: &mut Out) -> Done {
        match self {
            Self::Fight(command) => command.run(out),
            Self::World(command) => command.run(out),
            Self::Club(command) => command.run(out),
            Self::Run(command) => command.run(out),
            Self::Replay(command) => command.run(out),
            Self::Batch(command) => command.run(out),
            Self::Odds(command) => command.run(out),
            Self::Sweep(command) => command.run(out),
            Self::Weights(command) => command.run(out),
            Self::Matrix(command) => command.run(out),
            Self::Best(command) => command.run(out),
            Self::Meta(command) => command.run(out),
            Self::Balance(command) => command.run(out),
            Self::Tiers(command) => command.run(out),
            Self::Price(command) => command.run(out),
            Self::Why(command) => command.run(out),
            Self::Diff(command) => command.run(out),
            Self::Test(command) => command.run(out),
            Self::Dice(command) => command.run(out),
            Self::Check(command) => command.run(out),
            Self::New(command) => command.run(out),
            Self::Rules(command) => command.run(out),
            Self::Examples(command) => command.run(out),
            Self::Packs(command) => command.run(out),
            Self::Schema(command) => command.run(out),
            Self::Completions(command) => command.run(out),
        }
    }
}
