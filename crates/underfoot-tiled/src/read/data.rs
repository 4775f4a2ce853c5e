//! The encodings and compressions of a tile layer.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::bufread::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;

use crate::model::WITHOUT_FLIPS;

/// Decodes exactly `count` global ids, without their flips.
pub(super) fn decode(
    text: &str,
    encoding: Option<&str>,
    compression: Option<&str>,
    count: usize,
) -> Result<Vec<u32>, String> {
    // One more than is wanted shows that there are too many, however many that is.
    let tiles = match encoding {
        None | Some("csv") => csv(text, count + 1)?,
        Some("base64") => binary(text, compression, count + 1)?,
        Some(other) => return Err(format!("its encoding is `{other:.40}`, and not csv or base64")),
    };
    match tiles.len() {
        found if found < count => Err(format!("it has {found} tiles for {count} cells")),
        found if found > count => Err(format!("it has more tiles than its {count} cells")),
        _ => Ok(tiles),
    }
}

fn csv(text: &str, most: usize) -> Result<Vec<u32>, String> {
    let fields = text.split(|it: char| it == ',' || it.is_ascii_whitespace());
    let tile = |field: &str| {
        // Tools in languages with no unsigned type write `1.0`, or a flipped tile as negative.
        let digits = field.strip_suffix(".0").unwrap_or(field);
        let id = digits.parse().or_else(|_| digits.parse().map(i32::cast_unsigned));
        id.map(|id: u32| id & WITHOUT_FLIPS).map_err(|_| format!("`{field:.40}` is not a tile id"))
    };
    fields.filter(|field| !field.is_empty()).take(most).map(tile).collect()
}

fn binary(text: &str, compression: Option<&str>, most: usize) -> Result<Vec<u32>, String> {
    let digits: Vec<_> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
    let packed = STANDARD.decode(digits).map_err(|error| format!("it is not base64: {error}"))?;
    let damaged = |cause: &dyn std::fmt::Display| {
        format!("its {} data is damaged: {cause}", compression.unwrap_or_default())
    };
    let packed = packed.as_slice();
    let stream: Box<dyn Read> = match compression {
        None => Box::new(packed),
        Some("zlib") => Box::new(ZlibDecoder::new(packed)),
        Some("gzip") => Box::new(GzDecoder::new(packed)),
        Some("zstd") => Box::new(StreamingDecoder::new(packed).map_err(|error| damaged(&error))?),
        Some(other) => {
            return Err(format!("its compression is `{other:.40}`, and not zlib, gzip or zstd"));
        }
    };
    let mut bytes = Vec::new();
    stream.take(4 * most as u64).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
    let (ids, []) = bytes.as_chunks() else {
        return Err(format!("its {} bytes are not four for each tile", bytes.len()));
    };
    Ok(ids.iter().map(|id| u32::from_le_bytes(*id) & WITHOUT_FLIPS).collect())
}
