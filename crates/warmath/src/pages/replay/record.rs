//! Packs a film for the page's script. `script/record.js` unpacks it.

use serde::Serialize;

use super::dossiers;
use crate::games::armies::{Dossier, Staging};
use crate::model::{Event, Side};
use crate::pages::packing::{packed, packed_json};
use crate::record::{Film, Replay};
use crate::scenario::GameKind;

/// Of the nine steps to a neighbouring cell, the one that goes nowhere stands for a longer move.
const LEAP: u64 = 4;

#[derive(Serialize)]
struct Record<'a> {
    game: GameKind,
    #[serde(flatten)]
    staging: Staging,
    /// Only for a battle on a map: its frames a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pace: Option<f64>,
    has_dossiers: bool,
    frames: Vec<Frame<'a>>,
}

#[derive(Serialize)]
struct Frame<'a> {
    round: u64,
    /// Where it lies on the charts.
    time: f64,
    events: Vec<&'a Event>,
    /// Each with whether it is upkeep.
    remarks: Vec<(&'a str, Option<Side>, bool)>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    dossiers: &'a [(u32, Dossier)],
    /// Where its hordes and moves begin in the tracks.
    track: usize,
}

pub(super) struct Packed {
    /// JSON.
    pub frames: String,
    /// On a grid: each frame's hordes, then its moves. They are nearly all of a large battle.
    pub tracks: String,
}

pub(super) fn pack(replay: &Replay, film: &Film) -> Packed {
    let (mut tracks, game) = (Tracks::default(), film.result.game);
    let dossiers = dossiers::changes(replay, film);
    let frames = film.frames.iter().zip(film.times()).enumerate().map(|(at, (frame, time))| {
        let track = tracks.bytes.len();
        if game == GameKind::World || film.is_on_map() {
            tracks.add(film, frame);
        }
        let remark = |at: usize| (&*film.remarks[at].text, film.remarks[at].side, film.is_upkeep[at]);
        Frame {
            round: frame.round,
            time: (time * 1e3).round() / 1e3,
            events: film.events(frame).iter().filter(|event| !matches!(event, Event::Horde { .. })).collect(),
            remarks: frame.remarks.clone().map(remark).collect(),
            dossiers: dossiers.as_ref().map_or(&[], |all| &all[at]),
            track,
        }
    });
    let record = Record {
        game,
        staging: film.staging,
        pace: film.is_on_map().then(|| film.pace_on_map()),
        has_dossiers: dossiers.is_some(),
        frames: frames.collect(),
    };
    Packed { frames: packed_json(&record), tracks: packed(|writer| writer.write_all(&tracks.bytes)) }
}

/// Whole numbers, seven bits to a byte. Ids rise, and each is written as the gap from the one before.
#[derive(Default)]
struct Tracks {
    bytes: Vec<u8>,
    /// By id: where the script has it.
    cells: Vec<[u32; 2]>,
}

impl Tracks {
    fn add(&mut self, film: &Film, frame: &crate::record::Frame) {
        let mut hordes = Vec::new();
        for event in film.events(frame) {
            match event {
                Event::Joined { at, .. } => self.cells.push(at.unwrap_or_default()),
                Event::Horde { members, .. } => hordes.push(members.clone()),
                _ => {}
            }
        }
        self.number(hordes.len() as u64);
        for mut members in hordes {
            members.sort_unstable();
            self.number(members.len() as u64);
            let mut last = 0;
            members.into_iter().for_each(|id| self.number((id - std::mem::replace(&mut last, id)).into()));
        }
        let mut moves = film.moves(frame).to_vec();
        moves.sort_by_key(|step| step.unit);
        self.number(moves.len() as u64);
        let mut last = 0;
        for step in moves {
            let gap = u64::from(step.unit - std::mem::replace(&mut last, step.unit));
            let to = step.to.map(u32::from);
            let from = std::mem::replace(&mut self.cells[step.unit as usize], to);
            let [east, south] = [0, 1].map(|axis| u64::from((to[axis] + 1).wrapping_sub(from[axis])));
            let way = if east < 3 && south < 3 { south * 3 + east } else { LEAP };
            self.number(gap * 9 + way);
            to.into_iter().filter(|_| way == LEAP).for_each(|along| self.number(along.into()));
        }
    }

    fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.bytes.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.bytes.push(number as u8);
    }
}
