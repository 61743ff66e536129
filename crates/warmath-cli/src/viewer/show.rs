//! Where the viewer is in a battle, and how keys and time move it.

use std::time::Duration;

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use warmath::GameKind;
use warmath::internal::{Film, Playhead};

const SPEEDS: std::ops::RangeInclusive<f64> = 0.25..=1024.0;

pub struct Show<'a> {
    pub film: &'a Film,
    pub playhead: Playhead<'a>,
    pub speed: f64,
    pub is_paused: bool,
    pub is_closed: bool,
    /// The part of a frame's time that has passed.
    waited: f64,
}

impl<'a> Show<'a> {
    pub fn new(film: &'a Film) -> Self {
        Self {
            film,
            playhead: Playhead::new(film),
            speed: 1.0,
            is_paused: false,
            is_closed: false,
            waited: 0.0,
        }
    }

    pub fn last(&self) -> usize {
        self.film.frames.len() - 1
    }

    pub fn is_over(&self) -> bool {
        self.playhead.index() == self.last()
    }

    /// Lets time pass. Returns whether there is something new to draw.
    pub fn pass(&mut self, time: Duration) -> bool {
        if self.is_paused || self.is_over() {
            return false;
        }
        let frames_a_second = match self.film.result.game {
            GameKind::World => 8.0,
            _ if self.film.is_on_map() => self.film.pace_on_map(),
            _ => 2.5,
        };
        self.waited += time.as_secs_f64().min(0.2) * frames_a_second * self.speed;
        let frames = self.waited as usize;
        self.waited = self.waited.fract();
        self.playhead.seek(self.playhead.index() + frames);
        frames > 0
    }

    pub fn press(&mut self, key: KeyEvent) {
        let (at, frames) = (self.playhead.index(), &self.film.frames);
        match key.code {
            KeyCode::Char('q') | KeyCode::Esc => self.is_closed = true,
            KeyCode::Char('c' | 'd') if key.modifiers.contains(KeyModifiers::CONTROL) => {
                self.is_closed = true
            }
            KeyCode::Char(' ') if self.is_over() => {
                self.playhead.seek(0);
                self.is_paused = false;
            }
            KeyCode::Char(' ') => self.is_paused = !self.is_paused,
            KeyCode::Char('+' | '=') | KeyCode::Up => self.speed = (self.speed * 2.0).min(*SPEEDS.end()),
            KeyCode::Char('-') | KeyCode::Down => self.speed = (self.speed / 2.0).max(*SPEEDS.start()),
            KeyCode::Right => self.stop_at(at + 1),
            KeyCode::Left => self.stop_at(at.saturating_sub(1)),
            KeyCode::Home => self.stop_at(0),
            KeyCode::End => self.stop_at(self.last()),
            KeyCode::Char('d') => self
                .stop_at((at + 1..frames.len()).find(|&next| frames[next].has_death).unwrap_or(self.last())),
            KeyCode::Char('D') => self.stop_at((0..at).rfind(|&past| frames[past].has_death).unwrap_or(0)),
            KeyCode::Char(digit @ '0'..='9') => {
                self.playhead.seek(self.last() * usize::from(digit as u8 - b'0') / 10)
            }
            _ => {}
        }
    }

    fn stop_at(&mut self, index: usize) {
        self.playhead.seek(index);
        (self.is_paused, self.waited) = (true, 0.0);
    }
}
