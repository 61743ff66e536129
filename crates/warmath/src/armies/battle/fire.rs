//! Offers an event to the abilities that listen for it.
//!
//! Abilities fire by `order`, then in the order of their definitions. Several holders of one ability go
//! front to back, side `a` first.

use super::{Id, NOBODY, Play};
use crate::armies::hooks::{Mask, bits};
use crate::engine::{Chance, Observer, Side};
use crate::limits;
use crate::rules::{Ability, Trigger};
use crate::text::grouped;

/// Steps of work that each round may take without drawing on the battle's limit.
const WORK_A_ROUND: u64 = 64;

/// An event, and the ability that is firing on it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Moment {
    pub source: Id,
    pub victim: Id,
    pub amount: i64,
    /// Cancelled, or aimed: no further ability hears of it.
    pub is_stopped: bool,
    /// Units that have heard of it already.
    pub witnesses: [Id; 2],
    pub hook: usize,
    pub holder: Id,
    pub value: i64,
    /// What `target` means.
    pub candidate: Id,
}

impl Moment {
    #[inline(always)]
    pub fn new(source: Id, victim: Id, amount: i64) -> Self {
        let (witnesses, holder, candidate) = ([NOBODY; 2], source, NOBODY);
        Self { source, victim, amount, is_stopped: false, witnesses, hook: 0, holder, value: 0, candidate }
    }
}

impl<C: Chance, O: Observer> Play<'_, C, O> {
    #[inline(always)]
    pub(super) fn fire(&mut self, trigger: Trigger, moment: &mut Moment) {
        self.fire_among(self.game.hooks.on[trigger as usize], moment);
    }

    #[inline(always)]
    fn fire_among(&mut self, offered: Mask, moment: &mut Moment) {
        if offered == 0 {
            return;
        }
        let hooks = &self.game.hooks;
        let held_by = |id: Id| self.state.units.get(id as usize).map_or(0, |unit| unit.mask);
        let due = offered
            & (held_by(moment.source) & hooks.by_self
                | held_by(moment.victim) & hooks.to_self
                | hooks.listening);
        if due != 0 {
            self.fire_due(due, moment);
        }
    }

    fn fire_due(&mut self, due: Mask, moment: &mut Moment) {
        let hooks = &self.game.hooks;
        for hook in bits(due) {
            if hooks.listening >> hook & 1 == 1 {
                self.offer_to_listeners(hook, moment);
            } else {
                self.offer(
                    hook,
                    if hooks.by_self >> hook & 1 == 1 { moment.source } else { moment.victim },
                    moment,
                );
            }
            if moment.is_stopped {
                return;
            }
        }
    }

    #[inline(never)]
    fn offer_to_listeners(&mut self, hook: usize, moment: &mut Moment) {
        let (ability, existing) = (self.ability(hook), self.state.units.len() as Id);
        for side in Side::BOTH {
            if !self.may_include(ability.by, side, moment.source)
                || !self.may_include(ability.to, side, moment.victim)
            {
                continue;
            }
            let mut holder = self.next_holder(1 << hook, side, NOBODY);
            while holder != NOBODY && !moment.is_stopped && self.may_go_on() {
                if holder < existing {
                    self.offer(hook, holder, moment);
                }
                holder = self.next_holder(1 << hook, side, holder);
            }
        }
    }

    /// A unit's own event, which others hear only if it is at the front. Gives the amount, unless cancelled.
    #[inline(always)]
    pub(super) fn fire_own(&mut self, trigger: Trigger, id: Id, amount: i64) -> Option<i64> {
        let (hooks, side) = (&self.game.hooks, self.unit(id).side);
        let offered = hooks.on[trigger as usize];
        if offered == 0 || !self.is_alive(id) {
            return Some(amount);
        }
        let mut moment = Moment::new(id, self.front(side.other()), amount);
        self.fire_among(if id == self.front(side) { offered } else { offered & hooks.by_self }, &mut moment);
        (!moment.is_stopped).then_some(moment.amount)
    }

    /// Gives each unit of a side its own event, front to back.
    #[inline(always)]
    pub(super) fn fire_for_each(&mut self, trigger: Trigger, side: Side) {
        let (offered, existing) = (self.game.hooks.on[trigger as usize], self.state.units.len() as Id);
        let mut unit = if offered == 0 { NOBODY } else { self.front(side) };
        while unit != NOBODY {
            if unit < existing {
                self.fire_own(trigger, unit, 0);
            }
            unit = self.next_holder(offered & self.game.hooks.by_self, side, unit);
        }
    }

    #[inline(always)]
    fn offer(&mut self, hook: usize, holder: Id, moment: &mut Moment) {
        let ability = self.ability(hook);
        let takes_part = holder == moment.source || holder == moment.victim;
        if !(takes_part || self.is_alive(holder))
            || !self.is_within_reach(holder)
            || moment.witnesses.contains(&holder)
        {
            return;
        }
        (moment.hook, moment.holder, moment.value) = (hook, holder, self.stat(holder, ability.column));
        let is_heard = self.game.hooks.all[hook].hears_all
            || (self.includes(ability.by, moment, moment.source)
                && self.includes(ability.to, moment, moment.victim));
        if moment.value == 0 || !is_heard || !self.passes_conditions(ability, moment) {
            return;
        }
        self.carry_out(ability, moment);
    }

    fn carry_out(&mut self, ability: &Ability, moment: &mut Moment) {
        let Moment { hook, holder, .. } = *moment;
        self.state.fired |= 1 << hook;
        if self.state.chain.len() >= limits::CHAIN_DEPTH {
            let chain = self.state.chain.iter().fold(0, |mask: Mask, &hook| mask | 1 << hook);
            return self.run_away(
                chain,
                &format!("set each other off past the limit of {} deep", limits::CHAIN_DEPTH),
            );
        }
        if O::IS_WATCHING {
            self.shown_stat(holder, ability.column);
        }
        self.state.chain.push(hook as u8);
        for effect in &ability.effects {
            self.apply(effect, moment);
        }
        self.state.chain.pop();
    }

    /// `if`, then `uses`, then `chance`. A use is spent if all pass.
    #[inline(always)]
    fn passes_conditions(&mut self, ability: &Ability, moment: &mut Moment) -> bool {
        if !self.holds(ability.condition.as_ref(), moment) {
            return false;
        }
        let holder = moment.holder;
        let ledger = ability
            .uses
            .as_ref()
            .and_then(|uses| Some((uses, self.game.rules.ledgers[ability.column].used?)));
        if ledger.is_some_and(|(uses, used)| self.evaluate(uses, moment) <= self.number(holder, used).into())
        {
            return false;
        }
        let side = self.unit(holder).side;
        let is_lucky = match ability.chance.as_ref().map_or(100, |chance| self.evaluate(chance, moment)) {
            ..=0 => false,
            100.. => true,
            percent => self.luck().percent(side, percent as u32),
        };
        if let Some((_, used)) = ledger.filter(|_| is_lucky) {
            self.write(holder, used, self.number(holder, used).saturating_add(1));
        }
        is_lucky
    }

    /// Counts a step of work. False once the battle is over, or has taken too many.
    #[inline(always)]
    pub(super) fn may_go_on(&mut self) -> bool {
        self.state.work += 1;
        if self.state.work > limits::ABILITY_WORK + WORK_A_ROUND * self.state.status.rounds {
            self.overwork();
        }
        !self.state.status.is_over()
    }

    #[cold]
    fn overwork(&mut self) {
        let sought =
            self.game.hooks.sought & self.state.lines.iter().fold(0, |all, line| all | line.abilities);
        let problem =
            format!("take more than the limit of {} steps in one battle", grouped(limits::ABILITY_WORK));
        self.run_away(self.state.fired | sought, &problem);
    }

    #[cold]
    pub(super) fn run_away(&mut self, culprits: Mask, problem: &str) {
        if self.state.status.is_over() {
            return;
        }
        let abilities: Vec<&Ability> = bits(culprits).map(|hook| self.ability(hook)).collect();
        let names: Vec<String> = abilities.iter().map(|ability| format!("`{}`", ability.name)).collect();
        let help = "hold them back with `uses`, `if` or `by`, or field fewer units that have them";
        let fault =
            crate::diagnostic::Diagnostic::error(format!("abilities {problem}: {}", names.join(", ")), help);
        let blamed = abilities.iter().min_by_key(|ability| ability.place.source.built_in);
        self.state.status.fail(blamed.map_or(fault.clone(), |ability| fault.at(&ability.place)));
    }
}
