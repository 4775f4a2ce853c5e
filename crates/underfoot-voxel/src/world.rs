//! A terrain and the profiles of its creatures.

use std::sync::Arc;

use underfoot_core::{Diagnostic, Fingerprint, Outcome, World};

use crate::draw::Easel;
use crate::{Cell, Extent, Navigator, NoRoute, Profile, Profiles, Route, Terrain};

/// A world of blocks, with the profiles of the creatures that live in it.
#[derive(Clone, Debug)]
pub struct VoxelWorld {
    pub(crate) terrain: Terrain,
    pub(crate) profiles: Arc<Profiles>,
    /// What was found wrong while its files were read.
    pub(crate) findings: Arc<[Diagnostic]>,
    pub(crate) easel: Easel,
}

/// One thread's working memory for a [`VoxelWorld`].
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Scratch {
    /// The planner, with its navigation data.
    pub navigator: Navigator,
}

impl VoxelWorld {
    /// A world with no creatures in it yet.
    pub fn new(terrain: Terrain, profiles: Profiles) -> Self {
        Self { terrain, profiles: profiles.into(), findings: [].into(), easel: Easel::default() }
    }

    /// Keeps what was found wrong with its files, for [`World::check`] to report.
    #[must_use]
    pub fn with_findings(self, findings: Vec<Diagnostic>) -> Self {
        Self { findings: findings.into(), ..self }
    }

    /// Its blocks.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Its profiles.
    pub fn profiles(&self) -> &Profiles {
        &self.profiles
    }
}

impl World for VoxelWorld {
    const KIND: &'static str = "voxel";

    type Place = Cell;
    type Mover = Profile;
    type Path = Route;
    type Reason = NoRoute;
    type Scratch = Scratch;

    /// Within the profile's limits. [`Navigator::route`] can lift them.
    fn route(
        &self,
        from: Cell,
        to: Cell,
        profile: &Profile,
        scratch: &mut Scratch,
    ) -> Outcome<Route, NoRoute> {
        scratch.navigator.route(&self.terrain, profile, from, to, Extent::Limited)
    }

    fn check(&self) -> Vec<Diagnostic> {
        self.findings.to_vec()
    }

    fn fingerprint(&self) -> Fingerprint {
        let blocks = serde_json::to_vec(self.terrain.table()).unwrap_or_default();
        Fingerprint::default().with("terrain", &self.terrain.base_digest()).with("blocks", &blocks)
    }
}
