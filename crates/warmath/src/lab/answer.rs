//! What all of the lab's answers have in common.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use super::layout::{Layout, Records, by_round, every_figure};
use super::{Balance, Best, Diff, Matrix, Meta, Odds, Price, Sweep, Tiers, Verdicts, Warning, Weights, Why};

/// What an answer rests on.
///
/// ```
/// # use warmath::lab::{Budget, Lab, Method};
/// # let (duel, lab) = (warmath::Scenario::load("dice-duel")?, Lab::new(1).method(Method::Exact));
/// assert_eq!(lab.odds(&duel)?.method, warmath::lab::Basis::Exact);
/// # Ok::<(), warmath::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Basis {
    /// Battles played at random. The answer has an interval.
    Sampled,
    /// Every way that the battle can go.
    Exact,
}

impl Basis {
    /// Exact only if every part is.
    pub(super) fn of<'a>(parts: impl IntoIterator<Item = &'a Odds>) -> Self {
        if parts.into_iter().all(|odds| odds.method == Self::Exact) { Self::Exact } else { Self::Sampled }
    }
}

/// Any of the lab's answers. It displays as its conclusion.
pub trait Answer: Serialize + Display + Layout {
    /// What it rests on.
    fn basis(&self) -> Basis;

    /// Whether the work was stopped early.
    fn is_partial(&self) -> bool;

    /// The seed, if another one could give another answer.
    fn telling_seed(&self) -> Option<u64>;

    /// The flags that give this answer again, if it needs any and there are such.
    fn repeating_flags(&self) -> Option<String>;

    /// Whether the work was stopped before it had any figure to show.
    fn is_blank(&self) -> bool;

    /// What its reader should know.
    fn warnings(&self) -> &[Warning];
}

/// The conclusion of a blank answer.
pub(super) const NOTHING_KNOWN: &str = "Nothing is known yet.";

macro_rules! answers {
    ($($kind:literal: $answer:ty { $(thorough: $is_thorough:ident)? $(fixed: $is_fixed:ident)? $(runs: $runs:ident)? }),*) => {
        /// The records of a stored answer of this `kind`. `figures` stands for every figure of `odds`, and
        /// `timeline by kind` and `timeline by side` for its timeline.
        pub fn records_of(kind: &str, json: &str) -> Option<Records> {
            match kind {
                $($kind => Some(serde_json::from_str::<$answer>(json).ok()?.records()),)*
                "figures" => Some(every_figure(&serde_json::from_str(json).ok()?)),
                "timeline by kind" | "timeline by side" => {
                    let timeline = serde_json::from_str::<Odds>(json).ok()?.timeline?;
                    Some(by_round(&timeline, if kind.ends_with("kind") { &timeline.kinds } else { &timeline.sides }))
                }
                _ => None,
            }
        }

        $(
        impl Answer for $answer {
            fn basis(&self) -> Basis {
                self.method
            }

            fn is_partial(&self) -> bool {
                self.partial
            }

            fn telling_seed(&self) -> Option<u64> {
                (self.method == Basis::Sampled $(|| !self.$is_thorough)? $(|| !self.$is_fixed())?).then_some(self.seed)
            }

            fn repeating_flags(&self) -> Option<String> {
                let seed = self.telling_seed()?;
                $(if self.partial && !self.is_blank() {
                    return Some(format!("--seed {seed} --runs {}", self.$runs()?));
                })?
                (!self.partial).then(|| format!("--seed {seed}"))
            }

            fn is_blank(&self) -> bool {
                self.partial && !self.has_figures()
            }

            fn warnings(&self) -> &[Warning] {
                &self.warnings
            }
        }
    )*};
}

answers!(
    "odds": Odds { fixed: has_fixed_timeline runs: repeating_runs },
    "sweep": Sweep {},
    "weights": Weights {},
    "matrix": Matrix {},
    "best": Best { thorough: exhaustive },
    "meta": Meta { thorough: exhaustive },
    "balance": Balance {},
    "tiers": Tiers {},
    "price": Price {},
    "why": Why { fixed: has_fixed_sources },
    "diff": Diff {},
    "test": Verdicts {}
);
