//! A part of a world in three dimensions, for a viewer.

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use super::canvas::Colour;
use super::geometry::Rect;

/// The coloured triangles over one area of the plane. Their x and z are the plane's x and y, and
/// their y is up.
#[derive(Clone, Debug)]
pub struct Triangles {
    area: Rect,
    /// Little-endian `f32`s. They count from the area's corner, so they stay exact far from the origin.
    corners: Vec<u8>,
    colours: Vec<[u8; 4]>,
    legend: Vec<(Colour, String)>,
}

impl Triangles {
    /// The most that one area has. Any more are dropped.
    pub const MAX: usize = 250_000;

    /// None yet.
    pub fn new(area: Rect) -> Self {
        Self { area, corners: Vec::new(), colours: Vec::new(), legend: Vec::new() }
    }

    /// The area that is shown.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Whether no more are taken.
    pub fn is_full(&self) -> bool {
        self.colours.len() == Self::MAX
    }

    /// Adds a convex polygon. It is seen from the side on which its corners run anticlockwise.
    pub fn polygon(&mut self, corners: &[[f64; 3]], colour: Colour) {
        let origin = self.area.min;
        let Some((&first, others)) = corners.split_first() else { return };
        for pair in others.windows(2).take(Self::MAX - self.colours.len()) {
            for [x, y, z] in [first, pair[0], pair[1]] {
                let corner = [x - origin.x, y, z - origin.y];
                self.corners.extend(corner.into_iter().flat_map(|it| (it as f32).to_le_bytes()));
            }
            self.colours.push(colour.channels());
        }
    }

    /// Says what a colour means. Saying it again does nothing.
    pub fn legend(&mut self, colour: Colour, meaning: &str) {
        if !self.legend.iter().any(|(_, known)| known == meaning) {
            self.legend.push((colour, meaning.to_owned()));
        }
    }

    /// The `corners` and one of the `colours` for each triangle, in base64, with the `legend`.
    pub fn to_json(&self) -> Value {
        let entry = |(colour, text): &(Colour, String)| {
            let [red, green, blue, _] = colour.channels();
            json!({"colour": format!("#{red:02x}{green:02x}{blue:02x}"), "text": text})
        };
        json!({
            "corners": BASE64_STANDARD.encode(&self.corners),
            "colours": BASE64_STANDARD.encode(self.colours.as_flattened()),
            "legend": self.legend.iter().map(entry).collect::<Value>(),
            "is_full": self.is_full(),
        })
    }
}
