//! Plays a battle in the terminal. It reads events, and holds no rules.

mod club;
mod lens;
mod lines;
mod map;
mod screen;
mod show;
#[cfg(test)]
mod tests;
mod world;

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event};
use warmath::internal::Film;

use self::show::Show;
use crate::commands::Done;
use crate::failure::Failure;
use crate::signals::Hold;

const REDRAW: Duration = Duration::from_millis(33);

pub fn require_terminal() -> Done {
    let help = "run it without a pipe, or write a page with `--html FILE`";
    io::stdout().is_terminal().then_some(()).ok_or_else(|| Failure::input("--watch needs a terminal", help))
}

pub fn watch(film: &Film) -> Done {
    // A signal ends the show and not the program, so that the terminal is put back. `init` sees to panics.
    let hold = Hold::begin()?;
    let shown = ratatui::try_init().and_then(|terminal| run(terminal, Show::new(film), &hold));
    let restored = ratatui::try_restore();
    shown.and(restored).map_err(|error| Failure::Other(format!("cannot use the terminal: {error}")))?;
    if hold.is_signalled() { Err(Failure::Other("stopped by a signal".to_owned())) } else { Ok(()) }
}

fn run(mut terminal: DefaultTerminal, mut show: Show, hold: &Hold) -> io::Result<()> {
    let (mut then, mut is_stale) = (Instant::now(), true);
    while !show.is_closed && !hold.is_signalled() {
        if is_stale {
            terminal.draw(|frame| screen::draw(&show, frame))?;
        }
        let now = Instant::now();
        is_stale = show.pass(now - std::mem::replace(&mut then, now));
        let mut wait = REDRAW;
        while event::poll(std::mem::take(&mut wait))? {
            is_stale = true;
            match event::read()? {
                Event::Key(key) if !key.is_release() => show.press(key),
                _ => {}
            }
        }
    }
    Ok(())
}
