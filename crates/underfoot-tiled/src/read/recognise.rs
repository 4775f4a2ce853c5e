//! Tells a Tiled map from other files, by its content.

use std::path::Path;

use underfoot_core::Files;
use underfoot_core::text::{MAX_TEXT_BYTES, decode};

use crate::geometry::Cells;
use crate::syntax;

/// How much of a file is read to tell whether it may be a map.
const HEAD_BYTES: u64 = 64 << 10;

/// Keys that only Tiled's maps have. One is near the start in whichever order a tool writes them.
const KEYS: [&str; 5] = [
    "\"tilelayer\"",
    "\"nextobjectid\"",
    "\"nextlayerid\"",
    "\"compressionlevel\"",
    "\"infinite\"",
];

/// The cells of a file, if it is a Tiled map. A damaged map counts, so
/// that its reader can say what is wrong with it.
pub(crate) fn recognise(files: &Files, path: &Path) -> Option<Cells> {
    let head = files.is_file(path).then(|| files.read_head(path, HEAD_BYTES).ok())??;
    let has_extension = |it| path.extension().is_some_and(|found| found.eq_ignore_ascii_case(it));
    let (mut text, mut is_meant) = (decode(&head), ["tmx", "tmj"].into_iter().any(has_extension));
    if syntax::is_json(&text) {
        let has_layers = text.contains("\"layers\"");
        is_meant |= has_layers && KEYS.iter().any(|key| text.contains(key));
        // Tiled sorts the keys, which puts the orientation after all the layers.
        if is_meant || has_layers || text.contains("\"tilesets\"") {
            text = decode(&files.read_bytes(path, MAX_TEXT_BYTES).unwrap_or_default());
        }
    }
    match syntax::orientation(&text).as_deref() {
        Some("hexagonal") => Some(Cells::Hexagons),
        Some(_) => Some(Cells::Squares),
        None if is_meant && text.contains("hexsidelength") => Some(Cells::Hexagons),
        None => is_meant.then_some(Cells::Squares),
    }
}
