//! The words for the club game, in the form of its original.

use super::{Commentary, Say};
use crate::model::Event;

impl Commentary {
    pub(super) fn tell_club(&self, event: &Event, say: Say) {
        let who = |id: &u32| self.label(*id);
        let health = |id: &u32| self.member(*id).health;
        match event {
            Event::Challenged { unit } => {
                return say(Some(*unit), format!("Attacker challenges {}", self.kind(*unit)));
            }
            Event::Engaged { first, second } if self.name(*first) != self.name(*second) => {
                say(Some(*second), format!("No {} is left: {} stands in", self.kind(*first), who(second)));
            }
            Event::Engaged { .. } => {}
            Event::Damaged { source, amount, .. } => {
                say(Some(*source), format!("{} strikes and takes {amount} hp", who(source)))
            }
            Event::Missed { source, .. } => say(Some(*source), format!("{} strikes and misses", who(source))),
            Event::Swapped { unit, relief } => {
                say(
                    Some(*unit),
                    format!(
                        "{} swaps out at {}hp for a classmate at {}hp",
                        who(unit),
                        health(unit),
                        health(relief)
                    ),
                );
            }
            Event::Healed { unit, amount, .. } if self.pair.contains(unit) => {
                return say(Some(*unit), format!("{} recovers {amount} hp", who(unit)));
            }
            Event::Died { unit, .. } => return say(Some(*unit), format!("{} expires", who(unit))),
            Event::Posted { unit } if self.round > 0 => {
                return say(Some(*unit), format!("Another {} takes the post", self.kind(*unit)));
            }
            _ => return,
        }
        let [attacker, defender] = &self.pair;
        say(None, format!("Attacker: {}hp {} {}hp", health(attacker), who(defender), health(defender)));
    }
}
