//! Dice notation: parsing, rolling and computed distributions.

mod bounds;
pub(crate) mod digest;
mod distribution;
pub(crate) mod doubts;
mod lookalike;
mod mean;
mod modifiers;
mod parse;
mod pmf;
mod pool_notation;
mod pool_pmf;
mod roll;
mod syntax;
mod varying;
mod varying_pmf;

use std::fmt;
use std::hash::BuildHasher;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use self::bounds::Bounds;
pub use self::distribution::Distribution;
use self::parse::Parser;
use self::pmf::{Budget, Pmf};
pub(crate) use self::roll::{AliasTable, Slot as AliasSlot};
pub(crate) use self::syntax::floor_divide;
use self::syntax::{Operator, Term};
use crate::input::cursor::{Cursor, Slip};
use crate::input::diagnostic::{Diagnostic, Error, Findings, Place, Source};
use crate::input::document::Node;
use crate::limits;
use crate::random::Stream;
use crate::text::grouped;

/// A dice expression, such as `2d6+3` or `4d6kh3`.
///
/// ```
/// let dice: warmath::Dice = "2d6 + 3".parse()?;
/// assert_eq!(dice.distribution()?.max, Some(15));
/// assert!(dice.rolls(1).take(100).all(|roll| (5..=15).contains(&roll)));
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Dice(Arc<Parsed>);

#[derive(Debug)]
struct Parsed {
    text: String,
    term: Term,
    bounds: Bounds,
    usual: OnceLock<Bounds>,
    table: OnceLock<Option<AliasTable>>,
    pmf: OnceLock<Option<Pmf>>,
}

impl Dice {
    fn new(text: &str, (term, bounds): parse::Bounded) -> Self {
        Self(Arc::new(Parsed {
            text: text.trim().to_owned(),
            term,
            bounds,
            usual: OnceLock::new(),
            table: OnceLock::new(),
            pmf: OnceLock::new(),
        }))
    }

    /// For text that is only being tried out, and so has nobody to warn.
    pub(crate) fn parse(text: &str) -> Result<Self, Slip> {
        Self::parse_doubting(text, &mut Vec::new())
    }

    fn parse_doubting(text: &str, doubts: &mut Vec<Slip>) -> Result<Self, Slip> {
        Parser { cursor: Cursor::on_formula(text)?, doubts }.whole().map(|parsed| Self::new(text, parsed))
    }

    /// Parses an attack, whose rolls must fit the limit on stats.
    pub(crate) fn parse_attack(text: &str, doubts: &mut Vec<Slip>) -> Result<Self, Slip> {
        lookalike::refuse_lookalike(text)?;
        Self::parse_bounded(text, doubts)
    }

    fn parse_bounded(text: &str, doubts: &mut Vec<Slip>) -> Result<Self, Slip> {
        let dice = Self::parse_doubting(text, doubts)?;
        if !dice.0.bounds.is_within(limits::STAT) {
            let message = format!("this attack can go past the limit of {}", grouped(limits::STAT));
            return Err(Slip::new(0..text.len(), message, "use smaller numbers"));
        }
        doubts.extend(doubts::slashed_list(text, 2));
        Ok(dice)
    }

    /// The attack in a validated number or text. `None` for anything else. Its warnings go to `findings`.
    pub(crate) fn of_node(node: &Node, findings: &mut Findings) -> Result<Option<Self>, Diagnostic> {
        let Some(text) = node.as_text() else { return Ok(node.as_whole().map(Self::constant)) };
        // `{n}-6` is arithmetic, whatever `n` is.
        let parse = if node.place.text().contains('{') { Self::parse_bounded } else { Self::parse_attack };
        let mut found = Vec::new();
        let dice = parse(text, &mut found).map_err(|slip| node.place.locate(text, slip))?;
        doubts::warnings(found, text, &node.place).into_iter().for_each(|warning| findings.add(warning));
        Ok(Some(dice))
    }

    /// Takes one pool, such as `2d6kh1` or `(1d4)d6`, from the start of a longer text.
    pub(crate) fn take_pool(cursor: &mut Cursor, doubts: &mut Vec<Slip>) -> Result<Option<Self>, Slip> {
        let mut parser = Parser { cursor: *cursor, doubts };
        let Some(parsed) = parser.bracket_or_pool()? else { return Ok(None) };
        let dice = Self::new(&cursor.text[cursor.at..parser.cursor.at], parsed);
        cursor.at = parser.cursor.at;
        Ok(Some(dice))
    }

    pub(crate) fn constant(value: i64) -> Self {
        Self::new(&value.to_string(), (Term::Constant(value), Bounds::exactly(value)))
    }

    pub(crate) fn plus(&self, other: &Self) -> Self {
        let term = Term::Binary(Operator::Add, Arc::new([self.0.term.clone(), other.0.term.clone()]));
        Self::new(&format!("{self}+{other}"), (term, self.0.bounds.combine(Operator::Add, other.0.bounds)))
    }

    /// The value, if there is only one.
    #[inline]
    pub(crate) fn fixed(&self) -> Option<i64> {
        (self.0.bounds.low == self.0.bounds.high).then_some(self.0.bounds.low)
    }

    /// Whether exploding dice leave it with no greatest roll.
    pub(crate) fn is_open_ended(&self) -> bool {
        self.0.bounds.high == i64::MAX
    }

    /// A number that dice of another notation do not share.
    pub(crate) fn identity(&self) -> i64 {
        foldhash::fast::FixedState::default().hash_one(&self.0.text) as i64
    }

    /// `i64::MAX` if it is open-ended.
    pub(crate) fn greatest(&self) -> i64 {
        self.0.bounds.high
    }

    /// The least and the greatest roll; where explosions widen them, as if no die exploded.
    pub(crate) fn usual_range(&self) -> (i64, i64) {
        let Bounds { low, high } = *self.0.usual.get_or_init(|| {
            let Parsed { term, bounds, .. } = &*self.0;
            // These can bound a roll that explodes, far from its usual values.
            let may_cap = |term: &Term| {
                matches!(term, Term::Varying(_) | Term::Binary(Operator::Min | Operator::Max, _))
            };
            let is_bounded = bounds.min().and(bounds.max()).is_some();
            if is_bounded && !term.any(may_cap) { *bounds } else { Bounds::unexploded(term) }
        });
        (low, high)
    }

    /// How many dice are thrown one by one in a roll, before any explodes.
    #[inline]
    pub(crate) fn throws(&self) -> u64 {
        if self.table().is_some() { 0 } else { self.0.term.dice() }
    }

    /// About how many bytes it takes once it has been rolled.
    pub(crate) fn bulk(&self) -> usize {
        const BYTES_A_LETTER: usize = 100;
        self.0.text.len() * BYTES_A_LETTER + self.narrow_width().unwrap_or(0) * size_of::<roll::Slot>()
    }

    /// From the least roll to the greatest, if that is near enough for a table.
    fn narrow_width(&self) -> Option<usize> {
        let bounds = Some(self.0.bounds).filter(|bounds| bounds.is_within(limits::STAT))?;
        let width = bounds.max()? - bounds.min()?;
        (width < AliasTable::MOST_VALUES).then_some(width as usize)
    }

    /// The table that makes a roll one draw, for an expression with few values.
    #[inline]
    pub(crate) fn table(&self) -> Option<&AliasTable> {
        let build = || {
            self.narrow_width()?;
            Pmf::of(&self.0.term, &mut Budget::small()).ok().map(|pmf| AliasTable::new(&pmf))
        };
        self.0.table.get_or_init(build).as_ref()
    }

    #[inline(always)]
    pub(crate) fn roll(&self, stream: &mut Stream) -> i64 {
        match self.table() {
            Some(table) => table.pick(stream.next()).into(),
            None => roll::roll(&self.0.term, stream),
        }
    }

    /// Each roll with its probability, unless that is too much to compute.
    pub(crate) fn outcomes(&self) -> Option<&[(i64, f64)]> {
        self.0
            .pmf
            .get_or_init(|| Pmf::of(&self.0.term, &mut Budget::full()).ok())
            .as_ref()
            .map(|pmf| &pmf.entries[..])
    }

    /// The mean, if it takes no noticeable time to work out.
    pub(crate) fn quick_mean(&self) -> Option<f64> {
        mean::mean(&self.0.term, &mut Budget::small())
    }

    /// Endless rolls. The same seed gives the same rolls.
    pub fn rolls(&self, seed: u64) -> impl Iterator<Item = i64> + use<> {
        let (dice, mut stream) = (self.clone(), Stream::new(seed, 0));
        std::iter::repeat_with(move || dice.roll(&mut stream))
    }

    /// Computes the probability of every value. Fails if that would take more than a few seconds.
    pub fn distribution(&self) -> Result<Distribution, Error> {
        let pmf = Pmf::of(&self.0.term, &mut Budget::full()).map_err(|_| {
            let (values, steps) = (grouped(limits::DISTRIBUTION_VALUES), grouped(limits::DISTRIBUTION_WORK));
            let message =
                format!("the distribution of `{self}` is past the limit of {values} values or {steps} steps");
            Error::new(message, "use fewer dice or fewer sides; it can still be rolled")
        })?;
        Ok(Distribution::new(&self.0.text, &pmf, self.0.bounds, self.0.term.is_cut_off()))
    }

    /// Where its notation may not mean what its writer expects.
    ///
    /// ```
    /// let warnings = "d66".parse::<warmath::Dice>()?.warnings();
    /// assert_eq!(warnings[0].message(), "`d66` is one die of 66 sides");
    /// # Ok::<(), warmath::Error>(())
    /// ```
    pub fn warnings(&self) -> Vec<Diagnostic> {
        let (text, mut found) = (&self.0.text, Vec::new());
        if Self::parse_doubting(text, &mut found).is_ok() {
            found.extend(doubts::slashed_list(text, 3).or_else(|| lookalike::refuse_lookalike(text).err()));
        }
        doubts::warnings(found, text, &Place::whole(Source::new("dice", text)))
    }
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::parse(text).map_err(|slip| Place::whole(Source::new("dice", text)).locate(text, slip).into())
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0.text)
    }
}

impl PartialEq for Dice {
    fn eq(&self, other: &Self) -> bool {
        self.0.term == other.0.term
    }
}
