//! The world, and how its places lie in the game's space.

use std::collections::{BTreeMap, BTreeSet};

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use underfoot_engine::{Engine, Positions};

/// Where a flat world lies. A world with three dimensions keeps its own axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Plane {
    /// For a 2D camera: the map's rows run down the screen, and z is left as it is.
    #[default]
    Xy,
    /// For a 3D camera: the map's rows run along z, and y is left as it is.
    Xz,
}

/// The world that the plugin runs.
#[derive(Resource, Debug)]
pub struct Underfoot {
    /// Takes any call, such as an edit of the terrain or a question about a route.
    pub engine: Engine,
    /// Where a flat world lies.
    pub plane: Plane,
    /// The game's units in one of the world's, such as the pixels of a tile.
    pub scale: f32,
    /// The agents that were added for entities, by id.
    pub(crate) members: BTreeMap<u64, Member>,
    pub(crate) positions: Positions,
    /// The entities whose [`Agent`](crate::Agent) was refused, and has not changed since.
    pub(crate) refused: BTreeSet<Entity>,
    /// The tick that the plugin left the world at.
    pub(crate) last_tick: Option<u64>,
}

#[derive(Debug)]
pub(crate) struct Member {
    pub(crate) entity: Entity,
    pub(crate) has_goal: bool,
}

impl Underfoot {
    /// Runs this world, at a scale of 1.
    pub fn new(engine: Engine) -> Self {
        let (plane, members, positions, refused) = Default::default();
        Self { engine, plane, scale: 1.0, members, positions, refused, last_tick: None }
    }

    /// The entity of an agent.
    pub fn entity(&self, id: u64) -> Option<Entity> {
        self.members.get(&id).map(|member| member.entity)
    }

    /// A transform, moved to a place of the world.
    #[expect(clippy::cast_possible_truncation, reason = "Bevy's coordinates are f32")]
    pub fn moved_to(&self, mut transform: Transform, place: &[f64]) -> Transform {
        let (at, scaled) = (&mut transform.translation, |number: f64| number as f32 * self.scale);
        if let [x, y, z] = *place {
            *at = [x, y, z].map(scaled).into();
        } else if let Some([right, down]) = self.engine.project(place).map(|it| it.map(scaled)) {
            match self.plane {
                Plane::Xy => (at.x, at.y) = (right, -down),
                Plane::Xz => (at.x, at.z) = (right, down),
            }
        }
        transform
    }
}
