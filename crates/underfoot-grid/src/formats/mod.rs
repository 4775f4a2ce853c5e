//! Readers of grid files. A new file format is a module here; nothing else in the crate parses.

pub mod moving_ai;
