//! Adds and removes the rows of a sheet, and keeps the pool in step with them.

use super::document::{Document, is_own, path};
use super::import::leaves_of;
use super::sheets::UNINHERITED;
use crate::input::diagnostic::Error;
use crate::input::document::{Node, Rewrite, to_json};
use crate::map::RESERVED_LETTERS;
use crate::text::{capitalised, fold};

impl Document<'_> {
    /// It starts as a copy of the first, so that it is sound under any rules.
    pub(super) fn with_new_row(&self, section: &[String]) -> Result<String, Error> {
        let noun =
            self.sections().into_iter().find(|known| known.0 == section).map_or("row", |known| known.1);
        let is_free = |name: &String| self.get(section).is_none_or(|table| table.get(name).is_none());
        let name = if noun == "terrain" {
            let letters = ('a'..='z').chain('0'..='9').filter(|letter| !RESERVED_LETTERS.contains(letter));
            letters.map(String::from).find(is_free)
        } else {
            (1..).map(|number| format!("{} {number}", capitalised(noun))).find(is_free)
        };
        let name = name.ok_or_else(|| Error::new("every letter is taken", "remove a terrain first"))?;
        let mut figures = match self.families(section).into_iter().next() {
            Some(first) if noun != "terrain" => to_json(&first.merged),
            _ if noun == "unit" => serde_json::json!({ "health": 10 }),
            _ if noun == "terrain" => serde_json::json!({ "cost": 2 }),
            _ => serde_json::json!({ "cost": 1 }),
        };
        let is_kept = |key: &String| {
            !UNINHERITED.contains(&&**key) && !["limit", "formation", "area"].contains(&&**key)
        };
        figures.as_object_mut().into_iter().for_each(|figures| figures.retain(|key, _| is_kept(key)));
        Ok(self.rewrite()?.set(leaves_of(&figures, None, [section, &[name]].concat()))?.text())
    }

    /// Those who are no more leave their sides too.
    pub(super) fn without_row(&self, section: &[String], name: &str) -> Result<String, Error> {
        let row = self.get(section).and_then(|table| table.entry(name));
        let is_gone = section == self.sections()[0].0 && row.is_some_and(self.defines(&section[0]));
        let text = if is_gone { self.without_squads_of(name)? } else { self.text.to_owned() };
        Ok(Rewrite::of(&text)?.remove(&[[section, &path(&[name])].concat()])?.text())
    }

    /// `changed`, whose new units have joined its pool, and whose removed ones have left it.
    pub(super) fn with_pool_in_step(&self, changed: &str) -> Result<String, Error> {
        if !self.root.get("pool").is_some_and(|pool| is_own(&pool.place)) {
            return Ok(changed.to_owned());
        }
        let after = Document::read(changed)?;
        let (had, has) = (self.names("units"), after.names("units"));
        let is_gone = |unit: &Node| {
            unit.as_text().map(fold).is_some_and(|unit| had.contains_key(&unit) && !has.contains_key(&unit))
        };
        let gone = after.root.list("pool").iter().enumerate().filter(|(_, unit)| is_gone(unit));
        let rewrite = after
            .rewrite()?
            .remove(&gone.map(|(at, _)| path(&["pool", &at.to_string()])).collect::<Vec<_>>())?;
        let new: Vec<_> =
            has.iter().filter(|(key, _)| !had.contains_key(*key)).map(|(_, name)| name.into()).collect();
        Ok(rewrite.push(&path(&["pool"]), new)?.text())
    }
}
