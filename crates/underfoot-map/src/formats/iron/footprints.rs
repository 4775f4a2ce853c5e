//! The size and the priority of each type of body.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use toml::Spanned;
use underfoot_core::text::TextFile;
use underfoot_core::vector::Vector2;
use underfoot_core::{Files, LoadError, manifest};

use super::settings::Edition;
use crate::model::body::{Body, Role, Yard};
use crate::model::coordinates::WorldPoint;
use crate::model::geometry::Rectangle;

/// The name under which the tables list every type that they do not name.
const ANY_OTHER: &str = "*";
const VEIN: &str = "cursed_gold_vein";
/// No prop is narrower than this, in metres.
const LEAST_SIDE: f64 = 1.0;
const SPAWN_DIAMETER: f64 = 1.0;
const MAX_LENGTH: f64 = 100.0;

/// The footprints and priorities of the game's props and structures, which a file can override.
///
/// ```
/// use underfoot_map::{WorldPoint, iron::Footprints};
///
/// let mut footprints = Footprints::default();
/// footprints.amend_with("ours.toml", "[props.well]\nhalf_width = 1.2\npriority = 60")?;
/// let well = footprints.prop("well", WorldPoint::new(3.0, 4.0), 1.0, 0.0);
/// assert_eq!(well.name(), "well");
/// # Ok::<(), underfoot_map::LoadError>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Footprints {
    props: BTreeMap<String, Prop>,
    /// What `props` would be for the game at 4c0caf7.
    older_props: BTreeMap<String, Prop>,
    structures: BTreeMap<String, Structure>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Prop {
    role: Role,
    draw_scale: f64,
    half: Vector2,
    priority: u32,
    room: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Structure {
    role: Role,
    size: Vector2,
    priority: u32,
    yard: Option<YardKeys>,
}

/// The changes that a file makes. A key that is left out keeps its value.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct FootprintOverrides {
    version: Option<Spanned<u32>>,
    props: BTreeMap<String, Spanned<PropKeys>>,
    structures: BTreeMap<String, Spanned<StructureKeys>>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct PropKeys {
    role: Option<Role>,
    draw_scale: Option<Length>,
    half_width: Option<Length>,
    half_depth: Option<Length>,
    priority: Option<u32>,
    room: Option<Length>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
struct StructureKeys {
    role: Option<Role>,
    width: Option<Length>,
    depth: Option<Length>,
    priority: Option<u32>,
    yard: Option<YardKeys>,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct YardKeys {
    offset: Length,
    width: Length,
    depth: Length,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(try_from = "f64")]
struct Length(f64);

impl TryFrom<f64> for Length {
    type Error = String;

    fn try_from(value: f64) -> Result<Self, String> {
        let is_valid = (0.0..=MAX_LENGTH).contains(&value);
        is_valid
            .then_some(Self(value))
            .ok_or_else(|| format!("this must be from 0 to {MAX_LENGTH}"))
    }
}

fn given(length: Option<Length>, usual: f64) -> f64 {
    length.map_or(usual, |Length(value)| value)
}

impl Prop {
    const BLANK: Self = Self {
        role: Role::Prop,
        draw_scale: 0.0,
        half: Vector2::both(0.0),
        priority: 0,
        room: 0.0,
    };

    fn amended(self, keys: PropKeys) -> Self {
        Self {
            role: keys.role.unwrap_or(self.role),
            draw_scale: given(keys.draw_scale, self.draw_scale),
            half: Vector2::new(
                given(keys.half_width, self.half.x),
                given(keys.half_depth, self.half.z),
            ),
            priority: keys.priority.unwrap_or(self.priority),
            room: given(keys.room, self.room),
        }
    }
}

impl Structure {
    const BLANK: Self =
        Self { role: Role::Anchor, size: Vector2::both(0.0), priority: 0, yard: None };

    fn amended(self, keys: StructureKeys) -> Self {
        Self {
            role: keys.role.unwrap_or(self.role),
            size: Vector2::new(given(keys.width, self.size.x), given(keys.depth, self.size.z)),
            priority: keys.priority.unwrap_or(self.priority),
            yard: keys.yard.or(self.yard).filter(|yard| yard.width.0 * yard.depth.0 > 0.0),
        }
    }
}

fn look_up<Entry: Copy>(table: &BTreeMap<String, Entry>, name: &str) -> Option<Entry> {
    table.get(name).or_else(|| table.get(ANY_OTHER)).copied()
}

/// Those of today's game.
impl Default for Footprints {
    fn default() -> Self {
        let mut footprints = Self {
            props: BTreeMap::new(),
            older_props: BTreeMap::new(),
            structures: BTreeMap::new(),
        };
        let built_in = footprints.amend_with("footprints.toml", include_str!("footprints.toml"));
        built_in.expect("the tests read the built-in table");
        // At 4c0caf7 the vein had no size of its own.
        let vein = Prop { room: footprints.props[VEIN].room, ..footprints.props[ANY_OTHER] };
        footprints.older_props.insert(VEIN.to_owned(), vein);
        footprints
    }
}

impl Footprints {
    /// Adds and changes types as a TOML file says, or on an error changes nothing.
    pub fn amend(&mut self, path: impl AsRef<Path>) -> Result<(), LoadError> {
        self.amend_from(&Files::disk(), path.as_ref())
    }

    pub(crate) fn amend_from(&mut self, files: &Files, path: &Path) -> Result<(), LoadError> {
        let file = TextFile::read_from(files, path)?;
        self.apply(&file, manifest::parse_toml(&file)?)
    }

    /// As [`amend`](Self::amend), from text. `name` stands for it in errors.
    pub fn amend_with(&mut self, name: &str, text: &str) -> Result<(), LoadError> {
        let file = TextFile::new(name, text);
        self.apply(&file, manifest::parse_toml(&file)?)
    }

    pub(crate) fn apply(
        &mut self,
        file: &TextFile,
        changes: FootprintOverrides,
    ) -> Result<(), LoadError> {
        let refuse = |span, message| Err(file.error("footprint", span, message).into());
        if let Some(version) = changes.version.filter(|version| *version.get_ref() != 1) {
            return refuse(version.span(), "this release reads footprints of version 1 only");
        }
        // `*` sorts before every name, so a new type starts from what this file makes of it.
        let mut all = self.clone();
        for (name, keys) in changes.props {
            let name = name.to_lowercase();
            for props in [&mut all.props, &mut all.older_props] {
                let prop = look_up(props, &name).unwrap_or(Prop::BLANK).amended(*keys.get_ref());
                if !prop.role.is_dressing() {
                    return refuse(keys.span(), "the role of a prop is `prop`, `plant` or `tree`");
                }
                props.insert(name.clone(), prop);
            }
        }
        for (name, keys) in changes.structures {
            let name = name.to_lowercase();
            let structure = look_up(&all.structures, &name)
                .unwrap_or(Structure::BLANK)
                .amended(*keys.get_ref());
            if !structure.role.is_structure() {
                return refuse(
                    keys.span(),
                    "the role of a structure is `fill`, `anchor`, `wall` or `gate`",
                );
            }
            all.structures.insert(name, structure);
        }
        *self = all;
        Ok(())
    }

    /// These footprints with the sizes of some edition. What was amended stays so.
    pub(super) fn in_edition(&self, edition: Edition) -> Cow<'_, Self> {
        match edition {
            Edition::Current => Cow::Borrowed(self),
            Edition::Commit4c0caf7 => {
                Cow::Owned(Self { props: self.older_props.clone(), ..self.clone() })
            }
        }
    }

    /// A prop of some type, as the game places it.
    pub fn prop(&self, name: &str, centre: WorldPoint, scale: f64, radians: f64) -> Body {
        let prop = look_up(&self.props, name).unwrap_or(Prop::BLANK);
        let scale = prop.draw_scale * scale;
        let [width, depth] =
            [prop.half.x, prop.half.z].map(|half| (2.0 * scale * half).max(LEAST_SIDE));
        let body = Body::new(name, prop.role, centre, width, depth).with_priority(prop.priority);
        let crown = if prop.role == Role::Tree { 2.0 * scale } else { 0.0 };
        Body { room: prop.room, ..body.turned(radians).with_crown(crown) }
    }

    /// A building of some type, with its yard. The game keeps the upright box round each.
    pub fn structure(&self, name: &str, centre: WorldPoint, degrees: f64) -> Body {
        let structure = look_up(&self.structures, name).unwrap_or(Structure::BLANK);
        let axis = Vector2::at_angle(degrees.to_radians());
        let boxed = |size: Vector2| Rectangle { centre, half: size * 0.5, axis }.upright_half();
        let yard = structure.yard.map(|YardKeys { offset, width, depth }| Yard {
            offset: Vector2::new(axis.x, -axis.z) * offset.0,
            half: boxed(Vector2::new(width.0, depth.0)),
        });
        let Vector2 { x: width, z: depth } = boxed(structure.size) * 2.0;
        let body = Body::new(name, structure.role, centre, width, depth);
        Body { yard, ..body.with_priority(structure.priority) }
    }

    /// A structure that runs from one point to another, as a length of wall does.
    pub fn run(&self, name: &str, start: WorldPoint, end: WorldPoint, width: f64) -> Body {
        let size = look_up(&self.structures, name).unwrap_or(Structure::BLANK).size;
        let mut shape = Rectangle::along(start, end, width.max(size.z));
        shape.half.x = shape.half.x.max(size.x / 2.0);
        Body { shape, in_ring: true, ..self.structure(name, shape.centre, 0.0) }
    }

    /// Where troops of some type start.
    pub fn spawn(&self, name: &str, centre: WorldPoint) -> Body {
        Body::new(name, Role::Spawn, centre, SPAWN_DIAMETER, SPAWN_DIAMETER)
    }

    pub(super) fn prop_types(&self) -> Vec<&str> {
        self.props.keys().map(String::as_str).collect()
    }

    pub(super) fn structure_types(&self) -> Vec<&str> {
        self.structures.keys().map(String::as_str).collect()
    }
}
