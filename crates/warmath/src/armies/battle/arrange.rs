//! A commander puts his line in formation.
//!
//! Deaths leave the groups in order, so after the first time only the lead has to be found again.

use super::fire::Moment;
use super::{Id, NOBODY, Play};
use crate::armies::hooks::Mask;
use crate::armies::rules::Formation;
use crate::engine::{Chance, Event, Observer, Side};

impl<C: Chance, O: Observer> Play<'_, C, O> {
    pub(super) fn arrange(&mut self, side: Side) {
        let (state, rules) = (&mut *self.state, &self.game.rules);
        let commanders = &mut state.lines[side].commanders;
        while commanders.pop_if(|id| state.units[*id as usize].has_left).is_some() {}
        let Some(&commander) = commanders.last() else { return };
        let Some(number) = rules.units[self.profile(commander).recruit.unit_type].formation else { return };
        let (formation, old_lead) = (&rules.formations[number], self.state.lines[side].lead);
        if self.state.lines[side].formation == Some(number) {
            let lead = self.find_lead(formation, side, commander);
            if lead == old_lead {
                return;
            }
            if old_lead == NOBODY {
                if lead != self.state.lines[side].front {
                    self.observer.see(|| Event::Advanced { unit: lead });
                }
                return self.advance(side, lead);
            }
        }
        let before: Vec<Id> = self.state.ids(side).collect();
        self.sort_into_groups(formation, side, before.clone());
        self.state.lines[side].formation = Some(number);
        let lead = self.find_lead(formation, side, commander);
        self.advance(side, lead);
        if O::IS_WATCHING && !self.state.ids(side).eq(before) {
            self.observer.see(|| Event::Arranged { side, order: self.state.ids(side).collect() });
        }
    }

    fn group(&self, formation: &Formation, id: Id) -> Option<usize> {
        (id != NOBODY).then(|| formation.group_of[self.profile(id).recruit.unit_type])
    }

    fn sort_into_groups(&mut self, formation: &Formation, side: Side, mut ids: Vec<Id>) {
        ids.sort_by_key(|&id| self.group(formation, id));
        self.state.work += ids.len() as u64;
        let line = &mut self.state.lines[side];
        (line.front, line.back, line.lead, line.length) = (NOBODY, NOBODY, NOBODY, 0);
        line.group_fronts = vec![NOBODY; formation.groups];
        for &id in ids.iter().rev() {
            self.link(id, NOBODY);
            let group = formation.group_of[self.profile(id).recruit.unit_type];
            self.state.lines[side].group_fronts[group] = id;
        }
        self.relist(side);
    }

    fn find_lead(&mut self, formation: &Formation, side: Side, commander: Id) -> Id {
        let moment = &mut Moment::new(commander, self.front(side.other()), 0);
        let old_lead = self.state.lines[side].lead;
        for (group, test) in &formation.lead {
            if self.group(formation, old_lead) == Some(*group)
                && self.holds_of(old_lead, test.as_ref(), moment)
            {
                return old_lead;
            }
            let mut id = self.state.lines[side].group_fronts[*group];
            while self.group(formation, id) == Some(*group) && self.may_go_on() {
                if self.holds_of(id, test.as_ref(), moment) {
                    return id;
                }
                id = self.unit(id).behind;
            }
        }
        NOBODY
    }

    fn advance(&mut self, side: Side, lead: Id) {
        if lead != NOBODY {
            self.unlink(lead);
            self.link(lead, NOBODY);
            self.list_holder(lead, Mask::MAX);
            self.rouse_around(lead);
        }
        self.state.lines[side].lead = lead;
    }

    /// Keeps the formation's books for a unit that is about to leave its place.
    pub(super) fn leave_group(&mut self, id: Id) {
        let (side, behind) = (self.unit(id).side, self.unit(id).behind);
        let Some(formation) =
            self.state.lines[side].formation.map(|number| &self.game.rules.formations[number])
        else {
            return;
        };
        let group = self.group(formation, id);
        let next = if self.group(formation, behind) == group { behind } else { NOBODY };
        let line = &mut self.state.lines[side];
        if line.lead == id {
            line.lead = NOBODY;
        } else if let Some(front) =
            group.map(|group| &mut line.group_fronts[group]).filter(|front| **front == id)
        {
            *front = next;
        }
    }
}
