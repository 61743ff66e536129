//! `diff`.

use super::records::{data, estimate};
use super::table::{share, with_interval};
use super::{Layout, Records, Table, Tone};
use crate::lab::{Basis, Diff};
use crate::text::{brief, counted, points};

const MOST_CHANGES: usize = 100;
/// Of the pairings that did not move.
const MOST_STILL: usize = 6;

impl Layout for Diff {
    fn tables(&self) -> Vec<Table> {
        let mut changes = Table::new("What changed", ["Key", "Old", "New"]);
        for change in self.changes.iter().take(MOST_CHANGES) {
            let [old, new] =
                [&change.old, &change.new].map(|value| brief(value.as_deref().unwrap_or("-")).into_owned());
            changes.row(Tone::Plain, [change.key.clone(), old, new]);
        }
        if self.changes.len() > MOST_CHANGES {
            changes.note("These are the first changes; --json gives them all.");
        }
        let mut pairings =
            Table::new("The pairings", ["Score of", ">Before", ">After", ">Change", ">95% interval", ""]);
        let (moved, still): (Vec<_>, Vec<_>) = self.pairings.iter().partition(|shift| shift.moved);
        let is_sampled = self.method == Basis::Sampled;
        for shift in moved.iter().chain(still.iter().take(MOST_STILL)) {
            let scores = [
                format!("{} against {}", shift.first, shift.second),
                share(shift.before.value),
                share(shift.after.value),
            ];
            let mark = (is_sampled && !shift.moved).then(|| "~".to_owned());
            let cells = scores.into_iter().chain(with_interval(&shift.change, points)).chain(mark);
            pairings.row(if shift.moved { Tone::Plain } else { Tone::Faint }, cells);
        }
        if is_sampled && !still.is_empty() {
            pairings.note("~ is no more than noise.");
        }
        if still.len() > MOST_STILL {
            pairings.note(format!(
                "{} did not move either.",
                counted((still.len() - MOST_STILL) as u64, "more pairing")
            ));
        }
        vec![changes, pairings]
    }

    fn records(&self) -> Records {
        let rows = self.pairings.iter().map(|shift| {
            let scores = data![&*shift.first, &*shift.second, shift.before.value, shift.after.value];
            [scores, estimate(Some(&shift.change)), data![shift.moved]].concat()
        });
        Records::new(
            ["first", "second", "before", "after", "change", "change_low", "change_high", "moved"],
            rows,
        )
    }
}
