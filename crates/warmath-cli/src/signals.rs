//! Holds back the signals that end the program, while something must be tidied up first.

use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::flag;

/// Whether signals take their usual course.
static ARE_FREE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
/// The signal that came while they were held, or 0.
static PENDING: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// A handler cannot be taken off again, so one set serves every hold.
static HANDLERS: LazyLock<io::Result<()>> = LazyLock::new(|| {
    for &signal in TERM_SIGNALS {
        flag::register_conditional_default(signal, ARE_FREE.clone())?;
        flag::register_usize(signal, PENDING.clone(), signal as usize)?;
    }
    // With this one caught, a write past the limit on file size fails as any other write does.
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(())
});

/// Signals wait for as long as this lives. There is one at a time.
pub struct Hold(());

impl Hold {
    pub fn begin() -> io::Result<Self> {
        HANDLERS.as_ref().map_err(|error| io::Error::from(error.kind()))?;
        ARE_FREE.store(false, Ordering::SeqCst);
        Ok(Self(()))
    }

    pub fn is_on() -> bool {
        !ARE_FREE.load(Ordering::SeqCst)
    }

    pub fn is_signalled(&self) -> bool {
        PENDING.load(Ordering::SeqCst) != 0
    }

    /// Ends the hold. A signal that came during it then ends the program.
    pub fn deliver(self) -> io::Result<()> {
        drop(self);
        match PENDING.swap(0, Ordering::SeqCst) {
            0 => Ok(()),
            signal => signal_hook::low_level::emulate_default_handler(signal as i32),
        }
    }
}

impl Drop for Hold {
    fn drop(&mut self) {
        ARE_FREE.store(true, Ordering::SeqCst);
    }
}
