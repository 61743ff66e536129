//! Brings new units into a battle.

use super::{EventContext, Executor, Id, Presence, Role};
use crate::model::{Event, Side};
use crate::program::Variant;
use crate::rules::{FULL_HEALTH, Trigger};

/// How many units a line has room for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Slots {
    pub count: u32,
    /// Whether a fallen unit takes one until it begins to leave.
    pub are_filled_by_fallen: bool,
}

/// Gives a newcomer, who is the context's candidate, the figures of `with`.
pub(in crate::program) type Outfit<'o, V> = &'o dyn Fn(&mut Executor<V>, &mut EventContext);

impl<V: Variant> Executor<'_, V> {
    /// Brings in the units of a summoning, behind `ahead`. Past the limit on units, the battle ends.
    pub(in crate::program) fn summon(
        &mut self,
        summoning: usize,
        mut ahead: Id,
        outfit: Option<Outfit<V>>,
        context: &mut EventContext,
    ) {
        let in_play = self.in_play;
        let (anchor, side) = (ahead, self.unit(ahead).side);
        let Some(&(_, first_template)) = in_play.summonings.iter().find(|found| found.0 == summoning) else {
            unreachable!("an ability in play has its summonings in play")
        };
        let joined = self.state.joined();
        'runs: for run in &in_play.program.summonings[summoning].runs {
            for _ in 0..run.count {
                if !self.has_room(side) {
                    break 'runs;
                }
                if self.state.joined() >= self.state.most_units {
                    return self.cut_short();
                }
                if self.state.ground.is_some() && !self.find_cell_near(anchor, side) {
                    break 'runs;
                }
                let unit = self.join(side, first_template + run.template, ahead);
                let cause = &*context;
                self.tell(move |executor| Event::Summoned {
                    source: cause[Role::Holder],
                    unit,
                    behind: ahead,
                    ability: executor.ability_name(cause),
                });
                self.settle_in(unit);
                self.welcome(unit, outfit, context);
                ahead = unit;
            }
        }
        if self.state.joined() > joined || (self.state.slots.is_none() && self.state.ground.is_none()) {
            self.recount_strikes(side);
            self.state.lines[side].summons += 1;
            self.state.round.note_lasting_change();
        }
    }

    fn welcome(&mut self, newcomer: Id, outfit: Option<Outfit<V>>, context: &mut EventContext) {
        self.state.arrivals += 1;
        if let Some(outfit) = outfit {
            context[Role::Candidate] = newcomer;
            outfit(self, context);
        }
        self.refresh_auras();
        if self.is_heard(Trigger::Summon) {
            let mut summon = EventContext::new(context[Role::Holder], newcomer, 0);
            self.raise(Trigger::Summon, &mut summon, Some(context.ability));
        }
    }

    /// The summoning that brings one of a unit's type.
    pub(in crate::program) fn copy_of(&self, id: Id) -> usize {
        self.in_play.program.copy_of(self.template(id))
    }

    #[inline(always)]
    pub(super) fn has_room(&self, side: Side) -> bool {
        self.state.slots.is_none_or(|slots| {
            self.state.lines[side].length < slots.count || self.has_free_slot(side, slots)
        })
    }

    #[inline(never)]
    fn has_free_slot(&self, side: Side, slots: Slots) -> bool {
        let fills_one = |&id: &Id| match slots.are_filled_by_fallen {
            true => self.unit(id).presence == Presence::Present,
            false => self.is_alive(id),
        };
        self.state.ids(side).filter(fills_one).count() < slots.count as usize
    }

    /// A newcomer's health and full health.
    pub(in crate::program) fn outfit_health(
        &mut self,
        id: Id,
        health: i64,
        most: i64,
        context: &EventContext,
    ) {
        self.set_full_health(id, health.min(most), context);
        self.outfit_wounds(id, 0, context);
    }

    /// They leave it at least 1 health.
    pub(in crate::program) fn outfit_wounds(&mut self, id: Id, wounds: i64, context: &EventContext) {
        let full = i64::from(self.unit(id).stats[FULL_HEALTH]);
        self.set_health(id, full.saturating_sub(wounds).clamp(1, full) as i32, context);
    }
}
