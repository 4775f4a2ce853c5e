//! What a map's file says about its ground.

use underfoot_core::LoadError;

use super::features;
use super::hill_plan::HillForm;
use super::json::Object;
use super::settings::Edition;
use super::vocabulary::{self, Strangers};
use super::water_plan::{Bridge, Ford, River};
use crate::iron::terrain::pair::{Pair, narrowed, pair};
use crate::model::coordinates::Frame;
use crate::model::feature::Lake;

/// The keys of a map's root that its ground is built from.
const ROOT_KEYS: [&str; 8] =
    ["coord_system", "biome", "terrain", "forests", "lakes", "rivers", "fords", "bridges"];

const BIOME_KEYS: [&str; 6] = [
    "seed",
    "height_noise",
    "ground_type",
    "ground_irregularity_enabled",
    "irregularity_scale",
    "irregularity_amplitude",
];

/// The scale and the amplitude of each type of ground's irregularity.
const GROUND_TYPES: &[(&[&str], [f64; 2])] = &[
    (&["forest_mud"], FOREST_MUD),
    (&["grass_dry"], [0.10, 0.04]),
    (&["soil_rocky"], [0.22, 0.14]),
    (&["alpine_mix"], [0.18, 0.12]),
    (&["soil_fertile"], [0.08, 0.05]),
];
const FOREST_MUD: [f64; 2] = [0.15, 0.09];

#[derive(Clone, Copy)]
enum TypeName {
    Flat,
    Hill,
    Mountain,
    Forest,
    River,
    Lake,
}

const TYPES: &[(&[&str], TypeName)] = &[
    (&["flat"], TypeName::Flat),
    (&["hill"], TypeName::Hill),
    (&["mountain"], TypeName::Mountain),
    (&["forest"], TypeName::Forest),
    (&["river"], TypeName::River),
    (&["lake"], TypeName::Lake),
];

pub(crate) struct Plan {
    pub(crate) edition: Edition,
    pub(crate) biome: Biome,
    pub(crate) landforms: Vec<Landform>,
    pub(crate) forests: Vec<Forest>,
    /// Each with its level, if that is given.
    pub(crate) lakes: Vec<(Lake, Option<f32>)>,
    pub(crate) rivers: Vec<River>,
    pub(crate) fords: Vec<Ford>,
    pub(crate) bridges: Vec<Bridge>,
}

pub(crate) struct Biome {
    pub(crate) seed: u32,
    /// The amplitude and the frequency of the rolling of the ground.
    pub(crate) roll: [f32; 2],
    /// The amplitude and the scale of its irregularity.
    pub(crate) irregularity: [f32; 2],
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
}

pub(crate) enum Shape {
    Flat(Flat),
    Forest,
    River,
    Hill(HillForm),
    Mountain,
}

#[derive(Clone, Copy)]
pub(crate) struct Flat {
    /// The share of its radius over which it meets the ground round it.
    pub(crate) taper: f32,
    /// Whether it leaves higher ground as it is.
    pub(crate) only_raises: bool,
    /// Whether it keeps later forests off its level part.
    pub(crate) has_fields: bool,
}

/// One of the `forests`, as authored.
pub(crate) struct Forest {
    pub(crate) centre: Pair,
    pub(crate) radius: f32,
}

impl Plan {
    pub(super) fn read(
        root: &Object,
        frame: &Frame,
        edition: Edition,
        strangers: &mut Strangers,
    ) -> Result<Self, LoadError> {
        strangers.note_misspellings(root, "a map", &ROOT_KEYS);
        strangers.note_later(root, "fords");
        let biome = Biome::read(&root.object("biome")?, strangers)?;
        let landforms = each(root, "terrain", strangers, Landform::read)?;
        let lake = |(entry, lake): (Object, Lake)| {
            let is_listed = entry.key().starts_with("lakes");
            if is_listed {
                strangers.note_keys(&entry, &vocabulary::LAKE);
            }
            strangers.choose(&entry, "shape", features::SHORES, "the lake is natural")?;
            Ok((lake, entry.single("height")?.filter(|_| is_listed)))
        };
        let lakes = features::lakes(root, frame)?.into_iter().map(lake);
        Ok(Self {
            edition,
            biome,
            landforms: landforms.into_iter().flatten().collect(),
            lakes: lakes.collect::<Result<_, LoadError>>()?,
            forests: each(root, "forests", strangers, Forest::read)?,
            rivers: each(root, "rivers", strangers, River::read)?,
            fords: each(root, "fords", strangers, Ford::read)?.into_iter().flatten().collect(),
            bridges: each(root, "bridges", strangers, Bridge::read)?,
        })
    }
}

fn each<Entry>(
    root: &Object,
    list: &str,
    strangers: &mut Strangers,
    read: fn(&Object, &mut Strangers) -> Result<Entry, LoadError>,
) -> Result<Vec<Entry>, LoadError> {
    root.items(list)?.into_iter().map(|entry| read(&entry.object()?, strangers)).collect()
}

impl Biome {
    fn read(biome: &Object, strangers: &mut Strangers) -> Result<Self, LoadError> {
        strangers.note_misspellings(biome, "a biome", &BIOME_KEYS);
        let named = strangers.choose(biome, "ground_type", GROUND_TYPES, "it is `forest_mud`")?;
        let usual = if biome.get("ground_type").is_some() { FOREST_MUD } else { [0.15, 0.08] };
        let [scale, amplitude] = named.unwrap_or(usual);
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
    /// `None` for a lake, which is read with the `lakes`.
    fn read(entry: &Object, strangers: &mut Strangers) -> Result<Option<Self>, LoadError> {
        strangers.note_keys(entry, &vocabulary::LANDFORM);
        let name = strangers.choose(entry, "type", TYPES, "the landform is a flat")?;
        let (shape, usual_height) = match name.unwrap_or(TypeName::Flat) {
            TypeName::Lake => return Ok(None),
            TypeName::Flat => (Shape::Flat(Flat::read(entry)?), 0.0),
            TypeName::Hill => (Shape::Hill(HillForm::read(entry, strangers)?), 2.0),
            TypeName::Mountain => (Shape::Mountain, 2.0),
            TypeName::Forest => (Shape::Forest, 0.0),
            TypeName::River => (Shape::River, 0.0),
        };
        let number = |field, usual| entry.single(field).map(|given| given.unwrap_or(usual));
        Ok(Some(Self {
            name: entry.key().to_owned(),
            shape,
            centre: narrowed(entry.position()?),
            radius: number("radius", 5.0)?,
            size: pair(number("width", 0.0)?, number("depth", 0.0)?),
            height: number("height", usual_height)?,
            rotation: number("rotation", 0.0)?,
        }))
    }
}

impl Flat {
    fn read(entry: &Object) -> Result<Self, LoadError> {
        Ok(Self {
            taper: entry.positive("taper")?.map_or(0.2, |taper| taper.clamp(0.01, 1.0)),
            only_raises: entry.flag("raise")?.unwrap_or(false),
            has_fields: entry.flag("fields")?.unwrap_or(false),
        })
    }
}

impl Forest {
    fn read(entry: &Object, strangers: &mut Strangers) -> Result<Self, LoadError> {
        strangers.note_keys(entry, &vocabulary::FOREST);
        let radius = entry.single("radius")?.unwrap_or(8.0);
        Ok(Self { centre: narrowed(entry.position()?), radius })
    }
}
