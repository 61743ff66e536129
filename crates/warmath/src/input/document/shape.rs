//! Describes what a file may hold. One description drives checking, the JSON Schema and the key reference.

use crate::text::{fold, grouped};

#[derive(Debug, Clone, Copy)]
pub(crate) enum Shape {
    /// Both ends are included.
    Whole(i64, i64),
    /// A number with at most two decimals.
    Hundredths(i64, i64),
    Number,
    Flag,
    /// `false`, `"none"` or JSON's `null`: takes away what a lower layer gave.
    Off,
    Text,
    Choice(&'static [&'static str]),
    /// A list, or a lone item.
    List(&'static Shape),
    /// `[first, second]`, or a table with these two names.
    Pair(&'static Shape, [&'static str; 2]),
    Table(&'static [Key]),
    /// A table whose other keys are names that users choose, described by the last `Key`.
    Open(&'static [Key], &'static Key),
    /// A table whose keys are checked elsewhere.
    AnyTable,
    /// The first of these that fits the type of the value.
    Either(&'static [Shape]),
    /// A table that is described further out, and can hold others like itself.
    Again(fn() -> &'static Shape),
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Key {
    pub name: &'static str,
    pub shape: Shape,
    pub about: &'static str,
}

impl Key {
    pub const fn new(name: &'static str, shape: Shape, about: &'static str) -> Self {
        Self { name, shape, about }
    }
}

impl Shape {
    /// The fixed keys of a table.
    pub fn keys(&self) -> &'static [Key] {
        if let Self::Table(keys) | Self::Open(keys, _) = self { keys } else { &[] }
    }

    /// What stands under each name, if this can be a table of names that users choose.
    pub fn named(&self) -> Option<&'static Key> {
        match *self {
            Self::Open(_, named) => Some(named),
            Self::Either(shapes) => shapes.iter().find_map(Self::named),
            _ => None,
        }
    }

    /// Every shape that a value may have: itself, its alternatives, and the items of its lists.
    pub fn forms(self) -> Vec<Self> {
        match self {
            Self::Either(shapes) => shapes.iter().flat_map(|shape| shape.forms()).collect(),
            Self::List(item) => [vec![self], item.forms()].concat(),
            Self::Again(shape) => shape().forms(),
            _ => vec![self],
        }
    }

    /// What describes the value at the end of these keys.
    pub fn key_at(self, path: &[String]) -> Option<&'static Key> {
        let ([first, rest @ ..], forms) = (path, self.forms()) else { return None };
        let fixed = forms.iter().flat_map(Self::keys).find(|key| fold(key.name) == fold(first));
        let key = fixed.or_else(|| forms.iter().find_map(Self::named))?;
        if rest.is_empty() { Some(key) } else { key.shape.key_at(rest) }
    }

    /// What a value must be, in words.
    pub fn describe(&self) -> String {
        match self {
            Self::Whole(low, high) => format!("a whole number from {} to {}", grouped(low), grouped(high)),
            Self::Hundredths(low, high) => {
                format!("a number from {} to {} with up to two decimals", grouped(low), grouped(high))
            }
            Self::Number => "a number".to_owned(),
            Self::Flag => "true or false".to_owned(),
            Self::Off => "false for none".to_owned(),
            Self::Text => "text".to_owned(),
            Self::Choice(words) => format!("one of {}", words.join(", ")),
            Self::List(item) => format!("a list, each item {}", item.describe()),
            Self::Pair(_, [first, second]) => format!("[{first}, {second}]"),
            Self::Table(_) | Self::Open(..) | Self::AnyTable | Self::Again(_) => "a table".to_owned(),
            Self::Either(shapes) => shapes.iter().map(Self::describe).collect::<Vec<_>>().join(", or "),
        }
    }
}
