//! A terrain, with its creatures and their profiles.

use std::sync::{Arc, OnceLock};

use underfoot_core::sim::{Canonical, StateHash};
use underfoot_core::{Diagnostic, Fingerprint, Outcome, World};

use crate::draw::Easel;
use crate::sim::{State, Workspace};
use crate::{Cell, Extent, Navigator, NoRoute, Profile, Profiles, Route, Terrain, check};

/// A world of blocks, with the creatures that live in it. A clone is cheap.
#[derive(Clone, Debug)]
pub struct VoxelWorld {
    pub(crate) terrain: Terrain,
    /// The terrain that it was opened with, while a scene takes its place.
    pub(crate) set_aside: Option<Terrain>,
    /// The profiles that it was opened with.
    profiles: Arc<Profiles>,
    pub(crate) state: State,
    /// What was found wrong while its files were read.
    pub(crate) findings: Arc<[Diagnostic]>,
    pub(crate) easel: Easel,
    fingerprint: Arc<OnceLock<Fingerprint>>,
    /// Of the fingerprint's parts but the terrain.
    rules_hash: Arc<OnceLock<StateHash>>,
}

/// One thread's working memory for a [`VoxelWorld`].
#[derive(Debug, Default)]
pub struct Scratch {
    /// The planner, with its navigation data.
    pub navigator: Navigator,
    pub(crate) work: Workspace,
}

impl VoxelWorld {
    /// A world with no creatures in it yet.
    pub fn new(terrain: Terrain, profiles: Profiles) -> Self {
        Self {
            terrain,
            set_aside: None,
            state: State::default(),
            profiles: profiles.into(),
            findings: [].into(),
            easel: Easel::default(),
            fingerprint: Arc::default(),
            rules_hash: Arc::default(),
        }
    }

    /// Keeps what was found wrong with its files, for [`World::check`] to report.
    #[must_use]
    #[doc(hidden)]
    pub fn with_findings(self, findings: Vec<Diagnostic>) -> Self {
        Self { findings: findings.into(), ..self }
    }

    /// What was found wrong with its files.
    #[doc(hidden)]
    pub fn findings(&self) -> &[Diagnostic] {
        &self.findings
    }

    /// Its blocks.
    pub fn terrain(&self) -> &Terrain {
        &self.terrain
    }

    /// Its profiles.
    pub fn profiles(&self) -> &Profiles {
        self.state.profiles.as_deref().unwrap_or(&self.profiles)
    }

    /// The terrain that it was opened with.
    pub(crate) fn base_terrain(&self) -> &Terrain {
        self.set_aside.as_ref().unwrap_or(&self.terrain)
    }

    /// Covers all that the fingerprint does, and the chunks of a scene. The fingerprint itself takes
    /// a pass over every chunk once one has changed, and this does not.
    pub(crate) fn base_hash(&self) -> impl Canonical {
        let rules = self.rules_hash.get_or_init(|| StateHash::of(&self.rules_as_json()));
        (*rules, self.terrain.chunk_hashes(), self.set_aside.as_ref().map(Terrain::chunk_hashes))
    }

    /// To be called when a chunk has come or gone.
    pub(crate) fn forget_fingerprint(&mut self) {
        self.fingerprint = Arc::default();
    }

    /// The table of blocks and the profiles that it was opened with.
    fn rules_as_json(&self) -> [Vec<u8>; 2] {
        let blocks = serde_json::to_vec(self.base_terrain().table());
        [blocks, serde_json::to_vec(&self.profiles)].map(Result::unwrap_or_default)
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
        self.findings.iter().cloned().chain(check::unknown_blocks(&self.terrain)).collect()
    }

    fn fingerprint(&self) -> Fingerprint {
        let take = || {
            let [blocks, profiles] = self.rules_as_json();
            Fingerprint::default()
                .with("terrain", &self.base_terrain().base_digest())
                .with("blocks", &blocks)
                .with("profiles", &profiles)
        };
        self.fingerprint.get_or_init(take).clone()
    }
}
