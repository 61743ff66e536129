//! A commander puts his line in formation.
//!
//! Deaths leave the groups in order, so after the first time only the lead has to be found again.

use super::Course;
use crate::games::armies::Matchup;
use crate::games::armies::definitions::Formation;
use crate::model::{Event, Side};
use crate::program::{Id, NOBODY, State, Units, Variant};

/// One side's commanders, and how its line stands.
#[derive(Debug, Clone, Default)]
pub(super) struct Command {
    /// Its units that have a formation; the last of them commands.
    commanders: Vec<Id>,
    /// The units from this one on have not been looked at for commanders.
    first_unseen: Id,
    /// The formation that it was last put in, and how often it had had summons by then.
    formation: Option<(usize, u32)>,
    /// The unit ahead of all groups.
    lead: Id,
    /// The first of each group.
    group_fronts: Vec<Id>,
}

impl Command {
    pub fn copy_from(&mut self, other: &Self) {
        self.commanders.clone_from(&other.commanders);
        self.first_unseen = other.first_unseen;
        self.formation = other.formation;
        self.lead = other.lead;
        self.group_fronts.clone_from(&other.group_fronts);
    }

    /// For a unit that is about to leave its place.
    pub fn note_leaving(&mut self, id: Id, state: &State<impl Units>, game: &Matchup) {
        let Some((number, _)) = self.formation else { return };
        let formation = &game.rules.formations[number];
        let group = group_of(id, formation, state, game);
        if self.lead == id {
            self.lead = NOBODY;
        } else if let Some(front) =
            group.map(|group| &mut self.group_fronts[group]).filter(|front| **front == id)
        {
            let behind = state.unit(id).behind;
            *front = if group_of(behind, formation, state, game) == group { behind } else { NOBODY };
        }
    }

    fn note_newcomers(&mut self, side: Side, state: &State<impl Units>, game: &Matchup) {
        let commands = |&id: &Id| state.unit(id).side == side && formation_of(id, state, game).is_some();
        self.commanders.extend((self.first_unseen..state.joined()).filter(commands));
        self.first_unseen = state.joined();
    }
}

fn unit_type(id: Id, state: &State<impl Units>, game: &Matchup) -> usize {
    game.profiles[state.unit(id).template as usize].recruit.unit_type
}

fn formation_of(id: Id, state: &State<impl Units>, game: &Matchup) -> Option<usize> {
    game.rules.units[unit_type(id, state, game)].formation
}

fn group_of(id: Id, formation: &Formation, state: &State<impl Units>, game: &Matchup) -> Option<usize> {
    (id != NOBODY).then(|| formation.group_of[unit_type(id, state, game)])
}

impl<V: Variant> Course<'_, V> {
    /// Before the battle.
    pub(super) fn take_command(&mut self) {
        for side in Side::BOTH {
            let command = &mut self.progress.commands[side];
            command.commanders.clear();
            command.first_unseen = 0;
            command.formation = None;
            command.note_newcomers(side, &self.executor.state, self.game);
            // Of those who start, the foremost commands; but one who is summoned takes over.
            command.commanders.reverse();
            self.arrange(side);
        }
    }

    pub(super) fn arrange(&mut self, side: Side) {
        let state = &self.executor.state;
        let command = &mut self.progress.commands[side];
        command.note_newcomers(side, state, self.game);
        while command.commanders.pop_if(|id| state.unit(*id).has_left()).is_some() {}
        let Some(&commander) = command.commanders.last() else { return };
        let Some(number) = formation_of(commander, state, self.game) else { return };
        // A summoned unit stands behind its summoner, whatever its group.
        let standing = Some((number, state.summons(side)));
        let old_lead = command.lead;
        if command.formation == standing {
            let lead = self.find_lead(number, side, commander);
            if lead == old_lead {
                return;
            }
            if old_lead == NOBODY {
                if lead != self.executor.state.front(side) {
                    self.executor.tell(|_| Event::Advanced { unit: lead });
                }
                return self.advance(side, lead);
            }
        }
        let before: Vec<Id> = self.executor.state.ids(side).collect();
        self.sort_into_groups(number, side, before.clone());
        self.progress.commands[side].formation = standing;
        let lead = self.find_lead(number, side, commander);
        self.advance(side, lead);
        if self.executor.is_watched() && !self.executor.state.ids(side).eq(before) {
            self.executor
                .tell(|executor| Event::Arranged { side, order: executor.state.ids(side).collect() });
        }
    }

    fn sort_into_groups(&mut self, number: usize, side: Side, mut ids: Vec<Id>) {
        let formation = &self.game.rules.formations[number];
        let group = |id: Id| formation.group_of[unit_type(id, &self.executor.state, self.game)];
        ids.sort_by_key(|&id| group(id));
        let command = &mut self.progress.commands[side];
        command.lead = NOBODY;
        command.group_fronts.clear();
        command.group_fronts.resize(formation.groups, NOBODY);
        for &id in ids.iter().rev() {
            command.group_fronts[group(id)] = id;
        }
        self.executor.reorder(side, &ids);
    }

    fn find_lead(&mut self, number: usize, side: Side, commander: Id) -> Id {
        let game = self.game;
        let formation = &game.rules.formations[number];
        let command = &self.progress.commands[side];
        let executor = &mut self.executor;
        for ((group, _), test) in formation.lead.iter().zip(&game.rules.compiled().lead_tests[number]) {
            let is_in_group =
                |id: Id, state: &State<V::Units>| group_of(id, formation, state, game) == Some(*group);
            if is_in_group(command.lead, &executor.state)
                && test.is_none_or(|test| executor.passes(test, commander, command.lead))
            {
                return command.lead;
            }
            let mut id = command.group_fronts[*group];
            while is_in_group(id, &executor.state) && executor.spend(1, None) {
                if test.is_none_or(|test| executor.passes(test, commander, id)) {
                    return id;
                }
                id = executor.state.unit(id).behind;
            }
        }
        NOBODY
    }

    fn advance(&mut self, side: Side, lead: Id) {
        let command = &mut self.progress.commands[side];
        if lead != NOBODY {
            command.note_leaving(lead, &self.executor.state, self.game);
            self.executor.move_to_front(lead);
        }
        command.lead = lead;
    }
}
