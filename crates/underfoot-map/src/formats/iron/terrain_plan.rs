//! What a map's file says about its ground.

use underfoot_core::{Diagnostic, LoadError};

use super::features;
use super::json::{Limits, Object};
use crate::iron::terrain::noise::{Pair, pair};
use crate::model::coordinates::Frame;
use crate::model::feature::{Lake, StripKind};

/// The widest entrance, in the file's unit.
const ENTRANCE: Limits = -100.0..=100.0;

pub(crate) struct Plan {
    pub(crate) biome: Biome,
    pub(crate) landforms: Vec<Landform>,
    /// Each with its level, if that is given.
    pub(crate) lakes: Vec<(Lake, Option<f32>)>,
    pub(crate) rivers: Vec<River>,
    /// The first part that only a later version of the game builds.
    pub(crate) unbuilt: Option<Diagnostic>,
}

pub(crate) struct Biome {
    pub(crate) seed: u32,
    /// The amplitude and the frequency of the rolling of the ground.
    pub(crate) roll: [f32; 2],
    /// The amplitude and the scale of its irregularity.
    pub(crate) irregularity: [f32; 2],
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Shape {
    Flat,
    Forest,
    River,
    Hill,
    Mountain,
}

pub(crate) struct Landform {
    pub(crate) name: String,
    pub(crate) shape: Shape,
    /// As authored.
    pub(crate) centre: Pair,
    pub(crate) radius: f32,
    /// Its width and its depth, each 0 if it is not given.
    pub(crate) size: Pair,
    pub(crate) height: f32,
    /// In degrees.
    pub(crate) rotation: f32,
    /// Each as authored, with its radius.
    pub(crate) entrances: Vec<(Pair, f32)>,
}

pub(crate) struct River {
    /// As authored.
    pub(crate) points: Vec<Pair>,
    pub(crate) width: f32,
    pub(crate) level: Option<f32>,
}

impl Plan {
    pub(super) fn read(root: &Object, frame: &Frame) -> Result<Self, LoadError> {
        let biome = Biome::read(&root.object("biome")?)?;
        let mut plan = Self {
            biome,
            landforms: Vec::new(),
            lakes: Vec::new(),
            rivers: Vec::new(),
            unbuilt: None,
        };
        plan.note_unbuilt(root, "fords", "fords");
        for entry in root.list("terrain")? {
            plan.note_unbuilt(&entry, "shape", "a landform with a `shape`");
            let shape = match entry.word("type")?.as_str() {
                "lake" => continue,
                "forest" => Shape::Forest,
                "river" => Shape::River,
                "hill" => Shape::Hill,
                "mountain" => Shape::Mountain,
                "ford" => {
                    plan.note_unbuilt(&entry, "type", "fords");
                    continue;
                }
                _ => Shape::Flat,
            };
            plan.landforms.push(Landform::read(&entry, shape)?);
        }
        for (entry, lake) in features::lakes(root, frame)? {
            let has_level = entry.key().starts_with("lakes");
            plan.lakes.push((lake, level(&entry)?.filter(|_| has_level)));
        }
        for entry in root.list("rivers")? {
            plan.note_unbuilt(&entry, "fords", "fords");
            if features::is_ring(&entry)? {
                plan.note_unbuilt(&entry, "shape", "a ring river");
                continue;
            }
            let points = features::course(&entry)?.into_iter().map(narrowed).collect();
            let width = features::width(&entry, StripKind::River)? as f32;
            plan.rivers.push(River { points, width, level: level(&entry)? });
        }
        Ok(plan)
    }

    fn note_unbuilt(&mut self, entry: &Object, field: &str, what: &str) {
        if let Some(value) = entry.get(field).filter(|value| !value.is_empty()) {
            self.unbuilt.get_or_insert_with(|| {
                value.fault("unchecked", format!("only the game can build {what}"))
            });
        }
    }
}

impl Biome {
    fn read(biome: &Object) -> Result<Self, LoadError> {
        let (scale, amplitude) = match biome.word("ground_type")?.as_str() {
            _ if biome.get("ground_type").is_none() => (0.15, 0.08),
            "grass_dry" => (0.10, 0.04),
            "soil_rocky" => (0.22, 0.14),
            "alpine_mix" => (0.18, 0.12),
            "soil_fertile" => (0.08, 0.05),
            _ => (0.15, 0.09),
        };
        let amplitude = biome.number("irregularity_amplitude")?.unwrap_or(amplitude);
        let is_irregular = biome.flag("ground_irregularity_enabled")?.unwrap_or(true);
        let scale = biome.number("irregularity_scale")?.unwrap_or(scale);
        let roll = biome.get("height_noise").map(|value| value.pair()).transpose()?;
        let seed = biome.within("seed", f64::from(i32::MIN)..=f64::from(u32::MAX))?;
        Ok(Self {
            seed: seed.map_or(1337, |seed| seed as i64 as u32),
            roll: roll.unwrap_or([0.16, 0.05]).map(|number| number as f32),
            irregularity: [if is_irregular { amplitude as f32 } else { 0.0 }, scale as f32],
        })
    }
}

impl Landform {
    fn read(entry: &Object, shape: Shape) -> Result<Self, LoadError> {
        let number = |field, default: f64| {
            Ok::<_, LoadError>(entry.number(field)?.unwrap_or(default) as f32)
        };
        let is_raised = matches!(shape, Shape::Hill | Shape::Mountain);
        let entrance = |entrance: Object| {
            let half_width = entrance.within("width", ENTRANCE)?.map(|width| width / 2.0);
            let radius = entrance.within("radius", ENTRANCE)?.or(half_width).unwrap_or(0.0);
            Ok((narrowed(entrance.position()?), radius as f32))
        };
        Ok(Self {
            name: entry.key().to_owned(),
            shape,
            centre: narrowed(entry.position()?),
            radius: number("radius", 5.0)?,
            size: pair(number("width", 0.0)?, number("depth", 0.0)?),
            height: number("height", if is_raised { 2.0 } else { 0.0 })?,
            rotation: number("rotation", 0.0)?,
            entrances: entry
                .list("entrances")?
                .into_iter()
                .map(entrance)
                .collect::<Result<_, LoadError>>()?,
        })
    }
}

fn level(entry: &Object) -> Result<Option<f32>, LoadError> {
    Ok(entry.number("height")?.map(|height| height as f32))
}

fn narrowed([x, z]: [f64; 2]) -> Pair {
    pair(x as f32, z as f32)
}
