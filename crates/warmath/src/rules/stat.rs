//! What the rules say of one stat: its range, its default, and whether it may be dice.

use crate::input::diagnostic::{Diagnostic, Findings};
use crate::input::document::{Entry, Node, Shape};
use crate::limits;

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct StatRules {
    pub least: i64,
    pub most: i64,
    /// Whether a figure past `most` is cut down to it, as a gain in play is. Otherwise it is an error.
    pub is_capped: bool,
    pub default: Option<i64>,
    pub may_be_dice: bool,
    /// Whether its changes are left out of the events.
    pub is_quiet: bool,
    pub about: Option<String>,
}

impl StatRules {
    pub const USUAL: Self = Self {
        least: 0,
        most: limits::STAT,
        is_capped: false,
        default: None,
        may_be_dice: false,
        is_quiet: false,
        about: None,
    };

    /// Of a validated entry of `[stats]` or `[abilities]`.
    pub(super) fn read(entry: &Entry, findings: &mut Findings) -> Self {
        let node = &entry.node;
        let rules = Self {
            least: node.whole("min").unwrap_or(0),
            most: node.whole("cap").or(node.whole("max")).unwrap_or(limits::STAT),
            is_capped: node.get("cap").is_some(),
            default: node.whole("default"),
            may_be_dice: node.flag("dice"),
            is_quiet: node.flag("quiet"),
            about: node.text("about").map(str::to_owned),
        };
        findings.keep(rules.check(&entry.key, node));
        rules
    }

    fn check(&self, name: &str, node: &Node) -> Result<(), Diagnostic> {
        let fault = |key: &str, message: String, help: &str| {
            Err(node.entry(key).map_or(&node.place, |entry| &entry.place).error(message, help))
        };
        if self.is_capped && node.get("max").is_some() {
            fault("cap", format!("`{name}` has both a `max` and a `cap`"), "keep one")
        } else if self.least > self.most {
            fault("min", format!("the `min` of `{name}` is above its most"), "lower it")
        } else if self.may_be_dice && self.most < limits::STAT {
            fault("dice", format!("`{name}` may be dice, so it cannot have a most"), "remove one of the two")
        } else if !(self.least..=self.most).contains(&self.default.unwrap_or(0)) {
            let message = format!("a unit without `{name}` would have {}", self.default.unwrap_or(0));
            fault("default", message, &format!("give a `default` from {} to {}", self.least, self.most))
        } else {
            Ok(())
        }
    }

    pub fn describe_range(&self) -> String {
        Shape::Whole(self.least, self.most).describe()
    }
}
