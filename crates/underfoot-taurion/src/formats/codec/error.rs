//! Why a waypoint string was refused.

/// The most bytes of text in a waypoint string.
pub(super) const MAX_TEXT: usize = 1 << 20;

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
