//! A terrain, with its creatures and their profiles.

use std::sync::{Arc, OnceLock};

use serde::Serialize;
use underfoot_core::sim::{Canonical, Shared, StateHash};
use underfoot_core::{Diagnostic, Fingerprint, Interrupt, Outcome, World};

use crate::cell::Cell;
use crate::check;
use crate::draw::navigator::DrawNavigator;
use crate::profile::physics::Physics;
use crate::profile::registry::Profiles;
use crate::profile::{Class, Profile};
use crate::route::navigation::navigator::Navigator;
use crate::route::outcome::{NoRoute, Route};
use crate::route::query::Extent;
use crate::sim::state::State;
use crate::sim::tick::workspace::Workspace;
use crate::terrain::Terrain;

// The names of the fingerprint's parts.
pub(crate) const TERRAIN: &str = "terrain";
pub(crate) const BLOCKS: &str = "blocks";
pub(crate) const PROFILES: &str = "profiles";
pub(crate) const PHYSICS: &str = "physics";

/// A world of blocks, with the creatures that live in it. A clone is cheap.
#[derive(Clone, Debug)]
pub struct VoxelWorld {
    pub(crate) terrain: Terrain,
    /// The terrain that it was opened with, while a scene takes its place.
    pub(crate) replaced_terrain: Option<Terrain>,
    /// The profiles that it was opened with.
    profiles: Shared<Profiles>,
    /// Who travels if a question does not say.
    pub(crate) default_profile: &'static str,
    pub(crate) state: State,
    /// What was found wrong while its files were read.
    pub(crate) findings: Arc<[Diagnostic]>,
    pub(crate) draw_navigator: DrawNavigator,
    fingerprint: Arc<OnceLock<Fingerprint>>,
    /// The hash of the block table that it was opened with.
    table_hash: Arc<OnceLock<StateHash>>,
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
        let profiles = profiles.with_built_in(terrain.table().built_in_profiles());
        Self {
            terrain,
            replaced_terrain: None,
            state: State::default(),
            profiles: Shared::new(profiles),
            default_profile: Class::Walker.name(),
            findings: [].into(),
            draw_navigator: DrawNavigator::default(),
            fingerprint: Arc::default(),
            table_hash: Arc::default(),
        }
    }

    /// The same world with another gravity and tick rate. Set them before any agent is spawned.
    #[must_use]
    pub fn with_physics(mut self, physics: Physics) -> Self {
        self.terrain.physics = physics;
        self.forget_fingerprint();
        self
    }

    /// Its gravity and tick rate.
    pub fn physics(&self) -> Physics {
        self.terrain.physics
    }

    /// The gravity and the tick rate, unless they are the default ones, which no hash names.
    fn own_physics(&self) -> Option<[f64; 2]> {
        let physics = self.physics();
        (physics != Physics::default()).then_some([physics.gravity, physics.tick_rate])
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

    /// The profile of a name, [adapted](Physics::adapt) to the world's gravity.
    pub(crate) fn profile(&self, name: &str) -> Option<Arc<Profile>> {
        Some(self.physics().adapt(self.profiles().get(name)?))
    }

    /// As [`World::check`], but it stops reading blocks once `interrupt` is raised.
    pub(crate) fn check_until(&self, interrupt: &Interrupt) -> Vec<Diagnostic> {
        self.findings.iter().cloned().chain(check::terrain(&self.terrain, interrupt)).collect()
    }

    /// The terrain that it was opened with.
    pub(crate) fn base_terrain(&self) -> &Terrain {
        self.replaced_terrain.as_ref().unwrap_or(&self.terrain)
    }

    /// The base's part of the state hash. It covers all that the fingerprint does, and a scene's
    /// chunks, but needs no pass over every chunk after one has changed.
    ///
    /// Profiles count as they are in force. So a world that has reloaded its edited files has the
    /// hash of one that is opened on them.
    pub(crate) fn base_hash(&self) -> impl Canonical {
        let table =
            self.table_hash.get_or_init(|| StateHash::of(&json(self.base_terrain().table())));
        let profiles = self.state.profiles.as_ref().unwrap_or(&self.profiles);
        let replaced_terrain = self.replaced_terrain.as_ref().map(Terrain::chunk_hashes);
        // Parts that few worlds have are folded in only there.
        let rest = match (self.own_physics(), self.terrain.supplied().hash()) {
            (None, None) => *table,
            rare => StateHash::of(&(table, rare)),
        };
        (rest, profiles, self.terrain.chunk_hashes(), replaced_terrain)
    }

    /// To be called when a chunk has come or gone.
    pub(crate) fn forget_fingerprint(&mut self) {
        self.fingerprint = Arc::default();
    }

    /// The part of a fingerprint that `loadprofiles` has replaced, if it has.
    pub(crate) fn reloaded_profiles(&self) -> Fingerprint {
        let loaded = self.state.profiles.iter();
        loaded.fold(Fingerprint::default(), |parts, it| parts.with(PROFILES, &json(it)))
    }
}

fn json(value: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(value).unwrap_or_default()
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
        let adapted = self.own_physics().map(|_| self.physics().adapt(profile.clone().into()));
        let profile = adapted.as_deref().unwrap_or(profile);
        scratch.navigator.route(&self.terrain, profile, from, to, Extent::Limited)
    }

    fn check(&self) -> Vec<Diagnostic> {
        self.check_until(&Interrupt::default())
    }

    fn base_fault(&self) -> Option<&Diagnostic> {
        self.base_terrain().fault()
    }

    fn fingerprint(&self) -> Fingerprint {
        let take = || {
            let parts = Fingerprint::default()
                .with(TERRAIN, &self.base_terrain().uncovered().base_digest())
                .with(BLOCKS, &json(self.base_terrain().table()))
                .with(PROFILES, &json(&self.profiles));
            self.own_physics().iter().fold(parts, |parts, it| parts.with(PHYSICS, &json(it)))
        };
        self.fingerprint.get_or_init(take).clone()
    }
}
