//! Armies built in code: make units, equip them, fight, and send the survivors on.
//!
//! ```
//! use warmath::Side;
//! use warmath::roster::{Army, Mode, Rules};
//!
//! let rules = Rules::built_in();
//! let mut knight = rules.unit("Knight")?;
//! knight.equip("Sword")?;
//! let mut army = Army::new(&rules);
//! army.add(&knight, 2)?;
//!
//! let first = army.fight(&rules.army("2 Warrior")?, Mode::Column, 1)?;
//! let veterans = first.survivors(Side::A);
//! assert_eq!(veterans.units().map(|unit| unit.health()).collect::<Vec<_>>(), [5, 55]);
//!
//! let second = veterans.fight(&rules.army("2 Knight")?, Mode::Column, 1)?;
//! assert_eq!(second.result().winner, Some(Side::B));
//! # Ok::<(), warmath::Error>(())
//! ```

use std::fmt;
use std::sync::{Arc, LazyLock};

pub use crate::armies::Mode;
use crate::armies::muster::{Body, Lineup, Profile, Recruit, Squad, army_text};
use crate::armies::{Matchup, check_size, rules};
use crate::diagnostic::{Diagnostic, Error, Findings, Place, Source};
use crate::document::{Node, Value};
use crate::engine::{Game, Side, Stat, Watcher};
use crate::limits;
use crate::report::{BattleResult, Tally, check_seed, conclude};
use crate::scenario::{GameKind, Scenario, ScenarioBuilder};
use crate::text::{fold, grouped, suggest};

/// The unit types, weapons and abilities of an armies scenario. It is cheap to clone.
#[derive(Debug, Clone)]
pub struct Rules(Arc<rules::Rules>);

impl Rules {
    /// The built-in rules.
    pub fn built_in() -> Self {
        static RULES: LazyLock<Rules> = LazyLock::new(|| {
            let scenario = ScenarioBuilder::game(GameKind::Armies).build();
            scenario.and_then(|scenario| Rules::of(&scenario)).expect("the built-in rules are sound")
        });
        RULES.clone()
    }

    /// The rules of a scenario or a rules file.
    pub fn of(scenario: &Scenario) -> Result<Self, Error> {
        Ok(Self(scenario.armies("building armies")?.rules.clone()))
    }

    /// One unit, from its name or from army text such as `Knight(attack=8) + Sword`.
    pub fn unit(&self, text: &str) -> Result<Unit, Error> {
        match &self.army(text)?.runs[..] {
            [(unit, 1)] => Ok(unit.clone()),
            _ => Err(Error::new(
                format!("`{text}` is not one living unit"),
                "name one, or make an army of them",
            )),
        }
    }

    /// An army, from army text.
    pub fn army(&self, text: &str) -> Result<Army, Error> {
        let mut findings = Findings::default();
        let node =
            Node { value: Value::Text(text.to_owned()), place: Place::whole(Source::new("army", text)) };
        let lineup = Lineup::read(&self.0, &node, &mut findings);
        let (lineup, warnings) = findings.conclude(lineup)?;
        let unit =
            |profile: u32| Unit { rules: self.clone(), profile: lineup.profiles[profile as usize].clone() };
        Ok(Army {
            rules: self.clone(),
            runs: lineup.runs.iter().map(|run| (unit(run.profile), run.count.into())).collect(),
            warnings,
        })
    }

    fn make(&self, recruit: Recruit) -> Unit {
        Unit {
            rules: self.clone(),
            profile: Arc::new(Profile::new(&self.0, recruit, &mut Findings::default())),
        }
    }

    fn check_same(&self, other: &Self) -> Result<(), Error> {
        let fault =
            || Error::new("these units were made under different rules", "make them all from one `Rules`");
        Arc::ptr_eq(&self.0, &other.0).then_some(()).ok_or_else(fault)
    }
}

/// One unit, with its weapons and wounds. It displays as army text.
#[derive(Debug, Clone)]
pub struct Unit {
    rules: Rules,
    profile: Arc<Profile>,
}

impl Unit {
    /// The name of its type.
    pub fn name(&self) -> &str {
        &self.profile.name
    }

    /// Its health now. At 0 it is dead.
    pub fn health(&self) -> i64 {
        self.profile.health.max(0).into()
    }

    /// Its health unhurt.
    pub fn full_health(&self) -> i64 {
        i64::from(self.profile.health) + self.profile.recruit.figures.wounds
    }

    /// Its attack, and those of its other numbers that are above 0, with weapons worked in.
    pub fn stats(&self) -> Vec<Stat> {
        self.profile.stats(&self.rules.0).to_vec()
    }

    /// Gives it one more weapon.
    pub fn equip(&mut self, weapon: &str) -> Result<&mut Self, Error> {
        let (weapons, mut recruit) = (&self.rules.0.weapons, self.profile.recruit.clone());
        let unknown = || {
            Error::new(
                format!("unknown weapon `{weapon}`"),
                suggest(weapon, weapons.values().map(|known| &*known.name)),
            )
        };
        recruit.weapons.push(weapons.get_index_of(&fold(weapon)).ok_or_else(unknown)?);
        if recruit.weapons.len() as u64 > limits::WEAPONS_HELD {
            return Err(Error::new(
                format!("this unit is past the limit of {} weapons", limits::WEAPONS_HELD),
                "define one stronger weapon",
            ));
        }
        *self = self.rules.make(recruit);
        Ok(self)
    }
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&army_text(&self.rules.0, [(&self.profile.recruit, 1)]))
    }
}

/// A line of units, front first. It displays as army text.
#[derive(Debug, Clone)]
pub struct Army {
    rules: Rules,
    runs: Vec<(Unit, u64)>,
    warnings: Vec<Diagnostic>,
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
        matchup.start(&mut state, &mut crate::engine::Seeded::new(0), &mut crate::engine::Unwatched);
        *self = Self { warnings, ..self.left(&matchup, &state, Side::A) };
        Ok(self)
    }

    /// Fights as side `a`. Neither army is changed: the outcome holds the survivors.
    pub fn fight(&self, enemy: &Self, mode: Mode, seed: u64) -> Result<Fight, Error> {
        let (matchup, warnings) = self.against(enemy, mode)?;
        let (mut state, mut tally) = (Default::default(), Tally::default());
        matchup.play(&mut state, check_seed(seed)?, &mut Watcher(&mut |event| tally.count(event)));
        let result = conclude(&matchup, &state, GameKind::Armies, seed, tally)?;
        Ok(Fight { result, survivors: Side::BOTH.map(|side| self.left(&matchup, &state, side)), warnings })
    }

    fn against(&self, enemy: &Self, mode: Mode) -> Result<(Matchup, Vec<Diagnostic>), Error> {
        self.rules.check_same(&enemy.rules)?;
        let mut findings = Findings::default();
        let lineups = [self, enemy].map(|army| {
            let squad = |(unit, count): &(Unit, u64)| Squad {
                count: *count,
                body: Body::Unit(unit.profile.recruit.clone()),
            };
            let lineup = Lineup::muster(
                &self.rules.0,
                &army.runs.iter().map(squad).collect::<Vec<_>>(),
                &mut findings,
            );
            findings.keep(check_size(mode, &lineup));
            Arc::new(lineup)
        });
        let matchup = findings.keep(Matchup::new(self.rules.0.clone(), lineups, mode, None));
        findings.conclude(matchup)
    }

    fn left(&self, matchup: &Matchup, state: &<Matchup as Game>::State, side: Side) -> Self {
        let (mut army, mut last) = (Self::new(&self.rules), None);
        for (profile, health) in matchup.each_survivor(state, side) {
            if last.replace((std::ptr::from_ref(profile), health))
                != Some((std::ptr::from_ref(profile), health))
            {
                let mut recruit = Recruit { place: None, ..profile.recruit.clone() };
                recruit.figures.wounds = (recruit.figures.wounds + i64::from(profile.health - health)).max(0);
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

/// A fight that is over.
#[derive(Debug, Clone)]
pub struct Fight {
    result: BattleResult,
    survivors: [Army; 2],
    warnings: Vec<Diagnostic>,
}

impl Fight {
    /// Who won, and the statistics.
    pub fn result(&self) -> &BattleResult {
        &self.result
    }

    /// What is left of a side. Wounds carry over; whatever else abilities changed or used up does not.
    pub fn survivors(&self, side: Side) -> &Army {
        &self.survivors[side]
    }

    /// Which units were dropped before the fight, and why.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }
}
