//! The words for the armies game.

use super::{Commentary, Detail, Remark, Say};
use crate::model::{Event, Name};
use crate::text::{counted, grouped};

/// How many units of an arranged line are named.
const NAMED: usize = 8;
/// How many dice of a pool are shown.
const ROLLS: usize = 30;

impl Commentary {
    /// `None` once it has been told.
    pub(super) fn phase_heading(&self) -> Option<String> {
        let ((round, name), _) = self.phase.as_ref().filter(|(_, is_named)| !is_named)?;
        let when = if *round == 0 { "Opening".to_owned() } else { format!("Round {}", grouped(round)) };
        Some(if name.is_empty() { when } else { format!("{when}: {}", name.replace('_', " ")) })
    }

    pub(super) fn tell_walk(&mut self, next: &Event, detail: Detail, hear: &mut impl FnMut(Remark)) {
        let has_ended = |walk: &mut (u32, _)| !matches!(*next, Event::Moved { unit, .. } if unit == walk.0);
        let Some((unit, [x, y])) = self.walk.take_if(has_ended).filter(|_| detail == Detail::Blows) else {
            return;
        };
        if let Some(text) = self.phase_heading() {
            hear(Remark { text, side: None, detail: Detail::Highlights });
            self.phase.iter_mut().for_each(|(_, is_named)| *is_named = true);
        }
        let text = format!("{} moves to {x},{y}", self.label(unit));
        hear(Remark { text, side: self.member(unit).side, detail });
    }

    pub(super) fn tell_armies(&self, event: &Event, say: Say) {
        let who = |id: &u32| self.label(*id);
        let mut by = |holder: &u32, ability: &Name, what: String| {
            say(Some(*holder), format!("{}'s {ability}: {what}", who(holder)))
        };
        match event {
            Event::Damaged { source, victim, amount, health, ability: Some(ability) } => {
                by(source, ability, format!("{} takes {amount}, leaving {health}", who(victim)));
            }
            Event::Healed { source, unit, amount, health, ability: Some(ability) } => {
                by(source, ability, format!("{} heals {amount}, to {health}", who(unit)));
            }
            Event::Missed { source, victim, holder: Some(holder), ability: Some(ability) } => {
                by(holder, ability, format!("{} does nothing to {}", who(source), who(victim)));
            }
            Event::Revived { source, unit, health, ability } => {
                by(source, ability, format!("{} rises with {health}", who(unit)))
            }
            Event::Summoned { source, unit, behind, ability } => {
                let relation = if self.is_on_map { "near" } else { "behind" };
                by(source, ability, format!("{} appears {relation} {}", who(unit), who(behind)))
            }
            Event::Changed { source, unit, stat, value, ability }
                if *stat == "attack" && self.member(*unit).rolls =>
            {
                by(source, ability, format!("{} now adds {value} to each attack roll", who(unit)))
            }
            Event::Changed { source, unit, stat, value, ability } => {
                by(source, ability, format!("{} now has {stat} {value}", who(unit)))
            }
            Event::Adjusted { source, unit, what, from, to, ability } => {
                let whose = if unit == source { "its".to_owned() } else { format!("{}'s", who(unit)) };
                let goes = if *what == "strikes" { "go" } else { "goes" };
                by(source, ability, format!("{whose} {what} {goes} from {from} to {to}"));
            }
            Event::Aimed { source, holder, victim, ability } => {
                by(holder, ability, format!("{} strikes at {}", who(source), who(victim)))
            }
            Event::Granted { source, unit, granted, value, turns, ability } => {
                let lease =
                    turns.map_or(String::new(), |turns| format!(" for {}", counted(turns.into(), "turn")));
                by(source, ability, format!("{} gets {granted} {value}{lease}", who(unit)));
            }
            Event::Damaged { source, victim, amount, health, .. } => {
                say(
                    Some(*source),
                    format!("{} hits {} for {amount}, leaving {health}", who(source), who(victim)),
                );
            }
            Event::Missed { source, victim, .. } => {
                say(Some(*source), format!("{} misses {}", who(source), who(victim)))
            }
            Event::Rolled { unit, dice, rolls, purpose } => {
                let is_one_die =
                    dice.strip_prefix(['d', 'D']).is_some_and(|sides| sides.parse::<u64>().is_ok());
                let dice = match rolls.len() {
                    1 => dice.to_string(),
                    count if is_one_die => format!("{count}{dice}"),
                    count => format!("{dice} {} times", grouped(count)),
                };
                let purpose =
                    purpose.as_ref().map_or(String::new(), |name| format!(" ({})", name.replace('_', " ")));
                let shown = rolls.iter().take(ROLLS).map(i64::to_string);
                let shown: Vec<String> = shown.chain((rolls.len() > ROLLS).then(|| "...".into())).collect();
                say(Some(*unit), format!("{} rolls {dice}{purpose}: {}", who(unit), shown.join(", ")));
            }
            Event::Engaged { first, second } => {
                let [a, b] = [first, second].map(|id| format!("{} ({})", who(id), self.member(*id).health));
                say(None, format!("Round {}: {a} meets {b}", grouped(self.round)));
            }
            Event::Died { unit, killer, cause } => {
                let killer = killer.as_ref().map_or(String::new(), |killer| format!(" to {}", who(killer)));
                say(
                    Some(*unit),
                    format!(
                        "{} falls{killer}{}",
                        who(unit),
                        cause.as_ref().map_or(String::new(), |cause| format!("'s {cause}"))
                    ),
                );
            }
            Event::Expired { unit, granted, .. } => {
                say(Some(*unit), format!("{}'s {granted} wears off", who(unit)))
            }
            Event::Advanced { unit } => say(Some(*unit), format!("{} is called to the front", who(unit))),
            Event::Arranged { side, order } => {
                let names: Vec<String> = order
                    .iter()
                    .take(NAMED)
                    .map(who)
                    .chain((order.len() > NAMED).then(|| "...".into()))
                    .collect();
                say(
                    order.first().copied(),
                    format!("Army {} is arranged: {}", self.game.side_name(*side), names.join(", ")),
                );
            }
            _ => {}
        }
    }
}
