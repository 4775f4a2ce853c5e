//! How crowds flow. Each test prints its figures: run with `--nocapture` to see them.
//! `UNDERFOOT_SEED` chooses where the agents start.

#![expect(clippy::unwrap_used, reason = "panicking is how a test fails")]

mod arena;
mod flow;
mod groups;
mod passages;
