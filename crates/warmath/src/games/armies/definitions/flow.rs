//! Reads `[flow]`.

use std::sync::Arc;

use super::one_way::{is_steady, own_side_readings};
use crate::games::armies::Mode;
use crate::games::armies::flow::{Deaths, Flow, Order, Phase, Phases, Settings, Sides, Victim, Who};
use crate::input::diagnostic::{Diagnostic, Findings, Place};
use crate::input::document::{Family, Node};
use crate::limits;
use crate::model::Side;
use crate::program::{Queries, Slots};
use crate::rules::{Ability, AbilityReader, Base, Column, Expr, Pick, Scope, Selector, Target, Ties};
use crate::text::fold;

/// What the rules say of the course of a battle. Without phases of their own, a mode gives those.
#[derive(Debug, Default)]
pub(crate) struct WrittenFlow {
    own: Option<Arc<Phases>>,
    settings: Settings,
    /// That of its first key, if it has one.
    place: Option<Place>,
}

impl WrittenFlow {
    /// `mode` is `None` where nobody has named one.
    pub fn with_mode(&self, mode: Option<Mode>) -> Result<Flow, Diagnostic> {
        match (&self.own, mode) {
            (Some(own), None) => Ok(Flow::Phases(own.clone())),
            (Some(_), Some(mode)) => Err(Diagnostic::error(
                format!("these rules have phases of their own, which the mode `{mode}` contradicts"),
                "leave the mode out, or remove `[flow.phases]`",
            )),
            (None, mode) => match (mode.unwrap_or_default().flow(self.settings), &self.place) {
                (Flow::Duels(_), Some(place)) => Err(place.error(
                    format!("`[flow]` means nothing in the mode `{}`", mode.unwrap_or_default()),
                    "add phases under `[flow.phases]`, or use a mode that has them, such as `open`",
                )),
                (flow, _) => Ok(flow),
            },
        }
    }

    pub fn has_phases(&self) -> bool {
        self.own.is_some()
    }
}

pub(super) struct FlowReader<'r, 'a, 'n> {
    pub abilities: &'r mut AbilityReader<'a, 'n>,
    pub queries: &'r mut Queries,
    /// The `do` of each phase that has one.
    pub actions: Vec<Ability>,
}

impl<'n> FlowReader<'_, '_, 'n> {
    /// `phases` are those of `flow`.
    pub fn read(&mut self, flow: &Node, phases: &'n [Family]) -> WrittenFlow {
        let slots = flow
            .whole("slots")
            .map(|count| Slots { count: count as u32, are_filled_by_fallen: flow.flag("fallen_fill_slots") });
        if let Some(stray) = flow.entry("fallen_fill_slots").filter(|_| flow.get("slots").is_none()) {
            self.findings()
                .add(stray.place.error("there are no `slots` to fill", "add a line such as `slots = 7`"));
        }
        let opener = flow.get("opener").and_then(|opener| self.opener(opener));
        let priority = flow.get("priority").and_then(|priority| self.pick(priority));
        let [opener, priority] = [opener, priority].map(|pick| Some(self.queries.add_ranking(pick?, false)));
        let settings =
            Settings { slots, opener, priority, is_in_any_order: flow.flag("any_order"), is_on_map: false };
        if let Some(extra) = phases.get(limits::PHASES) {
            let message = format!("this is past the limit of {} phases", limits::PHASES);
            self.findings().add(extra.own().place.error(message, "define fewer"));
        }
        let columns = self.abilities.vocabulary.first_phase..self.abilities.vocabulary.first_terrain;
        let read: Vec<Phase> =
            phases.iter().zip(columns).map(|(family, column)| self.phase(family, column)).collect();
        check_sequence(&read, phases, self.findings());
        let own = read.iter().any(|phase| !phase.is_opening).then(|| Arc::new(Phases::new(read, settings)));
        WrittenFlow { own, settings, place: flow.entries().next().map(|entry| entry.place.clone()) }
    }

    fn findings(&mut self) -> &mut Findings {
        self.abilities.findings
    }

    fn phase(&mut self, family: &'n Family, column: Column) -> Phase {
        let (own, node) = (family.own(), &family.merged);
        let deaths = match node.text("deaths") {
            Some("after") => Deaths::After,
            Some("later") => Deaths::Later,
            _ => Deaths::AtOnce,
        };
        // Those who act together act on the position as it was, in which the fallen were still there.
        let with_fallen = deaths != Deaths::AtOnce;
        let filter = node.get("where").and_then(|node| self.parse(|scope| scope.condition(node)));
        let strikes = node.get("strikes").and_then(|node| self.parse(|scope| scope.number(node)));
        let action = node.get("do").map(|effects| self.abilities.action(effects, column, with_fallen));
        let victim = self.victim(node);
        let effects = action.as_ref().map_or(&[][..], |action| &action.effects);
        let readings = own_side_readings(effects, &victim).filter(|_| deaths != Deaths::Later);
        self.actions.extend(action);
        let phase = Phase {
            name: own.key.as_str().into(),
            is_opening: node.flag("opening"),
            sides: match node.text("sides") {
                Some("alternate") => Sides::Alternate,
                Some("a") => Sides::Only(Side::A),
                Some("b") => Sides::Only(Side::B),
                _ => Sides::Both,
            },
            who: match node.text("who") {
                Some("front") => Who::Front,
                Some("next") => Who::Next,
                _ => Who::All,
            },
            filter: filter.map(|filter| self.queries.add_number(filter, with_fallen)),
            order: match node.get("order").and_then(|order| self.pick(order)) {
                None => Order::Line,
                Some(Pick { keys, ties: Ties::Random }) if keys.is_empty() => Order::Random,
                Some(pick) => Order::Ranked(self.queries.add_ranking(pick, with_fallen)),
            },
            keeps_order: node.flag("keep_order"),
            is_without_strikes: matches!(strikes, Some(Expr::Number(..=0))),
            has_steady_strikes: strikes.as_ref().is_none_or(is_steady),
            strikes: strikes.map(|strikes| self.queries.add_number(strikes, with_fallen)),
            victim: self.add_victim(victim, with_fallen),
            action: node.get("do").map(|_| column),
            deaths,
            own_side_readings: readings
                .map(|all| all.into_iter().map(|reading| self.queries.add_number(reading, true)).collect()),
        };
        check_phase(&phase, node, self.findings());
        phase
    }

    fn victim(&mut self, phase: &Node) -> Selector {
        let filter = phase.get("victim_where").and_then(|node| self.parse(|scope| scope.condition(node)));
        let pick = phase.get("victim").and_then(|node| self.pick(node));
        let pick = pick.unwrap_or(Pick { keys: Vec::new(), ties: Ties::First });
        Selector { target: Target::of(Base::Enemies), filter, pick: Some((pick, Expr::Number(1))) }
    }

    fn add_victim(&mut self, victim: Selector, with_fallen: bool) -> Victim {
        let plain = victim.pick.as_ref().filter(|pick| pick.0.keys.is_empty() && victim.filter.is_none());
        match plain.map(|pick| pick.0.ties) {
            Some(Ties::First) => Victim::First,
            Some(Ties::Random) => Victim::Random,
            _ => Victim::Chosen(self.queries.add_choice(victim, with_fallen)),
        }
    }

    fn opener(&mut self, node: &Node) -> Option<Pick> {
        match fold(node.as_text()?).as_str() {
            "a" => None,
            "b" => Some(Pick { keys: Vec::new(), ties: Ties::Last }),
            _ => self.pick(node),
        }
    }

    fn pick(&mut self, node: &Node) -> Option<Pick> {
        let text = node.as_text()?;
        self.parse(|scope| Pick::parse(text, &node.place, scope))
    }

    fn parse<T>(&mut self, read: impl FnOnce(Scope) -> Result<T, Diagnostic>) -> Option<T> {
        let parsed = Scope::of_candidate(self.abilities.vocabulary, self.abilities.findings, read);
        self.findings().keep(parsed)
    }
}

/// Reports keys of a phase that others leave no meaning.
fn check_phase(phase: &Phase, node: &Node, findings: &mut Findings) {
    let mut refuse = |key: &str, reason: &str, help: &str| {
        if let Some(entry) = node.entry(key) {
            findings.add(entry.place.error(format!("`{key}` means nothing here: {reason}"), help));
        }
    };
    if node.whole("strikes").is_some_and(|strikes| strikes < 0) {
        refuse("strikes", "it is below 0", "give 0 or more");
    }
    if phase.keeps_order && node.get("order").is_none() {
        refuse("keep_order", "the phase has no `order`", "add one, such as `order = \"highest d20\"`");
    } else if phase.keeps_order && phase.who != Who::All {
        refuse("keep_order", "other units act each time", "remove it, or `who`");
    } else if phase.keeps_order && phase.is_opening {
        refuse("keep_order", "an opening is played once", "remove it");
    }
    if phase.who == Who::Next && phase.sides != Sides::Both {
        refuse("order", "one unit acts at a time", "remove it; a rotation goes from front to back");
    }
}

/// Each of `phases` was read from one of `families`.
fn check_sequence(phases: &[Phase], families: &[Family], findings: &mut Findings) {
    for is_opening in [true, false] {
        let last = phases.iter().zip(families).rfind(|(phase, _)| phase.is_opening == is_opening);
        if let Some((Phase { deaths: Deaths::Later, name, .. }, family)) = last {
            let part = if is_opening { "the opening" } else { "a round" };
            let place = family.merged.get("deaths").map_or(&family.own().place, |deaths| &deaths.place);
            let message = format!("`{name}` leaves its deaths for later, and is the last phase of {part}");
            findings.add(place.error(message, "write `deaths = \"after\"`"));
        }
    }
    if let Some(family) = families.last().filter(|_| phases.iter().all(|phase| phase.is_opening)) {
        let help = "remove `opening` from one; for a battle of one round, set `rounds = 1`";
        findings.add(family.own().place.error("every phase is an opening, so a round has none", help));
    }
}
