//! The units as a battle has left them.

use super::{State, Units};
use crate::model::{Aftermath, Living, Side};
use crate::rules::STYLE;

impl<U: Units> Aftermath for State<U> {
    fn list_living(&self, list: &mut Vec<Living>) {
        for side in Side::BOTH {
            for id in self.ids(side) {
                let unit = self.unit(id);
                if unit.health > 0 {
                    list.push(Living { side, template: unit.template, id, health: unit.health, count: 1 });
                }
            }
        }
    }

    fn number(&self, id: u32, column: usize) -> Option<i32> {
        let unit = self.unit(id);
        Some(match unit.stats.get(column) {
            Some(&stat) => stat,
            None if column == STYLE => unit.style.into(),
            None => self.rows[unit.row as usize + column],
        })
    }
}
