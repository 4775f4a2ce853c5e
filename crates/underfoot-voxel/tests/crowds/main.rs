//! How crowds flow. Each test prints its figures: run with `--nocapture` to see them.

mod arena;
mod flow;
mod passages;
