//! What a map's file says about its rivers, and the fords and bridges over them.

use std::ops::Range;

use underfoot_core::LoadError;

use super::features;
use super::json::{Object, Value};
use super::vocabulary::{self, Strangers};
use crate::iron::terrain::pair::{Pair, narrowed};
use crate::model::feature::StripKind;

/// In metres.
const USUAL_FORD_DEPTH: f32 = 0.45;

pub(crate) struct River {
    pub(crate) name: String,
    /// As authored.
    pub(crate) points: Vec<Pair>,
    pub(crate) width: f32,
    pub(crate) level: Option<f32>,
    /// How deep it is, if troops can wade it anywhere.
    pub(crate) ford_depth: Option<f32>,
}

/// One of the `fords`.
pub(crate) struct Ford {
    pub(crate) name: String,
    /// The bytes of the file that describe it.
    pub(super) span: Range<usize>,
    /// As authored.
    pub(crate) centre: Pair,
    /// Along its river, in metres.
    pub(crate) length: f32,
    pub(crate) depth: f32,
}

pub(crate) struct Bridge {
    pub(crate) name: String,
    /// As authored, if it has both.
    pub(crate) ends: Option<[Pair; 2]>,
    pub(crate) width: f32,
}

impl River {
    pub(super) fn read(entry: &Object, strangers: &mut Strangers) -> Result<Self, LoadError> {
        strangers.note_keys(entry, &vocabulary::RIVER);
        let shapes: &[(&[&str], ())] = &[(&["ring"], ())];
        strangers.choose(entry, "shape", shapes, "the river runs from its `start` to its `end`")?;
        let points = features::river_course(entry)?;
        if points.len() < 2 {
            let needs = "a `start` and an `end`, or as a ring a `radius` above 0";
            strangers.note_skipped(&entry.value, needs);
        }
        Ok(Self {
            name: entry.key().to_owned(),
            points: points.into_iter().map(narrowed).collect(),
            width: features::width(entry, StripKind::River)? as f32,
            level: entry.single("height")?,
            ford_depth: entry.get("ford").map_or(Ok(None), |ford| wading(ford, strangers))?,
        })
    }
}

/// The depth that a river's `ford` gives, unless it is off.
fn wading(ford: Value, strangers: &mut Strangers) -> Result<Option<f32>, LoadError> {
    if !ford.text().starts_with('{') {
        return Ok(ford.parse::<bool>("`true`, `false` or an object")?.then_some(USUAL_FORD_DEPTH));
    }
    let ford = ford.object()?;
    strangers.note_keys(&ford, &vocabulary::RIVER_FORD);
    depth(&ford)
}

/// `None` if the ford says that it is not enabled.
fn depth(ford: &Object) -> Result<Option<f32>, LoadError> {
    let depth = ford.single("depth")?.unwrap_or(USUAL_FORD_DEPTH).clamp(0.15, 0.8);
    Ok(ford.flag("enabled")?.unwrap_or(true).then_some(depth))
}

impl Ford {
    /// `None` if it has no position.
    pub(super) fn read(
        entry: &Object,
        strangers: &mut Strangers,
    ) -> Result<Option<Self>, LoadError> {
        strangers.note_keys(entry, &vocabulary::FORD);
        let Some(centre) = ford_position(entry)? else {
            strangers
                .note_skipped(&entry.value, "a `start` and an `end`, a `position`, or `x` and `z`");
            return Ok(None);
        };
        let length = entry.single("length")?.or(entry.single("width")?).unwrap_or(14.0);
        Ok(Some(Self {
            name: entry.key().to_owned(),
            span: entry.value.span(),
            centre: narrowed(centre),
            length: length.clamp(4.0, 80.0),
            // To the game a listed ford that is not enabled is still a ford.
            depth: depth(entry)?.unwrap_or(USUAL_FORD_DEPTH),
        }))
    }
}

fn ford_position(ford: &Object) -> Result<Option<[f64; 2]>, LoadError> {
    if let Some([start, end]) = ends(ford)? {
        return Ok(Some([0, 1].map(|axis| start[axis].midpoint(end[axis]))));
    }
    match ford.get("position") {
        Some(position) if position.text().starts_with('{') => {
            position.object()?.position().map(Some)
        }
        Some(position) => match position.numbers()?[..] {
            [x, z] | [x, _, z] => Ok(Some([x, z])),
            _ => Err(position.refuse("`[x, z]`, `[x, y, z]` or an object")),
        },
        None => Ok(ford.number("x")?.zip(ford.number("z")?).map(Into::into)),
    }
}

impl Bridge {
    pub(super) fn read(entry: &Object, strangers: &mut Strangers) -> Result<Self, LoadError> {
        strangers.note_keys(entry, &vocabulary::BRIDGE);
        let ends = ends(entry)?;
        if ends.is_none() {
            strangers.note_skipped(&entry.value, "a `start` and an `end`");
        }
        Ok(Self {
            name: entry.key().to_owned(),
            ends: ends.map(|ends| ends.map(narrowed)),
            width: features::width(entry, StripKind::Bridge)? as f32,
        })
    }
}

fn ends(entry: &Object) -> Result<Option<[[f64; 2]; 2]>, LoadError> {
    let Some((start, end)) = entry.get("start").zip(entry.get("end")) else { return Ok(None) };
    Ok(Some([start.pair()?, end.pair()?]))
}
