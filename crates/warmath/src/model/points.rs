//! Exact amounts of health and damage.

use std::fmt;
use std::ops::{Add, AddAssign, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An amount of health or damage, exact to four decimals. Only the world game has fractions.
///
/// ```
/// use warmath::Points;
///
/// let left = Points::from(50) - Points::from(7);
/// assert!(left == 43 && left > Points::ZERO && left.to_f64() == 43.0);
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Points(i128);

impl Points {
    /// How many of the smallest steps make one point.
    pub(crate) const STEPS: i64 = 10_000;

    /// No points.
    pub const ZERO: Self = Self(0);

    pub(crate) fn from_steps(steps: impl Into<i128>) -> Self {
        Self(steps.into())
    }

    pub(crate) fn steps(self) -> i128 {
        self.0
    }

    /// The nearest float.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / Self::STEPS as f64
    }
}

impl From<i64> for Points {
    fn from(whole: i64) -> Self {
        Self(i128::from(whole) * i128::from(Self::STEPS))
    }
}

impl From<i32> for Points {
    fn from(whole: i32) -> Self {
        i64::from(whole).into()
    }
}

impl PartialEq<i64> for Points {
    fn eq(&self, whole: &i64) -> bool {
        *self == Self::from(*whole)
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl AddAssign for Points {
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (size, steps) = (self.0.unsigned_abs(), Self::STEPS as u128);
        let text = format!("{}.{:04}", size / steps, size % steps);
        f.pad_integral(self.0 >= 0, "", text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match i64::try_from(self.0) {
            Ok(steps) if steps % Self::STEPS == 0 => serializer.serialize_i64(steps / Self::STEPS),
            _ => serializer.serialize_f64(self.to_f64()),
        }
    }
}

impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let number = f64::deserialize(deserializer)?;
        Ok(Self::from(number as i64) + Self((number.fract() * Self::STEPS as f64).round() as i128))
    }
}
