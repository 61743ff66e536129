//! Tells a battle: in full as it happens, or afterwards in as much detail as fits a screen or two.

use std::io;

use warmath::{Commentary, Detail, Event, GameKind, Remark};

use super::{BOLD, DIM, Out, side_style};

const MOST_LINES: usize = 70;
/// It has room for the largest hordes as well.
const MOST_WORLD_LINES: usize = 90;

pub struct Account {
    commentary: Commentary,
    detail: Detail,
    /// `None` if every line is printed at once.
    kept: Option<Vec<Remark>>,
    most_lines: usize,
    is_shortened: bool,
    /// The first failure to write.
    pub status: io::Result<()>,
}

impl Account {
    pub fn new(game: GameKind, every_blow: bool) -> Self {
        let is_running = every_blow || game == GameKind::Club;
        let is_shortened = !is_running && game == GameKind::World;
        let detail = if is_shortened { Detail::Highlights } else { Detail::Blows };
        Self {
            commentary: Commentary::new(game),
            detail,
            kept: (!is_running).then(Vec::new),
            most_lines: if game == GameKind::World { MOST_WORLD_LINES } else { MOST_LINES },
            is_shortened,
            status: Ok(()),
        }
    }

    pub fn see(&mut self, event: &Event, out: &mut Out) {
        self.commentary.tell(event, self.detail, |remark| match &mut self.kept {
            Some(kept) => kept.push(remark),
            None if self.status.is_ok() && remark.detail != Detail::Progress => {
                self.status = print(&remark, out)
            }
            None => {}
        });
        if let Some(kept) =
            self.kept.as_mut().filter(|kept| kept.len() > self.most_lines && self.detail != Detail::Progress)
        {
            self.detail = if self.detail == Detail::Blows { Detail::Highlights } else { Detail::Progress };
            self.is_shortened = true;
            kept.retain(|remark| remark.detail <= self.detail);
        }
    }

    pub fn finish(self, out: &mut Out) -> io::Result<()> {
        self.status?;
        let is_told =
            |remark: &&Remark| (remark.detail == Detail::Progress) == (self.detail == Detail::Progress);
        let mut told = self.kept.iter().flatten().filter(is_told).peekable();
        while let Some(remark) = told.next() {
            let is_bare = is_heading(remark) && !remark.text.contains(':');
            if !(is_bare && told.peek().is_none_or(|next| is_heading(next))) {
                print(remark, out)?;
            }
        }
        if self.is_shortened {
            out.line(DIM, "(This is a summary. --blows tells every blow.)")?;
        }
        out.gap()
    }
}

fn is_heading(remark: &Remark) -> bool {
    remark.side.is_none() && remark.text.starts_with("Round")
}

fn print(remark: &Remark, out: &mut Out) -> io::Result<()> {
    out.line(if is_heading(remark) { BOLD } else { side_style(remark.side) }, &remark.text)
}
