//! Who is left of a plain battle: the first two of a line, and behind them its unhurt tail.

use crate::games::armies::Matchup;
use crate::model::{Aftermath, Living, Side, Summary};

/// By side: the profile and the health of its first two units, as far as it has any.
pub(super) type Fronts = [[(u32, i32); 2]; 2];

pub(super) struct Survivors<'a> {
    pub game: &'a Matchup,
    pub summary: &'a Summary,
    pub fronts: &'a Fronts,
}

impl Aftermath for Survivors<'_> {
    fn list_living(&self, list: &mut Vec<Living>) {
        for side in Side::BOTH {
            let alive = self.summary.remains[side].alive;
            for &(template, health) in self.fronts[side].iter().take(alive as usize) {
                list.push(Living { side, template, id: 0, health, count: 1 });
            }
            let mut tail = alive.saturating_sub(2) as u32;
            let mut runs = self.game.lineups[side].runs.iter().rev();
            while tail > 0
                && let Some(run) = runs.next()
            {
                let template = self.game.first_profile(side) + run.template;
                let health = self.game.in_play.templates[template as usize].health;
                let count = run.count.min(tail);
                list.push(Living { side, template, id: 0, health, count });
                tail -= count;
            }
        }
    }
}
