//! Words and numbers, on their way in from people and out to them.

mod articles;
mod names;
mod numbers;
mod quoting;
mod synonyms;

pub(crate) use self::articles::{is_plural, with_article};
pub use self::names::suggest;
pub(crate) use self::names::{capitalised, closest, fold, folded_letters, is_filler, singulars};
pub(crate) use self::numbers::without_noise;
pub use self::numbers::{counted, figure, grouped, percent, points};
pub(crate) use self::quoting::{FORMULA_SIGNS, brief, listed};
pub use self::quoting::{printable, to_csv};
pub(crate) use self::synonyms::{SYNONYMS, key_for};
