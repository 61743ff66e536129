//! The numbers that `sweep` and `balance` can vary.

use serde::Serialize;

use super::cells::Cell;
use super::document::{Document, path};
use super::forces::Squad;
use super::settings::Setting;
use super::sheets::Sheet;
use crate::dice::Dice;
use crate::input::diagnostic::Error;
use crate::input::document::Shape;
use crate::lab::Axis;
use crate::limits;
use crate::model::Side;
use crate::scenario::{GameKind, dotted, range_ends};

const NO_KNOBS: [&str; 2] = ["seed", "field"];
const MOST_KNOBS: usize = 500;
const MOST_COUNTS: usize = 30;
const STEPS: f64 = 12.0;
/// A count has no key in a scenario. Here `a#0` stands for that of the first squad of `a`.
const COUNT_SIGN: char = '#';

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Knob {
    pub key: String,
    pub group: String,
    pub label: String,
    /// Some around the present one.
    pub values: String,
}

impl Document<'_> {
    /// Those of the rows that are fielded come first.
    pub(super) fn knobs(
        &self,
        sheets: &[Sheet],
        settings: &[Setting],
        is_fielded: impl Fn(&str) -> bool,
    ) -> Vec<Knob> {
        let mut rows: Vec<_> =
            sheets.iter().flat_map(|sheet| sheet.rows.iter().map(move |row| (sheet, row))).collect();
        rows.retain(|(_, row)| !row.is_spare);
        rows.sort_by_key(|(_, row)| !is_fielded(&row.name));
        let of_rows = rows.into_iter().flat_map(|(sheet, row)| {
            sheet.columns.iter().zip(&row.cells).filter_map(move |(column, cell)| {
                let path = [&sheet.section[..], &path(&[&row.name]), &column.path].concat();
                self.knob(&path, &row.name, format!("{} {}", row.name, column.path.join(" ")), cell.as_ref()?)
            })
        });
        let of_settings = settings.iter().filter(|setting| !NO_KNOBS.contains(&&*setting.path[0]));
        let of_settings = of_settings.filter_map(|setting| {
            self.knob(&setting.path, "Settings", setting.label.clone(), setting.cell.as_ref()?)
        });
        let (many, single): (Vec<_>, Vec<_>) =
            self.count_knobs().into_iter().partition(|(count, _)| *count > 1);
        let [many, single] = [many, single].map(|knobs| knobs.into_iter().map(|(_, knob)| knob));
        many.chain(of_rows.take(MOST_KNOBS)).chain(single).chain(of_settings).collect()
    }

    /// The counts of the armies' squads, largest first.
    fn count_knobs(&self) -> Vec<(u64, Knob)> {
        let mut knobs = Vec::new();
        for side in Side::BOTH.into_iter().filter(|_| self.game == GameKind::Armies) {
            let squads = self.line(side).filter(|line| line.slots().is_none()).map(|line| line.squads());
            for (at, Squad { label, count, .. }) in squads.into_iter().flatten().enumerate().take(MOST_COUNTS)
            {
                let (count, name) = (count.unwrap_or(1), self.game.side_name(side));
                let values = values_around(count as f64, [1.0, limits::UNITS as f64]).unwrap_or_default();
                let label = format!("Number of {label} in army {name}");
                knobs.push((
                    count,
                    Knob { key: format!("{name}{COUNT_SIGN}{at}"), group: "Numbers".into(), label, values },
                ));
            }
        }
        knobs.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
        knobs
    }

    /// `KEY=VALUES` from a form, as the command line takes it.
    pub(super) fn spelled_out(&self, axis: &str) -> Result<String, Error> {
        let (key, values) = axis.split_once('=').unwrap_or((axis, ""));
        let range = range_ends(values).filter(|ends| ends.iter().all(|end| end.parse::<f64>().is_ok()));
        let values = range.map_or(values.to_owned(), |ends| ends.join(".."));
        let squad = key.split_once(COUNT_SIGN).and_then(|(name, at)| {
            let side = Side::BOTH.into_iter().find(|&side| self.game.side_name(side) == name)?;
            Some((name, self.line(side)?, at.parse().ok()?))
        });
        let Some((name, line, at)) = squad else { return Ok(format!("{key}={values}")) };
        let counts: Axis = format!("{name}={values}").parse()?;
        let armies = counts.values().iter().map(|count| line.text_with_count(at, count));
        Ok(format!("{name}={}", toml_edit::Array::from_iter(armies)))
    }

    fn knob(&self, path: &[String], group: &str, label: String, cell: &Cell) -> Option<Knob> {
        let text = &cell.text;
        let values = match text.parse::<f64>() {
            Ok(now) => values_around(now, self.bounds(path)?)?,
            Err(_) if path.last()? == "attack" && text.parse::<Dice>().is_ok() => {
                format!("{text},{text}+1,{text}+2,{text}+3")
            }
            Err(_) => return None,
        };
        let key = dotted(&path.iter().map(String::as_str).collect::<Vec<_>>());
        Some(Knob { key, group: group.to_owned(), label: label.replace('_', " "), values })
    }

    /// Those of its key, and of the stat that it is.
    fn bounds(&self, path: &[String]) -> Option<[f64; 2]> {
        let [least, most] = self.key(path)?.shape.forms().into_iter().find_map(|form| match form {
            Shape::Whole(least, most) | Shape::Hundredths(least, most) => Some([least, most]),
            Shape::Number => Some([i64::MIN, i64::MAX]),
            _ => None,
        })?;
        let of_stat = |key| self.get(&["stats", path.last()?, key])?.as_whole();
        Some(
            [
                of_stat("min").filter(|_| path[0] == "units").unwrap_or(least),
                of_stat("max").or(of_stat("cap")).unwrap_or(most),
            ]
            .map(|end| end as f64),
        )
    }
}

/// From about half of it to about half as much again. None if it has no room to change.
fn values_around(now: f64, [least, most]: [f64; 2]) -> Option<String> {
    if now.fract() != 0.0 {
        let values = [0.5, 0.75, 1.0, 1.25, 1.5].map(|part| (now * part * 100.0).round() / 100.0);
        return Some(
            values.iter().filter(|&&value| value <= most).map(f64::to_string).collect::<Vec<_>>().join(","),
        );
    }
    let (reach, step) = ((now.abs() / 2.0).ceil().max(2.0), (now.abs() / STEPS).round().max(1.0));
    let steps = |room: f64| (room.min(reach) / step).floor() * step;
    let (low, high) = (now - steps(now - least.max(now.min(1.0))), now + steps(most - now));
    (low < high)
        .then(|| format!("{low}..{high}{}", if step > 1.0 { format!(":{step}") } else { String::new() }))
}
