//! Two armies set against each other. A search makes many thousands of these, so little is worked out here.

use std::collections::HashSet;
use std::sync::{Arc, OnceLock};

use super::battlefield::Battlefield;
use super::definitions::{Rules, Symmetry};
use super::fast_paths::{FastPath, Obstacle};
use super::flow::{Flow, Phases, Sides};
use super::lineup::{Lineup, Profile, Recruit};
use crate::input::diagnostic::Diagnostic;
use crate::limits;
use crate::model::Side;
use crate::program::InPlay;
use crate::rules::{Column, Expr, FULL_HEALTH, Measure};

#[derive(Debug)]
pub(crate) struct Matchup {
    pub(super) rules: Arc<Rules>,
    pub(super) flow: Flow,
    pub(super) lineups: [Arc<Lineup>; 2],
    pub(super) sizes: [u64; 2],
    /// Those of `a`, of `b`, and of whatever they can summon: one for each of `in_play`'s templates.
    pub(super) profiles: Vec<Arc<Profile>>,
    pub(super) in_play: InPlay,
    /// Whether commanders arrange lines in the course of the battle. On a map they only deploy them.
    pub(super) has_formations: bool,
    pub(super) field: Option<Box<Battlefield>>,
    /// The limit that the user set.
    pub(super) rounds: Option<u64>,
    /// That, or else a backstop that no sane battle reaches.
    pub(super) round_limit: u64,
    /// Whether the number of the round is part of a position.
    pub(super) counts_rounds: bool,
    pub(super) harmless: OnceLock<bool>,
    symmetry: OnceLock<Symmetry>,
    fast_path: OnceLock<Result<FastPath, Obstacle>>,
}

impl Matchup {
    pub fn new(
        rules: Arc<Rules>,
        lineups: [Arc<Lineup>; 2],
        flow: Flow,
        rounds: Option<u64>,
    ) -> Result<Self, Diagnostic> {
        let mut profiles = [&lineups[0].profiles[..], &lineups[1].profiles[..]].concat();
        let templates = profiles.iter().map(|profile| profile.template.clone()).collect();
        let on_map = flow.is_on_map().then(|| rules.compiled_for_map(&profiles));
        let program = on_map.as_ref().map_or_else(|| &rules.compiled().program, |on_map| &on_map.program);
        let in_play = InPlay::new(program, templates)?;
        for &(summoning, _) in &in_play.summonings {
            profiles.extend_from_slice(&rules.summonings[summoning].profiles);
        }
        check_words(&in_play, &flow)?;
        let field =
            on_map.map(|on_map| Battlefield::new(&rules, &lineups, &profiles, &on_map)).transpose()?;
        let health: u64 = lineups.iter().map(|lineup| full_health(lineup)).sum();
        let backstop = health.saturating_mul(100).saturating_add(100_000).min(limits::ROUNDS as u64);
        Ok(Self {
            flow,
            counts_rounds: rounds.is_some() || in_play.reads_round(),
            harmless: OnceLock::new(),
            symmetry: OnceLock::new(),
            sizes: lineups.each_ref().map(|lineup| lineup.size()),
            has_formations: field.is_none()
                && profiles.iter().any(|profile| rules.units[profile.recruit.unit_type].formation.is_some()),
            field: field.map(Box::new),
            round_limit: rounds.unwrap_or(backstop),
            fast_path: OnceLock::new(),
            rules,
            lineups,
            profiles,
            in_play,
            rounds,
        })
    }

    /// Whether any battle of it could involve chance.
    pub fn may_involve_chance(&self) -> bool {
        self.in_play.may_involve_chance()
            || self.flow.phases().is_some_and(Phases::involves_chance)
            || (self.field.is_some() && self.rules.field.manner.draws_ties)
    }

    pub fn measures(&self) -> &[Measure] {
        &self.rules.measures
    }

    /// The side that fires, if it does so for a set number of rounds and the other never has a turn.
    pub fn volley(&self) -> Option<Side> {
        let phases = &self.rounds.and(self.flow.phases())?.phases;
        Side::BOTH.into_iter().find(|&side| phases.iter().all(|phase| phase.sides == Sides::Only(side)))
    }

    /// Whether the units of `a`, of which no two runs are alike, would fare the same in any order.
    pub fn is_in_any_order(&self) -> bool {
        let tells_apart = |column: Column| {
            let profiles = &self.lineups[Side::A].profiles;
            let numbers: HashSet<i32> = profiles.iter().map(|profile| profile.template.row[column]).collect();
            numbers.len() == profiles.len()
        };
        self.flow.phases().is_some_and(|flow| flow.settings.is_in_any_order)
            || self.find_symmetry(&tells_apart) == Symmetry::All
    }

    /// Whether like neighbours can change places.
    #[inline]
    pub(super) fn has_like_units_as_one(&self) -> bool {
        *self.symmetry.get_or_init(|| self.find_symmetry(&|_| false)) >= Symmetry::Like
    }

    fn find_symmetry(&self, tells_apart: &dyn Fn(Column) -> bool) -> Symmetry {
        let flow = self.flow.phases().filter(|_| !self.has_formations && self.field.is_none());
        flow.map_or(Symmetry::None, |flow| self.rules.symmetry(flow, &self.in_play, tells_apart))
    }

    /// The unit types and the weapons in it.
    pub fn recruits(&self) -> impl Iterator<Item = &Recruit> {
        self.profiles.iter().map(|profile| &profile.recruit)
    }

    /// About how many bytes it takes.
    pub fn bulk(&self) -> usize {
        const BYTES_A_DEFINITION: usize = 600;
        let Rules { units, weapons, abilities, summonings, .. } = &*self.rules;
        let lineups = self.lineups.iter().map(|lineup| &**lineup).chain(summonings);
        let definitions = self.profiles.len() + units.len() + weapons.len() + abilities.len();
        let runs: usize = lineups.map(|lineup| size_of_val(&*lineup.runs)).sum();
        let map = self.field.as_ref().map_or(0, |field| field.map.bulk());
        runs + definitions * BYTES_A_DEFINITION + self.in_play.bulk() + map
    }

    /// Where a side's profiles begin in `profiles`.
    pub(super) fn first_profile(&self, side: Side) -> u32 {
        if side == Side::A { 0 } else { self.lineups[Side::A].profiles.len() as u32 }
    }

    /// The lab's quicker way to this battle's results, or why there is none.
    pub(super) fn fast_path(&self) -> &Result<FastPath, Obstacle> {
        self.fast_path.get_or_init(|| FastPath::of(self))
    }
}

/// Refuses an ability in play that has no meaning in this flow.
fn check_words(in_play: &InPlay, flow: &Flow) -> Result<(), Diagnostic> {
    if !flow.is_on_map() {
        let help = "play on a map, with `mode = \"field\"`";
        if let Some((ability, word)) = in_play.needing_map() {
            let message = format!("`{}` has `{word}`, which means nothing without a map", ability.name);
            return Err(ability.place.error(message, help));
        }
        if let Some(word) = in_play.queries().expressions().find_map(Expr::word_of_map) {
            return Err(Diagnostic::error(
                format!("`{word}` means nothing in a flow or a formation"),
                "use it in an ability, on a map",
            ));
        }
    }
    let (Flow::Duels(_), Some((ability, word))) = (flow, in_play.needing_phases()) else { return Ok(()) };
    let message = format!("`{}` has `{word}`, which means nothing in a duel", ability.name);
    let help = "play in phases: use a mode such as `alternating` or `open`, or add `[flow.phases]`";
    Err(ability.place.error(message, help))
}

fn full_health(lineup: &Lineup) -> u64 {
    let of = |template: u32| lineup.profiles[template as usize].template.row[FULL_HEALTH] as u64;
    lineup.runs.iter().map(|run| u64::from(run.count) * of(run.template)).sum()
}
