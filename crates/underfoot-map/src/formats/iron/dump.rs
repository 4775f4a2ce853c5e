//! The surface that the game's terrain probe dumps: a line of JSON, and then planes of cells.

use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use serde::Deserialize;
use underfoot_core::{Files, LoadError};
use underfoot_grid::Cell;

use crate::model::coordinates::Frame;
use crate::model::surface::{Cover, Ground, Surface};

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];
const MAX_HEADER_BYTES: u64 = 4096;
const MAX_PLANES: usize = 32;
/// Where a dump does not say what is walkable, a hill is up to this rise in a metre.
const STEEPEST_WALK: f64 = 0.25;

const HILL: u8 = 1;
const MOUNTAIN: u8 = 2;
const RIVER: u8 = 3;
const FOREST: u8 = 4;
const LAKE: u8 = 5;

#[derive(Deserialize)]
struct Header {
    width: usize,
    height: usize,
    tile_size: f64,
    planes: Vec<String>,
}

/// Reads the dump, plain or gzipped, of a map of a known size.
pub fn read_dump(path: impl AsRef<Path>, frame: &Frame) -> Result<Surface, LoadError> {
    read(&Files::disk(), path.as_ref(), frame)
}

pub(super) fn read(files: &Files, path: &Path, frame: &Frame) -> Result<Surface, LoadError> {
    let file = files.open(path).map_err(|error| format!("cannot read the file: {error}"));
    let surface = file.and_then(|file| parse(BufReader::new(file), frame));
    surface.map_err(|cause| LoadError::in_file(path, cause))
}

pub(super) fn parse(mut input: impl BufRead, frame: &Frame) -> Result<Surface, String> {
    if input.fill_buf().is_ok_and(|head| head.starts_with(&GZIP_MAGIC)) {
        return Planes::read(BufReader::new(MultiGzDecoder::new(input)), frame)?.surface(*frame);
    }
    Planes::read(input, frame)?.surface(*frame)
}

/// Each is empty if the dump lacks it.
#[derive(Default)]
struct Planes {
    heights: Vec<u8>,
    ramps: Vec<u8>,
    types: Vec<u8>,
    walkable: Vec<u8>,
}

impl Planes {
    fn read(mut input: impl BufRead, frame: &Frame) -> Result<Self, String> {
        let mut planes = Self::default();
        for name in read_header(&mut input, frame)?.planes {
            let bits =
                name.split(':').next().and_then(|format| format.get(1..)?.parse::<usize>().ok());
            let bits = bits.filter(|bits| [8, 16, 32, 64].contains(bits));
            let bits =
                bits.ok_or_else(|| format!("the dump's plane `{name}` is in no known format"))?;
            let mut bytes = vec![0; frame.width() * frame.height() * bits / 8];
            input.read_exact(&mut bytes).map_err(|error| match error.kind() {
                io::ErrorKind::UnexpectedEof => format!("the dump ends within its plane `{name}`"),
                _ => format!("cannot read the dump's plane `{name}`: {error}"),
            })?;
            match name.as_str() {
                "f32:height" => planes.heights = bytes,
                "u8:hill_entrance" => planes.ramps = bytes,
                "u8:terrain_type" => planes.types = bytes,
                "u8:walkable" => planes.walkable = bytes,
                _ => {}
            }
        }
        // Only reading past the end makes gzip check its checksum.
        input.fill_buf().map_err(|error| format!("the dump is damaged: {error}"))?;
        Ok(planes)
    }

    fn surface(&self, frame: Frame) -> Result<Surface, String> {
        if self.heights.is_empty() || self.ramps.is_empty() {
            return Err("a dump needs the planes `f32:height` and `u8:hill_entrance`".to_owned());
        }
        let heights = self.heights.as_chunks::<4>().0;
        let height = |cell: Cell| f32::from_le_bytes(heights[frame.index(cell)]);
        if let Some(cell) = frame.cells().find(|&cell| !height(cell).is_finite()) {
            return Err(format!("the dump's height at cell {cell} is not a number"));
        }
        let is_gentle = |cell: Cell| {
            let beside = [cell.step(1, 0), cell.step(-1, 0), cell.step(0, 1), cell.step(0, -1)];
            let rises = beside
                .into_iter()
                .filter(|&next| frame.contains(next))
                .map(|next| height(next) - height(cell));
            rises.map(f64::from).all(|rise| rise.abs() <= STEEPEST_WALK * frame.tile_size())
        };
        let mut surface = Surface::from_fn(frame, |cell| {
            let index = frame.index(cell);
            let (kind, ramp) = (self.types.get(index).copied(), self.ramps[index] != 0);
            let walkable = match (self.walkable.get(index), kind) {
                (Some(&flag), _) => flag != 0,
                (None, Some(MOUNTAIN | RIVER | LAKE)) => false,
                (None, Some(HILL) | None) => ramp || is_gentle(cell),
                (None, Some(_)) => true,
            };
            Ground {
                height: height(cell),
                ramp,
                water: matches!(kind, Some(RIVER | LAKE)),
                walkable,
                cover: match kind {
                    Some(MOUNTAIN) => Cover::Mountain,
                    Some(FOREST) => Cover::Forest,
                    _ => Cover::Bare,
                },
            }
        });
        surface.is_bridged = !self.walkable.is_empty();
        Ok(surface)
    }
}

fn read_header(input: &mut impl BufRead, frame: &Frame) -> Result<Header, String> {
    let mut line = Vec::new();
    let read = input.take(MAX_HEADER_BYTES).read_until(b'\n', &mut line);
    read.map_err(|error| format!("cannot read the dump: {error}"))?;
    let header: Header = serde_json::from_slice(&line)
        .map_err(|error| format!("a terrain dump starts with one line of JSON: {error}"))?;
    let (width, height, tile) = (frame.width(), frame.height(), frame.tile_size());
    if (header.width, header.height) != (width, height)
        || (header.tile_size / tile - 1.0).abs() > 1e-4
    {
        return Err(format!(
            "the dump is of {} by {} cells of {} m, but the map is of {width} by {height} cells of {tile} m",
            header.width, header.height, header.tile_size
        ));
    }
    if header.planes.len() > MAX_PLANES {
        return Err(format!("the dump has more than {MAX_PLANES} planes"));
    }
    Ok(header)
}
