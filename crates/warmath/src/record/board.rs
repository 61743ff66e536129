//! The state of a battle, rebuilt from its events alone.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::model::{Event, Name, Points, Side, Stat};

/// A fighter, as its events have left it.
///
/// ```
/// let (mut battle, mut board) = (warmath::Scenario::load("middle-earth")?.battle(1)?, warmath::Board::default());
/// battle.step(|event| board.apply(event));
/// assert_eq!(board.pieces().iter().filter(|piece| piece.name == "troll" && piece.side.is_none()).count(), 2);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Piece {
    /// A troll has none.
    pub side: Option<Side>,
    /// Its unit type, class or creature kind.
    pub name: Name,
    /// Its health now.
    pub health: Points,
    /// Its health unhurt.
    pub full_health: Points,
    /// Its other numbers.
    pub stats: Arc<[Stat]>,
    /// False from its death until any revival.
    pub is_alive: bool,
    /// In the world and on a map: its cell.
    pub at: Option<[u32; 2]>,
    /// In the world: the lowest id in its horde of today.
    pub horde: Option<u32>,
    /// In the club: whether it has been put on post, and not swapped out since.
    pub is_on_post: bool,
}

/// An item in the world.
///
/// ```
/// let (mut battle, mut board) = (warmath::Scenario::load("middle-earth")?.battle(1)?, warmath::Board::default());
/// battle.step(|event| board.apply(event));
/// assert_eq!(board.items().iter().filter(|item| item.name == "amulet" && !item.is_taken).count(), 4);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// Its kind.
    pub name: Name,
    /// Its cell.
    pub at: [u32; 2],
    /// Whether it is gone.
    pub is_taken: bool,
}

/// The field of any game. It knows no rules: it only does what events say.
///
/// ```
/// let mut battle = warmath::Scenario::load("skirmish")?.battle(1)?;
/// let mut board = warmath::Board::default();
/// while battle.step(|event| board.apply(event)) {}
/// assert_eq!(board.round(), battle.finish()?.rounds);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Board {
    round: u64,
    pieces: Vec<Piece>,
    lines: [VecDeque<u32>; 2],
    pair: Option<[u32; 2]>,
    size: Option<[u32; 2]>,
    items: Vec<Item>,
}

impl Board {
    /// The round or day; 0 before the first.
    pub fn round(&self) -> u64 {
        self.round
    }

    /// Every fighter who has taken the field, by id.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// In armies: the ids in a side's line, front first; a map has no lines. In the club: all of the side's ids.
    pub fn line(&self, side: Side) -> impl ExactSizeIterator<Item = u32> + DoubleEndedIterator + Clone {
        self.lines[side].iter().copied()
    }

    /// The two who last faced each other, indexed by [`Side`].
    pub fn pair(&self) -> Option<[u32; 2]> {
        self.pair
    }

    /// In the world and on a map: the width and height of the grid.
    pub fn size(&self) -> Option<[u32; 2]> {
        self.size
    }

    /// In the world: the items, by id.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// Takes in the next event. One that names an unknown id changes nothing.
    pub fn apply(&mut self, event: &Event) {
        match event {
            Event::Joined { side, name, health, full_health, stats, at, .. } => {
                if let (Some(side), None) = (side, at) {
                    self.lines[*side].push_back(self.pieces.len() as u32);
                }
                let (side, name, health, full_health, stats, at) =
                    (*side, name.clone(), *health, *full_health, stats.clone(), *at);
                self.pieces.push(Piece {
                    side,
                    name,
                    health,
                    full_health,
                    stats,
                    is_alive: true,
                    at,
                    horde: None,
                    is_on_post: false,
                });
            }
            Event::Round { number } => {
                self.round = *number;
                self.pieces
                    .iter_mut()
                    .take_while(|piece| piece.at.is_some())
                    .for_each(|piece| piece.horde = None);
            }
            Event::Engaged { first, second } => self.pair = Some([*first, *second]),
            Event::Damaged { victim: unit, health, .. } | Event::Healed { unit, health, .. } => {
                self.edit(*unit, |piece| piece.health = *health)
            }
            Event::Died { unit, .. } => {
                self.edit(*unit, |piece| (piece.is_alive, piece.health) = (false, Points::ZERO))
            }
            Event::Revived { unit, health, .. } => {
                self.edit(*unit, |piece| (piece.is_alive, piece.health) = (true, *health))
            }
            Event::Changed { unit, stat, value, .. }
            | Event::Granted { unit, granted: stat, value, .. }
            | Event::Expired { unit, granted: stat, value } => {
                self.edit(*unit, |piece| piece.set(stat, *value))
            }
            Event::Left { unit } => drop(self.take_from_line(*unit)),
            Event::Advanced { unit } => {
                self.take_from_line(*unit).into_iter().for_each(|line| line.push_front(*unit))
            }
            Event::Summoned { unit, behind, .. } => {
                if let Some(line) = self.take_from_line(*unit) {
                    line.insert(line.iter().position(|id| id == behind).map_or(0, |at| at + 1), *unit);
                }
            }
            Event::Arranged { side, order } => self.lines[*side] = order.iter().copied().collect(),
            Event::Posted { unit } => self.edit(*unit, |piece| piece.is_on_post = true),
            Event::Swapped { unit, relief } => {
                self.edit(*unit, |piece| piece.is_on_post = false);
                self.edit(*relief, |piece| piece.is_on_post = true);
                self.pair.iter_mut().for_each(|pair| pair[1] = *relief);
            }
            Event::Grid { width, height } => self.size = Some([*width, *height]),
            Event::Dropped { name, at, .. } => {
                self.items.push(Item { name: name.clone(), at: *at, is_taken: false })
            }
            Event::Took { item, .. } => {
                self.items.get_mut(*item as usize).into_iter().for_each(|item| item.is_taken = true)
            }
            Event::Horde { members, .. } => {
                members.iter().for_each(|&unit| self.edit(unit, |piece| piece.horde = Some(members[0])))
            }
            Event::Moved { unit, to } => self.edit(*unit, |piece| piece.at = Some(*to)),
            _ => {}
        }
    }

    fn edit(&mut self, unit: u32, change: impl FnOnce(&mut Piece)) {
        self.pieces.get_mut(unit as usize).map(change);
    }

    fn take_from_line(&mut self, unit: u32) -> Option<&mut VecDeque<u32>> {
        let line = &mut self.lines[self.pieces.get(unit as usize)?.side?];
        let at = if line.back() == Some(&unit) {
            line.len() - 1
        } else {
            line.iter().position(|&id| id == unit)?
        };
        line.remove(at);
        Some(line)
    }
}

impl Piece {
    fn set(&mut self, name: &Name, value: Points) {
        match (&**name, self.stats.iter().position(|stat| stat.name == *name)) {
            ("health", _) => self.health = value,
            ("full_health", _) => self.full_health = value,
            (_, Some(at)) => Arc::make_mut(&mut self.stats)[at].value = value,
            (_, None) => self.stats = self.stats.iter().cloned().chain([Stat::flat(name, value)]).collect(),
        }
    }
}
