//! The mesh world through its public interface.

#![allow(clippy::unwrap_used, reason = "a helper of tests may panic as they do")]

mod crowds;
mod formats;
mod movement;
mod real;
mod refusals;
mod routes;
mod scene;
mod simulation;
