//! Numbers from 0 up whose exponent has no practical bound.

use std::ops::{Add, Div, Mul};

/// What a loop's chances are computed in.
pub(super) trait Number:
    Copy + From<f64> + Into<f64> + Add<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
    fn is_positive(self) -> bool;
}

impl Number for f64 {
    fn is_positive(self) -> bool {
        self > 0.0
    }
}

/// 2^128.
const ROOT_OF_BASE: f64 = u128::MAX as f64;
const BASE: f64 = ROOT_OF_BASE * ROOT_OF_BASE;

/// `digits` times `BASE` to the power of `exponent`. Unless 0, `digits` is within `ROOT_OF_BASE` times of 1.
#[derive(Debug, Clone, Copy)]
pub(super) struct Wide {
    digits: f64,
    exponent: i64,
}

impl Wide {
    fn new(mut digits: f64, mut exponent: i64) -> Self {
        while digits > 0.0 && digits < 1.0 / ROOT_OF_BASE {
            (digits, exponent) = (digits * BASE, exponent - 1);
        }
        while digits.is_finite() && digits >= ROOT_OF_BASE {
            (digits, exponent) = (digits / BASE, exponent + 1);
        }
        Self { digits, exponent }
    }
}

impl Number for Wide {
    fn is_positive(self) -> bool {
        self.digits > 0.0
    }
}

impl From<f64> for Wide {
    fn from(number: f64) -> Self {
        Self::new(number, 0)
    }
}

impl From<Wide> for f64 {
    fn from(Wide { digits, exponent }: Wide) -> Self {
        // Five steps take any digits past the range of a float.
        let step = if exponent < 0 { 1.0 / BASE } else { BASE };
        (0..exponent.abs().min(5)).fold(digits, |number, _| number * step)
    }
}

impl Add for Wide {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let is_larger = !other.is_positive() || (self.is_positive() && self.exponent >= other.exponent);
        let (large, small) = if is_larger { (self, other) } else { (other, self) };
        match large.exponent - small.exponent {
            0 => Self::new(large.digits + small.digits, large.exponent),
            1 => Self::new(large.digits + small.digits / BASE, large.exponent),
            _ => large,
        }
    }
}

impl Mul for Wide {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        Self::new(self.digits * other.digits, self.exponent + other.exponent)
    }
}

impl Div for Wide {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        Self::new(self.digits / other.digits, self.exponent - other.exponent)
    }
}
