//! Where the damage and the kills come from, and what the score rests on.

mod ablations;
mod credits;

use std::fmt;

use serde::{Deserialize, Serialize};

pub(super) use self::ablations::ablations;
pub(super) use self::credits::Credits;
use super::answer::NOTHING_KNOWN;
use super::battle_range::{BattleRange, Subject};
use super::casualties::Evidence;
use super::games::Games;
use super::job_spec::{Recipe, packed};
use super::moments::PowerSums;
use super::monitor::Monitor;
use super::reader::Focus;
use super::{Basis, Estimate, Lab, Odds, Warning, draws};
use crate::input::diagnostic::Error;
use crate::model::{Name, Points, Side};
use crate::scenario::{GameKind, Scenario};
use crate::stamp::Stamp;
use crate::text::{capitalised, percent, points};

/// Watching is slow, and means need fewer battles than small differences do.
const MOST_WATCHED: u64 = 2_000;

/// Why a battle goes as it does. It serialises to the command's JSON, and displays as its conclusion.
///
/// ```
/// let battle = warmath::ScenarioBuilder::armies("Warrior + Sword", "Knight").build()?;
/// let why = warmath::lab::Lab::new(1).why(&battle)?;
/// assert!(why.causes[0].name == "Sword" && why.causes[0].worth.value == 1.0);
/// assert!(why.sources[0].damage.value == 56.0 && why.sources[0].kills.value == 1.0);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Why {
    #[serde(flatten)]
    stamp: Stamp,
    /// Which game it is.
    pub game: GameKind,
    /// What the figures rest on.
    pub method: Basis,
    /// The seed of the work.
    pub seed: u64,
    /// Whether the work was stopped early.
    pub partial: bool,
    /// The first side's score as things stand.
    pub score: Estimate,
    /// The chance of a draw.
    pub draws: f64,
    /// How many battles were watched for the `sources`.
    pub watched: u64,
    /// The first side's, and then the second's; the most damage first.
    pub sources: Vec<Source>,
    /// In the armies game, what was taken away; the weightiest first.
    pub causes: Vec<Cause>,
    /// What to know before acting on this answer.
    pub warnings: Vec<Warning>,
}

/// What one type of unit does with its strikes, or with one ability, in a battle on average. See [`Why`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Source {
    /// The side that gains by it.
    pub side: Side,
    /// None if it is the enemy's own doing, or nobody's.
    pub unit: Option<Name>,
    /// None for strikes.
    pub ability: Option<Name>,
    /// After defense. A killing blow counts in full.
    pub damage: Estimate,
    /// A unit that returns from death can be killed again.
    pub kills: Estimate,
    /// Health that is really regained.
    pub healing: Estimate,
}

/// Something that one side has, and what it would lose without it. See [`Why`].
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Cause {
    /// Whose it is.
    pub side: Side,
    /// What it is.
    pub kind: CauseKind,
    /// What it is called.
    pub name: Name,
    /// That side's score, less its score without it.
    pub worth: Estimate,
    /// The same for its lead in health left.
    pub margin: f64,
}

/// What a [`Cause`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CauseKind {
    /// An ability, defense, or on a map a `move` or `reach` above 1. It is taken from all the units that the side begins with.
    Ability,
    /// A weapon.
    Weapon,
    /// Being `a`. It is taken away by having the armies change seats.
    FirstMove,
    /// The same on a map, where the armies change ends.
    Position,
}

impl Lab {
    /// Watches battles to see who does what, and takes each ability, each weapon and the first move away in turn.
    pub fn why(&self, scenario: &Scenario) -> Result<Why, Error> {
        self.ask_of_scores("why", |lab| lab.find_causes(scenario))
    }

    fn find_causes(&self, scenario: &Scenario) -> Result<Why, Error> {
        let (taken, games) = ablations(scenario)?;
        self.brief(|| Ok(Recipe::Ablations(packed(scenario)?)))?;
        let monitor = Monitor::new(self);
        let pairs: Vec<[usize; 2]> = (1..games.count()).map(|without| [without, 0]).collect();
        let (odds, changes) = self.compare(&games, &pairs, &monitor)?;
        let whole = &odds[0];
        let mut causes = Vec::new();
        for (((side, kind, name), without), gain) in taken.into_iter().zip(&odds[1..]).zip(changes) {
            let (gain, margin) = match kind {
                // With the seats goes the luck, so these battles are not paired.
                CauseKind::FirstMove | CauseKind::Position => {
                    let mean = Estimate::blend([(1.0, whole.score), (1.0, without.score)]);
                    (mean.less(0.5).times(2.0), whole.margin() + without.margin())
                }
                _ => (gain, whole.margin() - without.margin()),
            };
            let (worth, margin) =
                if side == Side::A { (gain, margin) } else { (gain.negated(), 0.0 - margin) };
            causes.extend((whole.has_figures() && without.has_figures()).then_some(Cause {
                side,
                kind,
                name,
                worth,
                margin,
            }));
        }
        let weight = |cause: &Cause| [cause.worth.value, cause.margin].map(|figure| figure.abs().to_bits());
        causes.sort_by_key(|cause| std::cmp::Reverse(weight(cause)));

        let watched = if whole.runs == 0 { MOST_WATCHED } else { whole.runs.min(MOST_WATCHED) };
        monitor.expect(0, watched);
        let (sources, watched) = self.watch_sources(&games, whole, watched, &monitor)?;
        Ok(Why {
            stamp: Stamp::of("why"),
            game: scenario.game(),
            method: Basis::of(&odds),
            seed: self.seed,
            partial: monitor.is_stopped(),
            score: whole.score,
            draws: whole.outcomes.draw.p,
            watched,
            sources,
            causes,
            warnings: monitor.warnings(),
        })
    }

    /// Only the sources of a scenario that has these odds, and how many battles were watched for them.
    pub(crate) fn sources(
        &self,
        scenario: &Scenario,
        odds: &Odds,
        most: u64,
    ) -> Result<(Vec<Source>, u64), Error> {
        let games = Games::Listed(vec![scenario.compiled()?.clone()]);
        self.watch_sources(&games, odds, if has_chance(odds) { most } else { 1 }, &Monitor::new(self))
    }

    fn watch_sources(
        &self,
        games: &Games,
        odds: &Odds,
        battles: u64,
        monitor: &Monitor,
    ) -> Result<(Vec<Source>, u64), Error> {
        let range = BattleRange { battles: 0..battles, of: Subject::Credits, focus: Focus::Score };
        let credits = self.play(range, games, monitor)?.credits;
        let watched = credits.battles;
        Ok((sources(credits, has_chance(odds)), watched))
    }
}

fn has_chance(odds: &Odds) -> bool {
    odds.runs != 1 || odds.method == Basis::Sampled
}

fn sources(Credits { battles, sums }: Credits, has_chance: bool) -> Vec<Source> {
    let evidence = if has_chance { Evidence::Battles(battles) } else { Evidence::Exact };
    let mean = |sums: PowerSums| {
        let moments = sums.moments(battles);
        let [mean, sd] = [moments.mean, moments.sd].map(|steps| steps / Points::STEPS as f64);
        if moments.nonzero == 0.0 {
            Estimate::default()
        } else {
            evidence.mean(mean, sd).within(0.0, f64::MAX)
        }
    };
    let source = |((side, unit, ability), deeds): (credits::Doer, [PowerSums; 3])| {
        let [damage, kills, healing] = deeds.map(mean);
        Source { side, unit, ability, damage, kills, healing }
    };
    let mut sources: Vec<Source> = sums.into_iter().map(source).collect();
    sources.retain(|source| source.damage.value + source.kills.value + source.healing.value > 0.0);
    sources.sort_by(|left, right| {
        left.side.cmp(&right.side).then(right.damage.value.total_cmp(&left.damage.value))
    });
    sources
}

impl Why {
    pub(super) fn has_figures(&self) -> bool {
        self.score.is_known()
    }

    /// Whether the sources are those of the only way that the battle can go.
    pub(super) fn has_fixed_sources(&self) -> bool {
        self.watched <= 1 && self.method == Basis::Exact
    }

    /// A source's part of its side's damage.
    pub(crate) fn share_of_damage(&self, source: &Source) -> f64 {
        let own = self.sources.iter().filter(|other| other.side == source.side);
        source.damage.value / own.map(|other| other.damage.value).sum::<f64>().max(f64::MIN_POSITIVE)
    }
}

impl Source {
    /// Such as `Bramble (thorns)`.
    pub(crate) fn label(&self) -> String {
        match (&self.unit, &self.ability) {
            (Some(unit), Some(ability)) => format!("{unit} ({ability})"),
            (Some(unit), None) => unit.to_string(),
            (None, Some(ability)) => ability.to_string(),
            (None, None) => "the enemy's own strikes".to_owned(),
        }
    }
}

impl fmt::Display for Why {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.has_figures() {
            return f.write_str(NOTHING_KNOWN);
        }
        let side = if self.score.value >= 0.5 { Side::A } else { Side::B };
        let score = percent(self.score.value.max(1.0 - self.score.value), 1);
        let subject = capitalised(&format!("the score of {}", self.game.side_phrase(side)));
        write!(f, "{subject} is {score}{}.", draws::clause(Some(self.draws)))?;
        let helps =
            |cause: &&Cause| cause.side == side && cause.worth.value > 0.0 && !cause.worth.allows(0.0);
        match self.causes.iter().find(helps) {
            Some(cause) => {
                let article = if cause.kind == CauseKind::Ability { "" } else { "the " };
                let worth = points(cause.worth.value);
                write!(
                    f,
                    " It owes most to {article}{}: {} points.",
                    cause.name,
                    worth.trim_start_matches('+')
                )?
            }
            None if self.causes.is_empty() => {}
            None => {
                let seat = self.causes.iter().find(|cause| cause.kind == CauseKind::Position);
                let seat = seat.map_or("first move", |cause| &cause.name);
                write!(f, " No one ability or weapon, nor the {seat}, is seen to add to it.")?
            }
        }
        let mut dealers =
            self.sources.iter().filter(|source| source.side == side && source.damage.value > 0.0);
        let (Some(top), Some(_)) = (dealers.next(), dealers.next()) else { return Ok(()) };
        write!(
            f,
            " {} of that side's damage comes from {}.",
            percent(self.share_of_damage(top), 0),
            top.label()
        )
    }
}
