//! Ranges and dates that would pass for arithmetic.

use crate::input::cursor::Slip;
use crate::text::brief;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Refuses `1-6`, which is never meant as -5, and the dates that a spreadsheet makes of it.
pub(super) fn refuse_lookalike(text: &str) -> Result<(), Slip> {
    let slip = |what: &str, help: String| {
        Err(Slip::new(0..text.len(), format!("`{}` looks like {what}", brief(text)), help))
    };
    let date = || slip("a date", "a spreadsheet makes one of a range such as 1-6; write dice, `d6`".into());
    let is_month = |part: &&str| MONTHS.iter().any(|month| part.trim().eq_ignore_ascii_case(month));
    for mark in ['-', '\u{2013}', '\u{2212}', '/', '.'] {
        let parts: Vec<&str> = text.split(mark).collect();
        let numbers: Option<Vec<u32>> = parts.iter().map(|part| part.trim().parse().ok()).collect();
        match numbers.as_deref() {
            Some(&[low, high]) if low < high && !matches!(mark, '/' | '.') => {
                let shift = if low == 1 { String::new() } else { format!("{:+}", i64::from(low) - 1) };
                return slip("a range", format!("write it as dice, `d{}{shift}`", u64::from(high - low) + 1));
            }
            Some(&[day, month]) if mark == '/' && day < month && month <= 31 => return date(),
            Some(&[_, 1..=31, _]) if !text.contains(' ') => return date(),
            None if parts.len() > 1 && parts.iter().any(is_month) => return date(),
            _ => {}
        }
    }
    Ok(())
}
