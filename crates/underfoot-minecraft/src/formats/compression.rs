//! Undoing the game's compression, within a limit.

use std::io::{ErrorKind, Read};

use flate2::bufread::{MultiGzDecoder, ZlibDecoder};
use twox_hash::XxHash32;

use super::fault::Fault;

pub(super) const GZIP_MAGIC: &[u8] = b"\x1f\x8b";

/// Most chunks unpack to less.
const USUAL_BYTES: usize = 64 << 10;

pub(super) fn gunzip(bytes: &[u8], limit: usize) -> Result<Vec<u8>, Fault> {
    read_within(MultiGzDecoder::new(bytes), limit)
}

pub(super) fn inflate(bytes: &[u8], limit: usize) -> Result<Vec<u8>, Fault> {
    read_within(ZlibDecoder::new(bytes), limit)
}

/// As much of the start of a gzip stream as can be read, up to `length` bytes.
pub(super) fn gunzip_head(bytes: &[u8], length: u64) -> Vec<u8> {
    let mut head = Vec::new();
    // Only the bytes before an error are wanted, so the error is ignored.
    let _ = MultiGzDecoder::new(bytes).take(length).read_to_end(&mut head);
    head
}

/// A stream that is cut short gives what it has. The game stops at the end of the NBT data, and so
/// never misses a checksum. If more is lost, the NBT reader says so.
fn read_within(reader: impl Read, limit: usize) -> Result<Vec<u8>, Fault> {
    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    match reader.take(limit as u64 + 1).read_to_end(&mut bytes) {
        Err(error) if error.kind() != ErrorKind::UnexpectedEof => Err(damaged(error)),
        _ if bytes.len() > limit => Err(too_large(limit)),
        _ => Ok(bytes),
    }
}

/// Reads the block stream of Java's LZ4 library, which is not the usual frame format.
pub(super) fn unpack_lz4(mut bytes: &[u8], limit: usize) -> Result<Vec<u8>, Fault> {
    const HEADER_BYTES: usize = 21;
    const STORED: u8 = 0x10;

    let mut output = Vec::new();
    while !bytes.is_empty() {
        let header = bytes.split_off(..HEADER_BYTES).filter(|it| it.starts_with(b"LZ4Block"));
        let header = header.ok_or_else(|| damaged("no LZ4 block starts here"))?;
        let (numbers, _) = header[9..].as_chunks();
        let [packed, plain, checksum] = [0, 1, 2].map(|index| u32::from_le_bytes(numbers[index]));
        let (packed, plain, start) = (packed as usize, plain as usize, output.len());
        let block = bytes.split_off(..packed).ok_or_else(|| damaged("a block is cut short"))?;
        if plain.max(packed) > limit - output.len() {
            return Err(too_large(limit));
        } else if header[8] & 0xf0 == STORED {
            output.extend_from_slice(block);
        } else {
            output.extend(lz4_flex::block::decompress(block, plain).map_err(damaged)?);
        }
        if output.len() - start != plain || lz4_checksum(&output[start..]) != checksum {
            return Err(damaged("an LZ4 block does not match its checksum"));
        }
    }
    Ok(output)
}

/// The library keeps 28 bits of the hash, and gives 0 to the empty block that ends a stream.
pub(super) fn lz4_checksum(plain: &[u8]) -> u32 {
    const SEED: u32 = 0x9747_b28c;

    if plain.is_empty() { 0 } else { XxHash32::oneshot(SEED, plain) & 0x0fff_ffff }
}

fn damaged(cause: impl std::fmt::Display) -> Fault {
    format!("the compressed data is damaged or cut short: {cause}").into()
}

pub(super) fn too_large(limit: usize) -> Fault {
    format!("the data unpacks to more than the limit of {} MiB", limit >> 20).into()
}
