//! Reads `[[expect]]`: each entry is a battle, and a range for its score or a measure.

use super::{Scenario, key_parts};
use crate::input::diagnostic::{Diagnostic, Error, Findings, Source};
use crate::input::document::{Entry, Node, parse_assignment};
use crate::limits;
use crate::text::grouped;

pub(crate) struct Expected {
    pub name: String,
    pub battle: Scenario,
    /// A position among the battle's measures.
    pub measure: Option<usize>,
    pub range: [f64; 2],
}

impl Scenario {
    pub(crate) fn expectations(&self) -> Result<Vec<Expected>, Error> {
        let entries = self.0.checked.list("expect");
        if let Some(extra) = entries.get(limits::EXPECTATIONS) {
            let message = format!("this is past the limit of {} expectations", grouped(limits::EXPECTATIONS));
            return Err(extra.place.error(message, "share them out among several files").into());
        }
        let numbered = (1..).zip(entries.iter().zip(self.0.written.list("expect")));
        numbered.map(|(number, (checked, written))| self.expectation(number, checked, written)).collect()
    }

    /// What it lays over the scenario is taken as `written`, since it may set the variables that it uses.
    fn expectation(&self, number: usize, checked: &Node, written: &Node) -> Result<Expected, Error> {
        let range = range_of(checked)?;
        let mut findings = Findings::default();
        let armies = ["a", "b"].into_iter().filter_map(|side| written.entry(side));
        let mut trees: Vec<Node> = armies.chain(written.section("set")).map(nested).collect();
        for item in written.list("set") {
            if let Some(text) = item.as_text() {
                let name = format!("`set` of expectation {number}");
                trees.push(parse_assignment(Source::new(name, text), &mut findings)?);
            }
        }
        if let Some(side) = ["a", "b"]
            .into_iter()
            .find(|side| trees.iter().filter(|tree| tree.get(side).is_some()).count() > 1)
        {
            let place = &written.get(side).unwrap_or(checked).place;
            return Err(place.error(format!("this entry gives `{side}` twice"), "give it once").into());
        }
        let mut battle = if trees.is_empty() { self.clone() } else { self.with_trees(trees, findings)? };
        if let Err(fault) = &battle.0.game {
            let help = "give it to the scenario, or to this entry";
            return Err(checked.place.error(fault.message(), help).into());
        }
        let mut measure = None;
        if let Some(text) = written.get("measure") {
            let at;
            (battle, at) = battle.with_measure_of(text.clone())?;
            measure = Some(at);
        }
        let [low, high] = [0, 1].map(|end| range.node.items()[end].as_number().unwrap_or(0.0));
        let is_share = measure.is_none_or(|at| battle.measures()[at].is_chance);
        if low > high {
            let message = format!("nothing can be from {low} to {high}");
            return Err(range.node.place.error(message, "put the lower end first").into());
        }
        if is_share && (low < 0.0 || high > 1.0) {
            let message = format!("the range from {low} to {high} is not within 0 and 1");
            return Err(range.node.place.error(message, "it is of shares: write 0.45 for 45%").into());
        }
        let name = checked.text("name").map_or_else(|| format!("expectation {number}"), str::to_owned);
        Ok(Expected { name, battle, measure, range: [low, high] })
    }
}

fn range_of(entry: &Node) -> Result<&Entry, Diagnostic> {
    let help = "give `score = [0.45, 0.55]`, or a `measure` and its `mean = [2, 3]`";
    match ["score", "measure", "mean"].map(|key| entry.entry(key)) {
        [Some(range), None, None] | [None, Some(_), Some(range)] => Ok(range),
        [Some(score), ..] => {
            Err(score.place.error("an expectation is of the score or of a measure, not both", help))
        }
        [None, None, Some(mean)] => Err(mean.place.error("this `mean` has no `measure`", help)),
        [None, ..] => Err(entry.place.error("this expectation has no range", help)),
    }
}

/// A tree of one entry, whose key may have dots in it.
fn nested(entry: &Entry) -> Node {
    key_parts(&entry.key).into_iter().rfold(entry.node.clone(), |node, part| node.under(part, &entry.place))
}
