//! Checks that stored events make sense together, so that no viewer has to.

use crate::limits;
use crate::model::{Ending, Event, Side};
use crate::record::BattleResult;
use crate::scenario::GameKind;

type Verdict = Result<(), &'static str>;

pub(super) struct Audit {
    game: GameKind,
    /// By id: its side, and whether it lives.
    fighters: Vec<(Option<Side>, bool)>,
    items: u32,
    size: Option<[u32; 2]>,
    has_begun: bool,
    round: u64,
    end: Option<(Option<Side>, Ending)>,
}

fn require(holds: bool, fault: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(fault) }
}

/// A fighter's or an item's name is told again and again, so a long one would swell a page.
fn is_name(name: &str) -> Verdict {
    require(name.chars().nth(limits::NAME_CHARS).is_none(), "a name is too long")
}

impl Audit {
    pub fn new(game: GameKind) -> Self {
        Self { game, fighters: Vec::new(), items: 0, size: None, has_begun: false, round: 0, end: None }
    }

    pub fn admit(&mut self, event: &Event) -> Verdict {
        let is_world = self.game == GameKind::World;
        let is_first = !std::mem::replace(&mut self.has_begun, true);
        let is_grid_in_place = match event {
            Event::Grid { .. } => is_first && self.game != GameKind::Club,
            _ => !(is_first && is_world),
        };
        require(is_grid_in_place, "the grid is not where it belongs")?;
        match *event {
            Event::Grid { width, height } => {
                self.size = Some([width, height]);
                let fits = |length: u32| (1..=limits::GRID_SIDE).contains(&length.into());
                let is_map = width.max(height) as usize <= limits::MAP_SIDE;
                require(fits(width) && fits(height) && (is_world || is_map), "no grid has that size")
            }
            Event::Terrain { ref name, ref cells, .. } => {
                require(self.fighters.is_empty(), "the terrain is not where it belongs")?;
                is_name(name).and(cells.iter().try_for_each(|&cell| self.on_grid(cell)))
            }
            Event::Joined { unit, side, at, ref name, .. } => {
                is_name(name)?;
                require(unit as usize == self.fighters.len(), "the fighters' ids are out of order")?;
                require(
                    at.is_some() == self.size.is_some() && (is_world || side.is_some()),
                    "a fighter has no place",
                )?;
                self.fighters.push((side, true));
                at.map_or(Ok(()), |at| self.on_grid(at))
            }
            Event::Round { number } => {
                require(std::mem::replace(&mut self.round, number) < number, "time runs backwards")
            }
            Event::Dropped { item, at, ref name, .. } => {
                is_name(name)?;
                require(item == self.items, "the items' ids are out of order")?;
                self.items += 1;
                self.on_grid(at)
            }
            Event::Took { unit, item } => self.known(&[unit]).and(require(item < self.items, "no such item")),
            Event::Moved { unit, to } => self.known(&[unit]).and(self.on_grid(to)),
            Event::Clash { at, .. } => self.on_grid(at),
            Event::Died { unit, killer, .. } => {
                self.known(killer.as_slice()).and(self.set_alive(unit, false))
            }
            Event::Revived { source, unit, .. } => self.known(&[source]).and(self.set_alive(unit, true)),
            Event::Arranged { order: ref ids, .. } | Event::Horde { members: ref ids, .. } => self.known(ids),
            Event::Missed { source, victim, holder, .. } => {
                self.known(&[source, victim, holder.unwrap_or(source)])
            }
            Event::Summoned { source, unit, behind: other, .. }
            | Event::Aimed { source, victim: unit, holder: other, .. } => self.known(&[source, unit, other]),
            Event::Engaged { first: source, second: unit }
            | Event::Swapped { relief: source, unit }
            | Event::Damaged { source, victim: unit, .. }
            | Event::Healed { source, unit, .. }
            | Event::Changed { source, unit, .. }
            | Event::Adjusted { source, unit, .. }
            | Event::Granted { source, unit, .. } => self.known(&[source, unit]),
            Event::Left { unit }
            | Event::Expired { unit, .. }
            | Event::Advanced { unit }
            | Event::Challenged { unit }
            | Event::Posted { unit } => self.known(&[unit]),
            Event::Ended { winner, ending } => {
                self.end = Some((winner, ending));
                Ok(())
            }
            Event::Phase { ref name } => is_name(name),
            Event::Rolled { unit, .. } => self.known(&[unit]),
            Event::Hunt {} | Event::Tick {} => Ok(()),
        }
    }

    pub fn agree(&self, result: &BattleResult) -> Verdict {
        let is_counted = |side: Side| {
            let alive = self.fighters.iter().filter(|&&fighter| fighter == (Some(side), true)).count();
            let listed = result.sides[side].survivors.iter().map(|survivor| u128::from(survivor.count));
            result.sides[side].alive == alive as u64 && listed.sum::<u128>() == alive as u128
        };
        let ends_alike = (self.game, self.round) == (result.game, result.rounds)
            && self.end == Some((result.winner, result.ending));
        require(ends_alike && Side::BOTH.into_iter().all(is_counted), "the result is not that of the events")
    }

    fn known(&self, ids: &[u32]) -> Verdict {
        require(ids.iter().all(|&id| (id as usize) < self.fighters.len()), "no such fighter")
    }

    fn set_alive(&mut self, unit: u32, is_alive: bool) -> Verdict {
        self.known(&[unit])?;
        self.fighters[unit as usize].1 = is_alive;
        Ok(())
    }

    fn on_grid(&self, [x, y]: [u32; 2]) -> Verdict {
        require(self.size.is_some_and(|[width, height]| x < width && y < height), "a cell is off the grid")
    }
}
