//! `check --explain`.

use super::{AnyGame, Scenario};
use crate::games::armies::Explanation;

/// How a scenario will be played, and why.
pub fn explain(scenario: &Scenario) -> Explanation {
    let sentence = match scenario.compiled() {
        Ok(AnyGame::Armies(matchup)) => return matchup.explain(),
        Ok(AnyGame::World(_)) => "The world has one way to be played, a day at a time, whoever asks.",
        Ok(AnyGame::Club(_)) => "The club has one way to be played, a round at a time, whoever asks.",
        Err(_) => "How a battle is played depends on who fights in it, and this file fields nobody.",
    };
    Explanation { sampled_by: None, sentences: vec![sentence.to_owned()], abilities: Vec::new() }
}
