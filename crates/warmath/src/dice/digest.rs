//! Distributions in few figures, for the terminal and the page alike.

use super::Distribution;
use crate::text::{figure, grouped, percent};

/// In a long table, each tail with less probability than this is folded into one row.
const TAIL: f64 = 5e-5;

/// A row of a table: one roll, or several that are neighbours.
#[derive(Debug)]
pub struct Bin {
    /// Such as `7` or `10 to 14`.
    pub label: String,
    /// Its least and greatest roll.
    pub rolls: [i64; 2],
    /// Whether it gathers all the rarest rolls at one end.
    pub is_tail: bool,
    /// By distribution: the chance of these rolls.
    pub chances: Vec<f64>,
    /// Likewise, with those of all later rows.
    pub at_least: Vec<f64>,
}

/// Gathers the rolls of all into about so many rows, of equal width.
pub fn bins(all: &[Distribution], most_rows: usize) -> Vec<Bin> {
    let mut rolls: Vec<i64> = all.iter().flat_map(|one| one.pmf.keys().copied()).collect();
    rolls.sort_unstable();
    rolls.dedup();
    let is_long = rolls.len() > most_rows;
    let least = all.iter().filter_map(|one| reaching(TAIL, one.pmf.iter())).min().filter(|_| is_long);
    let most = all.iter().filter_map(|one| reaching(TAIL, one.pmf.iter().rev())).max().filter(|_| is_long);
    let (below, rest) =
        rolls.split_at(rolls.partition_point(|&roll| least.is_some_and(|least| roll < least)));
    let (body, above) = rest.split_at(rest.partition_point(|&roll| most.is_none_or(|most| roll <= most)));
    let offset = |roll: &i64| i128::from(*roll) - i128::from(body[0]);
    let width = body.last().filter(|_| body.len() > most_rows).map_or(0, offset) / most_rows as i128 + 1;
    let middle = body.chunk_by(|left, right| offset(left) / width == offset(right) / width);
    let groups = [(below, true)].into_iter().chain(middle.map(|group| (group, false))).chain([(above, true)]);
    let is_endless = all.iter().any(|one| one.max.is_none());
    let bin = |(group, is_tail): (&[i64], bool)| {
        let [low, high] = [*group.first()?, *group.last()?];
        let label = match () {
            _ if low == high => grouped(low),
            _ if is_endless && rolls.last() == Some(&high) => format!("{} or more", grouped(low)),
            _ => format!("{} to {}", grouped(low), grouped(high)),
        };
        let chance = |one: &Distribution| one.pmf.range(low..=high).fold(0.0, |sum, entry| sum + entry.1);
        let chances: Vec<f64> = all.iter().map(chance).collect();
        Some(Bin { label, rolls: [low, high], is_tail, at_least: chances.clone(), chances })
    };
    let mut bins: Vec<Bin> = groups.filter_map(bin).collect();
    for at in (1..bins.len()).rev() {
        for one in 0..all.len() {
            bins[at - 1].at_least[one] += bins[at].at_least[one];
        }
    }
    bins
}

/// The roll at which the chances so far come to a share.
fn reaching<'a>(share: f64, entries: impl Iterator<Item = (&'a i64, &'a f64)>) -> Option<i64> {
    let mut sum = 0.0;
    for (&roll, chance) in entries {
        sum += chance;
        if sum >= share {
            return Some(roll);
        }
    }
    None
}

/// The least roll that is not beaten in this share of all throws.
pub fn percentile(distribution: &Distribution, share: f64) -> Option<i64> {
    reaching(share - 1e-12, distribution.pmf.iter())
}

/// The chance that `one` rolls higher than `other`.
pub fn chance_to_beat(one: &Distribution, other: &Distribution) -> f64 {
    let (mut lower, mut beaten, mut chance) = (other.pmf.iter().peekable(), 0.0, 0.0);
    for (roll, own) in &one.pmf {
        while let Some((_, its)) = lower.next_if(|entry| entry.0 < roll) {
            beaten += its;
        }
        chance += own * beaten;
    }
    chance
}

/// Its least roll, greatest roll, mean and standard deviation, as they are written.
pub fn key_figures(distribution: &Distribution) -> [String; 4] {
    let [min, max] =
        [distribution.min, distribution.max].map(|end| end.map_or("no limit".to_owned(), grouped));
    [min, max, figure(distribution.mean, 4), figure(distribution.sd, 4)]
}

/// How two fare against each other.
pub fn head_to_head(one: &Distribution, other: &Distribution) -> String {
    let [higher, lower] = [chance_to_beat(one, other), chance_to_beat(other, one)];
    let tie: f64 = one
        .pmf
        .iter()
        .filter_map(|(roll, own)| Some(own * other.pmf.get(roll)?))
        .fold(0.0, |sum, part| sum + part);
    let [higher, tie, lower] = [higher, tie, lower].map(|chance| percent(chance, 1));
    format!(
        "{} rolls higher than {} {higher} of the time, the same {tie}, and lower {lower}.",
        one.dice, other.dice
    )
}

#[derive(serde::Serialize)]
struct Comparison<'a> {
    distributions: &'a [Distribution],
    /// The chance that the row rolls higher than the column.
    beats: Vec<Vec<f64>>,
}

/// Several dice, as one result.
pub fn comparison(distributions: &[Distribution]) -> impl serde::Serialize {
    let row = |one| distributions.iter().map(|other| chance_to_beat(one, other)).collect();
    crate::stamp::stamped(
        "comparison",
        Comparison { distributions, beats: distributions.iter().map(row).collect() },
    )
}
