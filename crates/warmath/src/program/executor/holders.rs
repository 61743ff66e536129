//! Lists of who holds which abilities, front first, so that no event has to search a line.

use super::id_list::IdList;
use super::{Executor, Id, NOBODY};
use crate::model::Side;
use crate::program::Variant;
use crate::program::ability_set::{AbilitySet, Bit};
use crate::program::facts::Holder;
use crate::program::sorted_abilities::Sets;

/// A list longer than this is cleared of idle holders whenever it is used.
pub(super) const SHORT_LIST: usize = 8;

/// Each side has one of each.
#[derive(Debug, Clone, Copy)]
pub(super) enum List {
    /// Those with an ability on their own `turn`.
    Turn,
    /// Likewise on `end`.
    End,
    /// Those with an ability that may have been granted for some turns.
    Timed,
    /// Those with one ability that hears others' events, or gives others a bonus.
    Of { bit: Bit, number: usize },
}

type BySide = [IdList; 2];

#[derive(Debug, Clone, Default)]
pub(super) struct Holders {
    turn: BySide,
    end: BySide,
    timed: BySide,
    of_ability: Vec<BySide>,
    /// By the side of an event's source: the abilities that some listed holder might fire on it, and the
    /// far-reaching bonuses.
    pub listening_to: [AbilitySet; 2],
    /// The listening abilities that have had a holder added in the middle of the battle.
    pub newly_listening: AbilitySet,
    /// A list up to so long is walked as it is: `SHORT_LIST`, or 0 while abilities are confined to the fighters.
    pub longest_plain: usize,
    /// Counts the changes to any list, so that a walk knows when to find its place again.
    pub changes: u64,
}

impl Holders {
    pub fn reset(&mut self, abilities: &Sets) {
        self.of_ability.resize_with(abilities.listed.count_ones() as usize, Default::default);
        let all = [&mut self.turn, &mut self.end, &mut self.timed].into_iter().chain(&mut self.of_ability);
        all.flatten().for_each(IdList::clear);
        self.listening_to = [abilities.far_reaching; 2];
        self.newly_listening = 0;
        self.longest_plain = SHORT_LIST;
    }

    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self, abilities: &Sets) {
        #[inline(always)]
        fn copy(to: &mut BySide, from: &BySide) {
            to.iter_mut().zip(from).for_each(|(to, from)| to.copy_from(from));
        }
        self.listening_to = other.listening_to;
        self.longest_plain = other.longest_plain;
        self.newly_listening = 0;
        if abilities.on_any_list != 0 {
            copy(&mut self.turn, &other.turn);
            copy(&mut self.end, &other.end);
            copy(&mut self.timed, &other.timed);
            self.of_ability.resize_with(other.of_ability.len(), Default::default);
            self.of_ability.iter_mut().zip(&other.of_ability).for_each(|(to, from)| copy(to, from));
        }
    }

    #[inline(always)]
    pub fn has_timed(&self, side: Side) -> bool {
        !self.timed[side].is_empty()
    }

    #[inline(always)]
    pub fn on_turn(&self, side: Side) -> &IdList {
        &self.turn[side]
    }

    #[inline(always)]
    fn get(&self, list: List) -> &BySide {
        match list {
            List::Turn => &self.turn,
            List::End => &self.end,
            List::Timed => &self.timed,
            List::Of { number, .. } => &self.of_ability[number],
        }
    }

    #[inline(always)]
    fn get_mut(&mut self, list: List) -> &mut BySide {
        match list {
            List::Turn => &mut self.turn,
            List::End => &mut self.end,
            List::Timed => &mut self.timed,
            List::Of { number, .. } => &mut self.of_ability[number],
        }
    }
}

impl List {
    /// The abilities that put a unit on it.
    #[inline(always)]
    pub fn abilities<V: Variant>(self, abilities: &Sets) -> AbilitySet {
        V::narrow(match self {
            Self::Turn => abilities.on_own_turn,
            Self::End => abilities.on_own_end,
            Self::Timed => abilities.timed,
            Self::Of { bit, .. } => V::only(bit),
        })
    }
}

impl<V: Variant> Executor<'_, V> {
    #[inline(always)]
    pub(super) fn list_of(&self, bit: Bit) -> List {
        List::Of { bit, number: self.in_play.abilities.list_of[usize::from(bit)].into() }
    }

    #[inline(always)]
    pub(super) fn list(&self, list: List, side: Side) -> &IdList {
        &self.state.holders.get(list)[side]
    }

    /// Where a unit is in a list, or would be.
    #[inline(always)]
    pub(super) fn position(&self, list: List, id: Id) -> Result<usize, usize> {
        let unit = self.unit(id);
        let ids = self.list(list, unit.side);
        let position = ids.first_failing(|listed| self.unit(listed).rank < unit.rank);
        if ids.get(position) == Some(id) { Ok(position) } else { Err(position) }
    }

    /// Visits each list that one of `abilities` puts a unit on.
    #[inline(always)]
    pub(super) fn for_lists(&mut self, abilities: AbilitySet, mut visit: impl FnMut(&mut Self, List)) {
        if abilities & List::Turn.abilities::<V>(&self.sets) != 0 {
            visit(self, List::Turn);
        }
        if abilities & List::End.abilities::<V>(&self.sets) != 0 {
            visit(self, List::End);
        }
        if abilities & List::Timed.abilities::<V>(&self.sets) != 0 {
            visit(self, List::Timed);
        }
        for bit in V::members(abilities & self.sets.listed) {
            visit(self, self.list_of(bit));
        }
    }

    /// Puts a unit on or takes it off the lists that `abilities` concern, by what it now holds.
    #[inline(never)]
    pub(super) fn relist(&mut self, id: Id, abilities: AbilitySet) {
        if self.unit(id).has_left() {
            return;
        }
        let side = self.unit(id).side;
        self.for_lists(
            abilities,
            #[inline(always)]
            |executor, list| {
                let belongs = executor.held(id) & list.abilities::<V>(&executor.sets) != 0;
                match executor.position(list, id) {
                    Err(position) if belongs => {
                        executor.edit(
                            list,
                            side,
                            #[inline(always)]
                            |ids, _| ids.insert(position, id),
                        );
                        if let List::Of { bit, .. } = list {
                            executor.state.holders.newly_listening |= V::only(bit);
                        }
                    }
                    Ok(position) if !belongs => executor.edit(list, side, |ids, _| ids.remove(position)),
                    _ => {}
                }
            },
        );
    }

    /// Takes a unit off every list, before its rank changes.
    pub(super) fn unlist(&mut self, id: Id) {
        let unit = *self.unit(id);
        self.for_lists(unit.held, |executor, list| {
            if let Ok(at) = executor.position(list, id) {
                executor.edit(list, unit.side, |ids, _| ids.remove(at));
            }
        });
    }

    /// Makes a side's lists afresh.
    pub(super) fn list_all(&mut self, side: Side) {
        let all = self.sets.all;
        self.for_lists(all, |executor, list| executor.edit(list, side, |ids, _| ids.clear()));
        let mut id = self.state.front(side);
        while id != NOBODY {
            self.unit_mut(id).is_idle = false;
            self.for_lists(self.unit(id).held, |executor, list| {
                executor.state.holders.get_mut(list)[side].push(id);
            });
            id = self.unit(id).behind;
        }
        self.for_lists(all, |executor, list| {
            executor.set_idle_aside(list, side);
            executor.note_listeners(list);
        });
    }

    /// Drops those that have left, who held `abilities` and of whom the hindmost had `last_rank`.
    #[inline(never)]
    pub(super) fn unlist_departed(&mut self, side: Side, abilities: AbilitySet, last_rank: i32) {
        self.for_lists(
            abilities,
            #[inline(always)]
            |executor, list| {
                executor.edit(
                    list,
                    side,
                    #[inline(always)]
                    |ids, units| {
                        // The usual case: the one who left was the first on the list.
                        if let Some(first) = ids.get(ids.start())
                            && units[first].rank == last_rank
                        {
                            return ids.remove(ids.start());
                        }
                        // Only the stretch ahead of that rank is touched, which is short even in a long list.
                        let end = ids.first_failing(|id| units[id].rank <= last_rank);
                        ids.retain_before(end, |id| !units[id].has_left());
                    },
                );
            },
        );
    }

    /// The one way to change a list.
    #[inline(always)]
    pub(super) fn edit(&mut self, list: List, side: Side, change: impl FnOnce(&mut IdList, &V::Units)) {
        let state = &mut *self.state;
        change(&mut state.holders.get_mut(list)[side], &state.units);
        state.holders.changes += 1;
        self.note_listeners(list);
    }

    #[inline(always)]
    fn note_listeners(&mut self, list: List) {
        let List::Of { bit, .. } = list else { return };
        let Holder::Listener { source, .. } = self.in_play.ability(bit).facts.holder else { return };
        for side in Side::BOTH {
            let is_heard = source.admits(true) && !self.list(list, side).is_empty()
                || source.admits(false) && !self.list(list, side.other()).is_empty();
            let listening = &mut self.state.holders.listening_to[side];
            *listening = if is_heard { *listening | V::only(bit) } else { *listening & !V::only(bit) };
        }
    }
}
