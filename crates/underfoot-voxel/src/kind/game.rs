//! What the voxel kind leaves to a game.

use std::fmt::Debug;
use std::path::{Path, PathBuf};

use underfoot_core::kind::Demo;
use underfoot_core::{Clock, Diagnostic, Files, LoadError};

use crate::block::BlockTable;
use crate::formats::Scene;
use crate::formats::profiles::mods::Mod;
use crate::terrain::Terrain;
use crate::world::VoxelWorld;

/// One game's blocks, its files of terrain, and a sample world that is built of those blocks.
pub trait Game: Debug + Sync {
    /// The table that a world's blocks files add to.
    fn blocks(&self) -> BlockTable;

    /// The files that [`Self::read_terrain`] takes, in words.
    fn terrain_formats(&self) -> &'static [&'static str];

    /// Whether a file that starts with `head` is one of those.
    fn is_terrain(&self, path: &Path, head: &[u8]) -> bool;

    /// The built-in profile that travels in a terrain by default, if that was made by the game.
    fn player_in(&self, files: &Files, terrain: &Path) -> Option<&'static str>;

    /// The folder of terrain files that a folder is or holds.
    fn terrain_folder(&self, files: &Files, folder: &Path) -> Option<PathBuf>;

    /// Reads a terrain, with a fault for each damaged part that was left out. `area` holds the x and
    /// z of two corners, outside which nothing need be loaded.
    fn read_terrain(
        &self,
        files: &Files,
        path: &Path,
        table: BlockTable,
        area: Option<[i32; 4]>,
    ) -> Result<(Terrain, Vec<Diagnostic>), LoadError>;

    /// The names and contents of the sample world's files.
    fn template(&self) -> &'static [(&'static str, &'static str)];

    /// The sample world's terrain.
    fn demo_scene(&self) -> Scene;

    /// The sample world's creatures.
    fn demo_mod(&self) -> Mod;

    /// Spawns the creatures in the sample world, and sends them on their way.
    fn populate_demo(&self, world: &mut VoxelWorld) -> Result<(), LoadError>;

    /// Populates the sample world, runs it, and compares the walks with the plans.
    fn run_demo(&self, world: VoxelWorld, clock: Clock<'_>) -> Result<Demo, LoadError>;
}
