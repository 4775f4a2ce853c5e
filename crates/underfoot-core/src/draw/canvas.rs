//! A list of shapes over a background of pixels, not yet in any file format.

use super::geometry::{Point, Rect};

/// The size of one character of a label, in pixels.
pub(super) const GLYPH: Point = Point::new(7.0, 16.0);

/// A colour, and how opaque it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour([u8; 4]);

impl Colour {
    /// Nothing.
    pub const CLEAR: Self = Self([0; 4]);
    /// Text and outlines.
    pub const INK: Self = Self::rgb(0x1c_22_2b);
    /// What lies outside a world, and behind text.
    pub const PAPER: Self = Self::rgb(0xfa_f8_f3);
    /// A planned route.
    pub const ROUTE: Self = Self::rgb(0xf2_6b_1d);
    /// Where a route starts.
    pub const START: Self = Self::rgb(0x14_a8_8a);
    /// Where a route ends.
    pub const GOAL: Self = Self::rgb(0xc2_25_7c);

    /// An opaque colour from `0xRRGGBB`.
    pub const fn rgb(hex: u32) -> Self {
        let [_, red, green, blue] = hex.to_be_bytes();
        Self([red, green, blue, u8::MAX])
    }

    /// This colour with another opacity.
    #[must_use]
    pub const fn alpha(mut self, alpha: u8) -> Self {
        self.0[3] = alpha;
        self
    }

    /// The colour that lies `share` (0 to 1) of the way to `other`.
    #[must_use]
    pub fn mix(self, other: Self, share: f64) -> Self {
        Self(std::array::from_fn(|channel| {
            let (from, to) = (f64::from(self.0[channel]), f64::from(other.0[channel]));
            (from + (to - from) * share + 0.5) as u8
        }))
    }

    /// Red, green, blue and opacity.
    pub const fn channels(self) -> [u8; 4] {
        self.0
    }

    /// This colour painted over an opaque one.
    pub(super) fn over(self, below: Self) -> Self {
        below.mix(self.alpha(u8::MAX), f64::from(self.0[3]) / 255.0)
    }
}

/// How a shape is painted.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub(super) fill: Option<Colour>,
    pub(super) stroke: Option<(Colour, f64)>,
}

impl Style {
    /// A filled shape.
    pub const fn fill(colour: Colour) -> Self {
        Self { fill: Some(colour), stroke: None }
    }

    /// An outline, `pixels` wide.
    pub const fn stroke(colour: Colour, pixels: f64) -> Self {
        Self { fill: None, stroke: Some((colour, pixels)) }
    }

    /// This style with an outline, `pixels` wide.
    #[must_use]
    pub const fn outlined(self, colour: Colour, pixels: f64) -> Self {
        Self { stroke: Some((colour, pixels)), ..self }
    }
}

/// A shape, in pixels.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "render"), expect(dead_code, reason = "only the renderers read shapes"))]
pub(super) enum Shape {
    Path { points: Vec<Point>, closed: bool, style: Style },
    Disc { centre: Point, radius: f64, style: Style },
    Text { corner: Point, text: String, colour: Colour },
}

/// A picture of one area of the plane. Positions are on the plane; widths of lines are in pixels.
#[derive(Clone, Debug)]
pub struct Canvas {
    area: Rect,
    scale: f64,
    /// The device pixel ratio: image pixels per drawing pixel, along each axis.
    pub(super) density: usize,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) background: Vec<Colour>,
    pub(super) shapes: Vec<Shape>,
    pub(super) captions: Vec<String>,
    pub(super) legend: Vec<(Colour, String)>,
    labels: Vec<Rect>,
    /// Labels that are kept as text, for a viewer to set. `None` if they are drawn.
    pub(super) text_labels: Option<Vec<(Point, String)>>,
}

impl Canvas {
    /// The longest side of a picture, in pixels.
    pub const MAX_SIDE: usize = 8192;

    /// A blank picture of `area`, whose longer side is `side` pixels.
    pub fn new(area: Rect, side: usize) -> Self {
        let side = side.clamp(1, Self::MAX_SIDE);
        let scale = side as f64 / area.width().max(area.height()).max(f64::EPSILON);
        let pixels = |extent: f64| ((extent * scale).round() as usize).clamp(1, side);
        let (width, height) = (pixels(area.width()), pixels(area.height()));
        Self {
            area,
            scale,
            density: 1,
            width,
            height,
            background: vec![Colour::PAPER; width * height],
            shapes: Vec::new(),
            captions: Vec::new(),
            legend: Vec::new(),
            labels: Vec::new(),
            text_labels: None,
        }
    }

    /// The area that is shown.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// Pixels per unit of the plane.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Paints the background, which lies under all shapes: `colour_at` is asked for the middle of
    /// each pixel, row by row.
    pub fn shade(&mut self, mut colour_at: impl FnMut(Point) -> Colour) {
        let (origin, step) = (self.area.min, 1.0 / (self.scale * self.density as f64));
        for (row, pixels) in self.background.chunks_mut(self.width).enumerate() {
            let y = origin.y + (row as f64 + 0.5) * step;
            for (column, pixel) in pixels.iter_mut().enumerate() {
                let x = origin.x + (column as f64 + 0.5) * step;
                *pixel = colour_at(Point::new(x, y)).over(*pixel);
            }
        }
    }

    /// A closed shape.
    pub fn polygon(&mut self, corners: &[Point], style: Style) {
        self.path(corners, true, style);
    }

    /// A line through the points, `pixels` wide.
    pub fn line(&mut self, points: &[Point], colour: Colour, pixels: f64) {
        self.path(points, false, Style::stroke(colour, pixels));
    }

    /// A disc whose radius is in units of the plane.
    pub fn disc(&mut self, centre: Point, radius: f64, style: Style) {
        self.dot(centre, radius * self.scale, style);
    }

    /// A disc whose radius is in pixels, and so the same at any zoom.
    pub fn dot(&mut self, centre: Point, pixels: f64, style: Style) {
        if self.shows(&[centre], pixels) {
            self.shapes.push(Shape::Disc { centre: self.pixel(centre), radius: pixels, style });
        }
    }

    /// Text on a backing box above a point. It is left out if it would cover an earlier label.
    pub fn label(&mut self, at: Point, text: &str) {
        if let Some(labels) = &mut self.text_labels {
            let is_inside = self.area.meets(Rect { min: at, max: at });
            return labels.extend(is_inside.then(|| (at, text.to_owned())));
        }
        let anchor = self.pixel(at);
        let half_width = text.chars().count() as f64 * GLYPH.x / 2.0;
        let corner = Point::new((anchor.x - half_width).round(), (anchor.y - 28.0).round());
        let end = Point::new(corner.x + 2.0 * half_width, corner.y + GLYPH.y);
        let rectangle = Rect { min: corner, max: end }.grown(2.0);
        if self.shows(&[at], half_width) && !self.labels.iter().any(|other| other.meets(rectangle))
        {
            self.labels.push(rectangle);
            self.rectangle(rectangle, Style::fill(Colour::PAPER.alpha(225)));
            self.shapes.push(Shape::Text { corner, text: text.to_owned(), colour: Colour::INK });
        }
    }

    /// A route, drawn alike in every world.
    pub fn route(&mut self, points: &[Point]) {
        if points.len() > 1 {
            self.line(points, Colour::PAPER, 6.0);
            self.line(points, Colour::ROUTE, 3.0);
            self.legend(Colour::ROUTE, "route");
        }
    }

    /// A labelled marker, such as the start or the goal of a route.
    pub fn marker(&mut self, at: Point, colour: Colour, text: &str) {
        self.dot(at, 7.0, Style::fill(colour).outlined(Colour::PAPER, 2.0));
        // A marker matters more than the labels that are there already.
        let earlier = std::mem::take(&mut self.labels);
        self.label(at, text);
        self.labels.extend(earlier);
    }

    /// Says what a colour means. Saying it again does nothing.
    pub fn legend(&mut self, colour: Colour, meaning: &str) {
        if !self.legend.iter().any(|(_, known)| known == meaning) {
            self.legend.push((colour, meaning.to_owned()));
        }
    }

    /// Adds a line of text for the footer.
    pub fn caption(&mut self, text: impl Into<String>) {
        self.captions.push(text.into());
    }

    /// A rectangle given in pixels.
    pub(super) fn rectangle(&mut self, Rect { min, max }: Rect, style: Style) {
        let points = vec![min, Point::new(max.x, min.y), max, Point::new(min.x, max.y)];
        self.shapes.push(Shape::Path { points, closed: true, style });
    }

    fn path(&mut self, points: &[Point], closed: bool, style: Style) {
        if self.shows(points, style.stroke.map_or(0.0, |(_, pixels)| pixels)) {
            let points = points.iter().map(|&point| self.pixel(point)).collect();
            self.shapes.push(Shape::Path { points, closed, style });
        }
    }

    /// Whether a shape that reaches `pixels` beyond these points could be seen.
    fn shows(&self, points: &[Point], pixels: f64) -> bool {
        let reach = (pixels + 2.0 * GLYPH.y) / self.scale;
        Rect::around(points.iter().copied()).is_some_and(|rect| rect.grown(reach).meets(self.area))
    }

    fn pixel(&self, point: Point) -> Point {
        let origin = self.area.min;
        Point::new((point.x - origin.x) * self.scale, (point.y - origin.y) * self.scale)
    }
}
