//! A battle cut into frames, which the terminal viewer and the pages go through in any order.

mod cut;
mod playhead;

use std::ops::Range;

use self::cut::Cutter;
pub use self::playhead::Playhead;
use super::{BattleResult, Board, Commentary, Detail, Remark, Replay};
use crate::games::armies::Staging;
use crate::input::diagnostic::Error;
use crate::limits;
use crate::model::{AURAS, Event, Name, Points, Side};
use crate::scenario::GameKind;
use crate::text::{counted, grouped};

/// One beat of a battle: a strike and what it sets off, or a death; in the world a step by everybody; and on a map
/// some moves, and then the blows that follow them.
#[derive(Debug, Clone, Default)]
pub struct Frame {
    /// The round or day.
    pub round: u64,
    /// How many of each side stand at its end.
    pub alive: [u64; 2],
    /// Their health, added up.
    pub health: [Points; 2],
    /// Whether somebody falls in it.
    pub has_death: bool,
    /// Its part of the film's remarks.
    pub remarks: Range<usize>,
    events: Range<usize>,
    moves: Range<usize>,
}

/// Most events of a world are moves, so they are kept small.
#[derive(Debug, Clone, Copy)]
pub struct Move {
    /// Who steps.
    pub unit: u32,
    /// Its new cell.
    pub to: [u16; 2],
}

/// A whole battle in memory. The first frame sets the field, and the last is the ending.
#[derive(Debug)]
pub struct Film {
    /// There is at least one.
    pub frames: Vec<Frame>,
    /// The commentary of all frames.
    pub remarks: Vec<Remark>,
    /// How it came out.
    pub result: BattleResult,
    pub(crate) staging: Staging,
    /// By remark: whether it only keeps the books, as the bonus of an aura does.
    pub(crate) is_upkeep: Vec<bool>,
    commentary: Commentary,
    events: Vec<Event>,
    moves: Vec<Move>,
}

impl Film {
    /// Fails if the battle is too large to watch.
    pub fn for_viewer(replay: &Replay) -> Result<Self, Error> {
        Self::new(replay, limits::VIEWER_EVENTS, "the viewer")
    }

    pub(crate) fn new(replay: &Replay, most_events: usize, screen: &str) -> Result<Self, Error> {
        let game = replay.game();
        let detail = if game == GameKind::World { Detail::Highlights } else { Detail::Blows };
        let (mut cutter, mut commentary, mut board) =
            (Cutter::new(game), Commentary::new(game), Board::default());
        let (mut frames, mut remarks, mut events, mut moves) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        let (mut frame, mut size) = (Frame::default(), 0);
        let (mut staging, mut phase, mut is_upkeep) = (None, None, Vec::new());
        let result = replay.try_play(|event| {
            size += weight(event);
            if size > most_events * limits::MOVES_AN_EVENT {
                return Err(too_large(replay, board.round(), most_events, screen));
            }
            // A find or a walk belongs in the frame that this event may end.
            commentary.tell_pending(event, detail, &mut |remark| remarks.push(remark));
            frame.remarks.end = remarks.len();
            is_upkeep.extend(
                remarks[is_upkeep.len()..].iter().map(|told| game == GameKind::Armies && told.side.is_some()),
            );
            if let Event::Phase { name } = event {
                phase = Some(name.clone());
                let of_rules = || replay.matchup().map_or(Staging::Lines, |matchup| matchup.staging());
                cutter.is_clash = *staging.get_or_insert_with(of_rules) == Staging::Clash;
            }
            if cutter.cuts_before(event) {
                let next = frame.next();
                frames.push(std::mem::replace(&mut frame, next));
            }
            match *event {
                Event::Moved { unit, to } => moves.push(Move { unit, to: to.map(|along| along as u16) }),
                Event::Tick {} => {}
                _ => {
                    frame.follow(event, &mut board);
                    events.push(event.clone());
                }
            }
            commentary.tell(event, detail, |remark| remarks.push(remark));
            let keeps_books = keeps_books(event, phase.as_ref());
            is_upkeep
                .extend(remarks[is_upkeep.len()..].iter().map(|told| keeps_books && told.side.is_some()));
            (frame.events.end, frame.moves.end, frame.remarks.end) =
                (events.len(), moves.len(), remarks.len());
            Ok(())
        })?;
        remarks.push(Remark { text: result.to_string(), side: result.winner, detail: Detail::Progress });
        frame.remarks.end = remarks.len();
        frames.push(frame);
        is_upkeep.push(false);
        let staging = staging.unwrap_or_default();
        Ok(Self { frames, remarks, result, staging, is_upkeep, commentary, events, moves })
    }

    /// What happens in a frame, but for moves.
    pub fn events(&self, frame: &Frame) -> &[Event] {
        &self.events[frame.events.clone()]
    }

    /// The steps that are taken in it.
    pub fn moves(&self, frame: &Frame) -> &[Move] {
        &self.moves[frame.moves.clone()]
    }

    /// Whether it is a battle of armies on a map.
    pub fn is_on_map(&self) -> bool {
        self.cells_of_map().is_some()
    }

    pub(crate) fn cells_of_map(&self) -> Option<u64> {
        let Some(&Event::Grid { width, height }) = self.events.first() else { return None };
        (self.result.game == GameKind::Armies).then(|| u64::from(width) * u64::from(height))
    }

    /// How many frames a second show a battle on a map at about a round a second.
    pub fn pace_on_map(&self) -> f64 {
        (self.frames.len() as f64 / self.result.rounds.max(1) as f64).clamp(1.6, 8.0)
    }

    /// By frame: how many rounds have passed at its end. The frames of a round share it evenly.
    pub(crate) fn times(&self) -> Vec<f64> {
        let of_round = |frames: &[Frame]| {
            let (round, count) = (frames[0].round as f64, frames.len());
            (0..count).rev().map(move |left| (round - left as f64 / count as f64).max(0.0))
        };
        self.frames.chunk_by(|left, right| left.round == right.round).flat_map(of_round).collect()
    }

    /// What the commentary calls a fighter.
    pub fn label(&self, id: u32) -> String {
        self.commentary.label(id)
    }

    /// The most health that a side ever has, all told.
    pub fn peak_health(&self, side: Side) -> Points {
        self.frames.iter().map(|frame| frame.health[side]).max().unwrap_or_default()
    }
}

impl Frame {
    fn next(&self) -> Self {
        let after = |part: &Range<usize>| part.end..part.end;
        let [remarks, events, moves] = [&self.remarks, &self.events, &self.moves].map(after);
        Self { has_death: false, remarks, events, moves, ..*self }
    }

    /// Applies an event to the board, and keeps the totals in step with it.
    fn follow(&mut self, event: &Event, board: &mut Board) {
        let unit = match *event {
            Event::Joined { unit, .. }
            | Event::Damaged { victim: unit, .. }
            | Event::Healed { unit, .. }
            | Event::Died { unit, .. }
            | Event::Revived { unit, .. }
            | Event::Changed { unit, .. } => Some(unit as usize),
            _ => None,
        };
        let standing = |board: &Board| {
            let piece = board.pieces().get(unit?).filter(|piece| piece.is_alive)?;
            Some((piece.side?, piece.health))
        };
        if let Some((side, health)) = standing(board) {
            (self.alive[side], self.health[side]) = (self.alive[side] - 1, self.health[side] - health);
        }
        board.apply(event);
        if let Some((side, health)) = standing(board) {
            (self.alive[side], self.health[side]) = (self.alive[side] + 1, self.health[side] + health);
        }
        self.round = board.round();
        self.has_death |= matches!(event, Event::Died { .. });
    }
}

fn keeps_books(event: &Event, phase: Option<&Name>) -> bool {
    match event {
        Event::Adjusted { source, unit, what, .. } => {
            *what != "damage" && (*what != "attack" || source != unit)
        }
        Event::Changed { source, unit, ability, .. } => {
            *ability == AURAS || (source == unit && Some(ability) == phase)
        }
        Event::Rolled { purpose, .. } => purpose.as_ref().is_some_and(|purpose| *purpose == "attack"),
        Event::Healed { ability, .. } => ability.is_none(),
        Event::Expired { .. } => true,
        _ => false,
    }
}

/// The room that an event takes, in moves.
fn weight(event: &Event) -> usize {
    match event {
        Event::Moved { .. } | Event::Tick {} => 1,
        Event::Horde { members, .. } => 2 + members.len(),
        Event::Terrain { cells, .. } => limits::MOVES_AN_EVENT + cells.len(),
        Event::Arranged { order, .. } => limits::MOVES_AN_EVENT + 2 * order.len(),
        _ => limits::MOVES_AN_EVENT,
    }
}

fn too_large(replay: &Replay, round: u64, most_events: usize, screen: &str) -> Error {
    let most = grouped(most_events);
    if round == 0 {
        let message = format!("this battle is too large for {screen}: it has more than {most} fighters");
        return Error::new(message, "play a smaller battle");
    }
    let (reached, coarser) =
        (counted(round, replay.game().time_unit()), replay.coarseness().unwrap_or(1).saturating_mul(10));
    Error::new(
        format!("this battle is too large for {screen}: it passes {most} events after {reached}"),
        format!("keep a coarser record with `--every {coarser}`, or play a smaller battle"),
    )
}
