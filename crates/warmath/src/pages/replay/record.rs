//! Packs a film for the page's script. `script/record.js` unpacks it.

use std::io::{BufWriter, Write};

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::GzEncoder;
use serde::Serialize;

use crate::model::{Event, Side};
use crate::record::Film;
use crate::scenario::GameKind;

/// Of the nine steps to a neighbouring cell, the one that goes nowhere stands for a longer move.
const LEAP: u64 = 4;

#[derive(Serialize)]
struct Record<'a> {
    game: GameKind,
    /// Only for a battle on a map: its frames a second.
    #[serde(skip_serializing_if = "Option::is_none")]
    pace: Option<f64>,
    frames: Vec<Frame<'a>>,
}

#[derive(Serialize)]
struct Frame<'a> {
    round: u64,
    events: Vec<&'a Event>,
    remarks: Vec<(&'a str, Option<Side>)>,
    /// Where its hordes and moves begin in the tracks.
    track: usize,
}

/// Both parts are gzip in base 64, in which no name can end the element that holds it.
pub(super) struct Packed {
    /// JSON.
    pub frames: String,
    /// On a grid: each frame's hordes, then its moves. They are nearly all of a large battle.
    pub tracks: String,
}

pub(super) fn pack(film: &Film) -> Packed {
    let (mut tracks, game) = (Tracks::default(), film.result.game);
    let frames = film.frames.iter().map(|frame| {
        let track = tracks.bytes.len();
        if game == GameKind::World || film.is_on_map() {
            tracks.add(film, frame);
        }
        Frame {
            round: frame.round,
            events: film.events(frame).iter().filter(|event| !matches!(event, Event::Horde { .. })).collect(),
            remarks: film.remarks[frame.remarks.clone()]
                .iter()
                .map(|remark| (&*remark.text, remark.side))
                .collect(),
            track,
        }
    });
    let record =
        Record { game, pace: film.is_on_map().then(|| film.pace_on_map()), frames: frames.collect() };
    Packed {
        frames: squeeze(|writer| Ok(serde_json::to_writer(writer, &record)?)),
        tracks: squeeze(|writer| writer.write_all(&tracks.bytes)),
    }
}

fn squeeze(fill: impl FnOnce(&mut dyn Write) -> std::io::Result<()>) -> String {
    let mut writer = BufWriter::new(GzEncoder::new(Vec::new(), Compression::default()));
    let bytes = fill(&mut writer).and_then(|()| writer.into_inner()?.finish());
    STANDARD.encode(bytes.expect("memory takes any record"))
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
