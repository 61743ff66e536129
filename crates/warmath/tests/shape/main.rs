//! The shape of the library: its public API, and the direction of its imports.

mod api;
mod api_armies;
mod api_dice;
mod api_field;
mod api_lab;
mod api_packs;
mod api_tables;
mod api_timeline;
mod api_world;
mod imports;
