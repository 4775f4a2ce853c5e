//! Release 0.1, commit 86a9c11.

mod examples;
mod names;
mod pages;
