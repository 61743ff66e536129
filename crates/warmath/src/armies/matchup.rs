//! Two armies compiled against each other.

use std::sync::{Arc, OnceLock};

use super::Mode;
use super::hooks::{Hooks, Mask};
use super::muster::{Lineup, Profile};
use super::rules::Rules;
use super::shortcut::Shortcut;
use super::stock::Stock;
use crate::diagnostic::Diagnostic;
use crate::limits;
use crate::rules::FULL_HEALTH;

/// A line longer than this keeps an index of who listens to which event.
const SHORT_LINE: usize = 32;

#[derive(Debug)]
pub(crate) struct Matchup {
    pub(super) rules: Arc<Rules>,
    pub(super) mode: Mode,
    pub(super) lineups: [Arc<Lineup>; 2],
    pub(super) sizes: [u64; 2],
    /// Those of `a`, of `b`, and of whatever they can summon.
    pub(super) profiles: Vec<Arc<Profile>>,
    /// Where the profiles of each summoning in play begin.
    pub(super) summoning_starts: Vec<Option<u32>>,
    /// The profiles' rows, end to end.
    pub(super) rows: Vec<i32>,
    pub(super) masks: Vec<Mask>,
    pub(super) hooks: Hooks,
    /// The limit that the user set.
    pub(super) rounds: Option<u64>,
    /// The limit without one: no sane battle reaches it.
    pub(super) backstop: u64,
    pub(super) short_line: usize,
    pub(super) shortcut: OnceLock<Option<Shortcut>>,
    pub(super) stock: OnceLock<Option<Stock>>,
}

impl Matchup {
    /// Whether any battle of it could involve chance.
    pub fn may_involve_chance(&self) -> bool {
        self.profiles.iter().any(|profile| profile.dice.is_some())
            || self.hooks.all.iter().any(|hook| self.rules.abilities[hook.ability].involves_chance())
    }

    /// The unit types and the weapons in it.
    pub fn recruits(&self) -> impl Iterator<Item = &super::muster::Recruit> {
        self.profiles.iter().map(|profile| &profile.recruit)
    }

    /// About how many bytes it takes.
    pub fn bulk(&self) -> usize {
        const BYTES_A_DEFINITION: usize = 600;
        let Rules { units, weapons, abilities, summonings, .. } = &*self.rules;
        let lineups = self.lineups.iter().map(|lineup| &**lineup).chain(summonings);
        let definitions = self.profiles.len() + units.len() + weapons.len() + abilities.len();
        let runs: usize = lineups.map(|lineup| size_of_val(&*lineup.runs)).sum();
        runs + definitions * BYTES_A_DEFINITION + 2 * size_of_val(&*self.rows)
    }

    pub fn new(
        rules: Arc<Rules>,
        lineups: [Arc<Lineup>; 2],
        mode: Mode,
        rounds: Option<u64>,
    ) -> Result<Self, Diagnostic> {
        let mut profiles: Vec<_> = lineups.iter().flat_map(|lineup| &lineup.profiles).cloned().collect();
        let mut summoning_starts = vec![None; rules.summonings.len()];
        let hooks = Hooks::gather(&rules, &mut profiles, &mut summoning_starts)?;
        let health_of = |lineup: &Arc<Lineup>| -> u64 {
            let full = |profile: u32| lineup.profiles[profile as usize].row[FULL_HEALTH] as u64;
            lineup.runs.iter().map(|run| u64::from(run.count) * full(run.profile)).sum()
        };
        let backstop =
            (100_000 + 100 * lineups.iter().map(health_of).sum::<u64>()).min(limits::ROUNDS as u64);
        Ok(Self {
            rows: profiles.iter().flat_map(|profile| &profile.row).copied().collect(),
            masks: profiles.iter().map(|profile| hooks.mask_of(&profile.row)).collect(),
            short_line: SHORT_LINE,
            shortcut: OnceLock::new(),
            stock: OnceLock::new(),
            sizes: lineups.each_ref().map(|lineup| lineup.size()),
            rules,
            mode,
            lineups,
            profiles,
            summoning_starts,
            hooks,
            rounds,
            backstop,
        })
    }
}
