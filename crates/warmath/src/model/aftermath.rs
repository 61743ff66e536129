//! A look at the units of a battle that is over, for those who want more than its `Summary`.

use super::{Side, Summary};

/// Living units that are alike in everything.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Living {
    pub side: Side,
    /// The game's number for what they began as.
    pub template: u32,
    /// Means something only to the `Aftermath` that listed them.
    pub id: u32,
    pub health: i32,
    pub count: u32,
}

pub(crate) trait Aftermath {
    fn list_living(&self, list: &mut Vec<Living>);

    /// One of a unit's numbers. `None` if it is still its template's.
    fn number(&self, _id: u32, _column: usize) -> Option<i32> {
        None
    }
}

/// For a game whose fighters are only counted.
impl Aftermath for () {
    fn list_living(&self, _: &mut Vec<Living>) {}
}

/// Is told of each battle of a batch, with its number.
pub(crate) trait Reporter: FnMut(u64, &Summary, &dyn Aftermath) {}

impl<F: FnMut(u64, &Summary, &dyn Aftermath)> Reporter for F {}
