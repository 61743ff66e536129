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
    Arithmetic(Arithmetic, Box<[Expr; 2]>),
    /// A quotient, or with `true` a remainder, whose divisor is known only in play.
    Division(bool, Box<([Expr; 2], Place)>),
    /// Test, then, else. `and`, `or` and `not` are made of it.
    Choice(Box<[Expr; 3]>),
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

    /// The two conditions of an `and`.
    pub fn as_both(&self) -> Option<[&Self; 2]> {
        let Self::Choice(parts) = self else { return None };
        let [first, second, Self::Number(0)] = &**parts else { return None };
        Some([first, second])
    }

    pub fn children(&self) -> &[Self] {
        match self {
            Self::Count(_, Some(filter)) => std::slice::from_ref(filter),
            Self::Arithmetic(_, operands) => &operands[..],
            Self::Division(_, division) => &division.0,
            Self::Choice(parts) => &parts[..],
            Self::Number(_)
            | Self::Value
            | Self::Amount
            | Self::Roll(_)
            | Self::Field(..)
            | Self::Count(_, None) => &[],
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
        self.any(&|node| matches!(node, Self::Roll(_) | Self::Field(_, Field::Roll)))
    }
}
