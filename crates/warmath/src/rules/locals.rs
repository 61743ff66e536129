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
    pub offset: usize,
    pub(super) kind: Type,
}

struct Declared {
    local: Local,
    place: Place,
    is_used: bool,
}

/// Those of the ability that is being read.
#[derive(Default)]
pub(crate) struct Locals {
    /// Innermost last.
    in_sight: RefCell<Vec<Declared>>,
    /// Those of a `do` that has ended.
    past: RefCell<Vec<Name>>,
}

impl Locals {
    pub(super) fn find(&self, name: &str) -> Option<Local> {
        let name = fold(name);
        let mut in_sight = self.in_sight.borrow_mut();
        let declared = in_sight.iter_mut().rfind(|declared| fold(&declared.local.name) == name)?;
        declared.is_used = true;
        Some(declared.local.clone())
    }

    pub(super) fn is_past(&self, name: &str) -> bool {
        self.past.borrow().iter().any(|past| fold(past) == fold(name))
    }

    pub(super) fn names(&self) -> Vec<Name> {
        self.in_sight.borrow().iter().map(|declared| declared.local.name.clone()).collect()
    }

    pub(super) fn declare(&self, name: &str, kind: Type, place: &Place) -> Result<Local, Diagnostic> {
        let is_word = name.starts_with(char::is_alphabetic)
            && name.chars().all(|letter| letter.is_alphanumeric() || letter == '_');
        let mut words = TAKEN.into_iter().chain(BASES.map(|base| base.0));
        let offset = self.len();
        if !is_word {
            let help = "use letters, digits and `_`, and begin with a letter";
            return Err(place.error(format!("`{name}` cannot be a name in an expression"), help));
        } else if words.any(|word| word == fold(name)) {
            return Err(place.error(format!("the name `{name}` is taken"), "choose another"));
        } else if offset == limits::LOCALS {
            let message = format!("this ability is past the limit of {} names", limits::LOCALS);
            return Err(place.error(message, "use fewer"));
        }
        let local = Local { name: name.into(), offset, kind };
        self.in_sight.borrow_mut().push(Declared {
            local: local.clone(),
            place: place.clone(),
            is_used: false,
        });
        Ok(local)
    }

    pub(super) fn len(&self) -> usize {
        self.in_sight.borrow().len()
    }

    /// At the end of a `do`, whose names these were. Returns a warning for each that nothing has used.
    pub(super) fn forget_from(&self, offset: usize) -> Vec<Diagnostic> {
        let ended = self.in_sight.borrow_mut().split_off(offset);
        self.past.borrow_mut().extend(ended.iter().map(|declared| declared.local.name.clone()));
        let help =
            "a name ends with its `do`, and changes no other of that name; to keep a number, use a stat";
        let warning = |Declared { local, place, .. }| {
            place.warning(format!("nothing uses this `{}`", local.name), help)
        };
        ended.into_iter().filter(|declared| !declared.is_used).map(warning).collect()
    }
}
