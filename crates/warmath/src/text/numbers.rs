//! Numbers as people read them.

use std::fmt::Display;

/// Writes a number with commas between its thousands: `1,234,567.5`.
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first = usize::from(text.starts_with('-'));
    let mut at = text.find('.').unwrap_or(text.len());
    while at > first + 3 {
        at -= 3;
        text.insert(at, ',');
    }
    text
}

/// Writes a count with its noun: `1 round`, `2,000 rounds`.
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// Writes a share as a percentage. One that is only near 0% or 100% is never rounded to it.
pub fn percent(share: f64, decimals: usize) -> String {
    let (points, step) = (share * 100.0, 1.0 / f64::from(10u32.pow(decimals as u32)));
    match points {
        _ if points > 0.0 && points < step / 2.0 => format!("<{step:.decimals$}%"),
        _ if points < 100.0 - 1e-10 && points >= 100.0 - step / 2.0 => {
            format!(">{:.decimals$}%", 100.0 - step)
        }
        _ => format!("{points:.decimals$}%"),
    }
}

/// Writes a difference of shares in percentage points, with its sign.
pub fn points(difference: f64) -> String {
    // Adding 0 turns a rounded -0 into 0.
    format!("{:+.2}", (difference * 1e4).round() / 100.0 + 0.0)
}

/// Writes a number with at most so many decimals.
pub fn figure(number: f64, decimals: i32) -> String {
    let scale = 10f64.powi(decimals);
    // Adding 0 turns a rounded -0 into 0.
    grouped((number * scale).round() / scale + 0.0)
}

/// Rounds to the 15 digits that a spreadsheet shows, which hides the error in sums such as 0.1 + 0.2.
pub(crate) fn without_noise(number: f64) -> f64 {
    format!("{number:.14e}").parse().unwrap_or(number)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped_before_the_point_only() {
        assert_eq!(grouped(-123_456), "-123,456");
        assert_eq!(grouped(1234.5678), "1,234.5678");
        assert_eq!(grouped(999), "999");
    }
}
