//! In a column a kill ends the round, and the same side opens the next duel. So a side whose units each fall to
//! one blow never has a turn, however many they are.

use super::course::{Course, Moment, State};
use crate::games::armies::Matchup;
use crate::model::Side;

/// Dice may do that by luck in one battle.
const BATTLES: u64 = 8;
/// Duels that are played of each.
const DUELS: usize = 100;
/// Beyond, standing the armies in line would take noticeable time.
const MOST_UNITS: u64 = 200_000;

/// A side of a column that loses at least two units in every trial, and never gets a turn.
pub(crate) fn locked_out_side(game: &Matchup) -> Option<Side> {
    if game.sizes.iter().sum::<u64>() > MOST_UNITS {
        return None;
    }
    let mut state = State::default();
    let first = trial(game, &mut state, 0)?;
    let battles = if game.may_involve_chance() { BATTLES } else { 1 };
    (1..battles).all(|seed| trial(game, &mut state, seed) == Some(first)).then_some(first)
}

fn trial(game: &Matchup, state: &mut State, seed: u64) -> Option<Side> {
    let mut course = Course::of(game, state, None, None);
    course.deploy();
    course.executor.seed(seed);
    course.play_one_step();
    let mut only_opener = None;
    for _ in 0..DUELS {
        if course.executor.is_over() {
            break;
        }
        course.play_one_step();
        let opener = course.progress.opener;
        if course.progress.moment == Moment::SecondTurn || *only_opener.get_or_insert(opener) != opener {
            return None;
        }
    }
    let field = &course.executor.state;
    let has_lost = |side: &Side| u64::from(field.length(*side)) + 2 <= game.sizes[*side];
    only_opener.map(Side::other).filter(has_lost)
}
