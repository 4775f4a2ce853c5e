//! Points and rectangles on a picture's plane.

/// A point on a picture's plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
pub struct Point {
    /// Grows to the right.
    pub x: f64,
    /// Grows downward.
    pub y: f64,
}

impl Point {
    /// A point.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }
}

/// An upright rectangle on a picture's plane.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Rect {
    /// The top left corner.
    pub min: Point,
    /// The bottom right corner.
    pub max: Point,
}

impl Rect {
    /// The smallest rectangle that holds all the points, if there are any.
    pub fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(|a, b| Self {
            min: Point::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
            max: Point::new(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
        })
    }

    /// The extent in x.
    pub fn width(self) -> f64 {
        self.max.x - self.min.x
    }

    /// The extent in y.
    pub fn height(self) -> f64 {
        self.max.y - self.min.y
    }

    /// This rectangle with a margin on every side.
    #[must_use]
    pub fn grown(self, margin: f64) -> Self {
        self.grown_by(margin, margin)
    }

    /// This rectangle with room round it: the frame for a picture of what it holds.
    #[must_use]
    pub fn framed(self) -> Self {
        let roomy = self.grown((self.width().max(self.height()) * 0.12).max(6.0));
        let (width, height) = (roomy.width(), roomy.height());
        roomy.grown_by((height - width).max(0.0) / 2.0, (width * 0.6 - height).max(0.0) / 2.0)
    }

    /// Whether the two share a point.
    pub fn meets(self, other: Self) -> bool {
        self.min.x <= other.max.x
            && other.min.x <= self.max.x
            && self.min.y <= other.max.y
            && other.min.y <= self.max.y
    }

    fn grown_by(self, x: f64, y: f64) -> Self {
        Self {
            min: Point::new(self.min.x - x, self.min.y - y),
            max: Point::new(self.max.x + x, self.max.y + y),
        }
    }
}
