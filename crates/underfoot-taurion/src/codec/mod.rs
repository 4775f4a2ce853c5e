//! The waypoint string: JSON text, deflated raw, in base64.
//!
//! What decodes is a consensus rule, so the reference's leniencies are kept, each where it is.

mod deflate;
#[cfg(test)]
mod tests;
mod text;

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use underfoot_hex::Hex;

/// The most bytes of text in a waypoint string.
const MAX_TEXT: usize = 1 << 20;

/// Why waypoints were not encoded or decoded.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CodecError {
    /// The string is not base64.
    #[error("the waypoints are not base64")]
    Base64,
    /// The bytes are not exactly one raw deflate stream.
    #[error("the waypoints are not one raw deflate stream")]
    Deflate,
    /// The text is longer than 1 MiB.
    #[error("the waypoints are longer than 1 MiB as text")]
    TooLong,
    /// The text is not a list of coordinates.
    #[error("the waypoints' text should have {expected} at byte {offset}")]
    Text {
        /// Where the fault is.
        offset: usize,
        /// What should be there.
        expected: &'static str,
    },
}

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
