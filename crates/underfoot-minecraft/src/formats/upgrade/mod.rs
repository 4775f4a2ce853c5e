//! Blocks from before 1.13 and from Bedrock, turned into Java Edition's states.
//!
//! `numbered`, `old_names` and `bedrock` each rename one block at a time, by the tables that
//! `scripts/names.py` writes. `join` then adds what such files leave to a block's neighbours.

pub(super) mod bedrock;
pub(super) mod join;
pub(super) mod numbered;
pub(super) mod old_names;
mod state;

pub(super) use state::State;

/// The lines of a table, without its comments.
fn lines(table: &'static str) -> impl Iterator<Item = &'static str> {
    table.lines().filter(|line| !line.starts_with('#'))
}
