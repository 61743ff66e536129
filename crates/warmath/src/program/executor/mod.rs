//! Runs a program on the state of a battle. Each file gives the [`Executor`] one group of rules.
//!
//! To follow one strike, start at `strike.rs`. It raises events (`events.rs`), which call the closures that
//! `compile` made of each ability; those come back here to change health, stats, grants and lines.

mod acting;
mod aftermath;
mod always;
mod auras;
mod batches;
mod bearings;
mod deaths;
mod draws;
mod event_context;
mod events;
mod futility;
mod grants;
mod health;
mod holders;
mod id_list;
mod idle_holders;
mod inspection;
mod line;
mod on_map;
mod pools;
mod position;
mod runaway;
mod select;
mod state;
mod stats;
mod strike;
mod summons;
mod turn;
mod units;
mod walk;

pub(crate) use self::batches::Precedence;
use self::draws::Draws;
pub(super) use self::event_context::{EventContext, Role};
pub(crate) use self::on_map::{Manner, Stance};
pub(super) use self::select::Standing;
pub(super) use self::state::Unit;
pub(crate) use self::state::{Fall, Id, NOBODY, Presence, State};
pub(crate) use self::summons::Slots;
pub(crate) use self::turn::Striker;
pub(crate) use self::units::{FewUnits, ManyUnits, Units};
use super::ability_set::{AbilitySet, Bit};
use super::compile::{Code, Fire};
use super::sorted_abilities::Sets;
use super::{InPlay, Template, Variant};
use crate::input::diagnostic::Diagnostic;
use crate::model::{Chance, Ending, Event, Name, Side, Unwatched, Watcher};
use crate::rules::{Kind, Verdict};

pub(crate) struct Executor<'a, V: Variant> {
    pub state: V::Holding<'a, State<V::Units>>,
    /// A copy of those of `in_play`, nearer at hand.
    sets: Sets,
    in_play: &'a InPlay,
    pub(super) code: &'a Code<V>,
    /// By bit: each ability's `fire`. Only a lean variant, which plays many battles, fills it.
    links: Vec<&'a Fire<V>>,
    draws: Draws<'a>,
    watcher: Option<&'a mut dyn FnMut(&Event)>,
}

/// How far abilities reach during a duel.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) enum Reach {
    #[default]
    Lines,
    /// Only `always` abilities reach outside the pair, and nobody is ahead of or behind anybody.
    Pair,
    /// Like `Lines`, while the dead keep their places: a step passes over those who are this far gone.
    Past(Presence),
}

impl<'a, V: Variant> Executor<'a, V> {
    /// Without a `chance`, it draws from the seed that it is given. A lean variant takes neither that nor a watcher.
    #[inline(always)]
    pub fn new(
        in_play: &'a InPlay,
        state: V::Holding<'a, State<V::Units>>,
        chance: Option<&'a mut dyn Chance>,
        watcher: Option<&'a mut dyn FnMut(&Event)>,
    ) -> Self {
        assert!(!V::IS_LEAN || (chance.is_none() && watcher.is_none() && in_play.fits_a_word()));
        let code = V::code(&in_play.program);
        let bits = 0..if V::IS_LEAN { in_play.ability_count() as Bit } else { 0 };
        let links = bits.map(|bit| &*code.of_bit(in_play, bit).fire).collect();
        Self { state, sets: in_play.abilities.sets, in_play, code, links, draws: Draws::new(chance), watcher }
    }

    #[inline(always)]
    pub fn is_watched(&self) -> bool {
        !V::IS_LEAN && self.watcher.is_some()
    }

    /// Tells the watcher, if there is one. Watching never draws a random number.
    #[inline(always)]
    pub fn tell(&mut self, event: impl FnOnce(&Self) -> Event) {
        if self.is_watched() {
            self.tell_watcher(event);
        }
    }

    #[cold]
    #[inline(never)]
    fn tell_watcher(&mut self, event: impl FnOnce(&Self) -> Event) {
        let event = event(self);
        if let Some(watcher) = &mut self.watcher {
            watcher(&event);
        }
    }

    #[inline(always)]
    pub fn is_over(&self) -> bool {
        self.state.status.is_over()
    }

    /// Ends the battle if a side has nobody left.
    pub fn judge(&mut self) {
        let standing = Side::BOTH.map(|side| self.state.lines[side].length > 0);
        match &mut self.watcher {
            Some(watcher) => self.state.status.judge(standing, &mut Watcher(*watcher)),
            None => self.state.status.judge(standing, &mut Unwatched),
        }
    }

    /// It stands once deaths are next settled. The first one counts.
    pub(super) fn give_verdict(&mut self, verdict: Verdict, side: Side) {
        self.state.verdict.get_or_insert((verdict, side));
        self.state.is_unsettled = true;
    }

    /// Ends the battle if an effect has said so.
    #[inline(always)]
    pub fn heed_verdict(&mut self) {
        if let Some((verdict, side)) = self.state.verdict {
            self.end_by(verdict, side);
        }
    }

    #[cold]
    fn end_by(&mut self, verdict: Verdict, side: Side) {
        self.state.verdict = None;
        self.sets.on = Default::default();
        let (winner, ending) = match verdict {
            Verdict::Win => (Some(side), Ending::Victory),
            Verdict::Lose => (Some(side.other()), Ending::Victory),
            Verdict::Draw => (None, Ending::Limit),
            Verdict::Stalemate => (None, Ending::Stalemate),
        };
        if winner.is_none() {
            self.judge();
        } else if !self.is_over() {
            self.state.status.winner = winner;
        }
        self.end(ending);
    }

    /// Between steps, goes back to an earlier state of the same matchup.
    pub fn restore(&mut self, earlier: &State<V::Units>) {
        self.state.copy_from(earlier, self.in_play);
        self.sets.on = self.in_play.abilities.sets.on;
    }

    /// Empties the field for a new battle of so many units.
    pub fn reset(&mut self, reach: Reach, units: usize) {
        self.state.reset(self.in_play, reach, units);
        self.sets.on = self.in_play.abilities.sets.on;
    }

    /// Ends the battle in the middle of an event. What is under way is finished, but no ability hears of it.
    fn cut_short(&mut self) {
        self.sets.on = Default::default();
        self.state.is_unsettled = true;
        self.end(Ending::Limit);
    }

    /// Ends the battle with no result, for a fault in its rules.
    #[cold]
    pub(super) fn fail(&mut self, fault: Diagnostic) {
        self.state.status.fail(fault);
        self.state.is_unsettled = true;
    }

    /// Ends the battle, unless it is over already.
    pub fn end(&mut self, ending: Ending) {
        match &mut self.watcher {
            Some(watcher) => self.state.status.end(ending, &mut Watcher(*watcher)),
            None => self.state.status.end(ending, &mut Unwatched),
        }
    }

    #[inline(always)]
    pub(super) fn unit(&self, id: Id) -> &Unit {
        &self.state.units[id]
    }

    #[inline(always)]
    fn unit_mut(&mut self, id: Id) -> &mut Unit {
        &mut self.state.units[id]
    }

    /// `None` for `NOBODY`.
    #[inline(always)]
    pub(super) fn somebody(&self, id: Id) -> Option<&Unit> {
        self.state.units.get(id)
    }

    #[inline(always)]
    pub(super) fn template(&self, id: Id) -> &'a Template {
        &self.in_play.templates[self.unit(id).template as usize]
    }

    /// False of `NOBODY`.
    #[inline(always)]
    pub fn is_alive(&self, id: Id) -> bool {
        self.state.units.get_or_blank(id).health > 0
    }

    /// False of `NOBODY`.
    #[inline(always)]
    pub(super) fn is_of_kind(&self, id: Id, kind: Kind) -> bool {
        self.somebody(id).is_some() && self.template(id).is_of_kind(kind)
    }

    /// The name of the ability that is firing.
    fn ability_name(&self, context: &EventContext) -> Name {
        self.in_play.ability(context.ability).name.clone()
    }

    /// The abilities that a unit holds.
    #[inline(always)]
    fn held(&self, id: Id) -> AbilitySet {
        V::narrow(self.unit(id).held)
    }
}
