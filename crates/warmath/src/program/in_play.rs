//! The part of a program that one battle can use. An ability that nobody in it can have costs nothing.

use std::sync::Arc;

use super::ability_set::Bit;
use super::executor::Unit;
use super::sorted_abilities::Abilities;
use super::transcribe::hides_draws;
use super::{Compiled, Full, Program, Queries, Template, Variant};
use crate::input::diagnostic::Diagnostic;
use crate::limits;
use crate::rules::{Ability, Column, Trigger};

#[derive(Debug)]
pub(crate) struct InPlay {
    pub(super) program: Arc<Program>,
    /// Those that the battle was given, and then those that it can summon.
    pub templates: Vec<Arc<Template>>,
    /// The summonings that it can make, each with the position of its first template.
    pub summonings: Vec<(usize, u32)>,
    /// By template: a unit as it joins.
    pub(super) newcomers: Vec<Unit>,
    /// How many numbers the templates' rows hold together.
    pub(super) shared_numbers: usize,
    pub(super) abilities: Abilities,
}

impl InPlay {
    /// Follows grants and summons to everything that units of these templates can bring into play.
    pub fn new(program: &Arc<Program>, mut templates: Vec<Arc<Template>>) -> Result<Self, Diagnostic> {
        let mut found =
            Found { program, is_found: vec![false; program.abilities.len()], all: Vec::with_capacity(32) };
        let mut summonings = Vec::new();
        let mut templates_seen = 0;
        let mut abilities_seen = 0;
        let mut has_copies = false;
        let mut templates_copied = 0;
        found.add(&program.actions);
        found.add(&program.terrains);
        loop {
            if let Some(template) = templates.get(templates_seen) {
                found.add(&template.filled);
                templates_seen += 1;
            } else if let Some(&index) = found.all.get(abilities_seen) {
                let facts = &program.abilities[usize::from(index)].facts;
                found.add(&facts.changes);
                for &summoning in &facts.summonings {
                    summonings.push((summoning, templates.len() as u32));
                    templates.extend_from_slice(&program.summonings[summoning].templates);
                }
                has_copies |= facts.copies;
                abilities_seen += 1;
            } else if let Some(template) = templates.get(templates_copied).filter(|_| has_copies) {
                let summoning = program.copy_of(template);
                if summonings.iter().all(|known| known.0 != summoning) {
                    summonings.push((summoning, templates.len() as u32));
                    templates.extend_from_slice(&program.summonings[summoning].templates);
                }
                templates_copied += 1;
            } else {
                break;
            }
        }
        if found.all.len() > limits::ABILITIES_IN_BATTLE {
            let message = format!(
                "this battle is past the limit of {} different abilities",
                limits::ABILITIES_IN_BATTLE
            );
            return Err(Diagnostic::error(message, "field fewer kinds of unit"));
        }
        let abilities = Abilities::of(program, &found.is_found);
        let row_length = program.layout.row_length;
        let held_by_all = abilities.sets.lent | abilities.of_columns(&program.terrains);
        let newcomer = |(number, template): (usize, &Arc<Template>)| {
            let held = held_by_all | abilities.of_columns(&template.filled);
            Unit::new(template, number as u32, (number * row_length) as u32, held)
        };
        let newcomers = templates.iter().enumerate().map(newcomer).collect();
        let shared_numbers = templates.len() * row_length;
        Ok(Self { program: program.clone(), templates, summonings, newcomers, shared_numbers, abilities })
    }

    /// In firing order.
    pub fn abilities(&self) -> impl Iterator<Item = &Compiled> {
        Full::members(self.abilities.sets.all).map(|bit| self.ability(bit))
    }

    pub fn hears(&self, trigger: Trigger) -> bool {
        self.abilities.sets.on[trigger as usize] != 0
    }

    /// An ability that only a flow with phases can play, and the word that makes it so.
    pub fn needing_phases(&self) -> Option<(&Ability, &'static str)> {
        let mut trees =
            self.program.has_words_of_phases.then(|| self.abilities().map(|ability| &ability.tree))?;
        trees.find_map(|tree| Some((tree, tree.word_of_phases()?)))
    }

    /// The same, for a map.
    pub fn needing_map(&self) -> Option<(&Ability, &'static str)> {
        let mut trees =
            self.program.has_words_of_map.then(|| self.abilities().map(|ability| &ability.tree))?;
        trees.find_map(|tree| Some((tree, tree.word_of_map()?)))
    }

    /// Whether there is nothing in play but the `do` of phases.
    pub fn has_only_actions(&self) -> bool {
        self.ability_count() == self.program.actions.len()
    }

    /// Whether the full variant tells a `Chance` which draws come to the same.
    pub fn takes_notes(&self) -> bool {
        self.program.takes_notes && self.abilities().any(|ability| hides_draws(&ability.tree))
    }

    pub fn queries(&self) -> &Queries {
        &self.program.queries
    }

    pub fn reads_round(&self) -> bool {
        self.program.reads_round
    }

    /// Whether its abilities are few enough for a lean variant of the executor.
    pub fn fits_a_word(&self) -> bool {
        self.abilities.sets.all <= u64::MAX.into()
    }

    pub fn ability_count(&self) -> usize {
        self.abilities.index.len()
    }

    /// Whether any battle of it could involve chance.
    pub fn may_involve_chance(&self) -> bool {
        self.templates.iter().any(|template| template.dice.is_some())
            || self.program.queries.involve_chance()
            || self.abilities().any(|ability| ability.facts.involves_chance)
    }

    /// About how many bytes it takes.
    pub fn bulk(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.newcomers) + 2 * size_of::<i32>() * self.shared_numbers
    }

    #[inline(always)]
    pub(super) fn ability(&self, bit: Bit) -> &Compiled {
        self.abilities.ability(bit, &self.program)
    }
}

/// The abilities that have turned up so far.
struct Found<'a> {
    program: &'a Program,
    is_found: Vec<bool>,
    all: Vec<u16>,
}

impl Found<'_> {
    #[inline(always)]
    fn add(&mut self, columns: &[Column]) {
        for index in columns.iter().filter_map(|&column| self.program.columns[column].ability) {
            if !std::mem::replace(&mut self.is_found[usize::from(index)], true) {
                self.all.push(index);
            }
        }
    }
}
