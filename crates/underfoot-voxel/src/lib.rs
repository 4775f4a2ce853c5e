//! Creatures that plan and walk routes through voxel worlds.

#[allow(dead_code)]
mod formats;
#[allow(dead_code)]
mod profile;

pub use formats::profiles::Mod;

pub use profile::{
    Avoidance, BodySize, Class, DigProfile, DropMalus, FlockWeights, GapJump, KnockbackSettings,
    Malus, PathType, Profile, Profiles, SearchSettings, Speeds, SurfaceMalus,
};
