//! The motor, in worlds of Minecraft's blocks, through the public interface alone.

#![expect(clippy::unwrap_used, reason = "panicking is how a test fails")]

mod bodies;
mod crowds;
mod fit;
mod orders;
mod promise;
mod random;
mod stage;
mod suite;
