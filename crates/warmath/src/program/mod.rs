//! Compiles abilities, and runs them.
//!
//! A rule set is compiled once, to a [`Program`]: for each ability, its [`Facts`] and a chain of closures.
//! A battle takes the part of it that its units can bring into play, as an [`InPlay`], which is cheap to make.
//! The [`Executor`] runs that on a [`State`]. It knows strikes, stats and lines, but not whose turn it is:
//! a game's flow tells it.

mod ability_set;
mod by_column;
mod columns;
mod compile;
mod executor;
mod explain;
mod facts;
mod in_play;
mod layout;
mod linear;
mod queries;
mod simplify;
mod sorted_abilities;
mod template;
mod transcribe;
mod variant;

use std::fmt;
use std::sync::{Arc, OnceLock};

use self::columns::ColumnFacts;
use self::compile::Code;
pub(crate) use self::executor::{
    Executor, Fall, FewUnits, Id, Manner, ManyUnits, NOBODY, Precedence, Reach, Slots, Stance, State,
    Striker, Units,
};
pub use self::explain::AbilityNote;
pub(crate) use self::facts::{Facts, HitEffect, OnHit};
pub(crate) use self::in_play::InPlay;
pub(crate) use self::layout::Layout;
pub(crate) use self::queries::Queries;
pub(crate) use self::template::{Run, Template, Type};
pub(crate) use self::variant::{Full, Large, Small, Variant};
use crate::model::Name;
use crate::rules::{Ability, Column, Expr, Trigger, Vocabulary};

pub(crate) struct Program {
    /// In firing order.
    abilities: Vec<Compiled>,
    columns: Vec<ColumnFacts>,
    column_names: Vec<Name>,
    layout: Layout,
    /// What each `summon` brings.
    summonings: Vec<Summoning>,
    /// Where those of `copy` begin, if any ability has that effect: one for each type of unit.
    first_copy: usize,
    queries: Queries,
    /// The columns of the phases that have a `do`.
    actions: Vec<Column>,
    /// Those of the terrains that grant anything. Every unit holds their abilities.
    terrains: Vec<Column>,
    /// Whether anything in it reads `round`.
    reads_round: bool,
    has_words_of_phases: bool,
    has_words_of_map: bool,
    /// Rules are compiled apart for a map, where words such as `behind` and `place` mean something else.
    map: Option<MapColumns>,
    /// Whether the full variant takes notes for exact odds, as it does for rules that are played in phases.
    takes_notes: bool,
    small: OnceLock<Code<Small>>,
    large: OnceLock<Code<Large>>,
    full: OnceLock<Code<Full>>,
}

#[derive(Debug, Clone, Copy)]
struct MapColumns {
    movement: Column,
    reach: Column,
}

pub(crate) struct Compiled {
    pub name: Name,
    pub column: Column,
    pub facts: Facts,
    /// In its simplest spelling.
    tree: Ability,
}

pub(crate) struct Summoning {
    pub templates: Vec<Arc<Template>>,
    pub runs: Vec<Run>,
}

impl Program {
    /// `abilities` are in firing order.
    pub fn compile(
        vocabulary: &Vocabulary,
        abilities: &[Ability],
        layout: &Layout,
        summonings: Vec<Summoning>,
        first_copy: usize,
        queries: Queries,
        is_on_map: bool,
    ) -> Self {
        let mut columns = ColumnFacts::of(abilities, vocabulary);
        let mut compiled = Vec::with_capacity(abilities.len());
        for written in abilities {
            let tree = simplify::simplify(written, &columns);
            let facts = Facts::of(&tree, &columns, is_on_map);
            if facts.only_counts_strikes {
                facts::columns_read(&tree)
                    .into_iter()
                    .for_each(|column| columns[column].decides_strikes = true);
            }
            compiled.push(Compiled { name: tree.name.clone(), column: tree.column, facts, tree });
        }
        let reads_round = abilities
            .iter()
            .flat_map(Ability::expressions)
            .chain(queries.expressions())
            .any(Expr::reads_round);
        Self {
            abilities: compiled,
            columns,
            column_names: (0..vocabulary.len()).map(|column| vocabulary.name(column).clone()).collect(),
            layout: layout.clone(),
            summonings,
            first_copy,
            has_words_of_phases: abilities.iter().any(|ability| ability.word_of_phases().is_some()),
            has_words_of_map: abilities.iter().any(|ability| ability.word_of_map().is_some()),
            map: is_on_map.then_some(MapColumns { movement: vocabulary.movement, reach: vocabulary.reach }),
            terrains: abilities
                .iter()
                .map(|ability| ability.column)
                .filter(|&column| column >= vocabulary.first_terrain)
                .collect(),
            actions: abilities
                .iter()
                .filter(|ability| ability.trigger == Trigger::Act)
                .map(|action| action.column)
                .collect(),
            reads_round,
            takes_notes: vocabulary.is_in_phases && !is_on_map,
            queries,
            small: OnceLock::new(),
            large: OnceLock::new(),
            full: OnceLock::new(),
        }
    }

    /// The summoning that brings one of a template's type.
    fn copy_of(&self, template: &Template) -> usize {
        self.first_copy + template.unit_type
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.abilities.iter().map(|ability| &ability.name)).finish()
    }
}
