//! The grid world, through its public interface.

#![allow(clippy::unwrap_used, reason = "a test fails by panicking")]

mod bookings;
mod crowds;
mod manifests;
mod movement;
mod plain;
mod queries;
mod random_world;
mod routes;
mod run;
mod searches;
mod simulation;
mod sketch;
