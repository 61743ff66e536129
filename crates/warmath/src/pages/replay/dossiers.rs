//! Plays a battle again beside its film, for what its events do not tell.

use crate::games::armies::{Dossier, Matchup};
use crate::model::{Event, Game, Seeded, Watcher};
use crate::record::{Film, Replay};

/// After each step, every unit and every entry of its dossier is a look.
const MOST_LOOKS: usize = 2_000_000;
/// So is copying this much of a map.
const CELLS_A_LOOK: u64 = 500;

/// By frame: the units whose dossier changes in it.
pub(super) type Changes = Vec<Vec<(u32, Dossier)>>;

/// None unless the rules play this very battle, event for event, and it is small enough.
pub(super) fn changes(replay: &Replay, film: &Film) -> Option<Changes> {
    let game = replay.coarseness().is_none().then(|| replay.matchup())??;
    if game.started() != film.result.sides.each_ref().map(|side| side.started) {
        return None;
    }
    let frames = film.frames.iter().enumerate();
    let mut recorded = frames.flat_map(|(at, frame)| film.events(frame).iter().map(move |event| (at, event)));
    let (mut state, mut chance) = (<Matchup as Game>::State::default(), Seeded::new(film.result.seed));
    let (mut changes, mut known) = (vec![Vec::new(); film.frames.len()], Vec::new());
    let (mut frame, mut looks, mut is_alike) = (0, 0, true);
    while looks == 0 || !Matchup::status(&state).is_over() {
        let mut follow = |event: &Event| {
            if matches!(event, Event::Moved { .. }) {
                return;
            }
            let found = recorded.next().filter(|found| found.1 == event);
            is_alike &= found.is_some();
            // These are cut into the next frame, but what a step changes belongs with its blows.
            if !matches!(event, Event::Left { .. } | Event::Ended { .. }) {
                frame = found.map_or(frame, |found| found.0);
            }
        };
        match looks {
            0 => game.start(&mut state, &mut chance, &mut Watcher(&mut follow)),
            _ => game.step(&mut state, &mut chance, &mut Watcher(&mut follow)),
        }
        let dossiers = game.dossiers(&state);
        known.resize(dossiers.len(), Dossier::default());
        // A commander's first order has a frame of its own, but the units are there before it.
        let changed = &mut changes[if looks == 0 { 0 } else { frame }];
        looks += 1 + dossiers.len() + dossiers.iter().flatten().map(Dossier::size).sum::<usize>();
        looks += (game.cells_of_map().unwrap_or(0) / CELLS_A_LOOK) as usize;
        if !is_alike || looks > MOST_LOOKS {
            return None;
        }
        for ((id, dossier), known) in (0..).zip(dossiers).zip(&mut known) {
            if let Some(dossier) = dossier.filter(|dossier| dossier != known) {
                known.clone_from(&dossier);
                changed.push((id, dossier));
            }
        }
    }
    Some(changes)
}
