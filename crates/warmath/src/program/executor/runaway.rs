//! Notices battles that go nowhere, and rules that never stop.

use super::{Executor, Id};
use crate::input::diagnostic::Diagnostic;
use crate::limits;
use crate::model::Event;
use crate::program::Variant;
use crate::program::ability_set::{AbilitySet, Bit};
use crate::random::mix;
use crate::rules::{Column, Trigger};
use crate::text::grouped;

/// Steps of work that each round may take without drawing on the battle's limit.
const WORK_A_ROUND: i64 = 64;

/// Whether a round has left everything as it was. Without chance in it, every later round would do the same.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Round {
    /// A sum of the changes, each with a weight for its unit and number, which is 0 again once all are undone.
    /// It is not kept up after a draw, since it no longer matters.
    drift: u64,
    /// Whether the next round may go otherwise: this one has drawn a number, or has read its own.
    pub may_differ: bool,
}

impl Round {
    #[inline(always)]
    pub fn note_health(&mut self, id: Id, health: i32, before: i32) {
        self.note_stat(id, u32::MAX as Column, health, before);
    }

    #[inline(always)]
    pub fn note_stat(&mut self, id: Id, column: Column, value: i32, before: i32) {
        if !self.may_differ {
            // Never the weight of 0, which `mix` gives to 0 alone.
            let weight = mix(u64::from(!id) << 32 | column as u64);
            let change = i64::from(value) - i64::from(before);
            self.drift = self.drift.wrapping_add(weight.wrapping_mul(change as u64));
        }
    }

    #[inline(always)]
    pub fn note_lasting_change(&mut self) {
        self.drift = self.drift.wrapping_add(1);
    }

    /// `None` once chance has had a say.
    pub fn drift(self) -> Option<u64> {
        (!self.may_differ).then_some(self.drift)
    }
}

impl<V: Variant> Executor<'_, V> {
    #[inline(always)]
    pub fn begin_round(&mut self) {
        let state = &mut *self.state;
        state.status.rounds += 1;
        state.watchdog.begin_round();
        state.round = Round::default();
        state.work_left += WORK_A_ROUND;
        self.tell(|executor| Event::Round { number: executor.state.status.rounds });
    }

    pub(in crate::program) fn read_round(&mut self) -> i64 {
        self.state.round.may_differ = true;
        self.state.status.rounds as i64
    }

    /// Asked at the end of a round.
    #[inline(always)]
    pub fn is_going_nowhere(&self) -> bool {
        self.state.round.drift() == Some(0) || self.state.watchdog.is_stalled()
    }

    /// The same, where units take their turns in rotation.
    pub fn is_rotating_in_vain(&self) -> bool {
        let longest = self.state.lines.map(|line| line.length).into_iter().max().unwrap_or(1);
        self.state.round.drift() == Some(0) || self.state.watchdog.is_stalled_with(longest.into())
    }

    /// The same, where a march without a blow may take so many rounds.
    pub fn is_marching_in_vain(&self, longest_march: u64) -> bool {
        self.state.round.drift() == Some(0) || self.state.watchdog.is_stalled_after(longest_march)
    }

    /// Draws what cannot matter in a round that changes nothing, such as the order of its turns.
    pub fn draw_aside(&mut self, draw: impl FnOnce(&mut Self)) {
        let round = self.state.round;
        draw(self);
        self.state.round = round;
    }

    /// After each turn of such a round: once anything has changed, the draw has had a say after all.
    #[inline(always)]
    pub fn count_draw_if_changed(&mut self) {
        self.state.round.may_differ |= self.state.round.drift != 0;
    }

    /// Counts steps of work. False once the battle is over, or has taken too many.
    /// `firing` is an ability to blame beside those that the executor can find.
    #[inline(always)]
    pub fn spend(&mut self, steps: u32, firing: Option<Bit>) -> bool {
        self.state.work_left -= i64::from(steps);
        if self.state.work_left < 0 {
            self.fail_overworked(firing);
        }
        !self.is_over()
    }

    /// Counts steps that the next `spend` will check.
    #[inline(always)]
    pub fn note_work(&mut self, steps: u64) {
        self.state.work_left -= steps as i64;
    }

    fn causes(&self) -> AbilitySet {
        self.state.causes.iter().fold(0, |set, &bit| set | V::only(bit))
    }

    #[cold]
    fn fail_overworked(&mut self, firing: Option<Bit>) {
        let abilities = &self.sets;
        let mut culprits = self.causes() | firing.map_or(0, V::only);
        if culprits == 0 {
            culprits = abilities.all;
        }
        let steps = grouped(limits::ABILITY_WORK);
        self.blame(culprits, &format!("take more than the limit of {steps} steps in one battle"));
    }

    #[cold]
    pub(super) fn fail_too_deep(&mut self) {
        self.blame(
            self.causes(),
            &format!("set each other off past the limit of {} deep", limits::CHAIN_DEPTH),
        );
    }

    #[cold]
    pub(super) fn fail_endless_deaths(&mut self) {
        self.blame(
            self.sets.on[Trigger::Death as usize],
            "kill and bring back units without end, past the limit on deaths at once",
        );
    }

    #[cold]
    pub(super) fn fail_endless_waiting(&mut self) {
        let culprits = self.state.waiting.iter().fold(0, |set, waiting| set | V::only(waiting.ability));
        self.blame(culprits, "set each other off without end, past the limit on abilities that wait");
    }

    #[cold]
    pub(super) fn fail_out_of_rows(&mut self) {
        let changes_numbers = |&bit: &Bit| !self.in_play.ability(bit).facts.changes.is_empty();
        let culprits =
            V::members(self.sets.all).filter(changes_numbers).fold(0, |set, bit| set | V::only(bit));
        self.blame(culprits, "change more units than the limit of 1 GiB holds");
    }

    fn blame(&mut self, culprits: AbilitySet, problem: &str) {
        if self.is_over() {
            return;
        }
        let abilities: Vec<_> = V::members(culprits).map(|bit| self.in_play.ability(bit)).collect();
        let names: Vec<String> = abilities.iter().map(|ability| format!("`{}`", ability.name)).collect();
        let help = "hold them back with `uses`, `if` or `by`, or field fewer units that have them";
        let fault = Diagnostic::error(format!("abilities {problem}: {}", names.join(", ")), help);
        // A user's own ability is the likelier cause, and the one that they can change.
        let blamed = abilities.iter().min_by_key(|ability| ability.tree.place.source.built_in);
        self.fail(blamed.map_or(fault.clone(), |ability| fault.at(&ability.tree.place)));
    }
}
