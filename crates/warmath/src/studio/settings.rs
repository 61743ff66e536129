//! The single values of a scenario, and the numbers that the lab can vary.

use serde::Serialize;

use super::cells::{Cell, choices};
use super::document::{Document, path};
use super::sheets::Sheet;
use crate::dice::Dice;
use crate::input::diagnostic::Diagnostic;
use crate::input::document::{Key, KeyPath, Shape};
use crate::scenario::{dotted, shape};
use crate::text::capitalised;

/// These change what everything else means, and are left to the text.
const NO_SETTINGS: [&str; 5] = ["format", "game", "built_in", "built_in_units", "flow"];
const NO_KNOBS: [&str; 2] = ["seed", "field"];
const MOST_KNOBS: usize = 500;
const STEPS: f64 = 12.0;

#[derive(Debug, Clone, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub struct Setting {
    pub path: Vec<String>,
    pub label: String,
    pub about: &'static str,
    pub choices: Vec<&'static str>,
    pub cell: Option<Cell>,
}

/// A key for `sweep` or `balance`.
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
    pub(super) fn settings(&self, faults: &[Diagnostic]) -> Vec<Setting> {
        let is_offered = |key: &&Key| match key.name {
            "mode" => !self.has_phases(),
            "field" => self.mode_is("field"),
            name => !NO_SETTINGS.contains(&name),
        };
        let mut paths: Vec<KeyPath> =
            self.root.section("vars").map(|var| path(&["vars", &var.key])).collect();
        for key in shape(self.game).keys().iter().filter(is_offered) {
            paths.extend(is_single(key).then(|| path(&[key.name])));
            paths.extend(
                key.shape
                    .keys()
                    .iter()
                    .filter(|inner| is_single(inner))
                    .map(|inner| path(&[key.name, inner.name])),
            );
        }
        paths.sort_by_key(|path| path[0] == "seed");
        let setting = |path: KeyPath| {
            let key = self.key(&path)?;
            Some(Setting {
                label: capitalised(path.join(" ").trim_start_matches("vars ")).replace('_', " "),
                about: key.about,
                choices: choices(key.shape),
                cell: self.get(&path).map(|node| Cell::of(node, Some(key.shape), false, faults)),
                path,
            })
        };
        paths.into_iter().filter_map(setting).collect()
    }
}

fn is_single(key: &Key) -> bool {
    matches!(key.shape.forms()[0], Shape::Whole(..) | Shape::Choice(_) | Shape::Flag)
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
        of_rows.take(MOST_KNOBS).chain(of_settings).collect()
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
