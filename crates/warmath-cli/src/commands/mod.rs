//! One file for each command, or family of commands.

mod batch;
mod check;
mod dice;
mod lab;
mod new;
mod odds;
mod play;
mod reference;
mod rules;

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
    /// Play a JSON scenario from each line of a file, and print a result a line
    Batch(batch::Batch),
    /// Find the chance of each outcome
    Odds(odds::Odds),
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
            Self::Batch(command) => command.run(out),
            Self::Odds(command) => command.run(out),
            Self::Dice(command) => command.run(out),
            Self::Check(command) => command.run(out),
            Self::New(command) => command.run(out),
            Self::Rules(command) => command.run(out),
            Self::Examples(command) => command.run(out),
            Self::Schema(command) => command.run(out),
            Self::Completions(command) => command.run(out),
        }
    }
}
