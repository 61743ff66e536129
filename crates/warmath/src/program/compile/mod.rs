//! Turns an ability into closures.
//!
//! An ability is a chain: find the holder, pass the conditions, apply each effect to its targets. Each link is
//! a small closure, and holds only what the ability uses. One large `match` over all words is slower,
//! as every call then pays for the registers of its largest arm.

mod blocks;
mod bonuses;
mod conditions;
mod effects;
mod entry;
mod expressions;
mod per_unit;
mod pools;
mod predicates;
mod ranking;
mod targets;

use std::marker::PhantomData;

pub(super) use self::bonuses::Boost;
use self::entry::{Entry, for_holders};
use self::expressions::Operand;
use self::ranking::Ranking;
use self::targets::Selection;
use super::ability_set::Bit;
use super::columns::ColumnFacts;
use super::executor::{EventContext, Standing};
use super::transcribe::transcribe;
use super::{Compiled, Executor, Facts, InPlay, Layout, Program, Variant};
use crate::model::Name;
use crate::rules::{Ability, Column, Trigger};

/// One link of an ability, with all that follow it.
pub(super) type Fire<V> = dyn Fn(&mut Executor<V>, &mut EventContext) + Send + Sync;
type Link<V> = Box<Fire<V>>;

/// A whole program's.
pub(crate) struct Code<V: Variant> {
    pub(super) abilities: Vec<AbilityCode<V>>,
    pub(super) numbers: Vec<Operand<V>>,
    pub(super) rankings: Vec<Ranking<V>>,
    pub(super) choices: Vec<Selection<V>>,
    pub(super) picks: Vec<Ranking<V>>,
}

pub(super) struct AbilityCode<V: Variant> {
    /// Offers it an event.
    pub fire: Link<V>,
    /// Of one that waits: all that comes after the wait.
    pub resume: Option<Link<V>>,
    /// Of an `always` ability, which has no event: what it does to each stat.
    pub boosts: Vec<Boost<V>>,
    /// How often it may fire, for those who look into a battle.
    pub uses: Option<Operand<V>>,
}

impl<V: Variant> Code<V> {
    pub(super) fn of(program: &Program) -> Self {
        let compiler = Compiler {
            layout: &program.layout,
            columns: &program.columns,
            sees_bonuses: true,
            is_aura: false,
            is_hurt_heard: program.abilities.iter().any(|ability| ability.facts.trigger == Trigger::Hurt),
            is_on_map: program.map.is_some(),
            counted: Standing::Living,
            purpose: None,
            variant: PhantomData,
        };
        let ability = |ability: &Compiled| {
            let transcribed =
                (program.takes_notes && !V::IS_LEAN).then(|| transcribe(&ability.tree)).flatten();
            compiler.ability(transcribed.as_ref().unwrap_or(&ability.tree), &ability.facts)
        };
        let queries = &program.queries;
        Self {
            abilities: program.abilities.iter().map(ability).collect(),
            numbers: queries
                .numbers
                .iter()
                .map(|query| compiler.counting(query.with_fallen).operand(&query.tree))
                .collect(),
            rankings: queries
                .rankings
                .iter()
                .map(|query| compiler.counting(query.with_fallen).ranking(&query.tree, true))
                .collect(),
            choices: queries
                .choices
                .iter()
                .map(|query| compiler.counting(query.with_fallen).selection(&query.tree, Standing::Living))
                .collect(),
            picks: queries.picks.iter().map(|pick| compiler.ranking(pick, false)).collect(),
        }
    }

    #[inline(always)]
    pub(super) fn of_bit(&self, in_play: &InPlay, bit: Bit) -> &AbilityCode<V> {
        &self.abilities[usize::from(in_play.abilities.index[usize::from(bit)])]
    }
}

struct Compiler<'a, V> {
    layout: &'a Layout,
    columns: &'a [ColumnFacts],
    sees_bonuses: bool,
    /// An aura's `add` goes into a sum, and it reads stats without what auras have given.
    is_aura: bool,
    is_hurt_heard: bool,
    is_on_map: bool,
    /// Whom `count` and its like take in, and whom `add` and `set` reach in a group.
    counted: Standing,
    /// What dice are being rolled for, to tell a watcher.
    purpose: Option<&'a Name>,
    variant: PhantomData<V>,
}

impl<V: Variant> Compiler<'_, V> {
    fn counting(&self, with_fallen: bool) -> Self {
        Self { counted: if with_fallen { Standing::Present } else { Standing::Living }, ..*self }
    }

    fn ability(&self, ability: &Ability, facts: &Facts) -> AbilityCode<V> {
        if ability.trigger == Trigger::Always {
            // It sees stored numbers only, so that bonuses cannot go round in circles.
            let boosts = Self { sees_bonuses: false, ..*self }.boosts(ability, facts);
            return AbilityCode { fire: Box::new(|_, _| {}), resume: None, boosts, uses: None };
        }
        let compiler =
            Self { is_aura: ability.trigger == Trigger::Aura, ..self.counting(ability.with_fallen) };
        let resume = ability.waits.then(|| compiler.after_waiting(ability));
        let uses = ability.uses.as_ref().map(|uses| compiler.operand(uses));
        AbilityCode { fire: compiler.fire(ability, facts), resume, boosts: Vec::new(), uses }
    }

    fn fire(&self, ability: &Ability, facts: &Facts) -> Link<V> {
        let column = ability.column;
        let after = |entry| self.conditions(entry, ability, facts);
        match facts.holder.role() {
            _ if ability.trigger == Trigger::Act => after(Entry::Passed),
            None if ability.with_fallen => for_holders::<V, true>(
                facts.holder,
                move |executor, id| executor.stat(id, column),
                after(Entry::Passed),
            ),
            _ if self.has_bonuses(column) => for_holders::<V, false>(
                facts.holder,
                move |executor, id| executor.stat(id, column),
                after(Entry::Passed),
            ),
            Some(role) => after(Entry::Party(role, column)),
            None => for_holders::<V, false>(
                facts.holder,
                move |executor, id| executor.in_row(id, column).into(),
                after(Entry::Passed),
            ),
        }
    }

    fn has_bonuses(&self, column: Column) -> bool {
        self.sees_bonuses && self.columns[column].is_boosted
    }
}
