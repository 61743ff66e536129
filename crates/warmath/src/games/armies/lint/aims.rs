//! The first effect that aims a strike ends the `aim` event. This finds the abilities that it comes before.

use crate::games::armies::Setup;
use crate::games::armies::lineup::Lineup;
use crate::input::diagnostic::Findings;
use crate::rules::{Ability, Action, Allegiance, Base, Column, Target, Trigger};

/// One kind of unit.
struct Holder {
    /// Whether it can stand on side `a`, and on side `b`.
    sides: [bool; 2],
    /// Its abilities on `aim`, as positions in their firing order.
    abilities: Vec<usize>,
}

impl Holder {
    /// The sides whose strikes one of its abilities hears of.
    fn heard_sides(&self, ability: &Ability) -> impl Iterator<Item = usize> {
        let [a, b] = self.sides;
        let heard = match (Allegiance::of(ability.by), Allegiance::of(ability.to)) {
            (Allegiance::Own, _) | (_, Allegiance::Enemy) => [a, b],
            (Allegiance::Enemy, _) | (_, Allegiance::Own) => [b, a],
            _ => [true; 2],
        };
        (0..2).filter(move |&side| heard[side])
    }
}

pub(super) fn warn_of_abilities_after_an_aim(setup: &Setup, findings: &mut Findings) {
    let on_aim: Vec<&Ability> =
        setup.rules.abilities.iter().filter(|ability| ability.trigger == Trigger::Aim).collect();
    if on_aim.len() < 2 {
        return;
    }
    let holders = holders(setup, &on_aim);
    // By side: the first ability that aims any strikes of it, and the first that aims others' than its holder's.
    let (mut first_of_any, mut first_of_others) = ([usize::MAX; 2], [usize::MAX; 2]);
    for holder in &holders {
        for &at in holder.abilities.iter().filter(|&&at| aims(on_aim[at])) {
            for side in holder.heard_sides(on_aim[at]) {
                first_of_any[side] = first_of_any[side].min(at);
                if on_aim[at].by != Target::HOLDER {
                    first_of_others[side] = first_of_others[side].min(at);
                }
            }
        }
    }
    let mut is_reported = vec![false; on_aim.len()];
    for holder in &holders {
        let own = || holder.abilities.iter().copied().filter(|&at| on_aim[at].by == Target::HOLDER);
        let first_own = own().find(|&at| aims(on_aim[at]));
        let first_sure = own().find(|&at| always_aims(on_aim[at]));
        for &at in &holder.abilities {
            let ability = on_aim[at];
            let is_own = ability.by == Target::HOLDER;
            let firsts = if is_own { first_of_others } else { first_of_any };
            let rivals =
                holder.heard_sides(ability).map(|side| firsts[side]).chain(first_own.filter(|_| is_own));
            // One aim that gives way to another, as to a taunt, is what `order` is for.
            let does_more = ability.effects.iter().any(|effect| !matches!(effect.action, Action::Aim));
            let never =
                first_sure.filter(|&first| is_own && first < at).map(|first| (first, "never fires after"));
            let sometimes = rivals.min().filter(|&first| does_more && first < at);
            let finding = never.or(sometimes.map(|first| (first, "does not fire for a strike aimed by")));
            if let Some((first, problem)) = finding.filter(|_| !is_reported[at]) {
                is_reported[at] = true;
                let Ability { name, order, .. } = on_aim[first];
                let message =
                    format!("`{}` {problem} `{name}`: the first `aim` ends the event", ability.name);
                findings.add(ability.place.warning(message, format!("give it an `order` below {order}")));
            }
        }
    }
}

fn holders(setup: &Setup, on_aim: &[&Ability]) -> Vec<Holder> {
    let holder = |sides, has: &dyn Fn(Column) -> bool| Holder {
        sides,
        abilities: (0..on_aim.len()).filter(|&at| has(on_aim[at].column)).collect(),
    };
    let mut holders = Vec::new();
    let mut enlist = |lineup: &Lineup, sides| {
        holders.extend(
            lineup.profiles.iter().map(|profile| holder(sides, &|column| profile.template.row[column] != 0)),
        );
    };
    for (side, lineup) in setup.sides.iter().enumerate() {
        lineup.iter().for_each(|lineup| enlist(lineup, [side == 0, side == 1]));
    }
    let others = setup.named.iter().map(|army| &*army.1).chain(&setup.rules.summonings);
    others.for_each(|lineup| enlist(lineup, [true; 2]));
    // Without a battle of its own, the scenario is for the lab to choose armies from.
    if setup.sides.iter().any(Option::is_none) {
        for unit in setup.pool() {
            let stats = &setup.rules.units[unit].figures.stats;
            holders.push(holder([true; 2], &|column| stats.get(&column).is_some_and(|&value| value != 0)));
        }
    }
    holders
}

fn aims(ability: &Ability) -> bool {
    ability.effects.iter().any(|effect| matches!(effect.action, Action::Aim))
}

fn always_aims(ability: &Ability) -> bool {
    let always_fires = [&ability.condition, &ability.chance, &ability.uses].iter().all(|test| test.is_none())
        && ability.to.base == Base::Everyone;
    always_fires
        && ability.effects.iter().any(|effect| {
            let target = effect.selector.target;
            let finds_somebody =
                effect.selector.filter.is_none() && target.step.is_none() && target.base != Base::Allies;
            matches!(effect.action, Action::Aim) && effect.condition.is_none() && finds_somebody
        })
}
