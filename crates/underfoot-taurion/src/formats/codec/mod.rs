//! The waypoint string: JSON text, deflated raw, in base64.
//!
//! Which strings decode is a consensus rule, so this accepts the same malformed input as Taurion. A
//! comment marks each such case.

mod deflate;
mod error;
#[cfg(test)]
mod tests;
mod text;

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use underfoot_hex::Hex;

pub use self::error::CodecError;
use self::error::MAX_TEXT;

/// The string that a move's `wp` or `wpx` takes. With the `zlib` feature it is, byte for byte, the
/// one that Taurion gives.
pub fn encode_waypoints(waypoints: &[Hex]) -> Result<String, CodecError> {
    let mut text = String::from("[");
    for (index, Hex { x, y }) in waypoints.iter().enumerate() {
        let comma = if index > 0 { "," } else { "" };
        _ = write!(text, r#"{comma}{{"x":{x},"y":{y}}}"#);
        if text.len() >= MAX_TEXT {
            return Err(CodecError::TooLong);
        }
    }
    text.push(']');
    Ok(STANDARD.encode(deflate::compress(text.as_bytes())?))
}

/// The waypoints of a string, if Taurion would take it.
///
/// ```
/// use underfoot_taurion::hex::Hex;
/// use underfoot_taurion::{decode_waypoints, encode_waypoints};
///
/// let waypoints = [Hex::new(-3, 4), Hex::new(5, 4)];
/// assert_eq!(decode_waypoints(&encode_waypoints(&waypoints)?)?, waypoints);
/// # Ok::<(), underfoot_taurion::CodecError>(())
/// ```
pub fn decode_waypoints(encoded: &str) -> Result<Vec<Hex>, CodecError> {
    text::parse(&deflate::decompress(&decode_base64(encoded)?)?)
}

/// Up to three `=` count as zero bits, and each drops a byte.
fn decode_base64(encoded: &str) -> Result<Vec<u8>, CodecError> {
    let digits = encoded.trim_end_matches('=');
    let padding = encoded.len() - digits.len();
    if padding > 3 || !encoded.len().is_multiple_of(4) {
        return Err(CodecError::Base64);
    }
    let mut bytes =
        STANDARD.decode([digits, &"AAA"[..padding]].concat()).map_err(|_| CodecError::Base64)?;
    bytes.truncate(bytes.len().saturating_sub(padding));
    Ok(bytes)
}
