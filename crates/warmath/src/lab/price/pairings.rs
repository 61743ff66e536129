//! Every pairing that has been played. Costs have no say in a battle, so each serves all price lists.

use std::collections::HashMap;

use foldhash::fast::FixedState;
use indexmap::{IndexMap, IndexSet};

use crate::input::diagnostic::Error;
use crate::lab::bouts::{Arena, Bout, FULL_POINTS};
use crate::lab::search::Army;

/// Bounds the bouts that are held at once.
const BOUTS_AT_ONCE: usize = 50_000;

/// A position among `Pairings::armies`.
pub(super) type ArmyId = u32;

pub(super) struct Pairings {
    pub armies: IndexSet<Army, FixedState>,
    /// By the lower id and the higher: the points of the first, and the battles in each seat.
    results: HashMap<[ArmyId; 2], (u32, u32), FixedState>,
    has_chance: bool,
    seed: u64,
    /// In battles, with a new line-up counted as one.
    pub work: u64,
}

impl Pairings {
    pub fn new(has_chance: bool, seed: u64) -> Self {
        Self { armies: IndexSet::default(), results: HashMap::default(), has_chance, seed, work: 0 }
    }

    pub fn forget_battles(&mut self, seed: u64) {
        self.results.clear();
        self.seed = seed;
    }

    pub fn army(&self, id: ArmyId) -> &Army {
        &self.armies[id as usize]
    }

    /// Plays on until each pairing has had so many battles in each seat.
    pub fn play(
        &mut self,
        arena: &Arena,
        wanted: impl IntoIterator<Item = ([ArmyId; 2], u32)>,
    ) -> Result<(), Error> {
        let mut missing: IndexMap<[ArmyId; 2], [u32; 2], FixedState> = IndexMap::default();
        for ([first, second], battles) in wanted {
            let pair = [first.min(second), first.max(second)];
            let battles = if self.has_chance { battles } else { 1 };
            let played = self.results.get(&pair).map_or(0, |result| result.1);
            // A few more battles are not worth setting the armies up again.
            if first != second && 4 * played < 3 * battles {
                let range = missing.entry(pair).or_insert([played, battles]);
                range[1] = range[1].max(battles);
            }
        }
        for part in Vec::from_iter(missing).chunks(BOUTS_AT_ONCE) {
            let bout = |&(pair, [from, to]): &([ArmyId; 2], [u32; 2])| Bout {
                armies: pair.map(|id| self.army(id).clone()),
                battles: from.into()..to.into(),
            };
            let bouts: Vec<Bout> = part.iter().map(bout).collect();
            self.work += bouts.iter().map(|bout| bout.size() + 2).sum::<u64>();
            for (&(pair, [_, battles]), points) in part.iter().zip(arena.play(&bouts, self.seed)?) {
                let result = self.results.entry(pair).or_default();
                *result = (result.0 + points as u32, battles);
            }
        }
        Ok(())
    }

    /// Over both seats. The pairing has been played.
    pub fn score(&self, army: ArmyId, opponent: ArmyId) -> f64 {
        let Some(&(points, battles)) = self.results.get(&[army.min(opponent), army.max(opponent)]) else {
            return 0.5;
        };
        let of_lower = f64::from(points) / (FULL_POINTS as f64 * f64::from(battles));
        if army < opponent { of_lower } else { 1.0 - of_lower }
    }
}
