//! The ways in which an input is damaged.

use std::ops::Range;

use underfoot_core::sim::Random;
use underfoot_core::sim::testing::pick;

/// The edges of every type of number, and spellings that only some parsers take.
const NUMBERS: &str = "0 1 -1 2 7 16 31 32 33 64 127 128 255 256 1000 4096 32767 -32768 32768 65535 \
    65536 1000000 16777216 2147483647 -2147483648 2147483648 4294967295 4294967296 \
    9223372036854775807 -9223372036854775808 18446744073709551615 18446744073709551616 \
    0.5 -0.5 -0.0 0.001 1e-9 1e-40 5e-324 1e9 -1e9 3e38 1e308 -1e308 1e999 nan NaN inf -inf 0x7f 010";

const PIECES: [&str; 32] = [
    "[", "]", "{", "}", "(", ")", "<", "\"", "'", "\\", "\\u", "\\x", ",", ":", "=", ".", "-", "#",
    "/*", "//", "*", " ", "\n", "\r", "\0", "é", "𝄞", "\u{feff}", "null", "true", "[]", "{}",
];

/// A copy with one to four faults.
pub(super) fn mutate(input: &[u8], samples: &[&[u8]], random: &mut Random) -> Vec<u8> {
    let mut bytes = input.to_vec();
    let is_text = str::from_utf8(input).is_ok() && !input.contains(&0);
    for _ in 0..pick(random, &[1, 1, 1, 2, 2, 4]) {
        let donor = pick(random, samples);
        let (range, with) = match (random.one_in(3), is_text) {
            (true, _) => byte_edit(&bytes, donor, random),
            (false, true) => text_edit(&bytes, donor, random),
            (false, false) => binary_edit(&bytes, random),
        };
        bytes.splice(range, with);
    }
    bytes
}

/// Some bytes, and what takes their place.
type Edit = (Range<usize>, Vec<u8>);

fn byte_edit(bytes: &[u8], donor: &[u8], random: &mut Random) -> Edit {
    let length = pick(random, &[0, 1, 1, 2, 4, 16, 64]);
    let range = span(bytes, length, random);
    match random.below(12) {
        0 => (range.start..bytes.len(), Vec::new()),
        1 => (range.clone(), bytes[range].repeat(pick(random, &[2, 3, 40, 3000]))),
        2..5 => (range, Vec::new()),
        5..8 => (range, donor[span(donor, length, random)].to_vec()),
        _ => (span(bytes, 1, random), vec![random.bits() as u8]),
    }
}

/// Mostly keeps the syntax, so that the damage reaches what lies behind the parser.
fn text_edit(bytes: &[u8], donor: &[u8], random: &mut Random) -> Edit {
    let is_number = |byte: u8| byte.is_ascii_digit() || b"-.".contains(&byte);
    let is_word = |byte: u8| byte.is_ascii_alphabetic() || byte == b'_';
    match random.below(10) {
        0..5 => {
            let number = pick(random, &NUMBERS.split_whitespace().collect::<Vec<_>>());
            (run(bytes, is_number, random), number.into())
        }
        5 => (run(bytes, is_word, random), donor[run(donor, is_word, random)].to_vec()),
        6 => {
            let line = run(bytes, |byte| byte != b'\n', random);
            let copy = [&bytes[line.clone()], b"\n"].concat();
            (line, copy.repeat(pick(random, &[0, 2])))
        }
        _ => {
            let copies = if random.one_in(20) { 20_000 } else { 1 };
            (
                span(bytes, random.below(2) as usize, random),
                pick(random, &PIECES).repeat(copies).into(),
            )
        }
    }
}

fn binary_edit(bytes: &[u8], random: &mut Random) -> Edit {
    let width = pick(random, &[1, 1, 2, 4, 4, 8]);
    let sign = 1_u64 << (8 * width - 1);
    let small = random.below(70);
    let value = pick(random, &[0, 1, small, small.wrapping_neg(), sign, sign - 1, sign >> 4, !0]);
    match random.below(8) {
        0..3 => (span(bytes, width, random), value.to_le_bytes()[..width].to_vec()),
        3..6 => (span(bytes, width, random), value.to_be_bytes()[8 - width..].to_vec()),
        // MessagePack keeps a small number in one byte, and a large one behind a marker.
        6 => {
            let marker = pick(random, &[0xcb, 0xcf, 0xd3]);
            (span(bytes, 1, random), [&[marker], &value.to_be_bytes()[..]].concat())
        }
        _ => {
            let range = span(bytes, 1, random);
            let flipped = bytes[range.clone()].iter().map(|byte| byte ^ 1 << random.below(8));
            (range, flipped.collect())
        }
    }
}

/// Up to `length` bytes, anywhere.
fn span(bytes: &[u8], length: usize, random: &mut Random) -> Range<usize> {
    let start = random.below(bytes.len() as u64) as usize;
    start..bytes.len().min(start + length)
}

/// Any of the longest runs of bytes that belong together.
fn run(bytes: &[u8], belongs: impl Fn(u8) -> bool, random: &mut Random) -> Range<usize> {
    let begins = |&at: &usize| belongs(bytes[at]) && (at == 0 || !belongs(bytes[at - 1]));
    let starts: Vec<_> = (0..bytes.len()).filter(begins).collect();
    let start = if starts.is_empty() { 0 } else { pick(random, &starts) };
    start..start + bytes[start..].iter().take_while(|&&byte| belongs(byte)).count()
}
