//! Replacing the text of a user's file, whole or not at all.

use std::path::Path;

use underfoot_core::{Files, LoadError};

use super::file::{OutputFile, Replaces};

/// Writes `after` in the encoding that the file has, if the file still holds `before`.
pub(crate) fn replace(path: &Path, before: &str, after: &str) -> Result<(), LoadError> {
    let mut file = OutputFile::create(path, Replaces::Original(before))?;
    file.write(&encoded_like(&Files::disk().read_head(path, 3)?, after))?;
    file.finish()
}

fn encoded_like(old: &[u8], text: &str) -> Vec<u8> {
    let marked = || format!("\u{feff}{text}");
    match old {
        [0xff, 0xfe, ..] => marked().encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xfe, 0xff, ..] => marked().encode_utf16().flat_map(u16::to_be_bytes).collect(),
        [0xef, 0xbb, 0xbf, ..] => marked().into_bytes(),
        _ => text.as_bytes().to_vec(),
    }
}
