//! A hex world under Taurion's rules.

use std::path::Path;
use std::sync::Arc;

use underfoot_core::draw::{Canvas, Draw, Layer, Point, Rect, Trip, View};
use underfoot_core::sim::{Shared, StateHash};
use underfoot_core::{Diagnostic, Files, Fingerprint, Interrupt, LoadError, Outcome, World};
use underfoot_hex::{Hex, HexWorld, Map, Mover, NoRoute, Obstacles, Planner, Route, Scratch};

use crate::formats::{Config, Fitments};
use crate::path_data::PathData;
use crate::refusal::Refusal;
use crate::sim::GameState;

/// A hex world under Taurion's rules, in which a tick is a block. A clone is cheap.
///
/// Players' orders come as [`Move`](crate::Move)s. Those of every hex world, such as `goto`, are
/// [applied](crate::Simulation::apply) as a [`Command::Hex`](crate::Command::Hex).
#[derive(Clone, Debug)]
pub struct TaurionWorld {
    pub(crate) fitments: Arc<Fitments>,
    /// The least time between two superblocks; `None` if every block moves characters.
    pub(crate) superblock_seconds: Option<u32>,
    pub(crate) fingerprint: Arc<Fingerprint>,
    /// The hash of `fingerprint`.
    pub(crate) digest: StateHash,
    pub(crate) hex: HexWorld,
    pub(crate) game: GameState,
    pub(crate) path_data: Shared<PathData>,
    /// A cache, built from `path_data`.
    pub(crate) path_obstacles: Obstacles,
    /// `hex` after the queued moves, if that has been worked out since it last changed.
    pub(crate) preview: Option<HexWorld>,
}

impl TaurionWorld {
    /// A world of a map, and the folder of the game's `*.pb.text` files.
    pub fn new(map: &Map, config: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::configured(map, Config::read(&Files::disk(), config.as_ref())?)
    }

    pub(crate) fn configured(
        map: &Map,
        Config { rules, fitments, superblock_seconds }: Config,
    ) -> Result<Self, LoadError> {
        let hex = HexWorld::new(map, rules)?;
        let mut fingerprint =
            hex.fingerprint().with("fitments", &serde_json::to_vec(&fitments).unwrap_or_default());
        if let Some(seconds) = superblock_seconds {
            fingerprint = fingerprint.with("superblock_seconds", &seconds.to_le_bytes());
        }
        Ok(Self {
            superblock_seconds,
            fitments: Arc::new(fitments),
            digest: fingerprint.digest(),
            fingerprint: Arc::new(fingerprint),
            game: GameState::default(),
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

    fn draw_route(&self, answer: &serde_json::Value, canvas: &mut Canvas) {
        self.hex.draw_route(answer, canvas);
    }

    fn trip(&self, id: u64, interrupt: &Interrupt) -> Option<Trip> {
        Draw::trip(&self.hex, id, interrupt)
    }
}
