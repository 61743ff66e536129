//! Picks what is worth telling of the hordes, which the events announce afresh every day.

use std::cell::LazyCell;

use super::Detail;
use super::field::{Field, Horde};
use crate::model::Side;

/// A horde's nearest enemy changes often, so another quarry is told only once it has lasted this long.
const DAYS_TO_TELL_A_CHASE: u32 = 3;
/// The least size of a horde that is among the highlights.
const NOTABLE_HEADS: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Change {
    Forms,
    /// Of so many hordes.
    Merges(usize),
    Grows,
}

/// What there is to say of one horde on one day.
pub(super) struct News {
    /// Its position among today's hordes.
    pub horde: usize,
    pub change: Option<Change>,
    /// The enemy that it makes for.
    pub target: Option<u32>,
    pub detail: Detail,
}

/// A lone creature's id or an enemy horde's number.
#[derive(Debug, Clone, Copy, PartialEq)]
enum Quarry {
    Lone(u32),
    Horde(u64),
}

/// What a horde takes over from the one that gave it most members.
#[derive(Debug, Clone, Copy, Default)]
struct History {
    number: u64,
    quarry: Option<Quarry>,
    days_of_chase: u32,
    told_quarry: Option<Quarry>,
}

#[derive(Debug, Clone, Default)]
pub(super) struct HordeWatch {
    /// In the order of the field's hordes.
    histories: Vec<History>,
    formed: u64,
    /// By side: the size of the last horde among the highlights.
    highlighted_heads: [usize; 2],
}

impl HordeWatch {
    /// Takes in the hordes that have just formed. The news is the same at any `detail` that includes it.
    pub fn news(&mut self, field: &Field, detail: Detail) -> Vec<News> {
        self.pass_on_histories(field);
        let notable = Side::BOTH.map(|side| self.notable(field, side));
        let exposed = Side::BOTH.map(|side| LazyCell::new(move || field.exposed(side)));
        let mut news = Vec::new();
        for (position, horde) in field.hordes.iter().enumerate() {
            let is_notable = notable.contains(&Some(position));
            let needed = if is_notable { Detail::Highlights } else { Detail::Blows };
            if needed > detail {
                continue;
            }
            let change = match horde.origins.len() {
                0 => Some(Change::Forms),
                1 => is_notable.then_some(Change::Grows),
                hordes => Some(Change::Merges(hordes)),
            };
            let target = self.sure_target(field, &field.targets(horde, &exposed[horde.side.other()]));
            let quarry = target.map(|target| self.quarry(field, target));
            let history = &mut self.histories[position];
            history.chase(quarry);
            let has_turned = quarry.is_some() && history.has_untold_chase();
            if change.is_some() || has_turned {
                history.told_quarry = quarry;
                news.push(News { horde: position, change, target, detail: needed });
            }
        }
        news
    }

    fn pass_on_histories(&mut self, field: &Field) {
        let yesterday = std::mem::take(&mut self.histories);
        for horde in &field.hordes {
            let inherited = horde.origins.first().and_then(|&origin| yesterday.get(origin).copied());
            self.formed += u64::from(inherited.is_none());
            self.histories.push(inherited.unwrap_or(History { number: self.formed, ..History::default() }));
        }
    }

    /// A side's largest horde, if it is half again as large as its last among the highlights. That keeps
    /// them few in a world of any size.
    fn notable(&mut self, field: &Field, side: Side) -> Option<usize> {
        let heads = |horde: &Horde| horde.members.len();
        let own = field.hordes.iter().enumerate().filter(|(_, horde)| horde.side == side);
        let (position, largest) = own.max_by_key(|(_, horde)| heads(horde))?;
        if heads(largest) < NOTABLE_HEADS.max((self.highlighted_heads[side] * 3).div_ceil(2)) {
            return None;
        }
        self.highlighted_heads[side] = heads(largest);
        Some(position)
    }

    /// One of the possible targets, if all are the same quarry. Events do not say how the seed broke a tie.
    fn sure_target(&self, field: &Field, targets: &[Option<u32>]) -> Option<u32> {
        let first = (*targets.first()?)?;
        let quarry = self.quarry(field, first);
        targets
            .iter()
            .all(|target| target.is_some_and(|target| self.quarry(field, target) == quarry))
            .then_some(first)
    }

    fn quarry(&self, field: &Field, target: u32) -> Quarry {
        field
            .horde_of(target)
            .map_or(Quarry::Lone(target), |horde| Quarry::Horde(self.histories[horde].number))
    }
}

impl History {
    fn chase(&mut self, quarry: Option<Quarry>) {
        if quarry.is_some() && quarry != self.quarry {
            self.quarry = quarry;
            self.days_of_chase = 0;
        }
        self.days_of_chase += 1;
    }

    fn has_untold_chase(&self) -> bool {
        self.quarry != self.told_quarry && self.days_of_chase >= DAYS_TO_TELL_A_CHASE
    }
}
