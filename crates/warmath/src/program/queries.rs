//! Expressions that belong to no ability: what a flow or a formation asks about units.

use super::executor::Role;
use super::{Executor, Id, NOBODY, Variant};
use crate::rules::{Expr, Pick, Selector};

/// Each is known by its position in its list.
#[derive(Debug, Clone, Default)]
pub(crate) struct Queries {
    pub(super) numbers: Vec<Query<Expr>>,
    pub(super) rankings: Vec<Query<Pick>>,
    pub(super) choices: Vec<Query<Selector>>,
    /// Picks among given units, in which `self` is the one who picks.
    pub(super) picks: Vec<Pick>,
}

#[derive(Debug, Clone)]
pub(super) struct Query<T> {
    pub tree: T,
    /// As for an ability.
    pub with_fallen: bool,
}

impl Queries {
    /// A number or a condition.
    pub fn add_number(&mut self, tree: Expr, with_fallen: bool) -> usize {
        add(&mut self.numbers, tree, with_fallen)
    }

    /// An order of units, each of which is `self` in its own keys.
    pub fn add_ranking(&mut self, tree: Pick, with_fallen: bool) -> usize {
        add(&mut self.rankings, tree, with_fallen)
    }

    /// One living unit.
    pub fn add_choice(&mut self, tree: Selector, with_fallen: bool) -> usize {
        add(&mut self.choices, tree, with_fallen)
    }

    /// One of some units that the flow has found.
    pub fn add_pick(&mut self, tree: Pick) -> usize {
        self.picks.push(tree);
        self.picks.len() - 1
    }

    pub fn number(&self, query: usize) -> &Expr {
        &self.numbers[query].tree
    }

    pub fn ranking(&self, query: usize) -> &Pick {
        &self.rankings[query].tree
    }

    pub fn choice(&self, query: usize) -> &Selector {
        &self.choices[query].tree
    }

    pub fn expressions(&self) -> impl Iterator<Item = &Expr> {
        let filters = self.choices.iter().filter_map(|choice| choice.tree.filter.as_ref());
        let numbers = self.numbers.iter().map(|number| &number.tree);
        numbers.chain(filters).chain(self.all_picks().flat_map(|pick| &pick.keys))
    }

    pub fn involve_chance(&self) -> bool {
        self.all_picks().any(Pick::involves_chance) || self.expressions().any(Expr::involves_chance)
    }

    fn all_picks(&self) -> impl Iterator<Item = &Pick> {
        let of_choices = self.choices.iter().filter_map(|choice| Some(&choice.tree.pick.as_ref()?.0));
        self.rankings.iter().map(|ranking| &ranking.tree).chain(of_choices).chain(&self.picks)
    }
}

fn add<T>(list: &mut Vec<Query<T>>, tree: T, with_fallen: bool) -> usize {
    list.push(Query { tree, with_fallen });
    list.len() - 1
}

impl<V: Variant> Executor<'_, V> {
    /// Works out a number for `candidate`. `asker` is its `self`.
    pub fn number(&mut self, query: usize, asker: Id, candidate: Id) -> i64 {
        let mut context = self.own_context(asker, 0);
        context[Role::Candidate] = candidate;
        self.code.numbers[query].get(self, &mut context)
    }

    pub fn passes(&mut self, query: usize, asker: Id, candidate: Id) -> bool {
        self.number(query, asker, candidate) != 0
    }

    /// Brings the best `count` of some units to their beginning, in order. The rest is left in no order.
    #[inline(never)]
    pub fn rank(&mut self, query: usize, ids: &mut [Id], count: usize) {
        let [first, _, ..] = *ids else { return };
        let mut context = self.own_context(first, 0);
        let start = self.state.chosen.len();
        self.state.chosen.extend(ids.iter().map(|&id| (0, id)));
        self.code.rankings[query].sort(start..start + ids.len(), count, self, &mut context);
        ids.iter_mut().zip(self.state.chosen.drain(start..)).for_each(|(id, chosen)| *id = chosen.1);
    }

    /// Works out one of a unit's keys.
    pub fn key_in_ranking(&mut self, query: usize, level: usize, id: Id) -> i64 {
        let mut context = self.own_context(id, 0);
        self.code.rankings[query].key_of(id, level, self, &mut context)
    }

    /// Takes `chosen[start..]`, which is not empty, off the stack, and gives the best.
    #[inline]
    pub(super) fn pick_from_chosen(&mut self, query: usize, asker: Id, start: usize) -> Id {
        let end = self.state.chosen.len();
        if end > start + 1 {
            let mut context = self.own_context(asker, 0);
            self.code.picks[query].sort(start..end, 1, self, &mut context);
        }
        let best = self.state.chosen[start].1;
        self.state.chosen.truncate(start);
        best
    }

    /// `NOBODY` if there is none to choose.
    pub fn choose(&mut self, query: usize, asker: Id) -> Id {
        let mut context = self.own_context(asker, 0);
        let start = self.code.choices[query].choose(self, &mut context);
        let chosen = self.state.chosen.get(start).map_or(NOBODY, |chosen| chosen.1);
        self.state.chosen.truncate(start);
        chosen
    }
}
