//! `obstacledata.dat`, the game's own map.
//!
//! It is little-endian 16-bit integers: two counts, and then as many triples of x, y and
//! "passable" as their product. The triples come in any order, and each row is one run of x.

use std::io::{self, BufRead, BufReader, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use underfoot_core::{Files, LoadError};
use underfoot_hex::{Hex, Map, TerrainId};

const XZ_MAGIC: &[u8] = b"\xfd7zXZ\0";
/// `xz -9` needs 65 MiB.
const MAX_XZ_KIBIBYTES: u32 = 128 << 10;
const RECORD: usize = 6;
const PAGE_TILES: usize = 1024;

/// Reads `obstacledata.dat`, as it is or compressed with xz.
pub fn read_obstacle_data(path: impl AsRef<Path>) -> Result<Map, LoadError> {
    read(&Files::disk(), path.as_ref())
}

pub(crate) fn read(files: &Files, path: &Path) -> Result<Map, LoadError> {
    let read = || {
        let mut file = BufReader::new(files.open(path).map_err(unreadable)?);
        if file.fill_buf().map_err(unreadable)?.starts_with(XZ_MAGIC) {
            decode(lzma_rust2::XzReader::new_mem_limit(file, true, MAX_XZ_KIBIBYTES))
        } else {
            decode(file)
        }
    };
    read().map_err(|cause| LoadError::in_file(path, cause))
}

/// Whether a file of this head and length is of this format, or looks like the start of it.
pub(crate) fn is_obstacle_data(head: &[u8], length: u64) -> bool {
    let Some((header, records)) = head.split_first_chunk() else { return false };
    let (records, _) = records.as_chunks::<RECORD>();
    let is_flagged =
        !records.is_empty() && records.iter().all(|record| matches!(record, [.., 0 | 1, 0]));
    head.starts_with(XZ_MAGIC)
        || count_tiles(*header)
            .is_ok_and(|count| is_flagged || length == 4 + (count * RECORD) as u64)
}

#[expect(clippy::needless_pass_by_value, reason = "it is given to `map_err`")]
fn unreadable(error: io::Error) -> String {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => "the map is cut short".to_owned(),
        _ => format!("cannot read the map: {error}"),
    }
}

fn count_tiles([a, b, c, d]: [u8; 4]) -> Result<usize, String> {
    let (rows, columns) = (i16::from_le_bytes([a, b]), i16::from_le_bytes([c, d]));
    let count = i64::from(rows) * i64::from(columns);
    if rows > 0 && (1..=Map::MAX_TILES as i64).contains(&count) {
        return Ok(count as usize);
    }
    Err(format!(
        "this is not a PNG, nor obstacle data of 1 to {} tiles: it would be {rows} x {columns}",
        Map::MAX_TILES
    ))
}

fn decode(mut source: impl Read) -> Result<Map, String> {
    let mut header = [0; 4];
    source.read_exact(&mut header).map_err(unreadable)?;
    let (count, mut tiles) = (count_tiles(header)?, Tiles::new());
    let mut buffer = vec![[0; RECORD]; 1 << 14];
    for done in (0..count).step_by(buffer.len()) {
        let length = buffer.len().min(count - done);
        let records = &mut buffer[..length];
        let cut_short = |error| format!("{}: its header promises {count} tiles", unreadable(error));
        source.read_exact(records.as_flattened_mut()).map_err(cut_short)?;
        for &[a, b, c, d, e, f] in &*records {
            tiles.add(
                Hex::new(i16::from_le_bytes([a, b]), i16::from_le_bytes([c, d])),
                e | f != 0,
            )?;
        }
    }
    if source.read(&mut [0]).map_err(unreadable)? > 0 {
        return Err(format!("the map goes on after the {count} tiles that its header promises"));
    }
    tiles.into_map()
}

/// The tiles met so far. The bounds are known only at the end, so bits are kept in small pages.
struct Tiles {
    /// By y, from -32768.
    rows: Vec<Option<Box<Row>>>,
    pages: usize,
}

struct Row {
    /// For each 64 tiles, which have been met, and which of those are passable.
    pages: [Option<Box<[[u64; 2]; PAGE_TILES / 64]>>; (1 << 16) / PAGE_TILES],
    first: i16,
    last: i16,
    count: usize,
}

fn from_least(coordinate: i16) -> usize {
    coordinate.abs_diff(i16::MIN).into()
}

impl Tiles {
    /// Twice what the largest map needs, since its rows do not start where pages do.
    const MAX_PAGES: usize = 2 * Map::MAX_TILES as usize / PAGE_TILES;

    fn new() -> Self {
        Self { rows: std::iter::repeat_with(|| None).take(1 << 16).collect(), pages: 0 }
    }

    #[inline]
    fn add(&mut self, tile: Hex, passable: bool) -> Result<(), String> {
        let new_row = || {
            Box::new(Row {
                pages: std::array::from_fn(|_| None),
                first: tile.x,
                last: tile.x,
                count: 0,
            })
        };
        let (row, x) =
            (self.rows[from_least(tile.y)].get_or_insert_with(new_row), from_least(tile.x));
        let page = &mut row.pages[x / PAGE_TILES];
        self.pages += usize::from(page.is_none());
        if self.pages > Self::MAX_PAGES {
            return Err("the tiles are scattered too widely to be a map".to_owned());
        }
        let ([met, open], bit) =
            (&mut page.get_or_insert_default()[x % PAGE_TILES / 64], 1 << (x % 64));
        if *met & bit != 0 {
            return Err(format!("the tile {tile} is in the map twice"));
        }
        (*met, *open) = (*met | bit, *open | if passable { bit } else { 0 });
        (row.first, row.last, row.count) =
            (row.first.min(tile.x), row.last.max(tile.x), row.count + 1);
        Ok(())
    }

    fn into_map(self) -> Result<Map, String> {
        let filled = || (i16::MIN..=i16::MAX).filter(|&y| self.rows[from_least(y)].is_some());
        let (top, bottom) = (filled().next().unwrap_or(0), filled().next_back().unwrap_or(0));
        let spans: Vec<_> = (top..=bottom).map(|y| self.span(y)).collect::<Result<_, _>>()?;
        let fill = |first: Hex, terrains: &mut [TerrainId]| {
            let Some(row) = &self.rows[from_least(first.y)] else { return };
            for (terrain, x) in terrains.iter_mut().zip(from_least(first.x)..) {
                let open = row.pages[x / PAGE_TILES]
                    .as_ref()
                    .map_or(0, |page| page[x % PAGE_TILES / 64][1]);
                *terrain =
                    if open >> (x % 64) & 1 != 0 { TerrainId::OPEN } else { TerrainId::BLOCKED };
            }
        };
        Map::from_rows(top, &spans, fill).map_err(|error| error.to_string())
    }

    fn span(&self, y: i16) -> Result<RangeInclusive<i16>, String> {
        let row = self.rows[from_least(y)]
            .as_ref()
            .ok_or_else(|| format!("the row y = {y} has no tiles"))?;
        let span = row.first..=row.last;
        if span.len() == row.count {
            Ok(span)
        } else {
            Err(format!("the row y = {y} has a gap between x = {} and {}", row.first, row.last))
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use underfoot_core::World;
    use underfoot_core::sim::Random;
    use underfoot_fuzz as fuzz;
    use underfoot_hex::{HexWorld, Rules};

    use super::*;

    fn file(numbers: impl IntoIterator<Item = i16>) -> Vec<u8> {
        numbers.into_iter().flat_map(i16::to_le_bytes).collect()
    }

    fn xz(plain: &[u8]) -> Vec<u8> {
        let options = lzma_rust2::XzOptions::with_preset(1);
        let mut writer = lzma_rust2::XzWriter::new(Vec::new(), options).unwrap();
        writer.write_all(plain).unwrap();
        writer.finish().unwrap()
    }

    fn sample() -> (Map, Vec<u8>) {
        let (mut random, mut records) = (Random::new(5), Vec::new());
        let terrain = |tile: Hex| {
            let passable = random.below(3) as i16;
            records.push((random.bits(), [tile.x, tile.y, passable]));
            if passable == 0 { TerrainId::BLOCKED } else { TerrainId::OPEN }
        };
        let map = Map::from_fn(70, 41, terrain).unwrap();
        records.sort_unstable();
        (map, file([41, 70].into_iter().chain(records.into_iter().flat_map(|(_, record)| record))))
    }

    #[test]
    fn shuffled_tiles_give_the_same_map_plain_or_compressed() {
        let (map, plain) = sample();
        let packed = xz(&plain);
        let fingerprint = |map: &Map| HexWorld::new(map, Rules::default()).unwrap().fingerprint();
        let path = tempfile::NamedTempFile::new().unwrap();
        for bytes in [plain, packed] {
            std::fs::write(&path, &bytes).unwrap();
            assert_eq!(fingerprint(&read_obstacle_data(&path).unwrap()), fingerprint(&map));
            std::fs::write(&path, &bytes[..bytes.len() - 40]).unwrap();
            let error = read_obstacle_data(&path).unwrap_err().to_string();
            assert!(error.contains("the map is cut short"), "{error}");
        }
    }

    #[test]
    fn a_fault_is_named() {
        for (numbers, expected) in [
            (&[1, 2, 0, 0, 1, 0, 0, 1][..], "the tile 0,0 is in the map twice"),
            (&[1, 2, 0, 0, 1, 2, 0, 1], "the row y = 0 has a gap between x = 0 and 2"),
            (&[2, 1, 0, 0, 1, 0, 2, 1], "the row y = 1 has no tiles"),
            (&[1, 1, 0, 0, 1, 7], "the map goes on after the 1 tiles that its header promises"),
            (&[9000, 9000], "the map is cut short: its header promises 81000000 tiles"),
        ] {
            assert_eq!(decode(&file(numbers.iter().copied())[..]).unwrap_err(), expected);
        }
    }

    #[test]
    fn fuzz_obstacle_data() {
        let plain = file([2, 2, 0, 0, 1, 1, 0, 0, 0, 1, 1, -1, 1, 1]);
        let path = tempfile::NamedTempFile::new().unwrap();
        fuzz::bytes(&[xz(&plain), plain], 1000, |bytes| {
            std::fs::write(&path, bytes).unwrap();
            read_obstacle_data(&path).is_ok_and(|map| HexWorld::new(&map, Rules::default()).is_ok())
        });
    }
}
