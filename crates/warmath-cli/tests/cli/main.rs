//! The program, run as users run it.

mod batch;
mod designing;
mod docs;
mod playing;
mod support;
mod terminal;
