//! A place in a film, and the board at that place.

use super::{Film, Frame, Move};
use crate::model::Event;
use crate::record::Board;

/// A copy of the board is kept after this many events for each of its pieces, and for a thousand more.
const EVENTS_A_PIECE: usize = 40;

/// Goes to any frame of a film, by way of the nearest board that it has kept.
#[derive(Debug)]
pub struct Playhead<'a> {
    film: &'a Film,
    index: usize,
    board: Board,
    kept: Vec<(usize, Board)>,
}

impl<'a> Playhead<'a> {
    /// Starts at the first frame.
    pub fn new(film: &'a Film) -> Self {
        let mut playhead = Self { film, index: 0, board: Board::default(), kept: Vec::new() };
        playhead.apply();
        playhead
    }

    /// The number of the frame, from 0.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The frame.
    pub fn frame(&self) -> &'a Frame {
        &self.film.frames[self.index]
    }

    /// The board at the end of the frame.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Goes to a frame, or to the last.
    pub fn seek(&mut self, index: usize) {
        let index = index.min(self.film.frames.len() - 1);
        let (nearest, board) = &self.kept[self.kept.partition_point(|kept| kept.0 <= index) - 1];
        if index < self.index || *nearest > self.index {
            self.index = *nearest;
            self.board.clone_from(board);
        }
        while self.index < index {
            self.index += 1;
            self.apply();
        }
    }

    fn apply(&mut self) {
        let frame = self.frame();
        for &Move { unit, to } in self.film.moves(frame) {
            self.board.apply(&Event::Moved { unit, to: to.map(u32::from) });
        }
        self.film.events(frame).iter().for_each(|event| self.board.apply(event));
        let work = |frame: &Frame| frame.events.end + frame.moves.end;
        let spacing = EVENTS_A_PIECE * (self.board.pieces().len() + 1000);
        if self.kept.last().is_none_or(|kept| work(frame) > work(&self.film.frames[kept.0]) + spacing) {
            self.kept.push((self.index, self.board.clone()));
        }
    }
}
