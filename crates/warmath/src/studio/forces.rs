//! Who fights on each side, in a form that can be changed by tapping.

use std::ops::Range;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::document::{Document, path};
use crate::games::armies::lineup::{entry_spans, named_at, written_name};
use crate::input::diagnostic::Error;
use crate::input::document::{KeyPath, Node, Value};
use crate::model::{Game, Side};
use crate::pages::side_title;
use crate::scenario::{GameKind, Scenario, with_game};
use crate::text::fold;

const MOST_SQUADS: usize = 100;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Force {
    pub title: String,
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
}

/// What is to be done with a squad.
#[derive(Debug, Clone, Deserialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
#[serde(tag = "to", rename_all = "snake_case")]
pub enum Order {
    Grow { by: i64 },
    Number { count: u64 },
    Move { is_forward: bool },
    Arm { weapon: String },
    Disarm,
}

/// An entry of an army, or a line of attackers.
struct Written<'a> {
    item: usize,
    span: Range<usize>,
    count: u64,
    /// The variable that holds its count.
    variable: Option<&'a str>,
    body: &'a str,
}

/// The texts that make up one side.
struct Line<'a> {
    document: &'a Document<'a>,
    path: KeyPath,
    node: Option<&'a Node>,
    texts: Vec<&'a str>,
    names: IndexMap<String, String>,
    entries: Vec<Written<'a>>,
}

impl<'a> Document<'a> {
    pub(super) fn forces(&self, scenario: Option<&Scenario>) -> Vec<Force> {
        let sizes =
            scenario.and_then(|scenario| Some(with_game!(scenario.compiled().ok()?, game => game.started())));
        let force = |side: Side| {
            let mut squads = match (self.line(side), self.game) {
                (Some(line), _) => line.entries.iter().map(|entry| line.squad(entry)).collect(),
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
            squads,
            more: 0,
            size: None,
            cost: None,
            is_line: false,
        });
        Side::BOTH.map(force).into_iter().chain(others).collect()
    }

    fn creatures(&self, side: &str) -> Vec<Squad> {
        let families = self.families(&path(&["creatures"]));
        let of_side =
            families.iter().filter(|family| fold(family.merged.text("side").unwrap_or("none")) == side);
        of_side.map(|family| kind(&family.own().key, Some(self.head_count(&family.own().key).0))).collect()
    }

    /// How many of a kind of creature start, and the key that says so.
    fn head_count(&self, name: &str) -> (u64, KeyPath) {
        let own = path(&["creatures", name, "count"]);
        let variable = self.get(&own).and_then(Node::as_text).and_then(variable_in);
        let path = variable.map_or(own.clone(), |variable| path(&["vars", variable]));
        (self.get(&path).and_then(Node::as_whole).unwrap_or(0).max(0) as u64, path)
    }

    fn line(&'a self, side: Side) -> Option<Line<'a>> {
        let (key, section) = match (self.game, side) {
            (GameKind::Armies, _) => (self.game.side_name(side), "units"),
            (GameKind::Club, Side::A) => ("attackers", "classes"),
            _ => return None,
        };
        let (names, node) = (self.names(section), self.root.get(key));
        let name = node.and_then(Node::as_text).filter(|name| !names.contains_key(&fold(name)));
        let named = name.and_then(|name| self.get(&["armies", name]));
        let texts: Vec<&str> = named
            .or(node)
            .iter()
            .flat_map(|node| node.items())
            .map(|item| item.as_text().unwrap_or(""))
            .collect();
        let mut line = Line {
            document: self,
            path: path(&[key]),
            node: node.filter(|_| named.is_none()),
            texts,
            names,
            entries: Vec::new(),
        };
        line.entries =
            line.texts.iter().enumerate().flat_map(|(item, text)| line.entries_of(item, text)).collect();
        Some(line)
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
            let is_there = line.entries.get(at).is_some_and(|entry| entry.body == label);
            return if is_there { line.obey(at, order) } else { Ok(self.text.to_owned()) };
        }
        let (count, path) = self.head_count(label);
        let count = order.count_from(count).ok_or_else(changed_meanwhile)?;
        Ok(self.rewrite()?.set([(path, (count as i64).into())])?.text())
    }
}

impl Order {
    fn count_from(&self, now: u64) -> Option<u64> {
        match *self {
            Self::Grow { by } => Some(now.saturating_add_signed(by)),
            Self::Number { count } => Some(count),
            _ => None,
        }
    }
}

impl<'a> Line<'a> {
    fn is_army(&self) -> bool {
        self.document.game == GameKind::Armies
    }

    fn entries_of(&self, item: usize, text: &'a str) -> Vec<Written<'a>> {
        let spans = if self.is_army() { entry_spans(text) } else { line_spans(text) };
        let entries = spans.into_iter().map(|span| self.entry(item, text, span));
        // An attacker file may have a title, a header and comments.
        entries.filter(|entry| self.is_army() || named_at(entry.body, &self.names).is_some()).collect()
    }

    fn entry(&self, item: usize, text: &'a str, span: Range<usize>) -> Written<'a> {
        let whole = &text[span.clone()];
        let in_count = |letter: char| letter.is_ascii_digit() || ",_".contains(letter);
        let variable = variable_in(whole);
        let length =
            variable.map_or(whole.find(|letter| !in_count(letter)).unwrap_or(0), |name| name.len() + 2);
        let (mut digits, mut body) =
            whole.split_at(if named_at(whole, &self.names).is_some() { 0 } else { length });
        body = body.trim_start();
        if !digits.is_empty() && named_at(body, &self.names).is_none() {
            body = body.trim_start_matches(['x', 'X', '*', '×']).trim_start();
        } else if let Some((before, times)) = body.rsplit_once(['x', 'X', '*', '×'])
            && self.is_army()
            && digits.is_empty()
            && times.trim().parse::<u64>().is_ok()
            && named_at(body, &self.names).is_none_or(|(_, length)| length <= before.len())
        {
            (digits, body) = (times.trim(), before.trim_end());
        }
        let of_variable =
            variable.and_then(|name| self.document.get(&["vars", name])?.as_whole()?.try_into().ok());
        Written {
            item,
            span,
            count: of_variable.or(digits.replace([',', '_'], "").parse().ok()).unwrap_or(1),
            variable,
            body,
        }
    }

    fn squad(&self, entry: &Written) -> Squad {
        Squad {
            name: named_at(entry.body, &self.names).map(|(name, _)| name.to_owned()),
            label: entry.body.to_owned(),
            count: Some(entry.count),
            is_armed: self.is_army() && unarmed(entry.body) != entry.body,
        }
    }

    fn recruit(&self, name: &str) -> Result<String, Error> {
        let (document, written) =
            (self.document, if self.is_army() { written_name(name, &self.names) } else { name.to_owned() });
        if document.mode_is("duel") || document.get(&["flow", "slots"]).and_then(Node::as_whole) == Some(1) {
            return Ok(document.rewrite()?.set([(self.path.clone(), written.into())])?.text());
        }
        let has_order = document.root.get("flow").is_none_or(|flow| !flow.flag("any_order"));
        let is_joined = |&at: &usize| {
            fold(self.entries[at].body) == fold(&written) && (!has_order || at + 1 == self.entries.len())
        };
        if let Some(at) = (0..self.entries.len()).rfind(is_joined) {
            return self.obey(at, &Order::Grow { by: 1 });
        }
        let Some(last) = self.texts.last() else {
            let value = if self.is_army() { written.into() } else { [written].into_iter().collect() };
            return Ok(document.rewrite()?.set([(self.path.clone(), value)])?.text());
        };
        if !self.is_army() && !last.contains('\n') && !last.is_empty() {
            return Ok(document.rewrite()?.push(&self.path, vec![written.into()])?.text());
        }
        let end = last.trim_end().trim_end_matches([',', ';']).len();
        let between = if end == 0 {
            ""
        } else if self.is_army() {
            ", "
        } else {
            "\n"
        };
        self.changed(vec![(self.texts.len() - 1, end..end, format!("{between}{written}"))])
    }

    fn obey(&self, at: usize, order: &Order) -> Result<String, Error> {
        let entry = &self.entries[at];
        let rewritten = |count: u64, body: &str| {
            let count = entry.variable.map_or(count.to_string(), |name| format!("{{{name}}}"));
            let text = if count == "1" { body.to_owned() } else { format!("{count} {body}") };
            self.changed(vec![(entry.item, entry.span.clone(), text)])
        };
        match (order, order.count_from(entry.count), entry.variable) {
            (_, Some(count), Some(name)) => {
                Ok(self.document.rewrite()?.set([(path(&["vars", name]), (count as i64).into())])?.text())
            }
            (_, Some(0), _) => self.changed(vec![(entry.item, self.with_separator(at), String::new())]),
            (_, Some(count), _) => rewritten(count, entry.body),
            (Order::Arm { weapon }, ..) => rewritten(
                entry.count,
                &format!("{} + {}", entry.body, written_name(weapon, &self.document.names("weapons"))),
            ),
            (&Order::Move { is_forward }, ..) => {
                let other =
                    self.entries.get(if is_forward { at.saturating_sub(1) } else { at + 1 }).unwrap_or(entry);
                let put = |[to, from]: [&Written; 2]| {
                    (to.item, to.span.clone(), self.texts[from.item][from.span.clone()].to_owned())
                };
                self.changed([[entry, other], [other, entry]].map(put).into())
            }
            _ => rewritten(entry.count, unarmed(entry.body)),
        }
    }

    /// An entry, and what parts it from a neighbour.
    fn with_separator(&self, at: usize) -> Range<usize> {
        let Written { item, span, .. } = &self.entries[at];
        let neighbour =
            |at: Option<usize>| self.entries.get(at?).filter(|other| other.item == *item && self.is_army());
        match (neighbour(at.checked_sub(1)), neighbour(Some(at + 1))) {
            (_, Some(next)) => span.start..next.span.start,
            (Some(last), _) => last.span.end..span.end,
            _ => span.start..span.end + usize::from(self.texts[*item][span.end..].starts_with('\n')),
        }
    }

    /// Each change is an item, a span of it, and what is to stand there.
    fn changed(&self, mut changes: Vec<(usize, Range<usize>, String)>) -> Result<String, Error> {
        let mut texts: Vec<String> = self.texts.iter().map(|&text| text.to_owned()).collect();
        changes.sort_by_key(|(_, span, _)| std::cmp::Reverse(span.start));
        changes.iter().for_each(|(item, span, text)| texts[*item].replace_range(span.clone(), text));
        let rewrite = self.document.rewrite()?;
        if !self.node.is_some_and(|node| matches!(node.value, Value::List(_))) {
            return Ok(rewrite.set([(self.path.clone(), texts.join(", ").into())])?.text());
        }
        let at = |item: usize| [self.path.clone(), vec![item.to_string()]].concat();
        let emptied = changes.iter().filter(|change| texts[change.0].trim().is_empty() && texts.len() > 1);
        let emptied: Vec<KeyPath> = emptied.map(|change| at(change.0)).collect();
        Ok(rewrite
            .set(changes.iter().map(|change| (at(change.0), texts[change.0].as_str().into())))?
            .remove(&emptied)?
            .text())
    }
}

fn changed_meanwhile() -> Error {
    Error::new("this side cannot be changed like that", "change its numbers in the grid")
}

fn kind(name: &str, count: Option<u64>) -> Squad {
    Squad { name: Some(name.to_owned()), label: name.to_owned(), count, is_armed: false }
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

/// That which the text begins with.
fn variable_in(text: &str) -> Option<&str> {
    Some(text.strip_prefix('{')?.split_once('}')?.0)
}

fn line_spans(text: &str) -> Vec<Range<usize>> {
    let start_of = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    text.lines().map(str::trim).map(|line| start_of(line)..start_of(line) + line.len()).collect()
}

/// An entry up to its first weapon.
fn unarmed(body: &str) -> &str {
    let (mut depth, mut is_quoted) = (0, false);
    let is_plus = |letter: char| {
        is_quoted ^= letter == '"';
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        letter == '+' && depth == 0 && !is_quoted
    };
    body[..body.find(is_plus).unwrap_or(body.len())].trim_end()
}
