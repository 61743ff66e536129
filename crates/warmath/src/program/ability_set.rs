//! Sets of the abilities in play in one battle.

/// An ability's number within one battle. Lower ones fire first.
pub(crate) type Bit = u8;

/// One bit for each ability.
pub(crate) type AbilitySet = u128;
