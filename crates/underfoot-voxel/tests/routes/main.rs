//! The planner and the index, on small scenes and against a plain search on random ones.

mod bounds;
mod interrupts;
mod long;
mod plain;
mod properties;
mod random;
mod scenes;
