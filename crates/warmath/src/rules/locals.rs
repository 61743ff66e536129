//! The names that an ability gives to numbers of its own, with `let` and `index`.

use std::cell::RefCell;

use super::parse::Type;
use super::target::BASES;
use crate::input::diagnostic::{Diagnostic, Place};
use crate::limits;
use crate::model::Name;
use crate::text::fold;

/// Words that an expression would never read as such a name.
const TAKEN: [&str; 8] = ["value", "amount", "true", "false", "and", "or", "not", "is"];

#[derive(Debug, Clone)]
pub(crate) struct Local {
    pub name: Name,
    /// Where it is kept while the ability fires.
    pub slot: usize,
    pub(super) kind: Type,
}

/// Those that can be seen where an ability is being read, innermost last.
#[derive(Debug, Default)]
pub(crate) struct Locals(RefCell<Vec<Local>>);

impl Locals {
    pub(super) fn find(&self, name: &str) -> Option<Local> {
        let name = fold(name);
        self.0.borrow().iter().rfind(|local| fold(&local.name) == name).cloned()
    }

    pub(super) fn names(&self) -> Vec<Name> {
        self.0.borrow().iter().map(|local| local.name.clone()).collect()
    }

    pub(super) fn declare(&self, name: &str, kind: Type, place: &Place) -> Result<Local, Diagnostic> {
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let mut words = TAKEN.into_iter().chain(BASES.map(|base| base.0));
        let slot = self.len();
        if !is_word {
            let help = "use letters, digits and `_`, and begin with a letter";
            return Err(place.error(format!("`{name}` cannot be a name in an expression"), help));
        } else if words.any(|word| word == fold(name)) {
            return Err(place.error(format!("the name `{name}` is taken"), "choose another"));
        } else if slot == limits::LOCALS {
            let message = format!("this ability is past the limit of {} names", limits::LOCALS);
            return Err(place.error(message, "use fewer"));
        }
        let local = Local { name: name.into(), slot, kind };
        self.0.borrow_mut().push(local.clone());
        Ok(local)
    }

    pub(super) fn len(&self) -> usize {
        self.0.borrow().len()
    }

    /// At the end of a `do`, whose names these were.
    pub(super) fn forget_from(&self, slot: usize) {
        self.0.borrow_mut().truncate(slot);
    }
}
