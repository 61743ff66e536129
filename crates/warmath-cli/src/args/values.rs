//! Values as people type them after a flag.

use std::ops::RangeInclusive;

use warmath::internal::grouped;

/// Takes `100000`, `100,000`, `100_000` and `1e5`.
pub fn count(text: &str) -> Result<u64, String> {
    // `1,5` is somebody's one and a half, and not fifteen.
    let has_thousands = text.split(',').skip(1).all(|group| group.len() == 3);
    let digits = text.trim().replace([',', '_'], "");
    let written_out = digits.parse::<f64>().ok().filter(|number| *number >= 0.0 && number.fract() == 0.0);
    let number = digits.parse().ok().or(written_out.map(|number| number as u64));
    number
        .filter(|_| has_thousands)
        .ok_or_else(|| "give a whole number, such as 5000, 5,000 or 5e3".to_owned())
}

/// A `count` with limits.
pub fn count_in(limits: RangeInclusive<u64>) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| {
        let refusal = || format!("the limit is from {} to {}", limits.start(), grouped(limits.end()));
        Some(count(text)?).filter(|number| limits.contains(number)).ok_or_else(refusal)
    }
}

pub fn seed(text: &str) -> Result<u64, String> {
    count_in(0..=(1 << 53) - 1)(text)
}

/// Takes `0.005` and `0.5%`.
pub fn share(text: &str) -> Result<f64, String> {
    let (number, whole) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    number
        .trim()
        .parse::<f64>()
        .map(|number| number / whole)
        .map_err(|_| "give a share such as 0.005, or a percentage such as 0.5%".to_owned())
}

/// Takes `health=Hit points`.
pub fn column(text: &str) -> Result<(String, String), String> {
    let parts =
        text.split_once('=').filter(|(stat, header)| !stat.trim().is_empty() && !header.trim().is_empty());
    let (stat, header) = parts.ok_or("give a stat and the header of its column, such as health=PV")?;
    Ok((stat.to_owned(), header.to_owned()))
}

/// Takes `wall`, `wall=3` and `wall=30%`.
pub fn weighted(text: &str) -> Result<(String, f64), String> {
    let (name, weight) = text.rsplit_once('=').unwrap_or((text, "1"));
    let weight = share(weight).map_err(|_| "give an army's name, or a name and a weight, such as rush=3")?;
    Ok((name.to_owned(), weight))
}
