//! What alike units start from.

use std::sync::atomic::{AtomicU8, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use crate::dice::Dice;
use crate::limits;
use crate::model::{Name, Stat};
use crate::rules::{ATTACK, Column, DEFENSE, Kind, STYLE, Style, Vocabulary};

/// One kind of unit, ready for any battle under its rules.
#[derive(Debug)]
pub(crate) struct Template {
    pub name: Name,
    /// At 0 or less it is dead before the battle.
    pub health: i32,
    /// Its numbers, by column.
    pub row: Vec<i32>,
    pub dice: Option<Dice>,
    /// The stats that it has as dice. The row holds what is added to each roll.
    pub rolled: Vec<(Column, Dice)>,
    /// A position among the rules' units.
    pub(super) unit_type: usize,
    /// What `is` tests.
    kinds: Arc<[Kind]>,
    /// The same, as far as they fit: one bit for each.
    first_kinds: u64,
    /// The columns of stats and abilities that are not 0, so that a new battle need not search the row.
    pub(super) filled: Vec<Column>,
    pub(super) known_strikes: KnownStrikes,
    shown: OnceLock<Arc<[Stat]>>,
}

/// By place: what `turn` comes to, for a unit whose abilities only count its strikes. Battles fill it in as they
/// find out, and every thread would find the same.
#[derive(Debug, Default)]
pub(super) struct KnownStrikes([AtomicU8; 16]);

impl KnownStrikes {
    /// An entry is one more than the strikes, so that 0 is for those not yet known.
    #[inline(always)]
    pub fn get(&self, place: i64) -> Option<u32> {
        u32::from(self.0.get(place as usize)?.load(Relaxed)).checked_sub(1)
    }

    pub fn set(&self, place: i64, strikes: u32) {
        if let (Some(entry), Ok(stored)) = (self.0.get(place as usize), u8::try_from(strikes + 1)) {
            entry.store(stored, Relaxed);
        }
    }
}

/// What a template has from the type of its unit.
pub(crate) struct Type {
    pub name: Name,
    pub number: usize,
    pub kinds: Arc<[Kind]>,
}

/// Alike units that stand together.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Run {
    pub template: u32,
    pub count: u32,
}

impl Template {
    pub fn new(
        Type { name, number: unit_type, kinds }: Type,
        health: i32,
        row: Vec<i32>,
        dice: Option<Dice>,
        rolled: Vec<(Column, Dice)>,
        vocabulary: &Vocabulary,
    ) -> Self {
        let filled = (STYLE + 1..vocabulary.first_terrain).filter(|&column| row[column] != 0).collect();
        let first_kinds =
            kinds.iter().filter_map(|&kind| 1_u64.checked_shl(kind as u32)).fold(0, |all, bit| all | bit);
        Self {
            name,
            health,
            row,
            dice,
            rolled,
            unit_type,
            kinds,
            first_kinds,
            filled,
            known_strikes: KnownStrikes::default(),
            shown: OnceLock::new(),
        }
    }

    #[inline(always)]
    pub fn is_of_kind(&self, kind: Kind) -> bool {
        if kind < u64::BITS as usize {
            self.first_kinds >> kind & 1 == 1
        } else {
            self.is_of_later_kind(kind)
        }
    }

    #[inline(never)]
    fn is_of_later_kind(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    /// Of dice, their middle value.
    #[inline(always)]
    pub fn typical_attack(&self, style: i32, bonus: i64) -> i64 {
        match (style, &self.dice) {
            (Style::NEVER, _) => 0,
            (Style::DICE, Some(dice)) => {
                let (low, high) = dice.usual_range();
                let [least, most] = [low, high].map(|end| end.saturating_add(bonus).clamp(0, limits::ROLL));
                ((least + most + 1) / 2).max(dice.is_open_ended().into())
            }
            _ => bonus,
        }
    }

    pub(super) fn dice_of(&self, column: Column) -> Option<&Dice> {
        self.rolled.iter().find(|rolled| rolled.0 == column).map(|rolled| &rolled.1)
    }

    /// Its attack, and those of its other numbers that are not 0.
    pub fn stats<'a>(&self, name_of: impl Fn(Column) -> &'a Name) -> Arc<[Stat]> {
        let list = || {
            let stat = |column: Column| Stat::flat(name_of(column), self.row[column]);
            let text = |dice: &Dice| dice.to_string().as_str().into();
            let dice = self.dice.as_ref().map(text);
            let rolled =
                self.rolled.iter().map(|(column, dice)| Stat { dice: Some(text(dice)), ..stat(*column) });
            let flat = self.filled.iter().copied().filter(|&column| self.dice_of(column).is_none()).map(stat);
            let attack = (self.row[STYLE] != Style::NEVER).then(|| Stat { dice, ..stat(ATTACK) });
            let defense = (self.row[DEFENSE] != 0).then(|| stat(DEFENSE));
            attack.into_iter().chain(defense).chain(flat).chain(rolled).collect()
        };
        self.shown.get_or_init(list).clone()
    }
}
