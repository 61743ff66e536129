//! `check --explain`.

use super::{AnyGame, Scenario};
use crate::games::armies::{Explanation, Setup};

/// How a scenario will be played, and why.
pub fn explain(scenario: &Scenario) -> Explanation {
    let sentence = match scenario.compiled() {
        Ok(AnyGame::Armies(matchup)) => return matchup.explain(),
        Ok(AnyGame::World(_)) => {
            "The world is played a day at a time, in the lab as when it is watched. It has no faster way."
        }
        Ok(AnyGame::Club(_)) => {
            "The club is played a round at a time, in the lab as when it is watched. It has no faster way."
        }
        Err(_) => {
            "How a battle is played depends on who fights in it, and this file fields nobody: \
            try `warmath check A B --rules FILE --explain`."
        }
    };
    let mut sentences = scenario.setup().map_or(Vec::new(), Setup::describe_phases);
    sentences.push(sentence.to_owned());
    Explanation { sampled_by: None, sentences, abilities: Vec::new() }
}
