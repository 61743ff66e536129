//! The part of a program that one battle can use. An ability that nobody in it can have costs nothing.

use std::sync::Arc;

use super::ability_set::{AbilitySet, Bit};
use super::by_column::ByColumn;
use super::executor::Unit;
use super::facts::Holder;
use super::{Compiled, Full, Program, Template, Variant};
use crate::input::diagnostic::Diagnostic;
use crate::limits;
use crate::rules::{Column, DEFENSE, STYLE, Trigger};

/// Tables by `Bit` have room for any byte, so that reading them needs no check.
const BYTE_VALUES: usize = 256;

#[derive(Debug)]
pub(crate) struct InPlay {
    pub(super) program: Arc<Program>,
    /// Those that the battle was given, and then those that it can summon.
    pub templates: Vec<Arc<Template>>,
    /// The summonings that it can make, each with the position of its first template.
    pub summonings: Vec<(usize, u32)>,
    /// By template: a unit as it joins.
    pub(super) newcomers: Vec<Unit>,
    /// The templates' rows, end to end.
    pub(super) rows: Vec<i32>,
    pub(super) abilities: Abilities,
}

/// The abilities in play.
#[derive(Debug)]
pub(super) struct Abilities {
    pub sets: Sets,
    /// By bit: the position in the program.
    pub index: [u16; BYTE_VALUES],
    /// By column.
    pub bit_of: Vec<Option<Bit>>,
    pub boosters: ByColumn<Boosters>,
    /// By bit, for those that are `listed`: the number of the list.
    pub list_of: [u8; BYTE_VALUES],
}

/// The abilities in play, sorted by what the executor asks of them.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Sets {
    pub all: AbilitySet,
    /// By trigger.
    pub on: [AbilitySet; Trigger::ALL.len()],
    /// Those that a unit fires on its own `turn`, and on its own `end`.
    pub on_own_turn: AbilitySet,
    pub on_own_end: AbilitySet,
    /// Those that only the source of an event can fire.
    pub of_source: AbilitySet,
    /// Those that only its victim can; any others are listeners'. An `always` ability counts as its source's,
    /// and as its victim's too if it changes defense, so that a strike's audience shows which bonuses it needs.
    pub of_victim: AbilitySet,
    /// The `always` abilities whose bonuses are kept as sums.
    pub summed: AbilitySet,
    /// The other `always` abilities that can reach units who do not hold them.
    pub far_reaching: AbilitySet,
    /// By built-in stat: those that keep a strike from using it as it is, with its sum.
    /// They are its `unsummed` boosters and, for defense, the abilities on `damage`.
    pub needs_calls: [AbilitySet; STYLE],
    /// Those that an `always` ability can switch on, which every unit is therefore taken to hold.
    pub lent: AbilitySet,
    /// Those that may be granted for some turns.
    pub timed: AbilitySet,
    /// Those on `turn` whose outcome cannot be kept from one turn to the next.
    pub unsteady: AbilitySet,
    pub may_idle: AbilitySet,
    /// Those that have a list of holders to themselves.
    pub listed: AbilitySet,
    /// Those that put a holder on a list of any kind.
    pub on_any_list: AbilitySet,
}

/// The `always` abilities that change one stat.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Boosters {
    pub all: AbilitySet,
    /// Those that must be worked out, for a unit that holds them or, if they are far-reaching, for every unit.
    pub unsummed: AbilitySet,
}

impl InPlay {
    /// Follows grants and summons to everything that units of these templates can bring into play.
    pub fn new(program: &Arc<Program>, mut templates: Vec<Arc<Template>>) -> Result<Self, Diagnostic> {
        let mut found =
            Found { program, is_found: vec![false; program.abilities.len()], all: Vec::with_capacity(32) };
        let mut summonings = Vec::new();
        let mut templates_seen = 0;
        let mut abilities_seen = 0;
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
                abilities_seen += 1;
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
        let mut rows = Vec::with_capacity(templates.len() * program.layout.row_length);
        let mut newcomers = Vec::with_capacity(templates.len());
        for (number, template) in (0..).zip(&templates) {
            let held = abilities.sets.lent | abilities.of_columns(&template.filled);
            newcomers.push(Unit::new(template, number, rows.len() as u32, held));
            rows.extend_from_slice(&template.row);
        }
        Ok(Self { program: program.clone(), templates, summonings, newcomers, rows, abilities })
    }

    /// In firing order.
    pub fn abilities(&self) -> impl Iterator<Item = &Compiled> {
        Full::members(self.abilities.sets.all).map(|bit| self.ability(bit))
    }

    /// Whether its abilities are few enough for a lean variant of the executor.
    pub fn fits_a_word(&self) -> bool {
        self.abilities.sets.all <= u64::MAX.into()
    }

    pub fn ability_count(&self) -> usize {
        self.abilities.sets.all.count_ones() as usize
    }

    /// Whether any battle of it could involve chance.
    pub fn may_involve_chance(&self) -> bool {
        self.templates.iter().any(|template| template.dice.is_some())
            || self.abilities().any(|ability| ability.facts.involves_chance)
    }

    /// About how many bytes it takes.
    pub fn bulk(&self) -> usize {
        size_of::<Self>() + size_of_val(&*self.newcomers) + 2 * size_of_val(&*self.rows)
    }

    #[inline(always)]
    pub(super) fn ability(&self, bit: Bit) -> &Compiled {
        &self.program.abilities[usize::from(self.abilities.index[usize::from(bit)])]
    }
}

/// The abilities that have turned up so far.
struct Found<'a> {
    program: &'a Program,
    is_found: Vec<bool>,
    all: Vec<u16>,
}

impl Found<'_> {
    fn add(&mut self, columns: &[Column]) {
        for index in columns.iter().filter_map(|&column| self.program.columns[column].ability) {
            if !std::mem::replace(&mut self.is_found[usize::from(index)], true) {
                self.all.push(index);
            }
        }
    }
}

impl Abilities {
    /// `is_in_play` is by position in the program.
    fn of(program: &Program, is_in_play: &[bool]) -> Self {
        let mut sorted = Self {
            sets: Sets::default(),
            index: [0; BYTE_VALUES],
            bit_of: vec![None; program.columns.len()],
            boosters: ByColumn::default(),
            list_of: [0; BYTE_VALUES],
        };
        let playing = (0..).zip(&program.abilities).zip(is_in_play).filter(|(_, is_in_play)| **is_in_play);
        let mut granting = Vec::new();
        let mut boosting = Vec::new();
        for (bit, ((index, ability), _)) in (0..).zip(playing) {
            sorted.index[usize::from(bit)] = index;
            sorted.add(bit, ability);
            granting.extend_from_slice(&ability.facts.timed_grants);
            if ability.facts.bonus.is_some() {
                boosting.push((bit, ability));
            }
        }
        sorted.sets.timed = sorted.of_columns(&granting);
        sorted.add_boosters(&boosting);
        let sets = &mut sorted.sets;
        sets.on_own_turn = sets.on[Trigger::Turn as usize] & sets.of_source;
        sets.on_own_end = sets.on[Trigger::End as usize] & sets.of_source;
        sets.on_any_list = sets.on_own_turn | sets.on_own_end | sets.timed | sets.listed;
        sorted.sets.needs_calls = std::array::from_fn(|column| sorted.boosters.get(column).unsummed);
        sorted.sets.needs_calls[DEFENSE] |= sorted.sets.on[Trigger::Damage as usize];
        sorted
    }

    fn add(&mut self, bit: Bit, ability: &Compiled) {
        let facts = &ability.facts;
        let member = Full::only(bit);
        self.sets.all |= member;
        self.bit_of[ability.column] = Some(bit);
        self.sets.on[facts.trigger as usize] |= member;
        match facts.holder {
            Holder::Source => self.sets.of_source |= member,
            Holder::Victim => self.sets.of_victim |= member,
            Holder::Listener { .. } => {}
        }
        if facts.trigger == Trigger::Turn && !facts.only_counts_strikes {
            self.sets.unsteady |= member;
        }
        if facts.may_idle() {
            self.sets.may_idle |= member;
        }
        let reaches_others = facts.bonus.as_ref().is_some_and(|bonus| !bonus.is_for_holder_only);
        if reaches_others || matches!(facts.holder, Holder::Listener { .. }) {
            self.list_of[usize::from(bit)] = self.sets.listed.count_ones() as u8;
            self.sets.listed |= member;
        }
    }

    fn add_boosters(&mut self, boosting: &[(Bit, &Compiled)]) {
        let bonuses = || {
            boosting
                .iter()
                .filter_map(|(bit, ability)| Some((*bit, &ability.facts, ability.facts.bonus.as_ref()?)))
        };
        // Once a bonus sets a stat, those before and after it differ, and no sum will do.
        let is_set = |column: &Column| {
            bonuses().any(|(_, facts, bonus)| !bonus.only_adds && facts.changes.contains(column))
        };
        for (bit, facts, bonus) in bonuses() {
            let member = Full::only(bit);
            let shares = bonus.shares.as_ref().filter(|_| !facts.changes.iter().any(is_set));
            if shares.is_some() {
                self.sets.summed |= member;
            } else if !bonus.is_for_holder_only {
                self.sets.far_reaching |= member;
            }
            if facts.changes.contains(&DEFENSE) {
                self.sets.of_victim |= member;
            }
            self.sets.lent |= self.of_columns(&facts.changes);
            for &column in &facts.changes {
                let boosters = self.boosters.get_mut(column);
                boosters.all |= member;
                if shares.is_none_or(|shares| shares.iter().any(|share| share.leaves_out_holder)) {
                    boosters.unsummed |= member;
                }
            }
        }
    }

    fn of_columns(&self, columns: &[Column]) -> AbilitySet {
        columns.iter().filter_map(|&column| self.bit_of[column]).fold(0, |set, bit| set | Full::only(bit))
    }
}
