//! How crowds flow. Each test prints its figures: run with `--nocapture` to see them.
//! `UNDERFOOT_SEED` chooses where the agents start.

#![cfg(test)]

mod arena;
mod flow;
mod passages;
