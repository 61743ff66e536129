//! How a matchup will be played, and why.

use serde::Serialize;

use super::batch::Build;
use crate::games::armies::battlefield::Battlefield;
use crate::games::armies::flow::{
    Deaths, Duels, Flow, Leaving, Order, Pairing, Phase, Phases, Sides, Victim, Who,
};
use crate::games::armies::{Matchup, Setup};
use crate::map::Neighbours;
use crate::model::Side;
use crate::program::{AbilityNote, Reach};
use crate::rules::Trigger;
use crate::text::{counted, grouped};

/// How a scenario will be played.
#[derive(Debug, Clone, Serialize)]
pub struct Explanation {
    /// What samples its battles: `executor`, `vector` or `arithmetic`. `None` if it has no battle of armies.
    pub sampled_by: Option<&'static str>,
    /// The course of a battle, and then how it is sampled, for people.
    pub sentences: Vec<String>,
    /// Those in play, in firing order.
    pub abilities: Vec<AbilityNote>,
}

impl Matchup {
    pub fn explain(&self) -> Explanation {
        let (sampled_by, sampling) = self.describe_sampling();
        let mut sentences = match &self.flow {
            Flow::Duels(duels) => vec![describe_duels(*duels), self.describe_turns()],
            Flow::Phases(phases) => match &self.field {
                Some(field) => self.describe_map(field),
                None => describe_phases(phases),
            },
        };
        sentences.extend([self.describe_ending(), sampling]);
        sentences.extend(self.describe_build().filter(|_| sampled_by == "executor"));
        Explanation { sampled_by: Some(sampled_by), sentences, abilities: self.in_play.ability_notes() }
    }

    fn describe_map(&self, field: &Battlefield) -> Vec<String> {
        let (grid, rules) = (field.map.grid, &self.rules.field);
        let ground = if rules.drawing.is_some() { "The map" } else { "No map is drawn. The open ground" };
        let neighbours = if grid.neighbours == Neighbours::Four { 4 } else { 8 };
        let order = if rules.manner.draws_ties { "in random order" } else { "by rows from the top left" };
        vec![
            format!(
                "{ground} is {} by {} cells, with {neighbours} neighbours each.",
                grid.width, grid.height
            ),
            format!(
                "In each round every unit has a turn, {order}. It moves by its stance, and strikes an enemy in \
                reach and sight. Deaths are settled at once."
            ),
        ]
    }

    fn describe_turns(&self) -> String {
        let deciders = self.in_play.abilities().filter(|ability| ability.facts.trigger == Trigger::Duel);
        let names: Vec<String> = deciders.map(|ability| format!("`{}`", ability.name)).collect();
        let unless = match names.is_empty() {
            true => String::new(),
            false => format!(", unless {} gives b the initiative", names.join(" or ")),
        };
        format!("The sides take turns, and a opens every duel{unless}.")
    }

    fn describe_ending(&self) -> String {
        let limit =
            self.rounds.map_or(String::new(), |rounds| format!(", or after {}", counted(rounds, "round")));
        format!("A side wins when it alone has units left. It is a draw if the battle goes nowhere{limit}.")
    }

    fn describe_sampling(&self) -> (&'static str, String) {
        let plain = match self.in_play.ability_count() {
            0 => "it has no abilities",
            _ => "its abilities only heal the striker, splash or heal the unit ahead",
        };
        let blow_by_blow =
            |reason: &str| ("executor", format!("The lab plays it blow by blow, since {reason}."));
        match self.fast_path() {
            Ok(_) if !self.may_involve_chance() => (
                "arithmetic",
                format!(
                    "The lab skips its repeated rounds by arithmetic, since it has no chance and {plain}."
                ),
            ),
            Ok(fast_path) if fast_path.has_table(self) => (
                "vector",
                format!("The lab plays many of its battles at once, which is fastest, since {plain}."),
            ),
            Ok(_) => blow_by_blow("its dice or its numbers are too large to list what every roll does"),
            Err(obstacle) => blow_by_blow(&obstacle.to_string()),
        }
    }

    /// `None` if nothing slows the executor.
    fn describe_build(&self) -> Option<String> {
        match Build::of(self) {
            Build::Small => None,
            Build::Large => Some(format!(
                "Each blow takes a little longer than among {} units or fewer.",
                Build::MOST_IN_SMALL
            )),
            Build::Full => Some(format!(
                "With {} different abilities in play, each blow takes longer than with {} or fewer.",
                grouped(self.in_play.ability_count()),
                u64::BITS
            )),
        }
    }
}

impl Setup {
    /// A sentence for each phase, if the flow has any.
    pub fn describe_phases(&self) -> Vec<String> {
        self.flow.phases().filter(|_| !self.flow.is_on_map()).map_or(Vec::new(), describe_phases)
    }
}

fn describe_phases(flow: &Phases) -> Vec<String> {
    let (openings, others): (Vec<&Phase>, Vec<&Phase>) =
        flow.phases.iter().partition(|phase| phase.is_opening);
    openings.into_iter().chain(others).map(describe_phase).collect()
}

fn describe_phase(phase: &Phase) -> String {
    let when = if phase.is_opening { "Before the first round" } else { "In each round" };
    let who = match phase.who {
        Who::All => "every unit",
        Who::Front => "the front unit",
        Who::Next => "the next unit",
    };
    let sides = match phase.sides {
        Sides::Both => "both sides",
        Sides::Alternate => "each side in turn",
        Sides::Only(Side::A) => "a",
        Sides::Only(Side::B) => "b",
    };
    let filter = if phase.filter.is_some() { " if its `where` holds" } else { "" };
    let deaths = match phase.deaths {
        Deaths::AtOnce => "at once",
        Deaths::After => "when all have acted",
        Deaths::Later => "with those of the next phase",
    };
    let order = match phase.order {
        Order::Line => "",
        _ if phase.keeps_order => ", in an order that is worked out once",
        Order::Random => ", in random order",
        Order::Ranked(_) => ", by its `order`",
    };
    let victim = match phase.victim {
        Victim::First => "the first enemy",
        Victim::Random => "a random enemy",
        Victim::Chosen(_) => "the enemy that it picks",
    };
    let often = if phase.strikes.is_some() { ", as often as `strikes` says" } else { "" };
    let deed = match phase.action {
        _ if phase.is_without_strikes => "makes no strike".to_owned(),
        Some(_) => format!("does the phase's `do` to {victim}{often}"),
        None => format!("strikes {victim}{often}"),
    };
    let name = &phase.name;
    format!("{when}, `{name}`: {who} of {sides} acts{filter}{order}. It {deed}. Deaths are settled {deaths}.")
}

fn describe_duels(flow: Duels) -> String {
    let pairing = match flow.pairing {
        Pairing::Fronts if flow.is_single => "Two units duel.",
        Pairing::Fronts => "The two front units duel, and the next steps up when one falls.",
        Pairing::ByPlace => {
            "Each unit duels the enemy in the same place, and then the survivors pair up again."
        }
    };
    let reach = match flow.reach {
        Reach::Pair => "Abilities reach only the pair",
        _ => "Abilities reach both armies",
    };
    let leaving = match flow.leaving {
        Leaving::AtOnce => "at once",
        Leaving::AfterAllDuels => "when every pair has fought",
    };
    format!("{pairing} {reach}, and the dead leave {leaving}.")
}
