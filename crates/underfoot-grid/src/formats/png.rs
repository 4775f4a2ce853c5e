//! Maps as PNG files: a pixel is a cell, and its colour is its terrain. Opacity is ignored.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Seek};
use std::path::Path;

use png::{Decoder, Transformations};
use underfoot_core::{Files, LoadError};

use crate::grid::Grid;
use crate::map::Map;
use crate::rules::{Rules, TerrainId};

pub(super) fn read(files: &Files, path: &Path, rules: &Rules) -> Result<Map, LoadError> {
    let fault = |cause| LoadError::in_file(path, cause);
    let file = files.open(path).map_err(|error| fault(format!("cannot read the file: {error}")))?;
    decode(BufReader::new(file), rules).map_err(fault)
}

fn decode(source: impl BufRead + Seek, rules: &Rules) -> Result<Map, String> {
    let unsound = |error| format!("this is not a sound PNG file: {error}");
    let mut decoder = Decoder::new(source);
    decoder.set_transformations(Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(unsound)?.size();
    Grid::check_size(width as usize, height as usize).map_err(|error| error.to_string())?;
    let mut reader = decoder.read_info().map_err(unsound)?;
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or_default()];
    let samples = reader.next_frame(&mut bytes).map_err(unsound)?.color_type.samples();

    let coloured = rules.terrains.iter().enumerate();
    let terrains: BTreeMap<_, _> =
        coloured.filter_map(|(index, it)| Some((it.colour?, TerrainId::at(index)))).collect();
    let terrain = |(pixel, index): (&[u8], u32)| {
        let [red, green, blue] = *pixel.first_chunk().unwrap_or(&[pixel[0]; 3]);
        let colour = u32::from_be_bytes([0, red, green, blue]);
        terrains.get(&colour).copied().ok_or_else(|| {
            let (x, y) = (index % width, index / width);
            format!("the pixel at {x},{y} is #{colour:06x}, which is the colour of no terrain")
        })
    };
    let cells: Vec<_> =
        bytes.chunks_exact(samples).zip(0..).map(terrain).collect::<Result<_, _>>()?;
    Map::from_cells(width, height, &cells).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use png::{BitDepth, ColorType, Encoder};

    use super::*;

    fn picture(kind: ColorType, depth: BitDepth, row: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = Encoder::new(&mut bytes, 2, 1);
        encoder.set_color(kind);
        encoder.set_depth(depth);
        encoder.write_header().and_then(|mut writer| writer.write_image_data(row)).unwrap();
        bytes
    }

    fn cells(bytes: &[u8]) -> Result<Vec<TerrainId>, String> {
        decode(Cursor::new(bytes), &Rules::default()).map(|map| map.squares)
    }

    #[test]
    fn white_is_open_and_black_is_blocked_in_any_sort_of_pixel() {
        for bytes in [
            picture(ColorType::Grayscale, BitDepth::One, &[0x80]),
            picture(ColorType::GrayscaleAlpha, BitDepth::Eight, &[255, 7, 0, 255]),
            picture(ColorType::Rgb, BitDepth::Eight, &[255, 255, 255, 0, 0, 0]),
        ] {
            assert_eq!(cells(&bytes), Ok(vec![TerrainId::OPEN, TerrainId::BLOCKED]));
        }
        let grey = cells(&picture(ColorType::Grayscale, BitDepth::Eight, &[255, 0x80]));
        assert!(grey.unwrap_err().starts_with("the pixel at 1,0 is #808080"));
    }

    #[test]
    fn fuzz_png_maps() {
        let sample = picture(ColorType::Rgb, BitDepth::Eight, &[255, 255, 255, 0, 0, 0]);
        underfoot_fuzz::bytes(&[&sample], 500, |bytes| cells(bytes).is_ok());
    }
}
