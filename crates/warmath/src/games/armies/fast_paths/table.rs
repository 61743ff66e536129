//! What every roll does, for each pair of fighters: abilities are worked out once, and then looked up.

use super::{Blow, FastPath, Kind, line};
use crate::games::armies::Matchup;
use crate::model::Side;

const MOST_ENTRIES: usize = 1 << 20;
/// A blow is packed as its damage, then its healing and its splash in this many bits each.
pub(super) const SMALL_BITS: u32 = 10;

/// A profile, with where to find its blows.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    pub kind: Kind,
    /// How many slots its dice have: 1 for a flat attack, and 0 if it does not strike.
    pub slots: u32,
    /// Its blows at the enemy's profile number `n` begin at `start + n * slots`.
    pub start: u32,
    /// Its number among its side's profiles.
    pub number: u32,
}

#[derive(Debug)]
pub(super) struct Table {
    /// By profile, and last nobody.
    pub entries: Vec<Entry>,
    /// By side: profiles front first, and then nobody three times.
    pub lines: [Vec<u16>; 2],
    /// By side and place: the health of that unit and all behind it, unhurt by the battle.
    pub health_behind: [Vec<i64>; 2],
    /// By slot: the packed blow of its second value, and of its first. The length is a power of two.
    pub blows: [Vec<u32>; 2],
    /// By slot: below this remainder, the first value counts. Empty if it never does.
    pub thresholds: Vec<u32>,
    pub round_limit: u64,
}

impl Table {
    /// `None` if some dice have no alias table, or the numbers are too large to pack.
    pub fn new(fast_path: &FastPath, game: &Matchup) -> Option<Self> {
        let split = game.lineups[0].profiles.len();
        // Slot 0 is the blow of a unit that does not strike.
        let (mut entries, mut blows, mut thresholds) = (Vec::new(), [vec![0], vec![0]], vec![0]);
        for (striker, profile) in game.profiles.iter().enumerate() {
            let slots: Vec<(u32, [i32; 2])> = match &profile.template.dice {
                Some(dice) => dice
                    .table()
                    .filter(|table| table.slots.len() > 1)?
                    .slots
                    .iter()
                    .map(|slot| (slot.threshold, slot.values))
                    .collect(),
                None => fast_path.blow(game, striker, striker, 0).map(|_| (0, [0; 2])).into_iter().collect(),
            };
            let (victims, number) = if striker < split {
                (split..game.profiles.len(), striker)
            } else {
                (0..split, striker - split)
            };
            let start = if slots.is_empty() { 0 } else { thresholds.len() as u32 };
            entries.push(Entry {
                kind: fast_path.kinds[striker],
                slots: slots.len() as u32,
                start,
                number: number as u32,
            });
            if thresholds.len() + victims.len() * slots.len() > MOST_ENTRIES
                || striker >= usize::from(u16::MAX)
            {
                return None;
            }
            for (victim, &(threshold, [first, second])) in
                victims.flat_map(|victim| slots.iter().map(move |slot| (victim, slot)))
            {
                thresholds.push(threshold);
                for (blows, roll) in blows.iter_mut().zip([second, first]) {
                    blows.push(pack(fast_path.blow(game, striker, victim, roll.into())?)?);
                }
            }
        }
        entries.push(Entry { kind: Kind::NOBODY, slots: 0, start: 0, number: 0 });
        let length = thresholds.len().next_power_of_two();
        blows.iter_mut().for_each(|blows| blows.resize(length, 0));
        thresholds.resize(if thresholds.iter().all(|&threshold| threshold == 0) { 0 } else { length }, 0);
        let lines = Side::BOTH.map(|side| {
            line(game, side)
                .take(game.sizes[side] as usize + 3)
                .map(|profile| profile as u16)
                .collect::<Vec<_>>()
        });
        let health_behind = lines.each_ref().map(|line| {
            let mut sums = vec![0; line.len()];
            for place in (0..line.len() - 3).rev() {
                sums[place] = sums[place + 1] + i64::from(entries[usize::from(line[place])].kind.health);
            }
            sums
        });
        Some(Self { entries, lines, health_behind, blows, thresholds, round_limit: game.round_limit })
    }
}

fn pack(blow: Blow) -> Option<u32> {
    let fits = blow.damage < 1 << (32 - 2 * SMALL_BITS) && blow.healing.max(blow.splash) < 1 << SMALL_BITS;
    fits.then_some((blow.damage << (2 * SMALL_BITS) | blow.healing << SMALL_BITS | blow.splash) as u32)
}
