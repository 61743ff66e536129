//! One strike: `aim`, the roll, `strike`, defense, `damage`, the loss of health, `hurt`, `hit`.

use super::Units;
use super::events::Audience;
use super::stats::within_limits;
use super::{EventContext, Executor, Id, Role};
use crate::limits;
use crate::model::Side;
use crate::program::Variant;
use crate::program::ability_set::Bit;
use crate::rules::{ATTACK, DEFENSE, Style, Trigger};

impl<V: Variant> Executor<'_, V> {
    /// A living unit of `side` strikes at whoever fights for the enemy, unless an ability aims it elsewhere.
    #[inline(always)]
    pub fn strike(&mut self, striker: Id, side: Side) {
        let mut victim = self.state.fighters[side.other()];
        let mut audience = self.audience_from(side, striker, victim);
        let is_aimed = self.hears(audience, Trigger::Aim);
        if is_aimed {
            let Some(aimed_at) = self.raise_aim(striker, victim, audience) else { return };
            victim = aimed_at;
            audience = self.audience_from(side, striker, victim);
        }
        match self.plain_attack(striker, side, audience) {
            Some(attack) => self.land(striker, victim, attack, audience, None, false),
            None => self.strike_in_full(striker, victim, is_aimed),
        }
    }

    #[inline(never)]
    pub fn is_armed(&mut self, id: Id) -> bool {
        match i32::from(self.unit(id).style) {
            Style::DICE => true,
            Style::FLAT => self.stat(id, ATTACK) > 0,
            _ => false,
        }
    }

    /// The victim, if the strike is still to be made.
    #[inline(always)]
    fn raise_aim(&mut self, striker: Id, victim: Id, audience: Audience) -> Option<Id> {
        if i32::from(self.unit(striker).style) != Style::DICE && !self.is_armed(striker) {
            return None;
        }
        let mut aim = EventContext::new(striker, victim, 0);
        self.offer(Trigger::Aim, audience, &mut aim, None);
        if self.is_alive(striker) {
            return Some(aim[Role::Victim]);
        }
        self.strike_in_full(striker, aim[Role::Victim], true);
        None
    }

    /// The attack of a living, armed unit, in the usual case that it takes no call to work out.
    /// A call on a path that goes on, however rare, makes the compiler fetch the units again on every path.
    #[inline(always)]
    fn plain_attack(&mut self, id: Id, side: Side, audience: Audience) -> Option<i64> {
        let unit = self.unit(id);
        let bonus = self.plain_stat(unit, side, ATTACK, audience)?;
        if i32::from(unit.style) == Style::DICE {
            // A roll from a table is within the limits, so bringing the bonus within them first would change nothing.
            return Some(within_limits(self.roll_from_table(id, side)? + bonus));
        }
        (i32::from(unit.style) == Style::FLAT && (1..=limits::STAT).contains(&bonus)).then_some(bonus)
    }

    #[inline(never)]
    fn strike_in_full(&mut self, striker: Id, victim: Id, is_aimed: bool) {
        let flat_attack =
            (i32::from(self.unit(striker).style) == Style::FLAT).then(|| self.stat(striker, ATTACK));
        let is_armed =
            flat_attack.map_or(i32::from(self.unit(striker).style) == Style::DICE, |attack| attack > 0);
        if !is_armed && !is_aimed {
            return;
        }
        let attack = flat_attack.filter(|_| !self.is_watched()).unwrap_or_else(|| self.roll_attack(striker));
        let audience = self.audience(striker, victim);
        // One that an `aim` ability has felled still has its `strike`, but no more.
        if self.is_alive(striker) || self.hears(audience, Trigger::Strike) {
            self.land(striker, victim, attack, audience, None, false);
        }
    }

    /// 0 for a unit that has no attack.
    #[inline(always)]
    pub(in crate::program) fn roll_attack(&mut self, id: Id) -> i64 {
        let style = i32::from(self.unit(id).style);
        if style == Style::NEVER {
            return 0;
        }
        let bonus = self.shown_stat(id, ATTACK);
        if style == Style::FLAT {
            return bonus;
        }
        let roll =
            self.roll_from_table(id, self.unit(id).side).unwrap_or_else(|| self.roll_from_template(id));
        if self.is_watched()
            && let Some(dice) = &self.template(id).dice
        {
            self.tell_rolls(id, dice, Some(&self.in_play.program.column_names[ATTACK]), |_| vec![roll]);
        }
        (roll + bonus).clamp(0, limits::STAT)
    }

    /// What `attack` means in an expression. Of dice: midway between the least and the greatest roll, and above 0
    /// if any roll is. `bonus` is the stat.
    #[inline(always)]
    pub(in crate::program) fn typical_attack(&self, id: Id, bonus: i64) -> i64 {
        if i32::from(self.unit(id).style) == Style::FLAT { bonus } else { self.typical_roll(id, bonus) }
    }

    #[inline(never)]
    fn typical_roll(&self, id: Id, bonus: i64) -> i64 {
        self.template(id).typical_attack(self.unit(id).style.into(), bonus)
    }

    /// A unit that makes its own strike is within reach.
    #[inline(always)]
    fn audience_of(&self, striker: Id, victim: Id, cause: Option<Bit>) -> Audience {
        if cause.is_none() { self.audience(striker, victim) } else { self.audience_in_reach(striker, victim) }
    }

    /// An armed unit's strike in a flow with phases. If it `outlives` its striker, a fallen unit makes it too.
    #[inline(never)]
    pub fn strike_at(&mut self, striker: Id, victim: Id, outlives: bool) {
        let attack = self.roll_attack(striker);
        self.land(striker, victim, attack, self.audience(striker, victim), None, outlives);
    }

    /// A strike that an ability makes for a unit.
    #[inline(never)]
    pub(in crate::program) fn strike_for(&mut self, striker: Id, victim: Id, attack: i64, cause: Bit) {
        self.land(striker, victim, attack, self.audience_of(striker, victim, Some(cause)), Some(cause), true);
    }

    /// A strike from `strike` to `hit`. `cause` is the ability that makes it, if it is not the unit's own.
    #[inline(always)]
    fn land(
        &mut self,
        striker: Id,
        victim: Id,
        mut attack: i64,
        mut audience: Audience,
        cause: Option<Bit>,
        outlives: bool,
    ) {
        if self.hears(audience, Trigger::Strike) {
            let mut strike = EventContext::new(striker, victim, attack);
            self.offer(Trigger::Strike, audience, &mut strike, cause);
            // An ability may strike for a unit that has just fallen; a unit's own strike dies with it.
            if strike.is_stopped || !(outlives || self.is_alive(striker)) {
                return;
            }
            attack = strike.amount;
            audience = self.audience_of(striker, victim, cause);
        }
        let unit = self.state.units.get_or_blank(victim);
        if unit.health <= 0 {
            return;
        }
        match self.plain_stat(unit, unit.side, DEFENSE, audience) {
            Some(defense @ 0..) => self.hit(striker, victim, (attack - defense).max(0), audience, cause),
            _ => self.hit_in_full(striker, victim, attack, cause),
        }
    }

    #[inline(never)]
    fn hit_in_full(&mut self, striker: Id, victim: Id, attack: i64, cause: Option<Bit>) {
        let damage = self.past_defense(striker, victim, attack, cause);
        if self.is_heard(Trigger::Hurt) {
            self.hurt(striker, victim, damage, cause);
            return self.raise(Trigger::Hit, &mut EventContext::new(striker, victim, damage), cause);
        }
        self.hit(striker, victim, damage, self.audience_of(striker, victim, cause), cause);
    }

    /// The loss of health, where an ability may hear of it.
    #[inline(never)]
    fn hurt(&mut self, source: Id, victim: Id, damage: i64, cause: Option<Bit>) {
        self.wound(source, victim, damage, cause);
        if damage > 0 {
            self.raise(Trigger::Hurt, &mut EventContext::new(source, victim, damage), cause);
        }
    }

    #[inline(always)]
    fn hit(&mut self, striker: Id, victim: Id, damage: i64, mut audience: Audience, cause: Option<Bit>) {
        if self.wound(striker, victim, damage, cause) {
            audience = self.audience_of(striker, victim, cause);
        }
        if self.hears(audience, Trigger::Hit) {
            self.offer(Trigger::Hit, audience, &mut EventContext::new(striker, victim, damage), cause);
        }
    }

    /// An ability's damage to a living unit, which is no strike. `attack` is above 0.
    #[inline(always)]
    pub(in crate::program) fn deal(&mut self, source: Id, victim: Id, attack: i64, cause: Bit) {
        let damage = self.past_defense(source, victim, attack, Some(cause));
        if damage > 0 {
            self.wound(source, victim, damage, Some(cause));
        }
    }

    /// `deal`, under rules that have an ability on `hurt`.
    #[inline(never)]
    pub(in crate::program) fn deal_and_hurt(&mut self, source: Id, victim: Id, attack: i64, cause: Bit) {
        let damage = if attack > 0 { self.past_defense(source, victim, attack, Some(cause)) } else { 0 };
        if damage > 0 {
            self.hurt(source, victim, damage, Some(cause));
        }
    }

    /// What is left of an attack after defense and the `damage` event.
    #[inline(always)]
    fn past_defense(&mut self, source: Id, victim: Id, attack: i64, cause: Option<Bit>) -> i64 {
        let damage = within_limits(attack - self.shown_stat(victim, DEFENSE));
        if self.is_heard(Trigger::Damage)
            && self.hears(self.audience(source, victim), Trigger::Damage)
            && damage > 0
        {
            return self.raise_damage(source, victim, damage, cause);
        }
        damage
    }

    #[inline(never)]
    fn raise_damage(&mut self, source: Id, victim: Id, damage: i64, cause: Option<Bit>) -> i64 {
        let mut context = EventContext::new(source, victim, damage);
        self.raise(Trigger::Damage, &mut context, cause);
        if context.is_stopped || !self.is_alive(victim) { 0 } else { context.amount }
    }
}
