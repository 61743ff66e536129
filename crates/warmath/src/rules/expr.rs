//! The tree of an expression. True and false are 1 and 0.

use super::{Column, Kind, Target};
use crate::dice::{Dice, floor_divide};
use crate::input::diagnostic::Place;

#[derive(Debug, Clone)]
pub(crate) enum Expr {
    Number(i64),
    /// The holder's number for this ability.
    Value,
    /// The event's number.
    Amount,
    Roll(Dice),
    /// The target is a single unit. Of nobody, every field is 0.
    Field(Target, Field),
    /// How many living units of the target pass the test.
    Count(Target, Option<Box<Expr>>),
    /// The sum, least or greatest of a number, over the living of a target. Of nobody it is 0.
    Gather(Arithmetic, Target, Box<Expr>),
    /// What `let` or `index` has named, by its offset in the ability's frame.
    Local(usize),
    /// So many rolls of the second, kept apart. The place is that of their number.
    Pool(Box<([Expr; 2], Place)>),
    /// True so many times in 100.
    Lucky(Box<Expr>),
    /// A number from 1, and then the list that it chooses from. Past either end it takes that end.
    Chosen(Vec<Expr>),
    /// A pool, and the number that goes with the reading.
    Reading(Reading, Box<[Expr; 2]>),
    Round,
    /// These two are never written: `program/transcribe.rs` puts them in.
    Noted(i64, Box<Expr>),
    Hidden(Box<Expr>),
    /// Whether this phase is being played.
    InPhase(usize),
    /// Whether nobody ahead of the holder lives and has this ability.
    IsForemost(Column),
    Arithmetic(Arithmetic, Box<[Expr; 2]>),
    /// A quotient, or with `true` a remainder, whose divisor is known only in play.
    Division(bool, Box<([Expr; 2], Place)>),
    /// Test, then, else. `and`, `or` and `not` are made of it.
    Choice(Box<[Expr; 3]>),
}

/// What is asked of a pool.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Reading {
    Total,
    /// Counted from the highest. A die that is not there gives 0.
    Nth,
    AtLeast,
    AtMost,
}

impl Reading {
    /// `rolls` are sorted, the highest first.
    pub fn of(self, rolls: &[i64], number: i64) -> i64 {
        match self {
            Self::Total => rolls.iter().fold(0, |sum, &roll| sum.saturating_add(roll)),
            Self::Nth => {
                let index = usize::try_from(number.saturating_sub(1)).ok();
                index.and_then(|index| rolls.get(index)).copied().unwrap_or(0)
            }
            Self::AtLeast => rolls.iter().filter(|&&roll| roll >= number).count() as i64,
            Self::AtMost => rolls.iter().filter(|&&roll| roll <= number).count() as i64,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Field {
    Health,
    Wounds,
    Place,
    Alive,
    /// The attack; of dice, their middle value.
    Attack,
    /// A fresh roll of the attack.
    Roll,
    Is(Kind),
    Stat(Column),
    /// A stat that may be dice, rolled afresh.
    Rolled(Column),
    /// 1 for `a`, and 2 for `b`.
    Side,
    /// On a map: how far it is from another unit.
    Distance(Target),
    /// On a map: whether it stands in any of these terrains, a bit for each.
    In(u64),
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    /// The divisor is not 0.
    Divide,
    Remainder,
    Min,
    Max,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
}

impl Arithmetic {
    #[inline(always)]
    pub fn apply(self, left: i64, right: i64) -> i64 {
        match self {
            Self::Add => left.saturating_add(right),
            Self::Subtract => left.saturating_sub(right),
            Self::Multiply => left.saturating_mul(right),
            Self::Divide => floor_divide(left, right),
            Self::Remainder => left.wrapping_sub(floor_divide(left, right).wrapping_mul(right)),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
            Self::Equal => (left == right).into(),
            Self::Unequal => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::AtMost => (left <= right).into(),
            Self::Greater => (left > right).into(),
            Self::AtLeast => (left >= right).into(),
        }
    }
}

impl Expr {
    pub fn arithmetic(operator: Arithmetic, left: Self, right: Self) -> Self {
        match (left, right) {
            (Self::Number(left), Self::Number(right)) => Self::Number(operator.apply(left, right)),
            (left, right) => Self::Arithmetic(operator, Box::new([left, right])),
        }
    }

    pub fn choice(test: Self, then: Self, otherwise: Self) -> Self {
        Self::Choice(Box::new([test, then, otherwise]))
    }

    pub fn both(first: Self, second: Self) -> Self {
        Self::choice(first, second, Self::Number(0))
    }

    /// The two conditions of an `and`.
    pub fn as_both(&self) -> Option<[&Self; 2]> {
        let Self::Choice(parts) = self else { return None };
        let [first, second, Self::Number(0)] = &**parts else { return None };
        Some([first, second])
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Count(_, Some(each)) | Self::Gather(_, _, each) => std::slice::from_ref(each),
            Self::Lucky(inner) | Self::Noted(_, inner) | Self::Hidden(inner) => std::slice::from_ref(inner),
            Self::Chosen(parts) => parts,
            Self::Pool(pool) => &pool.0,
            Self::Arithmetic(_, operands) | Self::Reading(_, operands) => &operands[..],
            Self::Division(_, division) => &division.0,
            Self::Choice(parts) => &parts[..],
            Self::Number(_)
            | Self::Value
            | Self::Amount
            | Self::Roll(_)
            | Self::Field(..)
            | Self::Local(_)
            | Self::Round
            | Self::InPhase(_)
            | Self::IsForemost(_)
            | Self::Count(_, None) => &[],
        }
    }

    pub fn children_mut(&mut self) -> &mut [Self] {
        match self {
            Self::Count(_, Some(each)) | Self::Gather(_, _, each) => std::slice::from_mut(each),
            Self::Lucky(inner) | Self::Noted(_, inner) | Self::Hidden(inner) => std::slice::from_mut(inner),
            Self::Chosen(parts) => parts,
            Self::Pool(pool) => &mut pool.0,
            Self::Arithmetic(_, operands) | Self::Reading(_, operands) => &mut operands[..],
            Self::Division(_, division) => &mut division.0,
            Self::Choice(parts) => &mut parts[..],
            Self::Number(_)
            | Self::Value
            | Self::Amount
            | Self::Roll(_)
            | Self::Field(..)
            | Self::Local(_)
            | Self::Round
            | Self::InPhase(_)
            | Self::IsForemost(_)
            | Self::Count(_, None) => &mut [],
        }
    }

    /// Whether this node, or any below it, passes the test.
    pub fn any(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self) || self.children().iter().any(|child| child.any(test))
    }

    pub fn all(&self, test: &impl Fn(&Self) -> bool) -> bool {
        !self.any(&|node| !test(node))
    }

    pub fn involves_chance(&self) -> bool {
        self.any(&|node| {
            matches!(node, Self::Roll(_) | Self::Lucky(_) | Self::Field(_, Field::Roll | Field::Rolled(_)))
        })
    }

    /// A word of it that only a map gives a meaning to.
    pub fn word_of_map(&self) -> Option<&'static str> {
        match self {
            Self::Field(_, Field::Distance(_)) => Some("distance"),
            Self::Field(_, Field::In(_)) => Some("in"),
            _ => self.children().iter().find_map(Self::word_of_map),
        }
    }

    pub fn reads_round(&self) -> bool {
        self.any(&|node| matches!(node, Self::Round))
    }
}
