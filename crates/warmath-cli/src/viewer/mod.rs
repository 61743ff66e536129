//! Plays a battle in the terminal. It reads events, and holds no rules.

mod club;
mod lines;
mod screen;
mod show;
#[cfg(test)]
mod tests;
mod world;

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use ratatui::DefaultTerminal;
use ratatui::crossterm::event::{self, Event};
use signal_hook::consts::TERM_SIGNALS;
use warmath::internal::Film;

use self::show::Show;
use crate::commands::Done;
use crate::failure::Failure;

const REDRAW: Duration = Duration::from_millis(33);

pub fn require_terminal() -> Done {
    let help = "run it without a pipe, or write a page with `--html FILE`";
    io::stdout().is_terminal().then_some(()).ok_or_else(|| Failure::input("--watch needs a terminal", help))
}

pub fn watch(film: &Film) -> Done {
    // A signal ends the show and not the program, so that the terminal is put back. `init` sees to panics.
    let is_stopped = Arc::new(AtomicBool::new(false));
    let hooks = TERM_SIGNALS.iter().map(|&signal| signal_hook::flag::register(signal, is_stopped.clone()));
    let hooks = hooks.collect::<io::Result<Vec<_>>>()?;
    let shown = ratatui::try_init().and_then(|terminal| run(terminal, Show::new(film), &is_stopped));
    let restored = ratatui::try_restore();
    for hook in hooks {
        signal_hook::low_level::unregister(hook);
    }
    shown.and(restored).map_err(|error| Failure::Other(format!("cannot use the terminal: {error}")))?;
    if is_stopped.load(Ordering::Relaxed) {
        Err(Failure::Other("stopped by a signal".to_owned()))
    } else {
        Ok(())
    }
}

fn run(mut terminal: DefaultTerminal, mut show: Show, is_stopped: &AtomicBool) -> io::Result<()> {
    let (mut then, mut is_stale) = (Instant::now(), true);
    while !show.is_closed && !is_stopped.load(Ordering::Relaxed) {
        if is_stale {
            terminal.draw(|frame| screen::draw(&show, frame))?;
        }
        let now = Instant::now();
        is_stale = show.pass(now - std::mem::replace(&mut then, now));
        let mut patience = REDRAW;
        while event::poll(std::mem::take(&mut patience))? {
            is_stale = true;
            match event::read()? {
                Event::Key(key) if !key.is_release() => show.press(key),
                _ => {}
            }
        }
    }
    Ok(())
}
