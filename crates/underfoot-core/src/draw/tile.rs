//! A canvas as a viewer takes it. Labels stay text, so that no tile's edge cuts through one.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::canvas::{Canvas, Colour, Shape};
use super::geometry::{Point, Rect};
use super::svg::css;

impl Canvas {
    /// As [`Canvas::new`], for a screen that has `density` of its pixels to each of the drawing's.
    pub fn tile(area: Rect, side: usize, density: usize) -> Self {
        let mut canvas = Self::new(area, side);
        canvas.density = density.clamp(1, Self::MAX_SIDE / canvas.width.max(canvas.height));
        canvas.width *= canvas.density;
        canvas.height *= canvas.density;
        canvas.background.resize(canvas.width * canvas.height, Colour::PAPER);
        canvas.text_labels = Some(Vec::new());
        canvas
    }

    /// The picture as an `image` (a data URL), with its `labels` and `legend`.
    pub fn to_tile(&self) -> Value {
        let png = self.encode_png_with(png::Compression::Fast, &self.rasterise());
        let mut tile = self.annotations();
        tile["image"] = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png)).into();
        tile
    }

    /// The `shapes` on the plane, to be drawn at any zoom, with their `labels` and `legend`.
    pub fn to_sketch(&self) -> Value {
        let mut sketch = self.annotations();
        sketch["shapes"] = self.shapes.iter().filter_map(|shape| self.describe(shape)).collect();
        sketch
    }

    fn annotations(&self) -> Value {
        let labels = self.text_labels.iter().flatten();
        let labels = labels.map(|(at, text)| json!({"at": at, "text": text}));
        let legend = self.legend.iter();
        let legend = legend.map(|(colour, text)| json!({"colour": css(*colour), "text": text}));
        json!({"labels": labels.collect::<Value>(), "legend": legend.collect::<Value>()})
    }

    fn describe(&self, shape: &Shape) -> Option<Value> {
        let (origin, scale) = (self.area().min, self.scale());
        let on_plane = |at: &Point| Point::new(origin.x + at.x / scale, origin.y + at.y / scale);
        let (mut described, style) = match shape {
            Shape::Path { points, closed, style } => {
                let points: Vec<_> = points.iter().map(on_plane).collect();
                (json!({"points": points, "closed": closed}), style)
            }
            Shape::Disc { centre, radius, style } => {
                (json!({"points": [on_plane(centre)], "radius": radius}), style)
            }
            Shape::Text { .. } => return None,
        };
        if let Some(colour) = style.fill {
            described["fill"] = css(colour).into();
        }
        if let Some((colour, width)) = style.stroke {
            (described["stroke"], described["width"]) = (css(colour).into(), width.into());
        }
        Some(described)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::Style;

    const AREA: Rect = Rect { min: Point::new(8.0, 8.0), max: Point::new(16.0, 16.0) };

    #[test]
    fn a_dense_tile_is_the_same_picture_in_more_pixels() {
        let mut canvas = Canvas::tile(AREA, 16, 2);
        canvas.shade(|point| if point.x < 12.0 { Colour::INK } else { Colour::CLEAR });
        canvas.dot(Point::new(14.0, 14.0), 2.0, Style::fill(Colour::GOAL));
        let pixels = canvas.rasterise();
        let at = |x: usize, y: usize| pixels.as_chunks::<4>().0[y * 32 + x];
        assert_eq!((at(15, 0), at(16, 0)), (Colour::INK.channels(), Colour::PAPER.channels()));
        assert_eq!((at(26, 24), at(29, 24)), (Colour::GOAL.channels(), Colour::PAPER.channels()));
    }

    #[test]
    fn a_sketch_gives_shapes_and_labels_on_the_plane() {
        let mut canvas = Canvas::tile(AREA, 1, 1);
        canvas.marker(Point::new(10.0, 12.0), Colour::GOAL, "goal");
        canvas.label(Point::new(7.0, 12.0), "on the next tile");
        let (sketch, at) = (canvas.to_sketch(), json!({"x": 10.0, "y": 12.0}));
        assert_eq!(sketch["labels"], json!([{"at": at, "text": "goal"}]));
        assert_eq!(sketch["shapes"][0]["points"], json!([at]));
        assert_eq!(sketch["shapes"][0]["radius"], 7.0);
    }
}
