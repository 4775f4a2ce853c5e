//! A canvas as a PNG file.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};
use tiny_skia::{FillRule, LineCap, LineJoin, Paint, PathBuilder, PixmapMut, Stroke, Transform};

use super::canvas::{Canvas, Colour, GLYPH, Shape, Style};
use super::geometry::Point;

/// The text chunk that follows the header of each picture, as its keyword and its text.
const SOFTWARE: (&str, &str) = ("Software", "Underfoot");
/// Where that chunk's type is: after the signature, the header chunk, and its own length.
const SOFTWARE_OFFSET: usize = 8 + 25 + 4;

impl Canvas {
    /// Whether a file starts as [`Self::to_png`] starts one.
    pub fn is_own_png(head: &[u8]) -> bool {
        let chunk = format!("tEXt{}\0{}", SOFTWARE.0, SOFTWARE.1);
        head.starts_with(b"\x89PNG")
            && head.get(SOFTWARE_OFFSET..).is_some_and(|rest| rest.starts_with(chunk.as_bytes()))
    }

    /// The bytes of a PNG file of the picture.
    pub fn to_png(&self) -> Vec<u8> {
        self.encode_png(&self.rasterise())
    }

    /// Every pixel's red, green, blue and opacity, row by row.
    pub fn rasterise(&self) -> Vec<u8> {
        let mut pixels = self.background_bytes();
        let (width, height) = (self.width as u32, self.height as u32);
        if let Some(mut pixmap) = PixmapMut::from_bytes(&mut pixels, width, height) {
            let zoom = Transform::from_scale(self.density as f32, self.density as f32);
            for shape in &self.shapes {
                paint(shape, zoom, &mut pixmap);
            }
        }
        pixels
    }

    pub(super) fn background_bytes(&self) -> Vec<u8> {
        self.background.iter().flat_map(|colour| colour.channels()).collect()
    }

    pub(super) fn encode_png(&self, pixels: &[u8]) -> Vec<u8> {
        self.encode_png_with(png::Compression::default(), pixels)
    }

    pub(super) fn encode_png_with(&self, effort: png::Compression, pixels: &[u8]) -> Vec<u8> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, self.width as u32, self.height as u32);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(effort);
        encoder
            .add_text_chunk(SOFTWARE.0.to_owned(), SOFTWARE.1.to_owned())
            .and_then(|()| encoder.write_header())
            .and_then(|mut writer| writer.write_image_data(pixels))
            .expect("a canvas is never empty, and writing to memory cannot fail");
        file
    }
}

fn paint(shape: &Shape, zoom: Transform, pixmap: &mut PixmapMut<'_>) {
    let mut outline = PathBuilder::new();
    match shape {
        Shape::Path { points, closed, style } => {
            for (index, point) in points.iter().enumerate() {
                let add = if index == 0 { PathBuilder::move_to } else { PathBuilder::line_to };
                add(&mut outline, point.x as f32, point.y as f32);
            }
            if *closed {
                outline.close();
            }
            paint_outline(outline, *style, zoom, pixmap);
        }
        Shape::Disc { centre, radius, style } => {
            outline.push_circle(centre.x as f32, centre.y as f32, *radius as f32);
            paint_outline(outline, *style, zoom, pixmap);
        }
        Shape::Text { corner, text, colour } => {
            for (index, character) in text.chars().enumerate() {
                let corner = Point::new(corner.x + index as f64 * GLYPH.x, corner.y);
                paint_glyph(character, corner, *colour, pixmap);
            }
        }
    }
}

fn paint_outline(outline: PathBuilder, style: Style, zoom: Transform, pixmap: &mut PixmapMut<'_>) {
    let Some(path) = outline.finish() else { return };
    let solid = |colour: Colour| {
        let [red, green, blue, alpha] = colour.channels();
        let mut paint = Paint::default();
        paint.set_color_rgba8(red, green, blue, alpha);
        paint
    };
    if let Some(colour) = style.fill {
        pixmap.fill_path(&path, &solid(colour), FillRule::Winding, zoom, None);
    }
    if let Some((colour, width)) = style.stroke {
        let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
        let stroke = Stroke { width: width as f32, line_cap, line_join, ..Stroke::default() };
        pixmap.stroke_path(&path, &solid(colour), &stroke, zoom, None);
    }
}

fn paint_glyph(character: char, corner: Point, colour: Colour, pixmap: &mut PixmapMut<'_>) {
    let raster = |character| get_raster(character, FontWeight::Regular, RasterHeight::Size16);
    let Some(glyph) = raster(character).or_else(|| raster('?')) else { return };
    let (width, height) = (i64::from(pixmap.width()), i64::from(pixmap.height()));
    let (pixels, _) = pixmap.data_mut().as_chunks_mut::<4>();
    for (y, row) in (corner.y as i64..height).zip(glyph.rows()).filter(|(y, _)| *y >= 0) {
        for (x, &coverage) in (corner.x as i64..width).zip(row).filter(|(x, _)| *x >= 0) {
            let pixel = &mut pixels[(y * width + x) as usize];
            let below = Colour::rgb(u32::from_be_bytes(*pixel) >> 8);
            *pixel = colour.alpha(coverage).over(below).channels();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Rect;

    #[test]
    fn shapes_lie_over_the_background_where_the_plane_says() {
        let area = Rect { min: Point::new(-10.0, -5.0), max: Point::new(10.0, 5.0) };
        let mut canvas = Canvas::new(area, 40);
        canvas.disc(Point::new(-5.0, 0.0), 2.0, Style::fill(Colour::GOAL));
        canvas.shade(|point| if point.x < 0.0 { Colour::INK } else { Colour::CLEAR });
        let pixels = canvas.rasterise();
        let at = |x: usize, y: usize| pixels.as_chunks::<4>().0[y * 40 + x];
        assert_eq!(pixels.len(), 40 * 20 * 4);
        assert_eq!(at(10, 10), Colour::GOAL.channels());
        assert_eq!(at(19, 10), Colour::INK.channels());
        assert_eq!(at(20, 10), Colour::PAPER.channels());
    }

    #[test]
    fn layout_assumes_the_width_of_the_font() {
        let width =
            noto_sans_mono_bitmap::get_raster_width(FontWeight::Regular, RasterHeight::Size16);
        assert_eq!(width as f64, GLYPH.x);
    }
}
