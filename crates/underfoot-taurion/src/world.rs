//! A hex world under Taurion's rules.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use toml::Spanned;
use underfoot_core::draw::{Canvas, Draw, Layer, Point, Rect, View};
use underfoot_core::manifest::Manifest;
use underfoot_core::sim::{Shared, StateHash};
use underfoot_core::{Diagnostic, Files, Fingerprint, LoadError, Outcome, World};
use underfoot_hex::formats::map_of;
use underfoot_hex::kind::HexKind;
use underfoot_hex::{
    BuildingId, Hex, HexWorld, Map, Mover, NoRoute, Obstacles, Planner, Route, Rules, Scratch,
};

use crate::config::{Config, Fitments};
use crate::kind::Taurion;
use crate::path_data::PathData;
use crate::sim::{BlockHash, Ledger};

/// A hex world under Taurion's rules, in which a tick is a block. A clone is cheap.
///
/// Players' orders come as [`Move`](crate::Move)s. Those of every hex world, such as `goto`, are
/// [applied](crate::Simulation::apply) as a [`Command::Hex`](crate::Command::Hex).
#[derive(Clone, Debug)]
pub struct TaurionWorld {
    pub(crate) fitments: Arc<Fitments>,
    pub(crate) fingerprint: Arc<Fingerprint>,
    /// Of the fingerprint.
    pub(crate) digest: StateHash,
    pub(crate) hex: HexWorld,
    pub(crate) ledger: Ledger,
    pub(crate) path_data: Shared<PathData>,
    /// What follows from `path_data`.
    pub(crate) path_obstacles: Obstacles,
    /// `hex` after the queued moves, if that has been worked out since it last changed.
    pub(crate) preview: Option<HexWorld>,
}

/// Why a call was not taken. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The hex world refused it.
    #[error(transparent)]
    Hex(#[from] underfoot_hex::Refusal),
    /// An id is not one that moves can name.
    #[error("id: {0} is not within 1 to 999999998")]
    Id(u64),
    /// The configuration has no such fitment.
    #[error("fitments: there is no fitment `{0:.80}`")]
    UnknownFitment(String),
    /// The configuration has no such kind of building.
    #[error("type: there is no building type `{0:.80}`")]
    UnknownBuildingType(String),
    /// Two buildings of the path data share a tile.
    #[error("buildings: {} and {} share the tile {tile}", buildings[0], buildings[1])]
    Overlap {
        /// Their ids.
        buildings: [BuildingId; 2],
        /// One tile that they share.
        tile: Hex,
    },
    /// A block does not follow the tip.
    #[error("block: it does not follow the tip, which is {tip} at height {height}")]
    NotNext {
        /// The tip's hash.
        tip: BlockHash,
        /// The tip's height.
        height: u64,
    },
    /// No more moves can wait for the next block.
    #[error("move: the queue holds 10000 moves and 16 MiB at most, until a block is attached")]
    QueueFull,
    /// A block skips too many random bytes.
    #[error("rngskip: {0} is not within 0 to {most}", most = crate::Block::MAX_RNG_SKIP)]
    RngSkip(u64),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    map: Option<PathBuf>,
    size: Option<Spanned<[u32; 2]>>,
    taurion_config: PathBuf,
}

impl TaurionWorld {
    /// Opens a `world.toml` that has a `taurion_config`, or the folder that it is in.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::from_manifest(&Manifest::read(&Files::disk(), path.as_ref())?)
    }

    /// A world of a map, and the folder of the game's `*.pb.text` files.
    pub fn new(map: &Map, config: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::configured(map, Config::read(&Files::disk(), config.as_ref())?)
    }

    pub(crate) fn from_manifest(manifest: &Manifest) -> Result<Self, LoadError> {
        let Keys { map, size, taurion_config } = manifest.parse()?;
        let (files, kind) = (manifest.files(), HexKind { game: Some(&Taurion) });
        let config = Config::read(files, &manifest.resolve(taurion_config))?;
        let read_map = |path: &Path, rules: &Rules| kind.read_map(files, path, rules);
        Self::configured(
            &map_of(manifest, map.as_deref(), size.as_ref(), &config.rules, read_map)?,
            config,
        )
    }

    fn configured(map: &Map, Config { rules, fitments }: Config) -> Result<Self, LoadError> {
        let hex = HexWorld::new(map, rules)?;
        let fingerprint =
            hex.fingerprint().with("fitments", &serde_json::to_vec(&fitments).unwrap_or_default());
        Ok(Self {
            fitments: Arc::new(fitments),
            digest: fingerprint.digest(),
            fingerprint: Arc::new(fingerprint),
            ledger: Ledger::default(),
            path_data: Shared::default(),
            path_obstacles: hex.empty_obstacles(),
            preview: None,
            hex,
        })
    }

    /// The map, with the characters and buildings of the last block.
    pub fn hex(&self) -> &HexWorld {
        &self.hex
    }

    /// Plans as `findpath` does: among the last path data, and never the blocks' state.
    pub fn path_finder(&self) -> Planner<'_> {
        self.hex.planner().among(&self.path_obstacles)
    }

    /// Replaces the path data.
    pub fn set_path_data(&mut self, data: PathData) -> Result<(), Refusal> {
        self.path_obstacles = data.obstacles(&self.hex)?;
        self.path_data = Shared::new(data);
        Ok(())
    }
}

impl World for TaurionWorld {
    const KIND: &'static str = HexWorld::KIND;

    type Place = Hex;
    type Mover = Mover;
    type Path = Route;
    type Reason = NoRoute;
    type Scratch = Scratch;

    fn route(
        &self,
        from: Hex,
        to: Hex,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Outcome<Route, NoRoute> {
        self.hex.route(from, to, mover, scratch)
    }

    fn check(&self) -> Vec<Diagnostic> {
        self.hex.check()
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::clone(&self.fingerprint)
    }
}

impl Draw for TaurionWorld {
    fn layers(&self) -> &'static [Layer] {
        self.hex.layers()
    }

    fn bounds(&self) -> Rect {
        self.hex.bounds()
    }

    fn project(&self, place: &[f64]) -> Option<Point> {
        self.hex.project(place)
    }

    fn place_at(&self, point: Point, view: &View) -> Option<Vec<f64>> {
        self.hex.place_at(point, view)
    }

    fn draw(&self, view: &View, canvas: &mut Canvas) {
        self.hex.draw(view, canvas);
    }
}
