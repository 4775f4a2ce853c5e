//! A store's journal as a script for `underfoot run`.

use std::path::Path;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use super::{ARCHIVE, HEAD, Head, STATE, Volume, scan};
use crate::Fault;
use crate::journal::{self, Entry};

/// Hands `emit` one line for each change, with the hash that it gave.
///
/// The script starts with a snapshot if the changes before that cannot be repeated: they were made
/// on another map, or the archive has been taken away.
pub fn export(folder: &Path, mut emit: impl FnMut(&str) -> Result<(), Fault>) -> Result<(), Fault> {
    if !folder.join(STATE).exists() {
        return Err(Fault::Unavailable("there is no store here".to_owned()));
    }
    let head = Head::lock_for_reading(&folder.join(HEAD))?;
    let archive = Some(folder.join(ARCHIVE)).filter(|path| path.exists());
    let archive = archive.map(|path| Volume::inspect(&path)).transpose()?;
    let state = Volume::inspect(&folder.join(STATE))?;
    let volumes = || archive.iter().chain([&state]);

    let (snapshot_at, world) = journal::world_of(&state.snapshot()?)?;
    // Where the unbroken run of entries that reaches the end begins.
    let (mut start, mut end) = (Some(0), 0);
    for volume in volumes() {
        scan(volume, 0, |entry| {
            let sequence = entry.state.sequence;
            if sequence > end && entry.method == Entry::MARK {
                start = Some(sequence - 1);
            } else if sequence > end + 1 {
                start = None;
            }
            end = end.max(sequence);
            Ok(())
        })?;
    }
    head.require_reached(end.max(snapshot_at))?;
    let mut written = match start {
        Some(start) if end >= snapshot_at => start,
        _ => emit(&snapshot_line(&world)).map(|()| snapshot_at)?,
    };
    volumes().try_for_each(|volume| {
        scan(volume, written, |entry| {
            if entry.state.sequence <= written {
                return Ok(());
            }
            written += 1;
            emit(&line(entry))
        })
    })
}

fn line(entry: &Entry) -> String {
    if let Some(anchor) = &entry.anchor {
        return snapshot_line(&anchor.world);
    }
    // JSON has no raw line ends but those between its tokens.
    let params = entry.params.replace(['\n', '\r'], " ");
    let (method, hash) = (serde_json::json!(entry.method), entry.state.hash);
    format!(r#"{{"method":{method},"params":{params},"hash":"{hash}"}}"#)
}

fn snapshot_line(world: &[u8]) -> String {
    format!(r#"{{"snapshot":"{}"}}"#, BASE64_STANDARD.encode(world))
}
