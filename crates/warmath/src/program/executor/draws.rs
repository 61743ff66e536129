//! Random numbers. Each side draws from its own stream.

use super::{Executor, Id};
use crate::dice::{AliasSlot, AliasTable, Dice};
use crate::limits;
use crate::model::{Branches, Chance, Event, Name, Seeded, Side};
use crate::program::Variant;
use crate::rules::Column;

pub(super) struct Draws<'a> {
    seeded: Seeded,
    /// Takes the place of `seeded`, as when exact odds try every answer.
    chance: Option<&'a mut dyn Chance>,
    /// By template: the table of its attack, once that has been rolled from `seeded`, if no roll is below 0.
    /// Through the template it is five pointers away.
    attack_tables: Vec<&'a [AliasSlot]>,
}

impl<'a> Draws<'a> {
    #[inline(always)]
    pub fn new(chance: Option<&'a mut dyn Chance>) -> Self {
        Self { seeded: Seeded::default(), chance, attack_tables: Vec::new() }
    }
}

impl<V: Variant> Executor<'_, V> {
    #[inline(always)]
    pub fn seed(&mut self, seed: u64) {
        self.draws.seeded = Seeded::new(seed);
    }

    #[inline(always)]
    pub fn note_draw(&mut self) {
        self.state.status.by_chance = true;
        self.state.round.may_differ = true;
    }

    #[inline(always)]
    fn roll(&mut self, side: Side, dice: &Dice) -> i64 {
        self.note_draw();
        match &mut self.draws.chance {
            Some(chance) if !V::IS_LEAN => chance.roll(side, dice),
            _ => self.draws.seeded.roll(side, dice),
        }
    }

    /// The source of chance of exact odds, if they take shortcuts.
    #[inline(always)]
    pub fn shortcuts(&mut self) -> Option<&mut Branches> {
        if V::IS_LEAN { None } else { self.draws.chance.as_mut()?.shortcuts() }
    }

    pub(in crate::program) fn note(&mut self, site: i64, number: i64) {
        self.draws.chance.iter_mut().for_each(|chance| chance.note(site, number));
    }

    pub(in crate::program) fn with_draws_hidden(
        &mut self,
        is_hidden: bool,
        work: impl FnOnce(&mut Self) -> i64,
    ) -> i64 {
        let was_hidden = self.draws.chance.as_mut().is_some_and(|chance| chance.hide_draws(is_hidden));
        let number = work(self);
        self.draws.chance.iter_mut().for_each(|chance| _ = chance.hide_draws(was_hidden));
        number
    }

    /// A unit's roll in an expression.
    #[inline(always)]
    pub(in crate::program) fn roll_for(&mut self, roller: Id, dice: &Dice, purpose: Option<&Name>) -> i64 {
        let roll = self.roll(self.unit(roller).side, dice);
        self.tell_rolls(roller, dice, purpose, |_| vec![roll]);
        roll
    }

    /// A stat that may be dice.
    pub(in crate::program) fn roll_stat(&mut self, id: Id, column: Column) -> i64 {
        let stat = self.stat(id, column);
        let Some(dice) = self.template(id).dice_of(column) else { return stat };
        self.note_work(dice.throws());
        let program = &self.in_play.program;
        let roll = self.roll_for(id, dice, Some(&program.column_names[column]));
        (roll + stat).clamp(program.columns[column].least, limits::STAT)
    }

    /// Fills `State::locals` from `start` on.
    pub(super) fn roll_onto_locals(&mut self, side: Side, dice: &Dice, start: usize) {
        self.note_draw();
        let rolls = &mut self.state.locals[start..];
        match &mut self.draws.chance {
            Some(chance) if !V::IS_LEAN => chance.roll_pool(side, dice, rolls),
            _ => self.draws.seeded.roll_pool(side, dice, rolls),
        }
    }

    /// The events of a duel are those of format 1, which has none for a roll.
    #[inline(always)]
    pub(super) fn tell_rolls(
        &mut self,
        unit: Id,
        dice: &Dice,
        purpose: Option<&Name>,
        rolls: impl FnOnce(&Self) -> Vec<i64>,
    ) {
        if self.is_watched() && self.state.has_phases {
            self.tell(|executor| Event::Rolled {
                unit,
                dice: dice.to_string().as_str().into(),
                rolls: rolls(executor),
                purpose: purpose.cloned(),
            });
        }
    }

    /// Rolls the dice of a unit's attack, if their table is at hand.
    #[inline(always)]
    pub(super) fn roll_from_table(&mut self, id: Id, side: Side) -> Option<i64> {
        let unit = self.unit(id);
        let slots =
            *self.draws.attack_tables.get(unit.template as usize).filter(|slots| !slots.is_empty())?;
        self.note_draw();
        Some(AliasTable::pick_from(slots, self.draws.seeded.streams[side].next()).into())
    }

    /// Rolls them in any case, and puts their table at hand if they have one.
    #[inline(never)]
    pub(super) fn roll_from_template(&mut self, id: Id) -> i64 {
        let Some(dice) = &self.template(id).dice else { return 0 };
        if self.draws.chance.is_none()
            && dice.usual_range().0 >= 0
            && let Some(table) = dice.table()
        {
            let template = self.unit(id).template as usize;
            self.draws.attack_tables.resize(self.in_play.templates.len(), &[]);
            self.draws.attack_tables[template] = &table.slots;
        }
        self.roll(self.unit(id).side, dice)
    }

    /// True `percent` times in 100. A certainty draws nothing.
    #[inline(always)]
    pub(in crate::program) fn is_lucky(&mut self, side: Side, percent: i64) -> bool {
        if !(1..100).contains(&percent) {
            return percent > 0;
        }
        self.note_draw();
        match &mut self.draws.chance {
            Some(chance) if !V::IS_LEAN => chance.percent(side, percent as u32),
            _ => self.draws.seeded.percent(side, percent as u32),
        }
    }

    /// For what is neither side's.
    #[inline(always)]
    pub fn shuffle(&mut self, ids: &mut [Id]) {
        for last in (1..ids.len()).rev() {
            ids.swap(last, self.draw_below(Side::A, last as u32 + 1) as usize);
        }
    }

    /// `bound` is above 1.
    #[inline(always)]
    pub fn draw_below(&mut self, side: Side, bound: u32) -> u32 {
        self.note_draw();
        match &mut self.draws.chance {
            Some(chance) if !V::IS_LEAN => chance.below(side, bound),
            _ => self.draws.seeded.below(side, bound),
        }
    }
}
