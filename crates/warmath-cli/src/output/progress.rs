//! A progress bar on a terminal, and Ctrl-C as a request to stop.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use warmath::lab::Lab;

use super::tell;

/// Work that is over sooner than this shows no bar.
const PATIENCE: Duration = Duration::from_millis(200);

/// Clears the bar when it is dropped.
pub struct Watch(ProgressBar);

impl Watch {
    pub fn attach(lab: Lab, is_quiet: bool) -> (Lab, Self) {
        let bar = if is_quiet { ProgressBar::hidden() } else { ProgressBar::no_length() };
        bar.set_style(
            ProgressStyle::with_template("{bar:40} {percent}%, about {eta} left")
                .expect("the template is sound"),
        );
        let (shown, began) = (bar.clone(), Instant::now());
        let lab = lab.stop_flag(stop_on_interrupt(bar.clone())).on_progress(move |progress| {
            if began.elapsed() > PATIENCE {
                shown.update(|state| {
                    state.set_len(progress.total);
                    state.set_pos(progress.done);
                });
            }
        });
        (lab, Self(bar))
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// The first Ctrl-C sets the flag, and a second one ends the program.
fn stop_on_interrupt(bar: ProgressBar) -> Arc<AtomicBool> {
    let stop = Arc::new(AtomicBool::new(false));
    let flag = stop.clone();
    // Without the handler Ctrl-C simply ends the program, which is no reason to refuse the work.
    let _ = ctrlc::set_handler(move || {
        if flag.swap(true, Ordering::Relaxed) && !crate::signals::Hold::is_on() {
            std::process::exit(130);
        }
        bar.suspend(|| tell(format_args!("Stopping. A second Ctrl-C quits at once, without an answer.")));
    });
    stop
}
