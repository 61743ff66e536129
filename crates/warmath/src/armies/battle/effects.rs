//! Carries out the effects of an ability that fires.

use super::fire::Moment;
use super::select::Standing;
use super::{Id, Play};
use crate::armies::hooks::Mask;
use crate::engine::{Chance, Ending, Event, Observer};
use crate::limits;
use crate::rules::{ATTACK, Action, Column, Effect, Expr, FULL_HEALTH, Operation, STYLE, Slot, Style};

impl<C: Chance, O: Observer> Play<'_, C, O> {
    #[inline(always)]
    pub(super) fn apply(&mut self, effect: &Effect, moment: &mut Moment) {
        if !self.holds(effect.condition.as_ref(), moment) {
            return;
        }
        for _ in 0..effect.times.as_ref().map_or(1, |times| self.evaluate(times, moment)) {
            if !self.may_go_on() {
                return;
            }
            self.apply_once(effect, moment);
        }
    }

    #[inline(always)]
    fn apply_once(&mut self, effect: &Effect, moment: &mut Moment) {
        let selector = &effect.selector;
        // The fallen take no part in picks and groups, unless to be revived; but one can be named.
        let standing = match effect.action {
            Action::Revive(_) => Standing::Fallen,
            Action::Summon(_) | Action::Change(..) | Action::Cancel if selector.target.is_single() => {
                Standing::Either
            }
            _ => Standing::Living,
        };
        if selector.target.is_single() && selector.is_plain() {
            self.act(&effect.action, self.single(selector.target, moment), standing, moment);
        } else {
            self.act_on_several(effect, standing, moment);
        }
    }

    #[inline(never)]
    fn act_on_several(&mut self, effect: &Effect, standing: Standing, moment: &mut Moment) {
        let start = self.select(&effect.selector, standing, moment);
        for at in start..self.state.chosen.len() {
            self.act(&effect.action, self.state.chosen[at].1, standing, moment);
        }
        self.state.chosen.truncate(start);
    }

    #[inline(always)]
    fn act(&mut self, action: &Action, target: Id, standing: Standing, moment: &mut Moment) {
        if !self.is_eligible(target, standing) {
            return;
        }
        moment.candidate = target;
        let Moment { hook, holder, source, victim, .. } = *moment;
        match action {
            Action::Damage { amount, as_strike } => {
                let (attack, author) = (self.evaluate(amount, moment), self.author(target, moment));
                if *as_strike {
                    self.land(author, target, attack.clamp(0, limits::STAT), Some(hook));
                } else if attack > 0 {
                    self.harm(author, target, attack, Some(hook), false);
                }
            }
            Action::Heal(amount) => {
                let amount = self.evaluate(amount, moment);
                self.heal(holder, target, amount, hook);
            }
            Action::Change(operation, changes) => {
                changes
                    .iter()
                    .for_each(|(slot, operand)| self.change(target, *operation, *slot, operand, moment));
            }
            Action::Grant { abilities, turns } => {
                let turns = turns.as_ref().map(|turns| self.evaluate(turns, moment));
                for (column, value) in abilities {
                    let value = self.evaluate(value, moment);
                    self.grant(target, *column, value, turns, moment);
                }
            }
            Action::Cancel => self.cancel(moment),
            Action::Aim => {
                let ability = &self.ability(hook).name;
                if !moment.is_stopped && target != victim {
                    self.observer.see(|| Event::Aimed {
                        source,
                        holder,
                        victim: target,
                        ability: ability.clone(),
                    });
                    moment.victim = target;
                }
                moment.is_stopped = true;
            }
            Action::Summon(summoning) => self.summon(*summoning, target, moment),
            Action::Revive(health) => {
                let health = self.evaluate(health, moment);
                self.revive(target, health, moment);
            }
        }
    }

    fn cancel(&mut self, moment: &mut Moment) {
        let ability = self.ability(moment.hook);
        if ability.trigger.is_personal() {
            self.adjust(0, moment);
        } else if !moment.is_stopped {
            let (source, victim) = (moment.source, moment.victim);
            self.observer.see(|| Event::Missed {
                source,
                victim,
                holder: Some(moment.holder),
                ability: Some(ability.name.clone()),
            });
        }
        moment.is_stopped = true;
    }

    fn adjust(&mut self, amount: i64, moment: &mut Moment) {
        let (ability, amount) = (self.ability(moment.hook), amount.clamp(0, limits::STAT));
        if amount != moment.amount {
            self.observer.see(|| Event::Adjusted {
                source: moment.holder,
                unit: moment.source,
                what: ability.trigger.amount().unwrap_or("amount").into(),
                from: moment.amount.into(),
                to: amount.into(),
                ability: ability.name.clone(),
            });
        }
        moment.amount = amount;
    }

    #[inline(always)]
    fn change(&mut self, unit: Id, operation: Operation, slot: Slot, operand: &Expr, moment: &mut Moment) {
        let operand = self.evaluate(operand, moment);
        match slot {
            Slot::Amount => self.adjust(operation.apply(moment.amount, operand), moment),
            Slot::Health if self.is_alive(unit) => self.change_health(unit, operation, operand, moment),
            Slot::Health => {}
            Slot::Stat(ATTACK) if operation == Operation::Set => {
                self.write(unit, STYLE, Style::FLAT);
                self.change_stat(unit, ATTACK, operand, moment);
            }
            Slot::Stat(ATTACK) if self.number(unit, STYLE) == Style::NEVER => {}
            Slot::Stat(column) => self.change_stat(
                unit,
                column,
                operation.apply(self.number(unit, column).into(), operand),
                moment,
            ),
        }
    }

    pub(super) fn change_stat(&mut self, unit: Id, column: Column, value: i64, moment: &Moment) {
        let value = self.bounded(unit, column, value).max(if column == FULL_HEALTH { 1 } else { i32::MIN });
        if value == self.number(unit, column) {
            return;
        }
        self.write(unit, column, value);
        let (source, ability) = (moment.holder, &self.ability(moment.hook).name);
        let stat = self.game.rules.vocabulary.name(column);
        self.observer.see(|| Event::Changed {
            source,
            unit,
            stat: stat.clone(),
            value: value.into(),
            ability: ability.clone(),
        });
        if column == FULL_HEALTH {
            self.announce_health(unit, self.unit(unit).health.min(value), moment);
            self.rouse_around(unit);
        } else if value == 0 {
            self.drop_lease(unit, column);
        }
    }

    fn summon(&mut self, summoning: usize, mut ahead: Id, moment: &Moment) {
        let (game, side) = (self.game, self.unit(ahead).side);
        let first_profile = game.summoning_starts[summoning].expect("a summoning in play has its profiles");
        let started: u64 = game.sizes.iter().sum();
        for run in &game.rules.summonings[summoning].runs {
            for _ in 0..run.count {
                if self.state.units.len() as u64 >= 2 * started + limits::SUMMONED {
                    return self.state.status.end(Ending::Limit, self.observer);
                }
                let unit = self.join(side, first_profile + run.profile, ahead);
                let (source, ability) = (moment.holder, &self.ability(moment.hook).name);
                self.observer.see(|| Event::Summoned {
                    source,
                    unit,
                    behind: ahead,
                    ability: ability.clone(),
                });
                self.list_holder(unit, Mask::MAX);
                self.rouse_around(unit);
                ahead = unit;
            }
        }
        self.state.lines[side].formation = None;
        self.state.drift = self.state.drift.wrapping_add(1);
        self.index_if_long();
    }
}
