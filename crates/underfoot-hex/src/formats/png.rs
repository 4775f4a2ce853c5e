//! Maps as PNG files: a pixel is a tile, and its colour is its terrain.

use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use png::{ColorType, Decoder, Reader, Transformations};
use underfoot_core::{Files, LoadError};

use crate::coord::{Hex, Rectangle};
use crate::map::Map;
use crate::rules::{Rules, TerrainId};

/// The most bytes of an interlaced picture, which has to be held whole.
const MAX_INTERLACED_BYTES: usize = 64 << 20;

/// Whether the first bytes of a file are those of a PNG.
pub(crate) fn is_png(head: &[u8]) -> bool {
    head.starts_with(b"\x89PNG")
}

impl Map {
    /// Reads a PNG file in which every pixel has the colour of a terrain. Opacity is ignored.
    pub fn read_png(path: impl AsRef<Path>, rules: &Rules) -> Result<Self, LoadError> {
        read_png(&Files::disk(), path.as_ref(), rules)
    }
}

pub(crate) fn read_png(files: &Files, path: &Path, rules: &Rules) -> Result<Map, LoadError> {
    let file = files.open(path).map_err(|error| format!("cannot read the map: {error}"));
    file.and_then(|file| decode(BufReader::new(file), rules))
        .map_err(|cause| LoadError::in_file(path, cause))
}

fn broken(error: png::DecodingError) -> String {
    match error {
        png::DecodingError::IoError(_) => "the PNG file is cut short".to_owned(),
        error => format!("this is not a sound PNG file: {error}"),
    }
}

fn decode(source: impl BufRead + Seek, rules: &Rules) -> Result<Map, String> {
    let mut decoder = Decoder::new(source);
    decoder.set_transformations(Transformations::STRIP_16);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(broken)?.size();
    Map::check_size(width, height).map_err(|error| error.to_string())?;
    let mut reader = decoder.read_info().map_err(broken)?;
    let pixels = Pixels::new(&reader, rules);
    let whole = reader.info().interlaced.then(|| read_whole(&mut reader)).transpose()?;
    let mut whole_rows = whole.as_ref().map(|bytes| bytes.chunks(bytes.len() / height as usize));

    let mut row_number = 0;
    let map = Map::try_rectangle(width, height, |_, tiles| {
        let row = match &mut whole_rows {
            Some(rows) => rows.next(),
            None => reader.next_row().map_err(broken)?.map(|row| row.data()),
        };
        let row = row.ok_or("the PNG file is cut short")?;
        pixels.translate(row, tiles);
        // Taking the maximum vectorises. The bad pixel is looked for only once there is known to be
        // one.
        if tiles.iter().map(|terrain| terrain.byte()).max() == Some(TerrainId::OFF_MAP.byte()) {
            let column = tiles.iter().take_while(|&&terrain| terrain != TerrainId::OFF_MAP).count();
            return Err(format!(
                "the pixel in column {column}, row {row_number} is #{:06x}, which is the colour of no terrain",
                pixels.colour(row, column)
            ));
        }
        row_number += 1;
        Ok(())
    })
    .map_err(|error| error.to_string())??;
    // The checksum of the last rows comes after them.
    reader.finish().map_err(broken)?;
    Ok(map)
}

fn read_whole(reader: &mut Reader<impl BufRead + Seek>) -> Result<Vec<u8>, String> {
    let size = reader.output_buffer_size().filter(|&size| size <= MAX_INTERLACED_BYTES);
    let mut bytes = vec![0; size.ok_or("a map this large has to be saved without interlacing")?];
    reader.next_frame(&mut bytes).map_err(broken)?;
    Ok(bytes)
}

/// How the bytes of a row become terrains. A colour that has none becomes `OFF_MAP`.
struct Pixels {
    terrains: Vec<(u32, TerrainId)>,
    bits: usize,
    /// The colour of each grey or index; empty if pixels are red, green and blue.
    palette: Vec<u32>,
    /// For each byte, the terrains of the pixels in it.
    unpacked: Vec<[TerrainId; 8]>,
}

impl Pixels {
    fn new(reader: &Reader<impl BufRead + Seek>, rules: &Rules) -> Self {
        let (kind, depth) = reader.output_color_type();
        let (depth, entries) =
            (depth as usize, reader.info().palette.as_deref().unwrap_or_default());
        let levels = 0..1_u32 << depth;
        let palette = match kind {
            ColorType::Rgb | ColorType::Rgba => Vec::new(),
            ColorType::Indexed => {
                levels.map(|index| entries.get(index as usize * 3..).map_or(0, rgb)).collect()
            }
            _ => levels.map(|grey| grey * 255 / ((1 << depth) - 1) * 0x01_01_01).collect(),
        };
        let coloured = rules.terrains.iter().enumerate();
        let terrains = coloured
            .filter_map(|(index, terrain)| Some((terrain.colour?, TerrainId::at(index))))
            .collect();
        let mut pixels =
            Self { terrains, bits: depth * kind.samples(), palette, unpacked: Vec::new() };
        if pixels.bits <= 8 {
            let unpack = |byte| {
                std::array::from_fn(|at| pixels.terrain(pixels.colour(&[byte], at % (8 / depth))))
            };
            pixels.unpacked = (0..=u8::MAX).map(unpack).collect();
        }
        pixels
    }

    fn colour(&self, row: &[u8], column: usize) -> u32 {
        let (bytes, depth) = (&row[column * self.bits / 8..], self.bits.min(8));
        if self.palette.is_empty() {
            return rgb(bytes);
        }
        self.palette[usize::from(bytes[0] << (column * self.bits % 8) >> (8 - depth))]
    }

    fn terrain(&self, colour: u32) -> TerrainId {
        let found = self.terrains.iter().find(|(known, _)| *known == colour);
        found.map_or(TerrainId::OFF_MAP, |(_, terrain)| *terrain)
    }

    fn translate(&self, row: &[u8], tiles: &mut [TerrainId]) {
        match self.bits {
            1 => self.unpack::<8>(row, tiles),
            2 => self.unpack::<4>(row, tiles),
            4 => self.unpack::<2>(row, tiles),
            8 => self.unpack::<1>(row, tiles),
            _ => tiles
                .iter_mut()
                .enumerate()
                .for_each(|(at, tile)| *tile = self.terrain(self.colour(row, at))),
        }
    }

    fn unpack<const PER_BYTE: usize>(&self, row: &[u8], tiles: &mut [TerrainId]) {
        let (whole, rest) = tiles.as_chunks_mut::<PER_BYTE>();
        for (tiles, &byte) in whole.iter_mut().zip(row) {
            tiles.copy_from_slice(&self.unpacked[usize::from(byte)][..PER_BYTE]);
        }
        if let Some(&byte) = row.get(whole.len()) {
            rest.copy_from_slice(&self.unpacked[usize::from(byte)][..rest.len()]);
        }
    }
}

fn rgb(bytes: &[u8]) -> u32 {
    bytes.iter().take(3).fold(0, |colour, &channel| colour << 8 | u32::from(channel))
}

/// A PNG file of a rectangular map.
pub(crate) fn encode_png(
    shape: Rectangle,
    colour: impl Fn(Hex) -> u32,
) -> Result<Vec<u8>, png::EncodingError> {
    let tiles = (0..shape.height)
        .flat_map(|row| (0..shape.width).map(move |column| shape.tile(column, row)));
    let pixels: Vec<u8> =
        tiles.flat_map(|tile| colour(tile).to_be_bytes().into_iter().skip(1)).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, shape.width, shape.height);
    encoder.set_color(ColorType::Rgb);
    encoder.write_header()?.write_image_data(&pixels)?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use std::io::{Cursor, Write};

    use flate2::write::ZlibEncoder;
    use flate2::{Compression, Crc};
    use png::BitDepth;
    use underfoot_fuzz as fuzz;

    use super::*;

    fn file(kind: ColorType, depth: BitDepth, row: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
        encoder.set_color(kind);
        encoder.set_depth(depth);
        if kind == ColorType::Indexed {
            encoder.set_palette(vec![255, 255, 255, 0, 0, 0]);
        }
        encoder.write_header().unwrap().write_image_data(row).unwrap();
        bytes
    }

    fn read(bytes: &[u8]) -> Result<[u8; 32], String> {
        decode(Cursor::new(bytes), &Rules::default()).map(|map| map.digest())
    }

    #[test]
    fn every_kind_of_pixel_gives_the_same_map() {
        let (open, blocked) = (TerrainId::OPEN, TerrainId::BLOCKED);
        let expected = Map::from_tiles(3, 1, &[open, open, blocked]).unwrap().digest();
        for (kind, depth, row) in [
            (ColorType::Grayscale, BitDepth::One, &[0b1100_0000][..]),
            (ColorType::Grayscale, BitDepth::Two, &[0b1111_0000]),
            (ColorType::Grayscale, BitDepth::Eight, &[255, 255, 0]),
            (ColorType::Grayscale, BitDepth::Sixteen, &[255, 255, 255, 255, 0, 0]),
            (ColorType::GrayscaleAlpha, BitDepth::Eight, &[255, 9, 255, 255, 0, 255]),
            (ColorType::Indexed, BitDepth::Four, &[0x00, 0x10]),
            (ColorType::Rgb, BitDepth::Eight, &[255, 255, 255, 255, 255, 255, 0, 0, 0]),
            (
                ColorType::Rgba,
                BitDepth::Eight,
                &[255, 255, 255, 255, 255, 255, 255, 0, 0, 0, 0, 255],
            ),
        ] {
            assert_eq!(read(&file(kind, depth, row)), Ok(expected), "{kind:?} {depth:?}");
        }
    }

    #[test]
    fn a_colour_of_no_terrain_is_placed() {
        let error =
            read(&file(ColorType::Grayscale, BitDepth::Eight, &[255, 0x80, 0])).unwrap_err();
        assert!(error.starts_with("the pixel in column 1, row 0 is #808080"), "{error}");
    }

    #[test]
    fn fuzz_png_is_refused_or_read_as_it_was() {
        let sound = encode_png(Rectangle { width: 40, height: 40 }, |tile| {
            if tile.x % 3 == 0 { 0 } else { 0xff_ff_ff }
        })
        .unwrap();
        assert_eq!(read(&sound[..sound.len() / 2]).unwrap_err(), "the PNG file is cut short");
        fuzz::bytes(&[&sound], 500, |bytes| {
            read(bytes).inspect(|digest| assert_eq!(Ok(*digest), read(&sound))).is_ok()
        });
    }

    #[test]
    fn the_checksum_after_the_last_row_is_checked() {
        let mut bytes = file(ColorType::Grayscale, BitDepth::Eight, &[255, 255, 0]);
        let before_the_closing_chunk = bytes.len() - 13;
        bytes[before_the_closing_chunk] ^= 1;
        assert!(read(&bytes).unwrap_err().contains("CRC"));
    }

    /// A file with sound checksums, from 13 bytes of header, 6 of palette, and then the rows.
    fn sealed(parts: &[u8]) -> Option<Vec<u8>> {
        let (header, rest) = parts.split_at_checked(13)?;
        let (palette, rows) = rest.split_at_checked(6)?;
        let mut packed = ZlibEncoder::new(Vec::new(), Compression::none());
        packed.write_all(rows).unwrap();
        let packed = packed.finish().unwrap();
        let mut file = b"\x89PNG\r\n\x1a\n".to_vec();
        for (name, body) in
            [(b"IHDR", header), (b"PLTE", palette), (b"IDAT", &packed), (b"IEND", &[])]
        {
            let (named, mut checksum) = ([name, body].concat(), Crc::new());
            checksum.update(&named);
            file.extend(
                [&(body.len() as u32).to_be_bytes(), &named[..], &checksum.sum().to_be_bytes()]
                    .concat(),
            );
        }
        Some(file)
    }

    #[test]
    fn fuzz_png_behind_its_checksums() {
        let parts = |[depth, kind, interlace]: [u8; 3], rows: &[u8]| {
            let header = [0, 0, 0, 2, 0, 0, 0, 1, depth, kind, 0, 0, interlace];
            [&header[..], &[255, 255, 255, 0, 0, 0], rows].concat()
        };
        let samples = [
            parts([1, 0, 0], &[0, 0x80]),
            parts([4, 3, 0], &[0, 0x01]),
            parts([8, 2, 0], &[1, 255, 255, 255, 1, 1, 1]),
            parts([16, 4, 1], &[0, 255, 255, 9, 9, 0, 0, 0, 9, 9]),
        ];
        fuzz::bytes(&samples, 2000, |parts| sealed(parts).is_some_and(|file| read(&file).is_ok()));
    }
}
