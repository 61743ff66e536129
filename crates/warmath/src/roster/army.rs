//! A line of units, and its fights.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Fight, Mode, Rules, Unit};
use crate::games::armies::lineup::{Body, Lineup, Recruit, Squad, army_text};
use crate::games::armies::{Matchup, check_size};
use crate::input::diagnostic::{Diagnostic, Error, Findings};
use crate::limits;
use crate::model::{Game, Seeded, Side, Unwatched, Watcher};
use crate::random::check_seed;
use crate::record::{Tally, conclude};
use crate::scenario::GameKind;
use crate::text::{counted, grouped};

/// A line of units, front first. It displays as army text.
///
/// ```
/// let rules = warmath::roster::Rules::built_in();
/// let mut army = warmath::roster::Army::new(&rules);
/// army.add(&rules.unit("Warlord")?, 2)?.add(&rules.unit("Lancer")?, 1)?.arrange()?;
/// assert_eq!(army.to_string(), "Lancer, Warlord");
/// assert!(army.warnings()[0].message().contains("Warlord"));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Army {
    pub(super) rules: Rules,
    pub(super) runs: Vec<(Unit, u64)>,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Army {
    /// An army with nobody in it.
    pub fn new(rules: &Rules) -> Self {
        Self { rules: rules.clone(), runs: Vec::new(), warnings: Vec::new() }
    }

    /// Adds copies of a unit at the back.
    pub fn add(&mut self, unit: &Unit, count: u64) -> Result<&mut Self, Error> {
        self.rules.check_same(&unit.rules)?;
        if self.len().saturating_add(count) > limits::UNITS {
            return Err(Error::new(
                format!("this army is past the limit of {} units", grouped(limits::UNITS)),
                "add fewer",
            ));
        }
        self.runs.extend((count > 0).then(|| (unit.clone(), count)));
        Ok(self)
    }

    /// Gives one more weapon to the unit at `index`, where 0 is the front, as [`Unit::equip`] does.
    ///
    /// ```
    /// let mut army = warmath::roster::Rules::built_in().army("3 Knight")?;
    /// army.equip(1, "Sword")?;
    /// assert_eq!(army.to_string(), "Knight, Knight + Sword, Knight");
    /// # Ok::<(), warmath::Error>(())
    /// ```
    pub fn equip(&mut self, index: u64, weapon: &str) -> Result<&mut Self, Error> {
        let (run, ahead) = self.locate(index).ok_or_else(|| {
            let message = format!("an army of {} has none at index {index}", counted(self.len(), "unit"));
            Error::new(message, "the front unit has index 0")
        })?;
        let (unit, count) = self.runs[run].clone();
        let mut armed = unit.clone();
        armed.equip(weapon)?;
        let parts = [(unit.clone(), ahead), (armed, 1), (unit, count - ahead - 1)];
        self.runs.splice(run..=run, parts.into_iter().filter(|part| part.1 > 0));
        Ok(self)
    }

    /// The run that holds the unit at `index`, and how many of that run stand ahead of it.
    fn locate(&self, index: u64) -> Option<(usize, u64)> {
        let mut ahead = index;
        for (run, &(_, count)) in self.runs.iter().enumerate() {
            if ahead < count {
                return Some((run, ahead));
            }
            ahead -= count;
        }
        None
    }

    /// How many units it has.
    pub fn len(&self) -> u64 {
        self.runs.iter().map(|run| run.1).sum()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Its units, front first.
    pub fn units(&self) -> impl Iterator<Item = &Unit> {
        self.runs.iter().flat_map(|(unit, count)| std::iter::repeat_n(unit, *count as usize))
    }

    /// Which units were dropped from it when it was read or arranged, and why.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Musters it as a battle would: extra and dead units are dropped, and a Warlord arranges the rest.
    pub fn arrange(&mut self) -> Result<&mut Self, Error> {
        let (matchup, warnings) = self.against(&Self::new(&self.rules), Mode::Column)?;
        let mut state = Default::default();
        matchup.start(&mut state, &mut Seeded::new(0), &mut Unwatched);
        *self = Self { warnings, ..self.left(&matchup, &state, Side::A) };
        Ok(self)
    }

    /// Fights as side `a`. Neither army is changed: the outcome holds the survivors.
    ///
    /// Rules that have phases of their own are played by those, for their `rounds`, and take only the default mode.
    pub fn fight(&self, enemy: &Self, mode: Mode, seed: u64) -> Result<Fight, Error> {
        self.fight_unless_stopped(enemy, mode, seed, &AtomicBool::new(false))
    }

    /// For the Python package. It is no part of the public API.
    #[doc(hidden)]
    pub fn fight_unless_stopped(
        &self,
        enemy: &Self,
        mode: Mode,
        seed: u64,
        stop: &AtomicBool,
    ) -> Result<Fight, Error> {
        let (matchup, warnings) = self.against(enemy, mode)?;
        let (mut state, mut tally) = (Default::default(), Tally::default());
        matchup.play(&mut state, check_seed(seed)?, stop, &mut Watcher(&mut |event| tally.count(event)));
        if stop.load(Relaxed) {
            return Err(Error::called_off());
        }
        let result = conclude(&matchup, &state, GameKind::Armies, seed, tally)?;
        Ok(Fight { result, survivors: Side::BOTH.map(|side| self.left(&matchup, &state, side)), warnings })
    }

    fn against(&self, enemy: &Self, mode: Mode) -> Result<(Matchup, Vec<Diagnostic>), Error> {
        self.rules.check_same(&enemy.rules)?;
        let written = &self.rules.0.flow;
        let flow =
            written.with_mode(Some(mode).filter(|&mode| mode != Mode::default() || !written.has_phases()))?;
        let mut findings = Findings::default();
        let lineups = [self, enemy].map(|army| {
            let squad = |(unit, count): &(Unit, u64)| Squad {
                count: *count,
                body: Body::Unit(unit.profile.recruit.clone()),
            };
            let lineup = Lineup::assemble(
                &self.rules.0,
                &army.runs.iter().map(squad).collect::<Vec<_>>(),
                &mut findings,
            );
            findings.keep(check_size(&flow, &lineup));
            Arc::new(lineup)
        });
        let matchup = findings.keep(Matchup::new(self.rules.0.clone(), lineups, flow, self.rules.0.rounds()));
        findings.conclude(matchup)
    }

    fn left(&self, matchup: &Matchup, state: &<Matchup as Game>::State, side: Side) -> Self {
        let (mut army, mut last) = (Self::new(&self.rules), None);
        for (profile, health) in matchup.each_survivor(state, side) {
            if last.replace((std::ptr::from_ref(profile), health))
                != Some((std::ptr::from_ref(profile), health))
            {
                let mut recruit = Recruit { place: None, ..profile.recruit.clone() };
                recruit.figures.wounds =
                    (recruit.figures.wounds + i64::from(profile.template.health - health)).max(0);
                army.runs.push((self.rules.make(recruit), 0));
            }
            army.runs.last_mut().into_iter().for_each(|run| run.1 += 1);
        }
        army
    }
}

impl fmt::Display for Army {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&army_text(
            &self.rules.0,
            self.runs.iter().map(|(unit, count)| (&unit.profile.recruit, *count)),
        ))
    }
}
