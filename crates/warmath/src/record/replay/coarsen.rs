//! Sums up many small events in a few, which leave the board and the totals the same.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;

use crate::model::{Event, Name, Points};

/// Damage or healing from one fighter to another.
#[derive(PartialEq, Eq, Hash)]
struct Flow {
    is_healing: bool,
    source: u32,
    unit: u32,
    ability: Option<Name>,
}

#[derive(Default)]
pub(super) struct Coarsener {
    every: u64,
    /// The last round of the stretch that is being summed up.
    stretch_end: u64,
    /// A round is told only once something is told of it.
    untold_round: Option<u64>,
    cells: BTreeMap<u32, [u32; 2]>,
    flows: IndexMap<Flow, Points>,
    health: HashMap<u32, Points>,
}

impl Coarsener {
    pub fn new(every: u64) -> Self {
        Self { every, ..Self::default() }
    }

    pub fn see<E>(&mut self, event: &Event, pass: &mut impl FnMut(&Event) -> Result<(), E>) -> Result<(), E> {
        let mut kept = Vec::new();
        match *event {
            Event::Round { number } if number <= self.stretch_end => self.untold_round = Some(number),
            Event::Round { number } => {
                self.stretch_end = number.div_ceil(self.every).saturating_mul(self.every);
                self.settle_all(&mut kept);
                self.tell(&kept, pass)?;
                self.untold_round = Some(number);
                return Ok(());
            }
            Event::Moved { unit, to } => drop(self.cells.insert(unit, to)),
            Event::Damaged { source, victim: unit, amount, health, ref ability }
            | Event::Healed { source, unit, amount, health, ref ability } => {
                let is_healing = matches!(event, Event::Healed { .. });
                *self
                    .flows
                    .entry(Flow { is_healing, source, unit, ability: ability.clone() })
                    .or_default() += amount;
                self.health.insert(unit, health);
            }
            Event::Tick {}
            | Event::Horde { .. }
            | Event::Phase { .. }
            | Event::Rolled { .. }
            | Event::Missed { .. }
            | Event::Adjusted { .. }
            | Event::Aimed { .. } => {}
            Event::Ended { .. } => {
                self.settle_all(&mut kept);
                kept.push(event.clone());
            }
            _ => {
                if let Event::Died { unit, .. } | Event::Took { unit, .. } = *event {
                    kept.extend(self.cells.remove(&unit).map(|to| Event::Moved { unit, to }));
                }
                self.settle_flows(&mut kept);
                kept.push(event.clone());
            }
        }
        self.tell(&kept, pass)
    }

    fn tell<E>(&mut self, events: &[Event], pass: &mut impl FnMut(&Event) -> Result<(), E>) -> Result<(), E> {
        if let Some(number) = self.untold_round.take_if(|_| !events.is_empty()) {
            pass(&Event::Round { number })?;
        }
        events.iter().try_for_each(pass)
    }

    fn settle_all(&mut self, kept: &mut Vec<Event>) {
        self.settle_flows(kept);
        kept.extend(std::mem::take(&mut self.cells).into_iter().map(|(unit, to)| Event::Moved { unit, to }));
    }

    fn settle_flows(&mut self, kept: &mut Vec<Event>) {
        for (Flow { is_healing, source, unit, ability }, amount) in self.flows.drain(..) {
            let health = self.health[&unit];
            kept.push(match is_healing {
                true => Event::Healed { source, unit, amount, health, ability },
                false => Event::Damaged { source, victim: unit, amount, health, ability },
            });
        }
        self.health.clear();
    }
}
