//! How a matchup will be played, and why.

use serde::Serialize;

use super::batch::Build;
use crate::games::armies::Matchup;
use crate::games::armies::flow::{Flow, Leaving, Pairing};
use crate::program::{AbilityNote, Reach};
use crate::text::{counted, grouped};

/// How a scenario will be played.
#[derive(Debug, Clone, Serialize)]
pub struct Explanation {
    /// What samples its battles: `executor`, `vector` or `arithmetic`. `None` if it has no battle of armies.
    pub sampled_by: Option<&'static str>,
    /// For people.
    pub sentences: Vec<String>,
    /// Those in play, in firing order.
    pub abilities: Vec<AbilityNote>,
}

impl Matchup {
    pub fn explain(&self) -> Explanation {
        const PLAIN: &str = "its abilities, if any, only heal the striker, splash or heal the unit ahead";
        let on_the_executor =
            |reason: &str| format!("The lab plays each battle on the executor, since {reason}.");
        let (sampled_by, sampling) = match self.fast_path() {
            Ok(_) if !self.may_involve_chance() => (
                "arithmetic",
                format!("The lab skips repeated rounds by arithmetic, since it has no chance and {PLAIN}."),
            ),
            Ok(fast_path) if fast_path.has_table(self) => (
                "vector",
                format!("The lab plays many battles at once from a table of blows, since {PLAIN}."),
            ),
            Ok(_) => {
                ("executor", on_the_executor("its dice or its numbers are too large for a table of blows"))
            }
            Err(obstacle) => ("executor", on_the_executor(&obstacle.to_string())),
        };
        let mut sentences = vec![describe(self.flow), sampling];
        sentences.extend((sampled_by == "executor").then(|| self.describe_build()));
        sentences.push(
            "A watched battle and exact odds always run on the executor, with the same results.".into(),
        );
        Explanation { sampled_by: Some(sampled_by), sentences, abilities: self.in_play.ability_notes() }
    }

    fn describe_build(&self) -> String {
        let units = counted(self.sizes.iter().sum(), "unit");
        let build = match Build::of(self) {
            Build::Small => {
                format!("With {units} it takes the quickest build, which holds {}", Build::MOST_IN_SMALL)
            }
            Build::Large => {
                format!("With {units}, over {}, it takes the build for long lines", Build::MOST_IN_SMALL)
            }
            Build::Full => format!(
                "With {} abilities in play, over {}, it takes the full build, which is slower",
                grouped(self.in_play.ability_count()),
                u64::BITS
            ),
        };
        build + "."
    }
}

fn describe(flow: Flow) -> String {
    let pairing = match flow.pairing {
        Pairing::Fronts if flow.most_units == Some(1) => "Two units duel",
        Pairing::Fronts => "The front units duel",
        Pairing::ByPlace => "First duels first, and second duels second",
    };
    let reach = match flow.reach {
        Reach::Lines => "abilities reach both lines",
        Reach::Pair => "abilities reach only the pair",
    };
    let leaving = match flow.leaving {
        Leaving::AtOnce => "at once",
        Leaving::AfterAllDuels => "when every pair has fought",
    };
    format!("{pairing}; {reach}; the dead leave {leaving}.")
}
