//! The functions of `include/underfoot.h`, which documents them.
//!
//! Their safety rests on the header's terms: each pointer is null or valid for its stated length,
//! and a world is used on one thread at a time.

#![expect(unsafe_code, reason = "a C interface reads its caller's pointers")]

mod arguments;
mod error;
mod open;
mod world;
