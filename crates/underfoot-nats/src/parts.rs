//! Records of any size, in messages that a NATS server takes.

use async_nats::{Client, HeaderMap};

const PART: &str = "Underfoot-Part";
const HEADER_BYTES: usize = 512;

/// The length of the longest message that is sent, with its headers.
pub(crate) fn message_bytes(client: &Client) -> usize {
    client.max_payload().clamp(2 * HEADER_BYTES, 1 << 20)
}

/// The messages of a record, each with a header such as `2/3`.
pub(crate) fn split<'a>(client: &Client, record: &'a [u8]) -> Vec<(HeaderMap, &'a [u8])> {
    split_at(message_bytes(client) - HEADER_BYTES, record)
}

fn split_at(size: usize, record: &[u8]) -> Vec<(HeaderMap, &[u8])> {
    let count = record.len().div_ceil(size);
    let label = |(index, part): (usize, _)| {
        let mut headers = HeaderMap::new();
        headers.insert(PART, format!("{}/{count}", index + 1));
        (headers, part)
    };
    record.chunks(size).enumerate().map(label).collect()
}

/// Puts records together again. One that its sender never finished is dropped.
#[derive(Default)]
pub(crate) struct Assembler {
    bytes: Vec<u8>,
    parts: u64,
}

impl Assembler {
    /// Takes the next message, and gives the record that it completes.
    pub(crate) fn push(&mut self, headers: Option<&HeaderMap>, part: &[u8]) -> Option<Vec<u8>> {
        let (number, count) = headers?.get(PART)?.as_str().split_once('/')?;
        let (number, count): (u64, u64) = (number.parse().ok()?, count.parse().ok()?);
        if number != self.parts + 1 {
            *self = Self::default();
        }
        if number == self.parts + 1 {
            self.parts = number;
            self.bytes.extend_from_slice(part);
        }
        (self.parts == count).then(|| std::mem::take(self).bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_record_that_lacks_a_part_is_dropped_and_the_next_is_whole() {
        let (torn, whole) = (split_at(2, b"abcde"), split_at(2, b"vwxyz"));
        for lost in 0..torn.len() {
            let mut assembler = Assembler::default();
            let arrived = torn[..lost].iter().chain(&torn[lost + 1..]).chain(&whole);
            let records = arrived.filter_map(|(headers, part)| assembler.push(Some(headers), part));
            assert_eq!(records.collect::<Vec<_>>(), [b"vwxyz"], "part {lost} lost");
        }
    }
}
