//! An authored map: its ground, what is laid on it, and what stands on it.

use std::sync::Arc;

use underfoot_core::text::TextFile;
use underfoot_core::{Diagnostic, Fingerprint, Interrupt, Outcome, World};
use underfoot_grid::{Grid, Mover, NoRoute, Route, Scratch, Tiles};

use crate::cache::Cached;
use crate::check::defect::Finding;
use crate::model::body::{Body, Role};
use crate::model::buckets::Buckets;
use crate::model::coordinates::{Frame, WorldPoint};
use crate::model::crossing::Crossing;
use crate::model::feature::{Feature, FeatureShape, Shore, Strip, StripKind};
use crate::model::geometry::{Bounds, Rectangle};
use crate::model::rules::{RuleError, Rules};
use crate::model::surface::Surface;
use crate::repair::outcome::Repair;

/// A minor building this near a wall, in metres, is part of the ring.
pub(crate) const RING_GAP: f64 = 1.0;

/// An authored map.
///
/// Bodies and features are known by their positions in [`bodies`](Self::bodies) and
/// [`features`](Self::features).
#[derive(Clone, Debug)]
pub struct MapWorld {
    pub(crate) surface: Arc<Surface>,
    /// False when the surface is not known to be the game's, so slopes and ramps are not judged.
    pub(crate) trusts_surface: bool,
    pub(crate) rules: Rules,
    pub(crate) bodies: Vec<Body>,
    pub(crate) body_index: Buckets<usize>,
    pub(crate) features: Vec<Feature>,
    pub(crate) feature_index: Buckets<FeatureSegment>,
    pub(crate) crowns: Vec<HillCrown>,
    pub(crate) crossings: Vec<Crossing>,
    /// The file that the bodies' spans lie in.
    pub(crate) source: Option<Arc<TextFile>>,
    /// The warnings from reading that file.
    pub(crate) notes: Vec<Diagnostic>,
    pub(crate) caches: Caches,
}

/// One segment of a strip, or all of a lake.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct FeatureSegment {
    pub(crate) feature: usize,
    pub(crate) segment: usize,
}

/// The top of a hill, which troops must be able to reach.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct HillCrown {
    pub(crate) name: String,
    pub(crate) centre: WorldPoint,
    pub(crate) radius: f64,
}

/// Results that are computed once, and dropped when the map changes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Caches {
    /// Where troops could walk if there were no bodies.
    pub(crate) bare_ground: Cached<Tiles>,
    pub(crate) walkable: Cached<Grid>,
    pub(crate) findings: Cached<Vec<Finding>>,
    pub(crate) repair: Cached<Repair>,
    pub(crate) repaired: Cached<MapWorld>,
}

impl MapWorld {
    /// A map with nothing on it, unless one of the rules is out of its range.
    pub fn new(surface: impl Into<Arc<Surface>>, rules: Rules) -> Result<Self, RuleError> {
        rules.validate()?;
        let surface = surface.into();
        Ok(Self {
            trusts_surface: true,
            rules,
            bodies: Vec::new(),
            body_index: Buckets::new(surface.frame()),
            features: Vec::new(),
            feature_index: Buckets::new(surface.frame()),
            crowns: Vec::new(),
            crossings: Vec::new(),
            source: None,
            notes: Vec::new(),
            caches: Caches::default(),
            surface,
        })
    }

    /// The size of the map.
    pub fn frame(&self) -> &Frame {
        self.surface.frame()
    }

    /// The ground.
    pub fn surface(&self) -> &Surface {
        &self.surface
    }

    /// What stands on the map, in the order added.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// The roads and the water, in the order added.
    pub fn features(&self) -> &[Feature] {
        &self.features
    }

    /// Adds a road or some water. It does not change the surface.
    pub fn add_feature(&mut self, feature: Feature) {
        self.caches = Caches::default();
        self.crossings.extend(self.frame().crossing_of(&feature));
        self.features.push(feature);
        self.index_feature(self.features.len() - 1);
    }

    /// Marks the top of a hill, which bodies must not cut off: troops must be able to come within
    /// `radius` metres of `centre`.
    pub fn add_hill_crown(&mut self, name: &str, centre: WorldPoint, radius: f64) {
        self.caches = Caches::default();
        self.crowns.push(HillCrown { name: name.to_owned(), centre, radius });
    }

    /// Adds a body, whether or not it [may stand](Self::defects_of) there.
    pub fn add_body(&mut self, mut body: Body) {
        self.caches = Caches::default();
        body.in_ring |= self.joins_ring(&body);
        if body.role.is_wall() {
            for id in self.body_index.near(within(&body.shape, RING_GAP)) {
                let other = &mut self.bodies[id];
                other.in_ring |= other.role == Role::Fill && touches_ring(&other.shape, &body);
            }
        }
        self.body_index.insert(body.bounds(), self.bodies.len());
        self.bodies.push(body);
    }

    pub(crate) fn strips(&self, way: StripKind) -> impl Iterator<Item = &Strip> {
        self.features.iter().filter_map(move |feature| feature.as_strip(way))
    }

    pub(crate) fn joins_ring(&self, body: &Body) -> bool {
        let near = || self.body_index.near(within(&body.shape, RING_GAP));
        body.role == Role::Fill
            && near().iter().any(|&id| touches_ring(&body.shape, &self.bodies[id]))
    }

    pub(crate) fn move_body(&mut self, id: usize, to: WorldPoint) {
        self.unindex_body(id);
        self.bodies[id].shape.centre = to;
        self.body_index.insert(self.bodies[id].bounds(), id);
    }

    /// Takes a body out of the spatial index. Every body keeps its number.
    pub(crate) fn unindex_body(&mut self, id: usize) {
        self.body_index.remove(self.bodies[id].bounds(), id);
    }

    pub(crate) fn replace_features(&mut self, features: Vec<Feature>) {
        self.caches = Caches::default();
        self.feature_index = Buckets::new(self.frame());
        self.features = features;
        (0..self.features.len()).for_each(|feature| self.index_feature(feature));
    }

    fn index_feature(&mut self, feature: usize) {
        for (segment, bounds) in self.features[feature].boxes(self.feature_index.layout.side()) {
            self.feature_index.insert(bounds, FeatureSegment { feature, segment });
        }
    }
}

/// The box round everything within `gap` of a shape by [`Rectangle::depth`]. That measure has square
/// corners, which reach √2 times as far.
pub(crate) fn within(shape: &Rectangle, gap: f64) -> Bounds {
    shape.bounds().grown(1.5 * gap)
}

fn touches_ring(building: &Rectangle, other: &Body) -> bool {
    other.role.is_wall() && building.depth(&other.shape) + RING_GAP > 0.0
}

impl World for MapWorld {
    const KIND: &'static str = "map";

    type Place = WorldPoint;
    type Mover = Mover;
    /// The route between the cells that hold the two places.
    type Path = Route;
    type Reason = NoRoute;
    type Scratch = Scratch;

    fn route(
        &self,
        from: WorldPoint,
        to: WorldPoint,
        mover: &Mover,
        scratch: &mut Scratch,
    ) -> Outcome<Route, NoRoute> {
        let [from, to] = [from, to].map(|place| self.frame().to_grid(place).cell());
        self.walkable().route(from, to, mover, scratch)
    }

    fn check(&self) -> Vec<Diagnostic> {
        self.diagnostics(&Interrupt::default())
    }

    fn fingerprint(&self) -> Fingerprint {
        let size = [self.frame().width() as f64, self.frame().tile_size()];
        let mut ground: Vec<_> = bytes(size).collect();
        ground.reserve_exact(7 * self.surface.cells.len());
        for cell in &self.surface.cells {
            let walking = u8::from(cell.walkable) | (cell.cover as u8) << 1;
            ground.extend_from_slice(&cell.height.to_le_bytes());
            ground.extend_from_slice(&[cell.ramp.into(), cell.water.into(), walking]);
        }
        Fingerprint::default()
            .with("ground", &ground)
            .with("bodies", &bytes(self.bodies.iter().flat_map(body_numbers)).collect::<Vec<_>>())
            .with(
                "ways",
                &bytes(self.features.iter().flat_map(feature_numbers)).collect::<Vec<_>>(),
            )
            .with(
                "rules",
                &serde_json::to_vec(&(self.rules, self.trusts_surface)).unwrap_or_default(),
            )
    }
}

fn bytes(numbers: impl IntoIterator<Item = f64>) -> impl Iterator<Item = u8> {
    numbers.into_iter().flat_map(f64::to_le_bytes)
}

fn shape_numbers(Rectangle { centre, half, axis }: Rectangle) -> [f64; 6] {
    [centre.x, centre.z, half.x, half.z, axis.x, axis.z]
}

fn body_numbers(body: &Body) -> impl Iterator<Item = f64> {
    let accepted = body.accepted.iter().fold(0, |set, &class| set | 1 << class as u32);
    let traits = [body.role as u32, body.priority, body.pinned.into(), accepted].map(f64::from);
    let shapes = body.pieces(body.centre()).flat_map(|piece| shape_numbers(piece.shape));
    shapes.chain(traits).chain([body.crown, body.room])
}

fn feature_numbers(feature: &Feature) -> Vec<f64> {
    match &feature.form {
        FeatureShape::Lake(lake) => {
            let shore = (lake.shore != Shore::Natural).then_some(f64::from(lake.shore as u8));
            shape_numbers(lake.frame).into_iter().chain(shore).collect()
        }
        FeatureShape::Strip(strip) => {
            let points = strip.points.iter().flat_map(|point| [point.x, point.z]);
            let deck = strip.deck.into_iter().flat_map(shape_numbers);
            points.chain([strip.width, f64::from(strip.way as u8)]).chain(deck).collect()
        }
    }
}
