//! Readers of grid files. A new file format is a module here; nothing else in the crate parses.

pub(crate) mod manifest;
pub mod moving_ai;
mod png;
pub mod scenarios;
mod text;

use std::path::Path;

use underfoot_core::text::TextFile;
use underfoot_core::{Files, LoadError};

use crate::map::Map;
use crate::rules::Rules;

/// Reads a PNG, a Moving AI map or rows of text, whichever its content shows.
pub(crate) fn read_map(files: &Files, path: &Path, rules: &mut Rules) -> Result<Map, LoadError> {
    if files.read_head(path, 4)? == b"\x89PNG" {
        return png::read(files, path, rules);
    }
    let file = TextFile::read_from(files, path)?;
    if moving_ai::is_map(file.text()) {
        moving_ai::terrain_of(&file, rules)
    } else {
        text::map_of(&file, rules)
    }
}
