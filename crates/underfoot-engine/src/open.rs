//! The ways to open a world.

use std::path::Path;

use underfoot_core::kind::{Kind, Options, Source};
use underfoot_core::manifest::{self, Manifest};
use underfoot_core::text::did_you_mean;
use underfoot_core::{Diagnostic, Files, LoadError, TerrainArray};

use crate::engine::Engine;
use crate::kinds;
use crate::threads::Threads;

impl Engine {
    /// Opens whatever the command takes as a `WORLD`: a `world.toml`, a folder, a file in one of the
    /// games' formats, or `demo:KIND`.
    pub fn open(world: impl AsRef<Path>) -> Result<Self, LoadError> {
        OpenOptions::new().open(world)
    }

    /// As [`open`](Self::open), among files in memory. Each is a path and its contents, and `world`
    /// is one of them or a folder of them, such as `"."`. The disk is never read.
    pub fn from_files(
        files: impl IntoIterator<Item = (impl AsRef<Path>, impl Into<Vec<u8>>)>,
        world: impl AsRef<Path>,
    ) -> Result<Self, LoadError> {
        OpenOptions::new().files(files.into_iter().collect()).open(world)
    }

    /// Makes a `grid`, `hex`, `mesh`, `voxel` or `map` world of an array, with the default rules of its kind.
    pub fn from_terrain(kind: &str, terrain: &TerrainArray<'_>) -> Result<Self, LoadError> {
        let text = format!("kind = '{}'", kinds::named(kind, None)?.name());
        let files = Files::from_iter([(manifest::FILE_NAME, text)]);
        OpenOptions::new().files(files).open_with_terrain(manifest::FILE_NAME, terrain)
    }

    /// Opens what [`kinds::identify`] found. Flags of other kinds are ignored. Outside the stable API.
    #[doc(hidden)]
    pub fn from_source(
        kind: &dyn Kind,
        source: &Source,
        flags: &Options,
        threads: Threads,
    ) -> Result<Self, LoadError> {
        let (host, left_out) = threads.run(|| kind.open_salvaging(source, flags))?;
        Ok(Self { host, left_out, threads })
    }
}

/// Opens a world with more choices than [`Engine::open`] has.
///
/// ```
/// # #[cfg(all(feature = "standard-of-iron", feature = "threads"))] {
/// use underfoot_engine::{OpenOptions, Threads};
///
/// let options = OpenOptions::new().threads(Threads::global()).flag("surface", "off");
/// assert_eq!(options.open("demo:map")?.kind(), "map");
/// # }
/// # Ok::<(), underfoot_engine::LoadError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct OpenOptions {
    files: Files,
    flags: Options,
    threads: Threads,
}

impl OpenOptions {
    /// Files on disk, no flags and no threads.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads the world from these files.
    pub fn files(self, files: Files) -> Self {
        Self { files, ..self }
    }

    /// Lets the engine use these threads.
    pub fn threads(self, threads: Threads) -> Self {
        Self { threads, ..self }
    }

    /// Adds one of the flags with which the command's `serve` opens this kind of world, such as
    /// `mods` or `area`. The name has no leading dashes, and a switch has an empty value.
    pub fn flag(mut self, name: &str, value: impl Into<String>) -> Self {
        self.flags.add(name, value);
        self
    }

    /// As [`Engine::open`].
    pub fn open(&self, world: impl AsRef<Path>) -> Result<Engine, LoadError> {
        let (kind, source) = kinds::identify(&self.files, world.as_ref())?;
        self.check_flags(kind)?;
        Engine::from_source(kind, &source, &self.flags, self.threads.clone())
    }

    /// Opens a `world.toml`, or the folder that it is in, with an array in place of its terrain.
    pub fn open_with_terrain(
        &self,
        manifest: impl AsRef<Path>,
        terrain: &TerrainArray<'_>,
    ) -> Result<Engine, LoadError> {
        let manifest = Manifest::read(&self.files, manifest.as_ref())?;
        let kind = kinds::named(manifest.kind(), Some(manifest.kind_location()))?;
        self.check_flags(kind)?;
        let host = self.threads.run(|| kind.open_array(&manifest, &self.flags, terrain))?;
        Ok(Engine { host, left_out: Vec::new(), threads: self.threads.clone() })
    }

    fn check_flags(&self, kind: &dyn Kind) -> Result<(), LoadError> {
        let flags = kind.flags().iter();
        let served = flags.filter(|it| it.commands.is_empty() || it.commands.contains(&"serve"));
        let known: Vec<_> = served.map(|flag| flag.name).collect();
        let Some(name) = self.flags.names().find(|name| !known.contains(name)) else {
            return Ok(());
        };
        let message = format!("a {} world does not open with a flag `{name:.80}`", kind.name());
        Err(Diagnostic::error("usage", message).remedy(did_you_mean(name, known)).into())
    }
}
