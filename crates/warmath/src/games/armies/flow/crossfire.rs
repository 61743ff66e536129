//! Exact odds of fire that goes one way (`definitions/one_way.rs`), with each side's line followed alone.
//!
//! Strike by strike, the positions within simultaneous fire are the product of both sides' losses so far, so such a
//! phase is taken whole. Where the dead leave at once it is taken a strike at a time, and what is saved is playing
//! the same strike in every position that has the same enemies.

use super::course::{Course, Moment, State};
use super::lines::{Detail, Numbering};
use super::phases::{Deaths, Phase, Phases};
use super::rounds::Actor;
use super::strikes::{Scene, Strikes};
use crate::games::armies::Matchup;
use crate::model::{Allowance, Branches, Halves, Side};

/// What it costs to take up one of those who may act next, in the units of `limits::EXACT_WORK`.
const TURN_WORK: usize = 6;

/// By side: each line with its chance.
type Sides = [Vec<(u32, f64)>; 2];

/// All that has been learnt of one matchup's fire.
#[derive(Debug, Default)]
pub(super) struct Crossfire {
    strikes: Strikes,
    /// All of a position but the lines.
    contexts: Numbering<i32>,
    /// The position that was last split, with only the actors that are left afterwards and that no line tells of.
    rest: State,
    /// Working memory: by id, a unit's position in its line.
    positions: Vec<usize>,
    key: Vec<i32>,
}

impl Matchup {
    /// The phase that is under way, if its fire goes one way.
    pub(super) fn crossfire_at<'a>(&'a self, state: &State) -> Option<(&'a Phases, usize)> {
        let flow = self.flow.phases()?;
        let schedule = &state.progress.schedule;
        let number = flow.stages[schedule.stage].phase;
        let is_plain = self.in_play.has_only_actions() && !self.has_formations && !flow.has_rotation;
        let is_due = state.progress.moment == Moment::InPhases
            && !schedule.actors.is_empty()
            && !state.field.is_unsettled;
        let phase = &flow.phases[number];
        // A line says only whether a unit has yet to act, and not how often.
        let is_told = !schedule.is_unordered || phase.strikes.is_none();
        (is_plain && is_due && is_told && phase.own_side_readings.is_some()).then_some((flow, number))
    }
}

impl Crossfire {
    /// `None` if the step must be played in the ordinary way, or the allowance has run out. So it must be where
    /// chance has no say, for only the strikes themselves can tell whether such a round has changed anything.
    #[inline(never)]
    pub fn split(
        &mut self,
        game: &Matchup,
        state: &State,
        allowance: &mut impl Allowance,
    ) -> Option<Vec<Halves>> {
        let (flow, number) = game.crossfire_at(state)?;
        let (phase, schedule) = (&flow.phases[number], &state.progress.schedule);
        let has_turns = schedule.is_unordered;
        let is_in_order = phase.deaths == Deaths::AtOnce && !has_turns;
        let has_ids = is_in_order || !schedule.kept_orders.is_empty();
        self.strikes.lines.turn_to(game, state, Detail { has_ids, has_turns });
        let lines = Side::BOTH.map(|side| self.strikes.lines.read(game, state, side));
        self.positions.resize(state.field.joined() as usize, 0);
        for (position, id) in Side::BOTH.into_iter().flat_map(|side| state.field.ids(side).enumerate()) {
            self.positions[id as usize] = position;
        }
        self.rest.copy_from(state, game);
        allowance.spend(2 * state.work_since(state)).then_some(())?;
        let scene = Scene { game, state, phase, number, lines };
        let all = if has_turns {
            self.strike_of_anybody(&scene, allowance)?
        } else if is_in_order {
            vec![self.next_strike(&scene, allowance)?]
        } else {
            vec![self.all_strikes(&scene, allowance)?]
        };
        if !is_in_order {
            self.rest.progress.schedule.actors.clear();
        }
        let round = if game.counts_rounds { state.field.status.rounds as i32 } else { 0 };
        self.key.clear();
        self.key.extend([state.field.joined() as i32, round]);
        self.rest.write_schedule(game, |id| id as i32, &mut self.key);
        let context = self.contexts.number(&self.key);
        Some(all.into_iter().map(|sides| Halves { context, sides, begins_round: false }).collect())
    }

    /// Takes the position that was last split to the outcome in which these lines are left.
    pub fn join(&self, game: &Matchup, state: &mut State, lines: [u32; 2]) {
        let Some((flow, number)) = game.crossfire_at(state) else { unreachable!("it has been split") };
        state.progress.schedule.actors.clone_from(&self.rest.progress.schedule.actors);
        Side::BOTH.into_iter().for_each(|side| self.strikes.lines.put(game, state, side, lines[side]));
        Course::of(game, state, None, None).go_on_after_fire(flow, &flow.phases[number]);
    }

    fn all_strikes(&mut self, scene: &Scene, allowance: &mut impl Allowance) -> Option<Sides> {
        let mut sides = scene.lines.map(|line| vec![(line, 1.0)]);
        let mut has_drawn = false;
        let mut after = Vec::new();
        for &Actor { id, strikes, .. } in scene.state.progress.schedule.actors.iter().rev() {
            let striker = self.strikes.striker(scene, id, self.positions[id as usize]);
            let enemies = &mut sides[striker.side.other()];
            for _ in 0..strikes {
                has_drawn |= self.strikes.work_in(scene, striker, enemies, &mut after, allowance)?;
                std::mem::swap(enemies, &mut after);
            }
        }
        has_drawn.then_some(sides)
    }

    fn next_strike(&mut self, scene: &Scene, allowance: &mut impl Allowance) -> Option<Sides> {
        let id = self.take_a_strike(scene.game, scene.phase)?.id;
        let striker = self.strikes.striker(scene, id, self.positions[id as usize]);
        let (enemy, mut sides) = (striker.side.other(), Sides::default());
        sides[striker.side].push((scene.lines[striker.side], 1.0));
        let before = [(scene.lines[enemy], 1.0)];
        self.strikes.work_in(scene, striker, &before, &mut sides[enemy], allowance)?.then_some(sides)
    }

    /// Counts off a strike of the next actor. `None` if it has none, or chance has a say in how many.
    fn take_a_strike(&mut self, game: &Matchup, phase: &Phase) -> Option<Actor> {
        let at = self.rest.progress.schedule.actors.len() - 1;
        if !self.rest.progress.schedule.actors[at].has_begun {
            let mut branches = Branches::default();
            Course::of(game, &mut self.rest, Some(&mut branches), None).begin_turn_of(at, phase);
            if branches.draws() > 0 || branches.is_too_wide || self.rest.field.status.is_over() {
                return None;
            }
        }
        let actors = &mut self.rest.progress.schedule.actors;
        let actor = actors.pop()?;
        let strikes = actor.strikes.checked_sub(1)?;
        actors.extend((strikes > 0).then_some(Actor { strikes, ..actor }));
        Some(actor)
    }

    /// For each kind of striker among those who have yet to act: who of them does, and what it leaves of the enemy.
    fn strike_of_anybody(&mut self, scene: &Scene, allowance: &mut impl Allowance) -> Option<Vec<Sides>> {
        let Scene { game, state, lines, .. } = *scene;
        let actors = state.progress.schedule.actors.iter();
        let count = actors.filter(|actor| !state.field.unit(actor.id).has_left()).count();
        let (mut all, mut kinds) = (Vec::<Sides>::new(), Vec::new());
        for side in Side::BOTH {
            // A line may be sorted, but the unit in the same position is of the same kind.
            for (position, id) in state.field.ids(side).enumerate() {
                if !self.strikes.lines.members(lines[side])[position].is_due {
                    continue;
                }
                let striker = self.strikes.striker(scene, id, position);
                let at = kinds.iter().position(|&kind| kind == striker.kind).unwrap_or(kinds.len());
                if at == kinds.len() {
                    let (before, mut sides) = ([(lines[side.other()], 1.0)], Sides::default());
                    let after = &mut sides[side.other()];
                    let has_drawn = self.strikes.work_in(scene, striker, &before, after, allowance)?;
                    (has_drawn || count > 1).then_some(())?;
                    kinds.push(striker.kind);
                    all.push(sides);
                }
                let own = self.strikes.lines.after_turn(game, lines[side], position);
                match all[at][side].last_mut() {
                    Some(last) if last.0 == own => last.1 += 1.0 / count as f64,
                    _ => all[at][side].push((own, 1.0 / count as f64)),
                }
            }
        }
        allowance.spend(TURN_WORK * count).then_some(all)
    }
}
