//! Standard output for results, and standard error for everything else.

pub mod account;
pub mod answer;
pub mod bars;
pub mod file;
pub mod histogram;
pub mod invocation;
pub mod map;
pub mod progress;
pub mod reminder;
pub mod result;
pub mod table;

use std::fmt::{Arguments, Display};
use std::io::{self, BufWriter, Stdout, Write};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;
use warmath::{Diagnostic, Side};

use self::invocation::Invocation;

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// Yellow and cyan stay apart for colour-blind readers.
pub fn side_style(side: Option<Side>) -> Style {
    side.map_or(PLAIN, |side| [AnsiColor::Yellow, AnsiColor::Cyan][side].on_default())
}

pub struct Out {
    writer: BufWriter<AutoStream<Stdout>>,
    has_colour: bool,
    pub invocation: Invocation,
}

impl Out {
    pub fn new(invocation: Invocation) -> Self {
        let has_colour = AutoStream::choice(&io::stdout()) != ColorChoice::Never;
        // Without colour no codes are written, so there are none to strip.
        let stream =
            if has_colour { AutoStream::always(io::stdout()) } else { AutoStream::always_ansi(io::stdout()) };
        Self { writer: BufWriter::with_capacity(1 << 16, stream), has_colour, invocation }
    }

    pub fn paint<T: Display>(&self, style: Style, text: T) -> impl Display + use<T> {
        let style = if self.has_colour { style } else { PLAIN };
        std::fmt::from_fn(move |f| write!(f, "{style}{text}{style:#}"))
    }

    pub fn line(&mut self, style: Style, text: impl Display) -> io::Result<()> {
        let style = if self.has_colour { style } else { PLAIN };
        writeln!(self, "{style}{text}{style:#}")
    }

    pub fn gap(&mut self) -> io::Result<()> {
        writeln!(self)
    }

    /// One value on one line.
    pub fn json(&mut self, value: &impl Serialize) -> io::Result<()> {
        serde_json::to_writer(&mut self.writer, value)?;
        self.gap()
    }
}

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Writes a line to standard error. If that is closed, there is nowhere left to complain.
pub fn tell(message: Arguments) {
    let _ = writeln!(anstream::stderr(), "{message}");
}

/// A warning about the command line itself.
pub fn caution(message: impl AsRef<str>, help: &str) {
    tell(format_args!("warning: {}\n  = help: {help}\n", warmath::internal::printable(message.as_ref())));
}

pub fn warn(warnings: &[Diagnostic]) {
    warnings.iter().for_each(|warning| tell(format_args!("{warning:#}\n")));
}

pub fn note(notes: &[String]) {
    notes.iter().for_each(|note| tell(format_args!("note: {}\n", note.replace('\n', "\n      "))));
}
