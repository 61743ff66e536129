//! The three games. They do no I/O, and never import each other.

pub(crate) mod armies;
pub(crate) mod club;
pub(crate) mod world;
