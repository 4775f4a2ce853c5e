//! Locomotion classes, and the types that a class gives to cells.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::canonical;

use super::custom_class::{CustomClass, Movement};

/// A body size and a way of moving. All profiles of a class share its navigation data.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[non_exhaustive]
pub enum Class {
    /// A walker under one block wide and high.
    #[serde(rename = "manifold:walker_small")]
    WalkerSmall,
    /// A walker up to one block wide and two high.
    #[serde(rename = "manifold:walker")]
    Walker,
    /// A walker up to two blocks wide and three high, which neither climbs nor jumps gaps.
    #[serde(rename = "manifold:walker_large")]
    WalkerLarge,
    /// Up to one block wide and high, and never out of water.
    #[serde(rename = "manifold:swimmer")]
    Swimmer,
    /// Up to one block wide and two high, in the air.
    #[serde(rename = "manifold:flyer")]
    Flyer,
    /// A game's own, of any size.
    #[serde(rename = "custom")]
    #[schemars(skip)]
    Custom(CustomClass),
}

impl Class {
    /// Every built-in class.
    pub(crate) const ALL: [Self; 5] =
        [Self::WalkerSmall, Self::Walker, Self::WalkerLarge, Self::Swimmer, Self::Flyer];

    /// The name that files and methods use, such as `manifold:walker`. A custom class is named by
    /// its mod, and here is just `custom`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::WalkerSmall => "manifold:walker_small",
            Self::Walker => "manifold:walker",
            Self::WalkerLarge => "manifold:walker_large",
            Self::Swimmer => "manifold:swimmer",
            Self::Flyer => "manifold:flyer",
            Self::Custom(_) => "custom",
        }
    }

    /// The built-in class with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|class| class.name() == name)
    }

    /// The width of the body that routes are planned for, in blocks.
    pub const fn width(self) -> i32 {
        match self {
            Self::WalkerLarge => 2,
            Self::Custom(class) => class.width as i32,
            _ => 1,
        }
    }

    /// The height of the body that routes are planned for, in blocks.
    pub const fn height(self) -> i32 {
        match self {
            Self::WalkerSmall | Self::Swimmer => 1,
            Self::Walker | Self::Flyer => 2,
            Self::WalkerLarge => 3,
            Self::Custom(class) => class.height as i32,
        }
    }

    /// How it gets about.
    #[inline]
    pub const fn movement(self) -> Movement {
        match self {
            Self::WalkerSmall | Self::Walker | Self::WalkerLarge => Movement::Walk,
            Self::Swimmer => Movement::Swim,
            Self::Flyer => Movement::Fly,
            Self::Custom(class) => class.movement,
        }
    }

    pub(crate) const fn walks(self) -> bool {
        matches!(self.movement(), Movement::Walk)
    }

    pub(crate) const fn only_swims(self) -> bool {
        matches!(self.movement(), Movement::Swim)
    }

    pub(crate) const fn flies(self) -> bool {
        matches!(self.movement(), Movement::Fly)
    }

    /// Whether its profiles may climb and jump gaps.
    pub(crate) const fn can_climb_and_leap(self) -> bool {
        self.walks() && self.width() == 1
    }

    /// What entering a cell of this type costs a profile that does not say.
    pub const fn default_malus(self, path_type: PathType) -> Malus {
        use PathType as Type;
        match (path_type, self.movement()) {
            (
                Type::Unloaded
                | Type::Blocked
                | Type::HazardFluid
                | Type::DamageFire
                | Type::DamageOther,
                _,
            )
            | (Type::Water | Type::WaterShallow, Movement::Fly) => Malus::Impassable,
            (Type::DoorClosed, _) => Malus::Cost(10),
            (Type::DangerFire | Type::DangerOther, _) => Malus::Cost(4),
            (Type::Water, _) if self.walks() => Malus::Cost(8),
            (Type::WaterShallow, _) if self.walks() => Malus::Cost(2),
            (Type::Slow, _) if self.walks() => Malus::Cost(10),
            _ => Malus::Cost(0),
        }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Custom(class) => class.fmt(f),
            _ => f.write_str(self.name()),
        }
    }
}

/// What a cell is to a class's body. A cell has the first type, in this order, that applies.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, JsonSchema,
)]
#[repr(u8)]
#[non_exhaustive]
pub enum PathType {
    /// The body touches a cell that is not loaded.
    Unloaded,
    /// The body does not fit.
    Blocked,
    /// The body touches lava.
    HazardFluid,
    /// In or on something that burns.
    DamageFire,
    /// In or on another hazard.
    DamageOther,
    /// A shut door, gate or trapdoor is in the way.
    DoorClosed,
    /// Deep enough to swim.
    Water,
    /// Nothing underfoot, but something to hang on to.
    Climbable,
    /// Nothing underfoot.
    Open,
    /// Beside or above fire or lava.
    DangerFire,
    /// Beside or above another hazard.
    DangerOther,
    /// In an open door, gate or trapdoor.
    DoorOpen,
    /// Wading.
    WaterShallow,
    /// In or on a block that halves the pace.
    Slow,
    /// Plain ground.
    Walkable,
}

canonical!(enum PathType);

impl PathType {
    /// Every type, in the order of its discriminant.
    pub(crate) const ALL: [Self; 15] = [
        Self::Unloaded,
        Self::Blocked,
        Self::HazardFluid,
        Self::DamageFire,
        Self::DamageOther,
        Self::DoorClosed,
        Self::Water,
        Self::Climbable,
        Self::Open,
        Self::DangerFire,
        Self::DangerOther,
        Self::DoorOpen,
        Self::WaterShallow,
        Self::Slow,
        Self::Walkable,
    ];

    /// Whether a body fits in such a cell. No malus opens the others.
    pub(crate) const fn fits(self) -> bool {
        !matches!(self, Self::Unloaded | Self::Blocked)
    }

    /// Whether a body in such a cell is in, or on, lava or a hazard.
    pub(crate) const fn hurts(self) -> bool {
        matches!(self, Self::HazardFluid | Self::DamageFire | Self::DamageOther)
    }
}

impl fmt::Display for PathType {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// What a profile pays to enter a type of cell, on top of the move. A step on the level costs 10.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Malus {
    /// This much.
    Cost(u16),
    /// It never enters.
    Impassable,
}

impl Malus {
    /// The cost, unless the type is impassable.
    pub const fn cost(self) -> Option<u16> {
        match self {
            Self::Cost(cost) => Some(cost),
            Self::Impassable => None,
        }
    }
}
