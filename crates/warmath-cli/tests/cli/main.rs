//! The program, run as users run it.

mod batch;
mod designing;
mod docs;
mod idle_flags;
mod lab;
mod measures;
mod mistakes;
mod output_files;
mod playing;
mod pricing;
mod release;
mod studio;
mod support;
mod terminal;
mod timelines;
mod unit_tables;
mod viewing;
