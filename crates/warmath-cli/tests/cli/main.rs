//! The program, run as users run it.

mod batch;
mod designing;
mod docs;
mod lab;
mod playing;
mod release;
mod slips;
mod support;
mod terminal;
mod unit_tables;
mod viewing;
