//! The motor, in worlds of Minecraft's blocks, through the public interface alone.

#![expect(clippy::unwrap_used, reason = "panicking is how a test fails")]

mod bodies;
mod chunks;
mod classes;
mod crowds;
mod fit;
mod goals;
mod options;
mod orders;
mod promise;
mod random;
mod settings;
mod sight;
mod stage;
mod suite;
