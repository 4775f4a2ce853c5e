//! The planner and the index, on small scenes and against a plain search on random ones.

mod plain;
mod properties;
mod random;
mod scenes;
