//! Follows a flow with phases. A step is the choice of a phase's actors, or one strike.

use super::actors::Living;
use super::course::{Course, Moment};
use super::phases::{Deaths, Phase, Phases, Sides};
use crate::limits;
use crate::model::{Ending, Event, Side};
use crate::program::{Id, NOBODY, Precedence, Variant};
use crate::rules::Trigger;

/// How far the phases have got.
#[derive(Debug, Clone, Default)]
pub(super) struct Schedule {
    /// The one that is being played, or else the next.
    pub stage: usize,
    /// Whose turn it is; the opener's, where both sides act.
    pub acting: Side,
    /// Those who have yet to finish their turn in this stage, the next one last.
    pub actors: Vec<Actor>,
    /// Exact odds leave a random order open, and draw each actor only when it is to begin.
    pub is_unordered: bool,
    /// By stage, for a phase that keeps its order: all who had joined when it was last played.
    pub kept_orders: Vec<KeptOrder>,
    pub living: Living,
    /// Whether this battle is only being tried out, to see if anybody can be hurt.
    pub is_rehearsal: bool,
    /// On a map: whether anybody has taken a step in this round.
    pub has_moved: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct KeptOrder {
    pub ids: Vec<Id>,
    pub joined: Id,
}

#[derive(Debug, Clone, Copy)]
pub(super) struct Actor {
    pub id: Id,
    /// Those that are left. Before its turn has begun, 0 if it is to have none, and otherwise 1.
    pub strikes: u32,
    pub has_begun: bool,
}

impl Schedule {
    pub fn reset(&mut self) {
        self.stage = 0;
        self.acting = Side::A;
        self.actors.clear();
        self.is_unordered = false;
        self.kept_orders.clear();
        self.living.forget();
        self.is_rehearsal = false;
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.stage = other.stage;
        self.acting = other.acting;
        self.actors.clone_from(&other.actors);
        self.is_unordered = other.is_unordered;
        self.kept_orders.clone_from(&other.kept_orders);
        self.living.forget();
        self.is_rehearsal = other.is_rehearsal;
        self.has_moved = other.has_moved;
    }
}

impl<V: Variant> Course<'_, V> {
    #[inline(always)]
    pub(super) fn step_in_phases(&mut self, flow: &Phases) {
        if self.progress.moment == Moment::BeforeBattle {
            return self.start_phases(flow);
        }
        let phase = &flow.phases[flow.stages[self.progress.schedule.stage].phase];
        if self.progress.schedule.actors.is_empty() {
            self.open_stage(flow, phase);
        } else {
            self.act(flow, phase);
        }
        if self.progress.schedule.actors.is_empty() && !self.executor.is_over() {
            self.close_stage(flow, phase);
        }
    }

    /// `start` fires in an order that is fixed beforehand, even for those who fall meanwhile.
    #[inline(never)]
    pub(super) fn start_phases(&mut self, flow: &Phases) {
        self.progress.moment = Moment::InPhases;
        self.progress.opener = Side::A;
        if self.game.in_play.hears(Trigger::Start) {
            let everyone = Side::BOTH.into_iter().flat_map(|side| self.executor.state.ids(side));
            let mut starters: Vec<Id> =
                everyone.filter(|&id| self.executor.hears_own(Trigger::Start, id)).collect();
            if let Some(priority) = flow.settings.priority {
                let count = starters.len();
                self.executor.rank(priority, &mut starters, count);
            }
            for id in starters {
                match flow.settings.is_on_map {
                    true => _ = self.executor.raise_on_map(Trigger::Start, id, 0),
                    false => _ = self.executor.raise_for(Trigger::Start, id, 0),
                }
            }
        }
        self.settle_batches(flow);
        if self.executor.is_over() {
            return;
        }
        if let Some(opener) = flow.settings.opener {
            let mut fronts = Side::BOTH.map(|side| self.executor.state.front(side));
            self.executor.rank(opener, &mut fronts, 1);
            self.progress.opener = self.executor.state.unit(fronts[0]).side;
        }
        self.stop_at_limit(flow);
    }

    fn open_stage(&mut self, flow: &Phases, phase: &Phase) {
        let stage = flow.stages[self.progress.schedule.stage];
        if self.progress.schedule.stage == flow.round_start {
            self.executor.begin_round();
        }
        if !self.settle_if_due(flow, phase) {
            return;
        }
        let opener = self.progress.opener;
        self.progress.schedule.acting = match phase.sides {
            Sides::Only(side) => side,
            _ if stage.is_answer => opener.other(),
            _ => opener,
        };
        self.executor.state.phase = Some(stage.phase);
        self.executor.tell(|_| Event::Phase { name: phase.name.clone() });
        self.choose_actors(phase);
        if phase.deaths != Deaths::AtOnce {
            (0..self.progress.schedule.actors.len()).rev().for_each(|at| self.begin_turn_of(at, phase));
        }
    }

    #[inline(always)]
    pub(super) fn begin_turn_of(&mut self, at: usize, phase: &Phase) {
        let Actor { id, mut strikes, .. } = self.progress.schedule.actors[at];
        if let Some(query) = phase.strikes.filter(|_| strikes > 0) {
            strikes = self.executor.number(query, id, id).clamp(0, limits::STAT) as u32;
        }
        let strikes = self.executor.begin_own_turn(id, strikes);
        self.progress.schedule.actors[at] = Actor { id, strikes, has_begun: true };
    }

    /// The next actor's next strike, with the beginning or the end of its turn.
    fn act(&mut self, flow: &Phases, phase: &Phase) {
        if !V::IS_LEAN && self.progress.schedule.is_unordered {
            self.draw_next_actor();
        }
        let at = self.progress.schedule.actors.len() - 1;
        let Actor { id, has_begun, .. } = self.progress.schedule.actors[at];
        let can_act = |course: &Self| phase.deaths != Deaths::AtOnce || course.executor.is_alive(id);
        if !has_begun && can_act(self) {
            self.begin_turn_of(at, phase);
            if !self.settle_if_due(flow, phase) {
                return;
            }
        }
        if self.progress.schedule.actors[at].strikes > 0 && can_act(self) {
            let has_struck = self.strike_in_phase(id, phase);
            let actor = &mut self.progress.schedule.actors[at];
            actor.strikes = if has_struck { actor.strikes - 1 } else { 0 };
            let has_more = actor.strikes > 0;
            if !self.settle_if_due(flow, phase) || (has_more && can_act(self) && self.executor.spend(1, None))
            {
                return;
            }
        }
        self.progress.schedule.actors.pop();
        if self.executor.is_alive(id) && !self.executor.is_over() {
            self.executor.end_own_turn(id);
            self.settle_if_due(flow, phase);
        }
        while phase.deaths == Deaths::AtOnce
            && self.progress.schedule.actors.last().is_some_and(|actor| !self.executor.is_alive(actor.id))
        {
            self.progress.schedule.actors.pop();
        }
    }

    /// False if it has no attack, or nobody to strike at.
    #[inline(always)]
    pub(super) fn strike_in_phase(&mut self, striker: Id, phase: &Phase) -> bool {
        if phase.action.is_none() && !self.executor.is_armed(striker) {
            return false;
        }
        let victim = self.choose_victim(striker, phase.victim);
        if victim == NOBODY {
            return false;
        }
        let victim = self.executor.aim_at(striker, victim);
        let outlives = phase.deaths != Deaths::AtOnce;
        if (outlives || self.executor.is_alive(striker)) && !self.executor.is_over() {
            match phase.action {
                Some(column) => self.executor.act(column, striker, victim),
                None => self.executor.strike_at(striker, victim, outlives),
            }
        }
        true
    }

    /// Ends a step whose strikes exact odds have worked out apart, and counted off.
    pub(super) fn go_on_after_fire(&mut self, flow: &Phases, phase: &Phase) {
        if self.settle_if_due(flow, phase) {
            self.progress.schedule.actors.retain(|actor| self.executor.is_alive(actor.id));
            if self.progress.schedule.actors.is_empty() {
                self.close_stage(flow, phase);
            }
        }
    }

    fn close_stage(&mut self, flow: &Phases, phase: &Phase) {
        if phase.deaths != Deaths::Later && self.executor.state.is_unsettled {
            self.settle_batches(flow);
        }
        let schedule = &mut self.progress.schedule;
        schedule.stage += 1;
        if schedule.stage == flow.stages.len() {
            schedule.stage = flow.round_start;
            let is_going_nowhere = match flow.has_rotation {
                true => self.executor.is_rotating_in_vain(),
                false => self.executor.is_going_nowhere(),
            };
            if !self.executor.is_over() && (is_going_nowhere || self.is_harmless_by_now(flow)) {
                self.executor.end(Ending::Stalemate);
            }
        }
        self.stop_at_limit(flow);
    }

    #[inline(always)]
    pub(super) fn stop_at_limit(&mut self, flow: &Phases) {
        let schedule = &self.progress.schedule;
        if schedule.stage == flow.round_start && self.is_out_of_rounds() && !schedule.is_rehearsal {
            self.executor.end(Ending::Limit);
        }
    }

    /// Returns whether the battle goes on.
    #[inline(always)]
    pub(super) fn settle_if_due(&mut self, flow: &Phases, phase: &Phase) -> bool {
        if self.executor.state.is_unsettled && phase.deaths == Deaths::AtOnce {
            self.settle_batches(flow);
        }
        !self.executor.is_over()
    }

    #[inline(never)]
    fn settle_batches(&mut self, flow: &Phases) {
        let side = self.progress.schedule.acting;
        self.executor.settle_in_batches(Precedence { priority: flow.settings.priority, side });
        if flow.settings.is_on_map {
            self.executor.clear_cells_of_the_dead();
        }
        self.remove_the_dead();
        if self.game.has_formations {
            self.executor.refresh_auras();
        }
        self.executor.heed_verdict();
        self.executor.judge();
        self.executor.state.is_unsettled = self.executor.is_over();
    }
}
