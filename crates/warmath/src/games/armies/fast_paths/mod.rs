//! Quicker ways to the result of a plain column battle, for the lab. Tests hold them equal to the executor.
//!
//! A battle is plain if its abilities only ever do three things on a hit: heal the striker, damage the
//! unit behind the victim, and heal the unit ahead. What counts is what they do, and not their names.
//! Only the first two units of a line are then ever wounded, so a battle's state is a few numbers.

mod admission;
mod lanes;
mod stride;
mod survivors;
mod table;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

pub(crate) use self::admission::Obstacle;
use self::survivors::Survivors;
use self::table::Table;
use super::Matchup;
use super::flow::State;
use crate::limits;
use crate::model::{BattleFault, Game, Reporter, Side};
use crate::program::{HitEffect, OnHit, Template};
use crate::rules::{ATTACK, DEFENSE, FULL_HEALTH, STYLE, Style};

/// Fewer battles than this do not pay for a table.
const WORTH_LANES: u64 = 4;

/// What a strike does, but for the defense of the unit behind the victim.
#[derive(Debug, Clone, Copy, Default)]
struct Blow {
    damage: i64,
    healing: i64,
    splash: i64,
}

/// A profile's numbers. They never change in a plain battle.
#[derive(Debug, Clone, Copy)]
struct Kind {
    health: i32,
    full_health: i32,
    defense: i32,
    /// How much it heals the unit ahead whenever its side hits.
    mending: i32,
}

impl Kind {
    /// Stands where a line has nobody. Nothing hurts it.
    const NOBODY: Self = Self { health: 1, full_health: 1, defense: i32::MAX, mending: 0 };
}

#[derive(Debug)]
pub(super) struct FastPath {
    /// By profile, and last `Kind::NOBODY`.
    kinds: Vec<Kind>,
    table: OnceLock<Option<Table>>,
}

impl FastPath {
    pub fn of(game: &Matchup) -> Result<Self, Obstacle> {
        admission::admit(game)?;
        let kind = |template: &Arc<Template>| Kind {
            health: template.health,
            full_health: template.row[FULL_HEALTH],
            defense: template.row[DEFENSE],
            mending: total(game, template, HitEffect::HealAhead, 0) as i32,
        };
        let kinds = game.in_play.templates.iter().map(kind).chain([Kind::NOBODY]).collect();
        Ok(Self { kinds, table: OnceLock::new() })
    }

    pub fn play_many(
        &self,
        game: &Matchup,
        state: &mut State,
        seed: u64,
        battles: Range<u64>,
        stop: &AtomicBool,
        report: &mut impl Reporter,
    ) -> Result<(), BattleFault> {
        if !game.may_involve_chance() {
            for battle in battles {
                let (summary, fronts) = &self.stride(game);
                report(battle, summary, &Survivors { game, summary, fronts });
            }
            return Ok(());
        }
        let is_worth_it = battles.end - battles.start >= WORTH_LANES;
        let Some(table) = is_worth_it.then(|| self.table(game)).flatten() else {
            return game.play_each(state, seed, battles, stop, report);
        };
        let unfinished = lanes::play(table, seed, battles, &mut |battle, summary, fronts| {
            report(battle, summary, &Survivors { game, summary, fronts })
        });
        unfinished
            .into_iter()
            .try_for_each(|battle| game.play_each(state, seed, battle..battle + 1, stop, report))
    }

    /// Whether its battles, which involve chance, can be played in vector lanes.
    pub fn has_table(&self, game: &Matchup) -> bool {
        self.table(game).is_some()
    }

    fn table(&self, game: &Matchup) -> Option<&Table> {
        self.table.get_or_init(|| Table::new(self, game)).as_ref()
    }

    /// `None` for a unit that does not strike.
    fn blow(&self, game: &Matchup, striker: usize, victim: usize, roll: i64) -> Option<Blow> {
        let template = game.in_play.templates.get(striker)?;
        let attack = (roll + i64::from(template.row[ATTACK])).clamp(0, limits::STAT);
        let damage = (attack - i64::from(self.kinds[victim].defense)).max(0);
        let [healing, splash] =
            [HitEffect::HealStriker, HitEffect::Splash].map(|effect| total(game, template, effect, damage));
        (template.row[STYLE] == Style::DICE || attack > 0).then_some(Blow { damage, healing, splash })
    }
}

/// A side's profiles, front first, as positions in `FastPath::kinds`; then nobody, without end.
fn line(game: &Matchup, side: Side) -> impl Iterator<Item = usize> {
    let first = game.first_profile(side) as usize;
    let units = game.lineups[side]
        .runs
        .iter()
        .flat_map(move |run| std::iter::repeat_n(first + run.template as usize, run.count as usize));
    units.chain(std::iter::repeat(game.profiles.len()))
}

/// A unit's abilities that have this effect, each with its value.
fn held<'a>(
    game: &'a Matchup,
    holder: &'a Template,
    effect: HitEffect,
) -> impl Iterator<Item = (&'a OnHit, i64)> {
    game.in_play.abilities().filter_map(move |ability| {
        let on_hit = ability.facts.on_hit.as_ref().filter(|on_hit| on_hit.effect == effect)?;
        Some((on_hit, i64::from(holder.row[ability.column]))).filter(|(_, value)| *value != 0)
    })
}

/// What those abilities come to, after a hit for `damage`.
fn total(game: &Matchup, holder: &Template, effect: HitEffect, damage: i64) -> i64 {
    let sizes = held(game, holder, effect).map(|(on_hit, value)| on_hit.size(value, damage));
    let sum: i64 = sizes.map(|size| size.clamp(0, 2 * limits::STAT)).sum();
    // Defense is still to come off a splash.
    if effect == HitEffect::Splash { sum } else { sum.min(limits::STAT) }
}
