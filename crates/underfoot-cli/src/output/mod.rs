//! What the command prints and writes.
//!
//! All text for a terminal passes through [`printable`], and every file is written through
//! [`file::OutputFile`]. A new format for findings goes in [`report`].

pub(crate) mod file;
pub(crate) mod picture;
pub(crate) mod printable;
pub(crate) mod replace;
pub(crate) mod report;
pub(crate) mod terminal;
