//! The captions and the legend, set under a picture so that they hide none of it.

use super::canvas::{Canvas, Colour, GLYPH, Shape, Style};
use super::geometry::{Point, Rect};

const MARGIN: f64 = 12.0;
const LINE: f64 = 22.0;
const SWATCH: f64 = 12.0;

impl Canvas {
    /// Makes the picture taller, and writes the captions and the legend there. Do this last.
    #[must_use]
    pub fn with_footer(mut self) -> Self {
        let (width, top) = (self.width as f64, self.height as f64);
        let columns = ((width - 2.0 * MARGIN) / GLYPH.x).max(1.0) as usize;
        let captions = std::mem::take(&mut self.captions);
        let lines: Vec<_> = captions.iter().flat_map(|caption| wrap(caption, columns)).collect();
        let legend_top = top + MARGIN + LINE * lines.len() as f64;
        let entries = flow(&self.legend, Point::new(MARGIN, legend_top), width - MARGIN);
        let bottom = entries.last().map_or(legend_top, |(at, ..)| at.y + LINE) + MARGIN / 2.0;

        self.height = bottom as usize;
        self.background.resize(self.width * self.height, Colour::PAPER);
        let strip = Rect { min: Point::new(0.0, top), max: Point::new(width, bottom) };
        self.rectangle(strip, Style::fill(Colour::PAPER));
        for (index, text) in lines.into_iter().enumerate() {
            let corner = Point::new(MARGIN, top + MARGIN + LINE * index as f64);
            self.shapes.push(Shape::Text { corner, text, colour: Colour::INK });
        }
        for (at, colour, text) in entries {
            let min = Point::new(at.x + 0.5, at.y + 1.5);
            let swatch = Rect { min, max: Point::new(min.x + SWATCH, min.y + SWATCH) };
            self.rectangle(swatch, Style::fill(colour).outlined(Colour::INK.alpha(140), 1.0));
            let corner = Point::new(at.x + SWATCH + 6.0, at.y);
            self.shapes.push(Shape::Text { corner, text, colour: Colour::INK });
        }
        self
    }
}

/// Places legend entries from left to right, starting a new line before `right`.
fn flow(legend: &[(Colour, String)], start: Point, right: f64) -> Vec<(Point, Colour, String)> {
    let mut next = start;
    let place = |(colour, text): &(Colour, String)| {
        let width = SWATCH + 6.0 + text.chars().count() as f64 * GLYPH.x;
        let fits = next.x == start.x || next.x + width <= right;
        let at = if fits { next } else { Point::new(start.x, next.y + LINE) };
        next = Point::new(at.x + width + 18.0, at.y);
        (at, *colour, text.clone())
    };
    legend.iter().map(place).collect()
}

fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + word.chars().count() <= columns => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
