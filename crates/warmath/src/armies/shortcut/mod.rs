//! Quicker ways to the result of a plain column battle, for the lab. Tests hold them equal to the engine.
//!
//! A battle is plain if its abilities only ever do three things on a hit: heal the striker, damage the
//! unit behind the victim, and heal the unit ahead. What counts is what they do, and not their names.
//! Only the first two units of a line are then ever wounded, so a battle's state is a few numbers.

mod lanes;
mod stride;
mod table;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use self::table::Table;
use super::battle::State;
use super::muster::Profile;
use super::{Matchup, Mode};
use crate::engine::{BattleFault, Game, Side, Summary};
use crate::limits;
use crate::rules::{
    ATTACK, Ability, Action, Base, DEFENSE, Expr, FULL_HEALTH, STYLE, Step, Style, Target, Trigger,
};

/// Fewer battles than this do not pay for a table.
const WORTH_LANES: u64 = 4;

/// What a plain ability does.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Deed {
    HealSelf,
    Splash,
    Mend,
}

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
pub(super) struct Shortcut {
    /// By profile, and last `Kind::NOBODY`.
    kinds: Vec<Kind>,
    /// Positions in the rules' abilities.
    deeds: Vec<(usize, Deed)>,
    table: OnceLock<Option<Table>>,
}

impl Shortcut {
    /// `None` if the battle is not plain.
    pub fn of(game: &Matchup) -> Option<Self> {
        let abilities = &game.rules.abilities;
        let deeds: Vec<_> = game
            .hooks
            .all
            .iter()
            .map(|hook| Some((hook.ability, deed(&abilities[hook.ability])?)))
            .collect::<Option<_>>()?;
        let mut shortcut =
            Self { kinds: Vec::with_capacity(game.profiles.len() + 1), deeds, table: OnceLock::new() };
        for profile in &game.profiles {
            // Defense would come off each of two splashes, and a blow holds their sum.
            let splashes = shortcut.deeds.iter().filter(|&&(ability, deed)| {
                deed == Deed::Splash && profile.row[abilities[ability].column] != 0
            });
            if splashes.count() > 1 || game.rules.units[profile.recruit.unit_type].formation.is_some() {
                return None;
            }
            let mending = shortcut.amount(game, profile, Deed::Mend, 0) as i32;
            shortcut.kinds.push(Kind {
                health: profile.health,
                full_health: profile.row[FULL_HEALTH],
                defense: profile.row[DEFENSE],
                mending,
            });
        }
        let any = |test: fn(&Kind) -> bool| shortcut.kinds.iter().any(test);
        let heals_far_back = any(|kind| kind.mending > 0) && any(|kind| kind.health < kind.full_health);
        shortcut.kinds.push(Kind::NOBODY);
        (game.mode != Mode::Straight && !heals_far_back && !game.sizes.contains(&0) && game.rounds != Some(0))
            .then_some(shortcut)
    }

    pub fn play_many(
        &self,
        game: &Matchup,
        state: &mut State,
        seed: u64,
        battles: Range<u64>,
        stop: &AtomicBool,
        report: &mut impl FnMut(u64, &Summary),
    ) -> Result<(), BattleFault> {
        if game.profiles.iter().all(|profile| profile.dice.is_none()) {
            battles.for_each(|battle| report(battle, &self.stride(game)));
            return Ok(());
        }
        let is_worth_it = battles.end - battles.start >= WORTH_LANES;
        let Some(table) =
            is_worth_it.then(|| self.table.get_or_init(|| Table::new(self, game)).as_ref()).flatten()
        else {
            return game.play_each(state, seed, battles, stop, report);
        };
        let unfinished = lanes::play(table, seed, battles, report);
        unfinished
            .into_iter()
            .try_for_each(|battle| game.play_each(state, seed, battle..battle + 1, stop, report))
    }

    /// The sum of what a unit's abilities of one sort come to, after a hit for `damage`.
    fn amount(&self, game: &Matchup, holder: &Profile, wanted: Deed, damage: i64) -> i64 {
        let amount = |&(ability, _): &(usize, Deed)| {
            let ability = &game.rules.abilities[ability];
            let value = i64::from(holder.row[ability.column]);
            let (Action::Heal(amount) | Action::Damage { amount, .. }) = &ability.effects[0].action else {
                return 0;
            };
            let fires = value != 0
                && ability.condition.as_ref().is_none_or(|condition| reckon(condition, value, damage) != 0);
            if fires { reckon(amount, value, damage).clamp(0, 2 * limits::STAT) } else { 0 }
        };
        let sum: i64 = self.deeds.iter().filter(|deed| deed.1 == wanted).map(amount).sum();
        if wanted == Deed::Splash { sum } else { sum.min(limits::STAT) }
    }

    /// `None` for a unit that does not strike.
    fn blow(&self, game: &Matchup, striker: usize, victim: usize, roll: i64) -> Option<Blow> {
        let profile = game.profiles.get(striker)?;
        let attack = (roll + i64::from(profile.row[ATTACK])).clamp(0, limits::STAT);
        let damage = (attack - i64::from(self.kinds[victim].defense)).max(0);
        let [healing, splash] =
            [Deed::HealSelf, Deed::Splash].map(|deed| self.amount(game, profile, deed, damage));
        (profile.row[STYLE] == Style::DICE || attack > 0).then_some(Blow { damage, healing, splash })
    }
}

/// A side's profiles, front first, as positions in `Shortcut::kinds`; then nobody, without end.
fn line(game: &Matchup, side: Side) -> impl Iterator<Item = usize> {
    let first = if side == Side::A { 0 } else { game.lineups[0].profiles.len() };
    let units = game.lineups[side]
        .runs
        .iter()
        .flat_map(move |run| std::iter::repeat_n(first + run.profile as usize, run.count as usize));
    units.chain(std::iter::repeat(game.profiles.len()))
}

fn deed(ability: &Ability) -> Option<Deed> {
    let [effect] = &ability.effects[..] else { return None };
    let is_reckoned = |expr: &Expr| {
        !expr.any(&|node| {
            !matches!(
                node,
                Expr::Number(_) | Expr::Value | Expr::Amount | Expr::Arithmetic(..) | Expr::Choice(_)
            )
        })
    };
    let is_bare = effect.condition.is_none() && effect.times.is_none() && effect.selector.is_plain();
    let is_sure = ability.chance.is_none() && ability.uses.is_none() && ability.to.base == Base::Everyone;
    if ability.trigger != Trigger::Hit || !is_bare || !is_sure || !ability.expressions().all(is_reckoned) {
        return None;
    }
    let beside = |base, step| Target { base, step: Some(step), distance: 1 };
    let reads_amount = ability.expressions().any(|expr| expr.any(&|node| matches!(node, Expr::Amount)));
    match (&effect.action, ability.by, effect.selector.target) {
        (Action::Heal(_), Target::HOLDER, Target::HOLDER) => Some(Deed::HealSelf),
        (Action::Damage { as_strike: false, .. }, Target::HOLDER, target)
            if target == beside(Base::Victim, Step::Behind) =>
        {
            Some(Deed::Splash)
        }
        (Action::Heal(_), by, target)
            if by == Target::of(Base::Army)
                && target == beside(Base::Holder, Step::Ahead)
                && !reads_amount =>
        {
            Some(Deed::Mend)
        }
        _ => None,
    }
}

/// Evaluates an expression that `deed` has passed.
fn reckon(expr: &Expr, value: i64, amount: i64) -> i64 {
    match expr {
        Expr::Number(number) => *number,
        Expr::Value => value,
        Expr::Amount => amount,
        Expr::Arithmetic(operator, operands) => {
            operator.apply(reckon(&operands[0], value, amount), reckon(&operands[1], value, amount))
        }
        Expr::Choice(parts) => {
            reckon(&parts[if reckon(&parts[0], value, amount) != 0 { 1 } else { 2 }], value, amount)
        }
        _ => unreachable!("a plain ability reads only `value` and `amount`"),
    }
}
