//! The program, run as users run it.

mod batch;
mod designing;
mod docs;
mod idle_flags;
mod lab;
mod output_files;
mod playing;
mod release;
mod slips;
mod support;
mod terminal;
mod unit_tables;
mod viewing;
