//! Replacing the text of a user's file, whole or not at all.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use underfoot_core::{LoadError, text};

/// Writes `after` in the encoding that the file has, if the file still holds `before`.
pub(crate) fn replace(path: &Path, before: &str, after: &str) -> Result<(), LoadError> {
    swap(path, before, after).map_err(|error| {
        LoadError::in_file(path, format!("cannot write the file, so it is as it was: {error}"))
    })
}

fn swap(path: &Path, before: &str, after: &str) -> io::Result<()> {
    // A link stays a link.
    let path = fs::canonicalize(path)?;
    let (old, permissions) = (fs::read(&path)?, fs::metadata(&path)?.permissions());
    if permissions.readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    if text::decode(&old) != before {
        return Err(io::Error::other("it changed while the repair was being planned"));
    }
    let mut new =
        tempfile::NamedTempFile::with_prefix_in(".underfoot-", path.parent().unwrap_or(&path))?;
    new.write_all(&encoded_like(&old, after))?;
    new.as_file().set_permissions(permissions)?;
    new.as_file().sync_all()?;
    new.persist(path).map(drop).map_err(|failure| failure.error)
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
