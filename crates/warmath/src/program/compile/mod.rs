//! Turns an ability into closures.
//!
//! An ability is a chain: find the holder, pass the conditions, apply each effect to its targets. Each link is
//! a small closure, and holds only what the ability uses. One large `match` over all words is slower,
//! as every call then pays for the registers of its largest arm.

mod bonuses;
mod conditions;
mod effects;
mod entry;
mod expressions;
mod predicates;
mod targets;

use std::marker::PhantomData;

pub(super) use self::bonuses::Boost;
use self::entry::{Entry, for_holders};
use self::expressions::Operand;
use super::ability_set::Bit;
use super::columns::ColumnFacts;
use super::executor::{EventContext, Role};
use super::{Executor, Facts, Id, InPlay, Layout, Program, Variant};
use crate::rules::{Ability, Column, Trigger};

/// One link of an ability, with all that follow it.
pub(super) type Fire<V> = dyn Fn(&mut Executor<V>, &mut EventContext) + Send + Sync;
type Link<V> = Box<Fire<V>>;

/// A whole program's.
pub(crate) struct Code<V: Variant> {
    pub(super) abilities: Vec<AbilityCode<V>>,
    tests: Vec<Operand<V>>,
}

pub(super) struct AbilityCode<V: Variant> {
    /// Offers it an event.
    pub fire: Link<V>,
    /// Of an `always` ability, which has no event: what it does to each stat.
    pub boosts: Vec<Boost<V>>,
}

impl<V: Variant> Code<V> {
    pub(super) fn of(program: &Program) -> Self {
        let compiler = Compiler {
            layout: &program.layout,
            columns: &program.columns,
            sees_bonuses: true,
            variant: PhantomData,
        };
        Self {
            abilities: program
                .abilities
                .iter()
                .map(|ability| compiler.ability(&ability.tree, &ability.facts))
                .collect(),
            tests: program.tests.iter().map(|test| compiler.operand(test)).collect(),
        }
    }
}

impl<V: Variant> Code<V> {
    #[inline(always)]
    pub(super) fn of_bit(&self, in_play: &InPlay, bit: Bit) -> &AbilityCode<V> {
        &self.abilities[usize::from(in_play.abilities.index[usize::from(bit)])]
    }
}

impl<V: Variant> Executor<'_, V> {
    /// Tries one of the program's tests on `candidate`. `asker` is its `self`.
    pub fn passes(&mut self, test: usize, asker: Id, candidate: Id) -> bool {
        let mut context = self.own_context(asker, 0);
        context[Role::Candidate] = candidate;
        self.code.tests[test].holds(self, &mut context)
    }
}

struct Compiler<'a, V> {
    layout: &'a Layout,
    columns: &'a [ColumnFacts],
    sees_bonuses: bool,
    variant: PhantomData<V>,
}

impl<V: Variant> Compiler<'_, V> {
    fn ability(&self, ability: &Ability, facts: &Facts) -> AbilityCode<V> {
        if ability.trigger == Trigger::Always {
            // It sees stored numbers only, so that bonuses cannot go round in circles.
            let compiler = Self { sees_bonuses: false, ..*self };
            return AbilityCode { fire: Box::new(|_, _| {}), boosts: compiler.boosts(ability, facts) };
        }
        let column = ability.column;
        let after = |entry| self.conditions(entry, ability, facts);
        let fire = match facts.holder.role() {
            _ if self.has_bonuses(column) => {
                for_holders(facts.holder, move |executor, id| executor.stat(id, column), after(Entry::Passed))
            }
            Some(role) => after(Entry::Party(role, column)),
            None => for_holders(
                facts.holder,
                move |executor, id| executor.in_row(id, column).into(),
                after(Entry::Passed),
            ),
        };
        AbilityCode { fire, boosts: Vec::new() }
    }

    fn has_bonuses(&self, column: Column) -> bool {
        self.sees_bonuses && self.columns[column].is_boosted
    }
}
