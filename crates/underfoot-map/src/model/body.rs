//! The things that stand on a map.

use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::vector::Vector2;

use crate::model::class::Class;
use crate::model::coordinates::WorldPoint;
use crate::model::geometry::{Bounds, Rectangle};

/// The priority of what never gives way: walls, the rest of the ring, and yards.
pub(crate) const IMMOVABLE: u32 = 200;

/// The share of a tree's body that must rest on level ground.
const ROOT_SHARE: f64 = 0.22;

/// What a body is for, which decides the rules that it keeps and how far a repair may move it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Role {
    /// Set dressing, which may be moved for any defect, and dropped on request.
    Prop,
    /// Dressing that may grow under a crown, and that troops walk through.
    Plant,
    /// Dressing whose trunk blocks the ground, and whose crown must not cover what is built.
    Tree,
    /// Where troops start. It is a disc, and blocks nobody.
    Spawn,
    /// A minor building. One within a metre of a wall joins the ring, which never moves.
    Fill,
    /// A major building, which steps aside only for a road or for water.
    Anchor,
    /// Part of the ring of walls, which never moves.
    Wall,
    /// A wall that troops pass through.
    Gate,
}

impl Role {
    pub(crate) fn is_dressing(self) -> bool {
        matches!(self, Self::Prop | Self::Plant | Self::Tree)
    }

    pub(crate) fn is_wall(self) -> bool {
        matches!(self, Self::Wall | Self::Gate)
    }

    pub(crate) fn is_structure(self) -> bool {
        matches!(self, Self::Fill | Self::Anchor) || self.is_wall()
    }

    pub(crate) fn blocks_troops(self) -> bool {
        !matches!(self, Self::Plant | Self::Spawn | Self::Gate)
    }
}

/// Something that stands on a map, with its true footprint.
#[derive(Clone, Debug, PartialEq)]
pub struct Body {
    pub(crate) role: Role,
    pub(crate) priority: u32,
    pub(crate) shape: Rectangle,
    /// Half the side of a tree's square crown.
    pub(crate) crown: f64,
    pub(crate) yard: Option<Yard>,
    pub(crate) in_ring: bool,
    pub(crate) pinned: bool,
    /// The radius in metres that must stay clear for what the game adds to it during play.
    pub(crate) room: f64,
    pub(crate) accepted: Vec<Class>,
    pub(crate) naming: Naming,
}

/// An upright rectangle that goes wherever its building does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Yard {
    pub(crate) offset: Vector2,
    pub(crate) half: Vector2,
}

/// How reports name a body.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Naming {
    /// Its place in its file, such as `world_props[3]`.
    pub(crate) key: String,
    /// Its id, or else its type.
    pub(crate) name: String,
    /// Its category, such as `structure`.
    pub(crate) category: &'static str,
    /// The bytes of its file that describe it.
    pub(crate) span: Option<Range<usize>>,
}

impl Body {
    /// An unturned body, `width` metres along x and `depth` along z, with the usual priority of its
    /// role. A spawn is a disc `width` across.
    pub fn new(name: &str, role: Role, centre: WorldPoint, width: f64, depth: f64) -> Self {
        let (priority, category) = match role {
            Role::Spawn => (1, "spawn"),
            Role::Plant => (5, "world_prop"),
            Role::Tree => (12, "world_prop"),
            Role::Prop => (25, "world_prop"),
            Role::Fill => (70, "structure"),
            Role::Anchor => (120, "structure"),
            Role::Wall | Role::Gate => (IMMOVABLE, "structure"),
        };
        let depth = if role == Role::Spawn { width } else { depth };
        Self {
            role,
            priority,
            shape: Rectangle::upright(centre, Vector2::new(width, depth) * 0.5),
            crown: 0.0,
            yard: None,
            in_ring: role.is_wall(),
            pinned: false,
            room: 0.0,
            accepted: Vec::new(),
            naming: Naming { key: name.to_owned(), name: name.to_owned(), category, span: None },
        }
    }

    /// Turns it from +x towards +z.
    #[must_use]
    pub fn turned(mut self, radians: f64) -> Self {
        self.shape.axis = Vector2::at_angle(radians);
        self
    }

    /// Gives a tree a square crown, `side` metres across.
    #[must_use]
    pub fn with_crown(self, side: f64) -> Self {
        Self { crown: side / 2.0, ..self }
    }

    /// Of two bodies that overlap, the one of lower priority moves.
    #[must_use]
    pub fn with_priority(self, priority: u32) -> Self {
        Self { priority, ..self }
    }

    /// Forbids a repair to move or drop it.
    #[must_use]
    pub fn pinned(self) -> Self {
        Self { pinned: true, ..self }
    }

    /// Marks its defects of one class as intended, so that they are not reported.
    #[must_use]
    pub fn accepting(mut self, class: Class) -> Self {
        self.accepted.push(class);
        self
    }

    /// Puts it somewhere else.
    #[must_use]
    pub fn at(mut self, centre: WorldPoint) -> Self {
        self.shape.centre = centre;
        self
    }

    /// Its id, or else its type.
    pub fn name(&self) -> &str {
        &self.naming.name
    }

    /// What it is for.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Where it stands.
    pub fn centre(&self) -> WorldPoint {
        self.shape.centre
    }

    /// Its own piece, were it to stand at `centre`.
    pub(crate) fn piece(&self, centre: WorldPoint) -> Piece {
        Piece {
            shape: Rectangle { centre, ..self.shape },
            role: self.role,
            priority: if self.in_ring { IMMOVABLE } else { self.priority },
            crown: self.crown,
            in_ring: self.in_ring,
            is_yard: false,
        }
    }

    /// Its own piece and its yard, were it to stand at `centre`.
    pub(crate) fn pieces(&self, centre: WorldPoint) -> impl Iterator<Item = Piece> + use<> {
        let own = self.piece(centre);
        let yard = self.yard.map(|Yard { offset, half }| Piece {
            shape: Rectangle::upright(centre.moved(offset), half),
            priority: IMMOVABLE,
            in_ring: false,
            is_yard: true,
            ..own
        });
        std::iter::once(own).chain(yard)
    }

    /// The box round all of it, crown and yard included.
    pub(crate) fn bounds(&self) -> Bounds {
        let pieces = self.pieces(self.centre());
        pieces.fold(Bounds::at(self.centre()), |bounds, piece| bounds.joined(piece.bounds()))
    }
}

/// A body or a yard at some position: the unit that the audit measures.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Piece {
    pub(crate) shape: Rectangle,
    pub(crate) role: Role,
    pub(crate) priority: u32,
    crown: f64,
    pub(crate) in_ring: bool,
    pub(crate) is_yard: bool,
}

impl Piece {
    pub(crate) fn crown(&self) -> Option<Rectangle> {
        let is_crowned = self.role == Role::Tree && self.crown > 0.0;
        is_crowned.then_some(Rectangle { half: Vector2::both(self.crown), ..self.shape })
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let bounds = self.shape.bounds();
        self.crown().map_or(bounds, |crown| bounds.joined(crown.bounds()))
    }

    /// Whether it must keep off roads, slopes and ramps.
    pub(crate) fn needs_clear_ground(&self) -> bool {
        self.role != Role::Spawn && !self.is_yard && !self.in_ring
    }

    /// The part that rests on the ground.
    pub(crate) fn footing(&self) -> Rectangle {
        let share = if self.role == Role::Tree { ROOT_SHARE } else { 1.0 };
        Rectangle { half: self.shape.half * share, ..self.shape }
    }
}
