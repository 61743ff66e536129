//! The words for the world game.

use super::field::Field;
use super::hordes::{Change, HordeWatch, News};
use super::{Commentary, Detail, Remark, Say};
use crate::model::{Event, Outnumbered, Side};
use crate::record::finds::Finds;
use crate::text::{grouped, is_plural, with_article};

/// What the commentary remembers of a world.
#[derive(Debug, Clone, Default)]
pub(super) struct WorldMemory {
    field: Field,
    hordes: HordeWatch,
    finds: Finds,
    /// True from the start of a day until its first tick, by when its hordes are all announced.
    awaits_hordes: bool,
}

impl WorldMemory {
    #[inline(always)]
    pub fn follow(&mut self, event: &Event) {
        if !self.field.is_too_large() {
            self.field.follow(event);
        }
        if matches!(event, Event::Moved { .. }) {
            return;
        }
        self.finds.follow(event);
        self.awaits_hordes |= matches!(event, Event::Round { .. });
    }
}

pub(super) fn dated(day: u64, text: &str) -> String {
    format!("Day {}: {text}", grouped(day))
}

impl Commentary {
    /// Tells a find whose outcome shows only with the `next` event.
    #[inline]
    pub(super) fn tell_find(&mut self, next: &Event, detail: Detail, mut hear: impl FnMut(Remark)) {
        let Some(find) = self.world.finds.settled_by(next).filter(|_| detail >= Detail::Highlights) else {
            return;
        };
        let fate = match find.is_destroyed {
            false => "",
            true if is_plural(&find.item) => " and destroys them",
            true => " and destroys it",
        };
        let text = format!("{} finds {}{fate}", self.label(find.unit), with_article(&find.item.to_string()));
        hear(Remark {
            text: dated(find.day, &text),
            side: self.member(find.unit).side,
            detail: Detail::Highlights,
        });
    }

    #[inline]
    pub(super) fn tell_hordes(&mut self, event: &Event, detail: Detail, mut hear: impl FnMut(Remark)) {
        if !matches!(event, Event::Tick {}) || !std::mem::take(&mut self.world.awaits_hordes) {
            return;
        }
        self.world.field.form_hordes();
        for news in self.world.hordes.news(&self.world.field, detail) {
            let side = Some(self.world.field.hordes[news.horde].side);
            hear(Remark { text: dated(self.round, &self.horde_story(&news)), side, detail: news.detail });
        }
    }

    fn horde_story(&self, news: &News) -> String {
        let field = &self.world.field;
        let horde = &field.hordes[news.horde];
        let heads = self.heads(horde.side, horde.alive as u64);
        let [[x, _], [y, _]] = field.centre(horde);
        let (story, link) = match news.change {
            Some(Change::Forms) => (format!("a horde of {heads} forms"), " and"),
            Some(Change::Grows) => (format!("a horde grows to {heads}"), " and"),
            Some(Change::Merges(hordes)) => {
                (format!("{} hordes merge into one of {heads}", grouped(hordes)), ", which")
            }
            None => (format!("a horde of {heads}"), ""),
        };
        let quarry =
            news.target.map(|target| match field.horde_of(target).map(|horde| &field.hordes[horde]) {
                Some(enemy) => format!("a horde of {}", self.heads(enemy.side, enemy.alive as u64)),
                None => self.label(target),
            });
        let chase = quarry.map_or(String::new(), |quarry| format!("{link} chases {quarry}"));
        format!("{story} at {x},{y}{chase}")
    }

    /// The heads of the largest horde, if there is one.
    pub(super) fn largest_horde(&self) -> Option<String> {
        let hordes = self.world.field.hordes.iter().filter(|horde| horde.alive > 1);
        hordes.max_by_key(|horde| horde.alive).map(|horde| self.heads(horde.side, horde.alive as u64))
    }

    /// For each side of a battle that begins, whether it is one horde.
    pub(super) fn clashing_hordes(&mut self, event: &Event) -> [bool; 2] {
        match *event {
            Event::Clash { heads, at, .. } => self.world.field.are_hordes(heads, at),
            _ => [false; 2],
        }
    }

    fn clash_story(&self, heads: [u32; 2], overwhelm: Option<u32>, are_hordes: [bool; 2]) -> String {
        let forces = Side::BOTH.map(|side| {
            let horde = if are_hordes[side] { "a horde of " } else { "" };
            format!("{horde}{}", self.heads(side, heads[side].into()))
        });
        let stronger = if heads[0] > heads[1] { Side::A } else { Side::B };
        let (larger, smaller) = (&forces[stronger], &forces[stronger.other()]);
        let s = if are_hordes[stronger] { "s" } else { "" };
        match Outnumbered::of(heads, overwhelm) {
            Outnumbered::Nobody => format!("{} and {} duel", forces[0], forces[1]),
            Outnumbered::Weakest if heads.contains(&1) => format!("{larger} kill{s} {smaller}"),
            Outnumbered::Weakest => {
                format!("{larger} kill{s} the weakest of {smaller}, and duel{s} the rest")
            }
            Outnumbered::All => format!("{larger} overwhelm{s} {smaller}"),
        }
    }

    pub(super) fn tell_world(&self, event: &Event, are_hordes: [bool; 2], say: Say) {
        let who = |id: &u32| self.label(*id);
        match event {
            Event::Clash { heads, at: [x, y], overwhelm } => {
                say(None, format!("{} at {x},{y}", self.clash_story(*heads, *overwhelm, are_hordes)))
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
