//! What a map's file says about the shape of a hill, and the ways up it.

use underfoot_core::LoadError;

use super::json::{Limits, Object, Value};
use super::vocabulary::{self, Strangers};
use crate::iron::terrain::pair::{Pair, narrowed, pair};

/// The widest entrance, in the file's unit.
const ENTRANCE: Limits = -100.0..=100.0;

#[derive(Clone, Copy)]
enum ShapeName {
    Plain,
    Corridor,
    Arc,
    Elbow,
    Ring,
    Path,
    Mask,
}

const SHAPES: &[(&[&str], ShapeName)] = &[
    (&["plain", "blob", "ellipse", "round", "mound"], ShapeName::Plain),
    (&["corridor", "ridge", "wall", "capsule"], ShapeName::Corridor),
    (&["arc", "boomerang", "crescent", "banana", "horseshoe"], ShapeName::Arc),
    (&["elbow", "corner", "l", "chevron"], ShapeName::Elbow),
    (&["ring", "crater", "atoll"], ShapeName::Ring),
    (&["path", "polyline", "spline", "custom"], ShapeName::Path),
    (&["mask", "cells", "painted", "freeform"], ShapeName::Mask),
];

pub(crate) struct HillForm {
    pub(crate) shape: HillShape,
    /// In metres.
    pub(crate) thickness: Option<f32>,
    /// How much of its thickness a spine loses at its ends, from 0 to 1.
    pub(crate) taper: f32,
    /// The least share of the radius that the crown takes.
    pub(crate) crown: Option<f32>,
    /// Whether a wide hill on a big map stays as low as it is written.
    pub(crate) has_exact_height: bool,
    pub(crate) entrances: Vec<Entrance>,
}

pub(crate) enum HillShape {
    Plain,
    Spine(Course),
    Mask(Vec<Run>),
}

/// The line that a hill follows. Angles are in degrees.
pub(crate) enum Course {
    Corridor,
    Arc { start: f32, sweep: f32 },
    Elbow { degrees: f32 },
    Path(Vec<Pair>),
}

/// Painted points in a row, one unit apart, as authored.
pub(crate) struct Run {
    start: Pair,
    pub(crate) count: usize,
}

/// As authored.
#[derive(Clone, Copy)]
pub(crate) struct Entrance {
    pub(crate) centre: Pair,
    pub(crate) radius: f32,
}

impl HillForm {
    pub(super) fn read(hill: &Object, strangers: &mut Strangers) -> Result<Self, LoadError> {
        let entrance = |entrance: Object| {
            strangers.note_keys(&entrance, &vocabulary::ENTRANCE);
            let half_width = entrance.within("width", ENTRANCE)?.map(|width| width / 2.0);
            let radius = entrance.within("radius", ENTRANCE)?.or(half_width).unwrap_or(0.0);
            Ok(Entrance { centre: narrowed(entrance.position()?), radius: radius as f32 })
        };
        let entrances = hill.list("entrances")?.into_iter().map(entrance);
        Ok(Self {
            entrances: entrances.collect::<Result<_, LoadError>>()?,
            shape: shape(hill, strangers)?,
            thickness: hill.positive("thickness")?,
            taper: hill.positive("taper")?.map_or(0.0, |taper| taper.min(1.0)),
            crown: hill.positive("crown")?.map(|share| share.min(0.9)),
            has_exact_height: hill.flag("exact_height")?.unwrap_or(false),
        })
    }
}

fn shape(hill: &Object, strangers: &mut Strangers) -> Result<HillShape, LoadError> {
    let arc = |usual: f32| {
        let sweep = hill.single("arc")?.unwrap_or(usual).clamp(5.0, 360.0);
        let start = hill.single("arc_start")?.unwrap_or(-sweep / 2.0);
        Ok::<_, LoadError>(Course::Arc { start, sweep })
    };
    let name = strangers.choose(hill, "shape", SHAPES, "the hill is plain")?;
    Ok(HillShape::Spine(match name.unwrap_or(ShapeName::Plain) {
        ShapeName::Plain => return Ok(HillShape::Plain),
        ShapeName::Mask => {
            let runs: Result<_, _> = hill.items("cells")?.iter().map(Run::read).collect();
            return runs.map(HillShape::Mask);
        }
        ShapeName::Corridor => Course::Corridor,
        ShapeName::Arc => arc(120.0)?,
        ShapeName::Ring => arc(360.0)?,
        ShapeName::Elbow => {
            Course::Elbow { degrees: hill.single("arc")?.unwrap_or(90.0).clamp(15.0, 345.0) }
        }
        ShapeName::Path => {
            let point = |point: Object| {
                strangers.note_keys(&point, &vocabulary::POINT);
                point.position().map(narrowed)
            };
            Course::Path(hill.list("points")?.into_iter().map(point).collect::<Result<_, _>>()?)
        }
    }))
}

impl Run {
    fn read(value: &Value) -> Result<Self, LoadError> {
        match value.numbers()?[..] {
            [x, z] => Ok(Self { start: narrowed([x, z]), count: 1 }),
            [z, from, to] => {
                let (from, to) = (from.round(), to.round());
                let count = (to - from).abs() as usize + 1;
                Ok(Self { start: narrowed([from.min(to), z]), count })
            }
            _ => Err(value.refuse("`[x, z]` or `[z, x_from, x_to]`")),
        }
    }

    pub(crate) fn first(&self) -> Pair {
        self.start
    }

    pub(crate) fn last(&self) -> Pair {
        self.point(self.count - 1)
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Pair> {
        (0..self.count).map(|step| self.point(step))
    }

    fn point(&self, step: usize) -> Pair {
        self.start + pair(step as f32, 0.0)
    }
}
