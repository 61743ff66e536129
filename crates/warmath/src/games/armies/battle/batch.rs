//! Many battles of one matchup, on the leanest variant of the executor that can hold them.

use std::ops::Range;
use std::sync::atomic::AtomicBool;

use super::remains;
use crate::games::armies::Matchup;
use crate::games::armies::flow::{Course, State};
use crate::model::{BattleFault, Reporter, Side};
use crate::program::{FewUnits, Large, Small, Units, Variant};
use crate::random::battle_seed;

/// Up to so many units, each battle of a batch starts from a copy of the first. Beyond, the memory counts for more.
const MOST_COPIED: u64 = 100_000;

/// Names a `Variant`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Build {
    Small,
    Large,
    Full,
}

impl Build {
    /// One place stays free, so that a full field shows that a summon may have found no room.
    pub const MOST_IN_SMALL: u64 = FewUnits::ROOM as u64 - 1;

    pub fn of(game: &Matchup) -> Self {
        if !game.in_play.fits_a_word() {
            Self::Full
        } else if game.sizes.iter().sum::<u64>() <= Self::MOST_IN_SMALL {
            Self::Small
        } else {
            Self::Large
        }
    }
}

pub(super) struct Batch<'a> {
    pub game: &'a Matchup,
    pub seed: u64,
    /// Those still to be played.
    pub battles: Range<u64>,
    pub stop: &'a AtomicBool,
    pub report: &'a mut dyn Reporter,
}

impl Batch<'_> {
    /// `state` only lends its memory.
    pub fn play(&mut self, state: &mut State) -> Result<(), BattleFault> {
        let game = self.game;
        let build = Build::of(game);
        if build == Build::Small {
            self.play_on(&mut Course::<Small>::lean(game))?;
        }
        match build {
            _ if self.battles.is_empty() => Ok(()),
            Build::Small | Build::Large => self.play_on(&mut Course::<Large>::lean(game)),
            Build::Full => self.play_on(&mut Course::of(game, state, None, None)),
        }
    }

    /// Plays until it is done or stopped, or until a battle outgrows the variant; that one is left to be played.
    pub fn play_on<V: Variant>(&mut self, course: &mut Course<V>) -> Result<(), BattleFault> {
        let is_worth_a_copy =
            self.battles.end - self.battles.start > 2 && self.game.sizes.iter().sum::<u64>() <= MOST_COPIED;
        let mut deployed = None;
        for battle in self.battles.clone() {
            if let Some(deployed) = &deployed {
                course.restore(deployed);
            } else {
                course.deploy();
                if is_worth_a_copy {
                    deployed = Some(course.snapshot());
                }
            }
            course.executor.seed(battle_seed(self.seed, battle));
            course.play(self.stop);
            let field = &course.executor.state;
            if !field.status.is_over() {
                self.battles.start = self.battles.end;
                break;
            }
            if field.is_full() {
                break;
            }
            let summary = field.status.summary(Side::BOTH.map(|side| remains(field, side)));
            (self.report)(battle, &summary.map_err(|fault| (battle, fault))?, &**field);
            self.battles.start = battle + 1;
        }
        Ok(())
    }
}
