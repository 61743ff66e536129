//! The words for the world game.

use super::{Commentary, Say};
use crate::engine::{Event, Side};

impl Commentary {
    pub(super) fn tell_world(&self, event: &Event, say: Say) {
        let who = |id: &u32| self.label(*id);
        match event {
            Event::Clash { heads, at: [x, y] } => {
                let [orcs, elves] = Side::BOTH.map(|side| self.heads(side, heads[side].into()));
                let (larger, smaller) = if heads[0] > heads[1] { (&orcs, &elves) } else { (&elves, &orcs) };
                let story = match heads[0].abs_diff(heads[1]) {
                    0 => format!("{orcs} and {elves} duel"),
                    1 if heads.contains(&1) => format!("{larger} kill {smaller}"),
                    1 => format!("{larger} kill the weakest of {smaller}, and duel the rest"),
                    _ => format!("{larger} overwhelm {smaller}"),
                };
                say(None, format!("{story} at {x},{y}"));
            }
            Event::Damaged { source, victim, amount, health, .. } => {
                say(
                    Some(*source),
                    format!("{} deals {amount} to {}, leaving {health}", who(source), who(victim)),
                );
            }
            Event::Died { unit, killer: Some(troll), cause: Some(cause) } if *cause == "eaten" => {
                say(None, format!("{} eats {}", who(troll), who(unit)))
            }
            Event::Died { unit, cause: Some(cause), .. } => {
                say(Some(*unit), format!("{} dies ({cause})", who(unit)))
            }
            Event::Took { unit, item } => {
                let item = self.items.get(*item as usize).map_or("item".to_owned(), ToString::to_string);
                say(
                    Some(*unit),
                    format!(
                        "{} finds {} {item}",
                        who(unit),
                        if item.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" }
                    ),
                );
            }
            Event::Changed { unit, stat, value, .. } => {
                say(Some(*unit), format!("{} now has {stat} {value}", who(unit)))
            }
            Event::Healed { unit, amount, health, .. } => {
                say(Some(*unit), format!("{} heals {amount}, to {health}", who(unit)))
            }
            Event::Hunt {} => {
                say(None, "the long peace ends, and all make for their nearest enemy".to_owned())
            }
            _ => {}
        }
    }
}
