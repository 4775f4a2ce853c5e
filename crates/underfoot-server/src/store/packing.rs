//! Lossless compression of entries, which uses the entries before them.
//!
//! DEFLATE handles repeated text, but does little for a call such as `steer`, whose thousands of
//! numbers all change slightly each tick. So each number of a long call is stored as its difference
//! from a linear prediction, made from the last two calls of that method.

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::{self, Write};

use flate2::Compression;
use flate2::write::{DeflateDecoder, DeflateEncoder};
use serde::{Deserialize, Serialize};

use crate::journal::Entry;

/// Shorter parameters are left as text.
const LONG_PARAMS: usize = 512;
/// Stands for a number that was taken out. JSON text never holds it.
const PLACEHOLDER: char = '\0';
/// A number with more decimals is left as text.
const MAX_SCALE: u8 = 20;
/// The lowest level at which both of flate2's backends use dynamic Huffman codes.
const LEVEL: u32 = 2;

#[derive(Serialize, Deserialize)]
struct Packed {
    /// With placeholders in its parameters.
    entry: Entry,
    /// How many decimals each number has.
    #[serde(default, with = "serde_bytes", skip_serializing_if = "Vec::is_empty")]
    scales: Vec<u8>,
    /// How far its digits are from those that were predicted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    residuals: Vec<i64>,
}

/// A number as it is written: `digits` × 10^−`scale`.
#[derive(Clone, Copy)]
struct Decimal {
    digits: i64,
    scale: u8,
}

impl Decimal {
    /// The number that `text` starts with, and its length, if writing it gives the same text.
    fn parse(text: &str) -> Option<(Self, usize)> {
        let length = text.bytes().take_while(|it| matches!(it, b'0'..=b'9' | b'.' | b'-')).count();
        let unsigned = text[..length].strip_prefix('-');
        let written = unsigned.unwrap_or(&text[..length]);
        let (whole, decimals) = written.split_once('.').unwrap_or((written, ""));
        let magnitude = whole.bytes().chain(decimals.bytes()).try_fold(0_i64, |sum, byte| {
            sum.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?.into())
        })?;
        let is_plain = (whole == "0" || whole.starts_with(|first| first != '0'))
            && !written.ends_with('.')
            && (unsigned.is_none() || magnitude != 0);
        let scale = u8::try_from(decimals.len()).ok().filter(|it| is_plain && *it <= MAX_SCALE)?;
        let digits = if unsigned.is_some() { -magnitude } else { magnitude };
        Some((Self { digits, scale }, length))
    }

    fn write(self, text: &mut String) {
        let (sign, scale) = (if self.digits < 0 { "-" } else { "" }, usize::from(self.scale));
        let _ = write!(text, "{sign}{:01$}", self.digits.unsigned_abs(), scale + 1);
        if scale > 0 {
            text.insert(text.len() - scale, '.');
        }
    }
}

/// The predictor for one position in a method's parameters: its last value and last change, in
/// units of 10^−[`MAX_SCALE`]. Packing and unpacking wrap alike, so overflow only costs space.
#[derive(Clone, Copy, Default)]
struct Trend {
    last: Option<i128>,
    change: i128,
}

impl Trend {
    fn unit(scale: u8) -> i128 {
        10_i128.pow((MAX_SCALE - scale).into())
    }

    /// The next number's digits, if it has so many decimals.
    fn predict(self, scale: u8) -> i64 {
        (self.last.unwrap_or(0).wrapping_add(self.change) / Self::unit(scale)) as i64
    }

    fn follow(&mut self, Decimal { digits, scale }: Decimal) {
        let value = i128::from(digits).wrapping_mul(Self::unit(scale));
        *self = Self { last: Some(value), change: value.wrapping_sub(self.last.unwrap_or(value)) };
    }
}

/// By method, and then by the order of the numbers in a call.
#[derive(Default)]
struct Trends(HashMap<String, Vec<Trend>>);

impl Trends {
    fn of(&mut self, method: &str, count: usize) -> &mut [Trend] {
        let trends = self.0.entry(method.to_owned()).or_default();
        trends.resize(count, Trend::default());
        trends
    }

    fn subtract(&mut self, entry: &Entry) -> Packed {
        let mut packed = Packed { entry: entry.clone(), scales: Vec::new(), residuals: Vec::new() };
        if entry.params.len() < LONG_PARAMS {
            return packed;
        }
        let (mut numbers, text) = (Vec::new(), &mut packed.entry.params);
        text.clear();
        for mut piece in entry.params.split_inclusive([':', ',', '[', ' ']) {
            if let Some((number, length)) = Decimal::parse(piece) {
                numbers.push(number);
                text.push(PLACEHOLDER);
                piece = &piece[length..];
            }
            text.push_str(piece);
        }
        if !numbers.is_empty() {
            for (trend, number) in self.of(&entry.method, numbers.len()).iter_mut().zip(numbers) {
                packed.scales.push(number.scale);
                packed.residuals.push(number.digits.wrapping_sub(trend.predict(number.scale)));
                trend.follow(number);
            }
        }
        packed
    }

    fn add(&mut self, Packed { mut entry, scales, residuals }: Packed) -> Option<Entry> {
        if scales.is_empty() {
            return Some(entry);
        }
        let mut pieces = entry.params.split(PLACEHOLDER);
        let mut text = pieces.next()?.to_owned();
        let trends = self.of(&entry.method, scales.len());
        for ((trend, scale), residual) in trends.iter_mut().zip(scales).zip(residuals) {
            let predicted = (scale <= MAX_SCALE).then(|| trend.predict(scale))?;
            let number = Decimal { digits: predicted.wrapping_add(residual), scale };
            trend.follow(number);
            number.write(&mut text);
            text.push_str(pieces.next()?);
        }
        entry.params = text;
        Some(entry)
    }
}

/// Packs a run of groups of entries.
pub(super) struct Packer {
    trends: Trends,
    stream: DeflateEncoder<Vec<u8>>,
}

impl Packer {
    pub(super) fn new() -> Self {
        let stream = DeflateEncoder::new(Vec::new(), Compression::new(LEVEL));
        Self { trends: Trends::default(), stream }
    }

    pub(super) fn pack(&mut self, entries: &[Entry]) -> io::Result<Vec<u8>> {
        let packed: Vec<_> = entries.iter().map(|entry| self.trends.subtract(entry)).collect();
        self.stream.write_all(&rmp_serde::to_vec_named(&packed).map_err(io::Error::other)?)?;
        self.stream.flush()?;
        Ok(std::mem::take(self.stream.get_mut()))
    }
}

/// Unpacks what one [`Packer`] gave, in the same order.
pub(super) struct Unpacker {
    trends: Trends,
    stream: DeflateDecoder<Vec<u8>>,
}

impl Unpacker {
    pub(super) fn new() -> Self {
        Self { trends: Trends::default(), stream: DeflateDecoder::new(Vec::new()) }
    }

    pub(super) fn unpack(&mut self, payload: &[u8]) -> Option<Vec<Entry>> {
        self.stream.write_all(payload).and_then(|()| self.stream.flush()).ok()?;
        let packed: Vec<Packed> =
            rmp_serde::from_slice(&std::mem::take(self.stream.get_mut())).ok()?;
        packed.into_iter().map(|packed| self.trends.add(packed)).collect()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use underfoot_core::sim::Random;
    use underfoot_core::sim::testing::pick;

    use super::*;
    use crate::journal::Stamp;

    fn entry(method: &str, params: String) -> Entry {
        let state = Stamp { sequence: 1, tick: 1, hash: [7; 32].into() };
        Entry { method: method.to_owned(), params, key: None, state, full_state: None }
    }

    #[test]
    fn any_text_comes_back_as_it_was() {
        let tokens = [
            "0",
            "-0",
            "-0.0",
            "00",
            "1.",
            ".5",
            "-",
            ".",
            "7",
            "25",
            "1e-7",
            "0.10",
            "é",
            "\"",
            "}",
            "9223372036854775807",
            "-9223372036854775808",
            "0.00000000000000000001",
            ":",
            ",",
            ",",
            ",",
            "[",
            " ",
        ];
        let (mut random, mut packer, mut unpacker) =
            (Random::new(1), Packer::new(), Unpacker::new());
        for _ in 0..300 {
            let text: String = (0..random.below(900)).map(|_| pick(&mut random, &tokens)).collect();
            let entries = [entry(pick(&mut random, &["a", "b"]), text.clone())];
            let again = unpacker.unpack(&packer.pack(&entries).unwrap()).unwrap();
            assert_eq!(again[0].params, text);
        }
    }

    #[test]
    fn bodies_that_keep_their_course_take_under_a_tenth_of_their_text() {
        let mut random = Random::new(2);
        let mut number = |most: f64| random.bits() as f64 / u64::MAX as f64 * most;
        let mut bodies: Vec<_> =
            (0..1000).map(|_| [number(300.0), number(300.0), number(0.2), number(0.2)]).collect();
        let (mut packer, mut text_bytes, mut packed_bytes) = (Packer::new(), 0, 0);
        for _ in 0..60 {
            let placed = bodies.iter_mut().enumerate().map(|(id, [x, z, along_x, along_z])| {
                (*x, *z) = (*x + *along_x, *z + *along_z);
                json!({"id": id, "position": [x, 1.0, z]})
            });
            let params = json!({"bodies": placed.collect::<Vec<_>>()}).to_string();
            text_bytes += params.len();
            packed_bytes += packer.pack(&[entry("steer", params)]).unwrap().len();
        }
        assert!(packed_bytes * 10 < text_bytes, "{packed_bytes} of {text_bytes} bytes");
    }
}
