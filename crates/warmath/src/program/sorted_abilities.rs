//! Numbers the abilities in play, and sorts them into the sets that the executor asks about.

use super::ability_set::{AbilitySet, Bit};
use super::by_column::ByColumn;
use super::facts::Holder;
use super::{Compiled, Full, Program, Variant};
use crate::limits;
use crate::rules::{Column, DEFENSE, STYLE, Trigger};

/// By bit. Looking one up is quicker than a shift of so wide a number.
static ONLY: [AbilitySet; limits::ABILITIES_IN_BATTLE] = {
    let mut sets = [1; _];
    let mut bit = 0;
    while bit < sets.len() {
        sets[bit] <<= bit;
        bit += 1;
    }
    sets
};

/// The abilities in play.
#[derive(Debug)]
pub(super) struct Abilities {
    pub sets: Sets,
    /// By bit: the position in the program.
    pub index: Vec<u16>,
    /// By column.
    pub bit_of: Vec<Option<Bit>>,
    pub boosters: ByColumn<Boosters>,
    /// Those that have a `reach` among their facts.
    pub far_striking: AbilitySet,
    /// By bit, for those that are `listed`: the number of the list.
    pub list_of: [u8; limits::ABILITIES_IN_BATTLE],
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
    /// They are its `unsummed` boosters and, for defense, the abilities on `damage` and `hurt`.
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

impl Abilities {
    /// `is_in_play` is by position in the program.
    pub fn of(program: &Program, is_in_play: &[bool]) -> Self {
        let mut sorted = Self {
            sets: Sets::default(),
            index: Vec::with_capacity(is_in_play.len().min(limits::ABILITIES_IN_BATTLE)),
            bit_of: vec![None; program.columns.len()],
            boosters: ByColumn::default(),
            far_striking: 0,
            list_of: [0; _],
        };
        let mut granting = 0;
        for (index, _) in (0..).zip(is_in_play).filter(|(_, is_in_play)| **is_in_play) {
            let bit = sorted.index.len() as Bit;
            let ability = &program.abilities[usize::from(index)];
            sorted.index.push(index);
            sorted.add(bit, ability);
            if !ability.facts.timed_grants.is_empty() {
                granting |= ONLY[usize::from(bit)];
            }
        }
        for bit in Full::members(granting) {
            sorted.sets.timed |= sorted.of_columns(&sorted.ability(bit, program).facts.timed_grants);
        }
        sorted.add_boosters(program);
        let sets = &mut sorted.sets;
        sets.on_own_turn = sets.on[Trigger::Turn as usize] & sets.of_source;
        sets.on_own_end = sets.on[Trigger::End as usize] & sets.of_source;
        sets.on_any_list = sets.on_own_turn | sets.on_own_end | sets.timed | sets.listed;
        sorted.sets.needs_calls = std::array::from_fn(|column| sorted.boosters.get(column).unsummed);
        sorted.sets.needs_calls[DEFENSE] |=
            sorted.sets.on[Trigger::Damage as usize] | sorted.sets.on[Trigger::Hurt as usize];
        sorted
    }

    #[inline(always)]
    pub fn ability<'a>(&self, bit: Bit, program: &'a Program) -> &'a Compiled {
        &program.abilities[usize::from(self.index[usize::from(bit)])]
    }

    #[inline(always)]
    fn add(&mut self, bit: Bit, ability: &Compiled) {
        let facts = &ability.facts;
        let member = ONLY[usize::from(bit)];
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
        if facts.reach.is_some() {
            self.far_striking |= member;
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

    fn add_boosters(&mut self, program: &Program) {
        let with_bonus = |bit| {
            let facts = &self.ability(bit, program).facts;
            Some((bit, facts, facts.bonus.as_ref()?))
        };
        let bonuses: Vec<_> =
            Full::members(self.sets.on[Trigger::Always as usize]).filter_map(with_bonus).collect();
        // Once a bonus sets a stat, those before and after it differ, and no sum will do. Nor is a sum kept to a range.
        let defies_sums = |column: &Column| {
            program.columns[*column].has_own_range()
                || bonuses.iter().any(|(_, facts, bonus)| !bonus.only_adds && facts.changes.contains(column))
        };
        for &(bit, facts, bonus) in &bonuses {
            let member = ONLY[usize::from(bit)];
            let shares = bonus.shares.as_ref().filter(|_| !facts.changes.iter().any(defies_sums));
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

    #[inline(always)]
    pub fn of_columns(&self, columns: &[Column]) -> AbilitySet {
        columns
            .iter()
            .filter_map(|&column| self.bit_of[column])
            .fold(0, |set, bit| set | ONLY[usize::from(bit)])
    }
}
