//! Who fights on each side, in a form that can be changed by tapping.

use serde::{Deserialize, Serialize};

use super::document::{Document, path};
use super::import::as_toml;
use super::line::variable_in;
use crate::input::diagnostic::Error;
use crate::input::document::{KeyPath, Node, to_json};
use crate::model::{Game, Side};
use crate::pages::side_title;
use crate::scenario::{GameKind, Pack, Scenario, with_game};
use crate::text::fold;

const MOST_SQUADS: usize = 100;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Force {
    pub title: String,
    /// Such as `attacks`, where that is known.
    pub role: Option<&'static str>,
    /// Front first.
    pub squads: Vec<Squad>,
    /// How many more squads it has than are listed.
    pub more: usize,
    /// Unknown while the scenario has a fault.
    pub size: Option<u64>,
    pub cost: Option<i64>,
    /// Whether it is a line that can be joined and put in order.
    pub is_line: bool,
}

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Squad {
    /// That of its row. A group of several has none.
    pub name: Option<String>,
    /// As it is written, without its count.
    pub label: String,
    /// None if the rules decide it.
    pub count: Option<u64>,
    pub is_armed: bool,
    /// Those in which it differs from its row, each with its key.
    pub figures: Vec<(String, String)>,
    /// How many more stand on chosen cells.
    pub placed: usize,
}

/// What is to be done with a squad.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "to", rename_all = "snake_case")]
pub enum Order {
    Grow {
        by: i64,
    },
    Number {
        count: u64,
    },
    Move {
        is_forward: bool,
    },
    Arm {
        weapon: String,
    },
    Disarm,
    /// Gives it a figure of its own. An empty one takes that back.
    Differ {
        key: String,
        text: String,
    },
    Rewrite {
        label: String,
    },
}

impl<'a> Document<'a> {
    pub(super) fn forces(&self, scenario: Option<&Scenario>) -> Vec<Force> {
        let sizes =
            scenario.and_then(|scenario| Some(with_game!(scenario.compiled().ok()?, game => game.started())));
        let force = |side: Side| {
            let mut squads = match (self.line(side), self.game) {
                (Some(line), _) => line.squads(),
                (None, GameKind::World) => self.creatures(self.game.side_name(side)),
                (None, _) => self
                    .families(&path(&["classes"]))
                    .iter()
                    .map(|class| kind(&class.own().key, None))
                    .collect::<Vec<_>>(),
            };
            let more = squads.drain(MOST_SQUADS.min(squads.len())..).count();
            let (size, cost) =
                (sizes.map(|sizes| sizes[side]), scenario.and_then(|scenario| cost(scenario, side)));
            Force {
                title: side_title(self.game, side),
                role: self.roles().map(|roles| roles[side]),
                squads,
                more,
                size,
                cost,
                is_line: self.line(side).is_some(),
            }
        };
        let others = (self.game == GameKind::World)
            .then(|| self.creatures("none"))
            .filter(|squads| !squads.is_empty());
        let others = others.map(|squads| Force {
            title: "Neither side".into(),
            role: None,
            squads,
            more: 0,
            size: None,
            cost: None,
            is_line: false,
        });
        Side::BOTH.map(force).into_iter().chain(others).collect()
    }

    fn roles(&self) -> Option<[&'static str; 2]> {
        let is_of = |pack: &Pack| self.text.lines().next().is_some_and(|first| first.ends_with(pack.about()));
        if Pack::all().iter().any(is_of) {
            return Some(["attacks", "defends"]);
        }
        let is_in_turns =
            ["duel", "column", "straight", "alternating", "rotation"].iter().any(|mode| self.mode_is(mode));
        is_in_turns.then_some(["goes first", "goes second"])
    }

    pub(super) fn with_sides_swapped(&self) -> Result<String, Error> {
        let moved = |(from, to)| Some((path(&[to]), as_toml(&to_json(self.root.get(from)?))));
        Ok(self.rewrite()?.set([("a", "b"), ("b", "a")].into_iter().filter_map(moved))?.text())
    }

    /// With no squad of this name on either side.
    pub(super) fn without_squads_of(&self, name: &str) -> Result<String, Error> {
        let mut text = self.text.to_owned();
        for (force, Force { squads, is_line, .. }) in self.forces(None).into_iter().enumerate() {
            let of_row =
                squads.iter().enumerate().filter(|(_, squad)| is_line && squad.name.as_deref() == Some(name));
            for (at, squad) in of_row.rev() {
                text = Document::read(&text)?.with_order(
                    force,
                    at,
                    &squad.label,
                    &Order::Number { count: 0 },
                )?;
            }
        }
        Ok(text)
    }

    fn creatures(&self, side: &str) -> Vec<Squad> {
        let families = self.families(&path(&["creatures"]));
        let of_side =
            families.iter().filter(|family| fold(family.merged.text("side").unwrap_or("none")) == side);
        let squad = |name: &String| {
            let is_of_kind =
                |piece: &&Node| piece.text("creature").is_some_and(|own| fold(own) == fold(name));
            Squad {
                placed: self.root.list("place").iter().filter(is_of_kind).count(),
                ..kind(name, Some(self.head_count(name).0))
            }
        };
        of_side.map(|family| squad(&family.own().key)).collect()
    }

    /// How many of a kind of creature start, and the key that says so.
    fn head_count(&self, name: &str) -> (u64, KeyPath) {
        let own = path(&["creatures", name, "count"]);
        let variable = self.get(&own).and_then(Node::as_text).and_then(variable_in);
        let path = variable.map_or(own.clone(), |variable| path(&["vars", variable]));
        (self.get(&path).and_then(Node::as_whole).unwrap_or(0).max(0) as u64, path)
    }

    pub(super) fn with_recruit(&'a self, side: Side, name: &str) -> Result<String, Error> {
        self.line(side).ok_or_else(changed_meanwhile)?.recruit(name)
    }

    /// `label` is that of the squad at `at`, which an earlier tap may have moved.
    pub(super) fn with_order(
        &'a self,
        force: usize,
        at: usize,
        label: &str,
        order: &Order,
    ) -> Result<String, Error> {
        if let Some(line) = Side::BOTH.get(force).and_then(|&side| self.line(side)) {
            return line
                .place_of(at, label)
                .map_or_else(|| Ok(self.text.to_owned()), |at| line.obey(at, order));
        }
        let (count, path) = self.head_count(label);
        let count = order.count_from(count).ok_or_else(changed_meanwhile)?;
        Ok(self.rewrite()?.set([(path, (count as i64).into())])?.text())
    }
}

impl Order {
    pub(super) fn count_from(&self, now: u64) -> Option<u64> {
        match *self {
            Self::Grow { by } => Some(now.saturating_add_signed(by)),
            Self::Number { count } => Some(count),
            _ => None,
        }
    }
}

fn changed_meanwhile() -> Error {
    Error::new("this side cannot be changed like that", "change its numbers in the grid")
}

fn kind(name: &str, count: Option<u64>) -> Squad {
    Squad {
        name: Some(name.to_owned()),
        label: name.to_owned(),
        count,
        is_armed: false,
        figures: Vec::new(),
        placed: 0,
    }
}

fn cost(scenario: &Scenario, side: Side) -> Option<i64> {
    let setup = scenario.setup()?;
    let lineup = setup.sides[side].as_ref()?;
    lineup.runs.iter().try_fold(0_i64, |sum, run| {
        sum.checked_add(
            lineup.profiles[run.template as usize]
                .recruit
                .cost(&setup.rules)?
                .checked_mul(run.count.into())?,
        )
    })
}
