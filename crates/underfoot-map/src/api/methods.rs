//! The methods of maps and grids. Every place is in the units of the map's own file.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use underfoot_core::api::{CallError, NoDetails, NoParams, Registry, RouteAnswer, Served};
use underfoot_core::{Diagnostic, Interrupt, Outcome, World};
use underfoot_grid::{Cell, Grid, Mover, NoRoute, Scratch};

use crate::check::defect::Item;
use crate::grid_world::GridWorld;
use crate::model::body::Role;
use crate::model::coordinates::Frame;
use crate::model::geometry::Bounds;
use crate::model::surface::Cover;
use crate::repair::outcome::Repair;
use crate::world::MapWorld;

const ROUTE: &str = "Finds a shortest route over the walkable ground.";
const INSPECT: &str = "Says what is at a place.";
const GET_REPAIR: &str = "Says what a repair would change, and changes nothing.";

/// Well beyond the largest map.
const FURTHEST: f64 = 1e6;

type Place = [f64; 2];

fn read_place<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Place, D::Error> {
    underfoot_core::api::read_place(input, "a place is two numbers, [x, z]")
}

impl Served for MapWorld {
    fn register(registry: &mut Registry<Self>) {
        registry.read("route", ROUTE, |map, scratch, params| {
            route(map.frame(), map.try_walkable(scratch.interrupt())?, scratch, &params)
        });
        registry.read("inspect", INSPECT, |map, scratch, params| {
            inspect_map(map, params, scratch.interrupt())
        });
        registry.read("getrepair", GET_REPAIR, |map, scratch, _: NoParams| {
            let interrupt = scratch.interrupt();
            Ok(Preview::of(map, map.try_repair(interrupt)?, interrupt))
        });
    }

    fn set_interrupt(scratch: &mut Scratch, interrupt: &Interrupt) {
        scratch.set_interrupt(interrupt);
    }

    fn summary(&self) -> serde_json::Map<String, Value> {
        let mut summary = size(self.frame());
        summary.insert("bodies".to_owned(), self.bodies.len().into());
        summary
    }

    fn check_with(&self, scratch: &mut Scratch) -> Vec<Diagnostic> {
        self.diagnostics(scratch.interrupt())
    }
}

impl Served for GridWorld {
    fn register(registry: &mut Registry<Self>) {
        registry.read("route", ROUTE, |world, scratch, params| {
            route(&world.frame, &world.grid, scratch, &params)
        });
        registry.read("inspect", INSPECT, |world, _, params| {
            inspect_grid(&world.frame, &world.grid, params)
        });
        registry.read("getrepair", GET_REPAIR, |_, _, _: NoParams| Ok(Preview::default()));
    }

    fn set_interrupt(scratch: &mut Scratch, interrupt: &Interrupt) {
        scratch.set_interrupt(interrupt);
    }

    fn summary(&self) -> serde_json::Map<String, Value> {
        size(&self.frame)
    }
}

fn size(frame: &Frame) -> serde_json::Map<String, Value> {
    let system = if frame.is_authored_in_metres() { "world" } else { "grid" };
    serde_json::Map::from_iter([
        ("width".to_owned(), frame.width().into()),
        ("height".to_owned(), frame.height().into()),
        ("tile_size".to_owned(), frame.tile_size().into()),
        ("coord_system".to_owned(), system.into()),
    ])
}

pub(crate) fn cell_at(frame: &Frame, field: &str, place: Place) -> Result<Cell, CallError> {
    if place.iter().any(|number| number.abs() > FURTHEST) {
        return Err(CallError::invalid(
            field,
            format_args!("must be within ±{FURTHEST} on each axis"),
        ));
    }
    Ok(frame.to_grid(frame.read(place)).cell())
}

/// The middle of a cell. Whole numbers are written without a point.
fn place_of(frame: &Frame, cell: Cell) -> [Value; 2] {
    let number =
        |value: f64| if value.fract() == 0.0 { Value::from(value as i64) } else { value.into() };
    frame.write(frame.to_world(cell)).map(number)
}

/// Which places are on a map, for an error.
fn extent(frame: &Frame) -> String {
    let [[west, north], [east, south]] =
        [Cell::default(), frame.last_cell()].map(|cell| place_of(frame, cell));
    format!("the map runs from {west},{north} to {east},{south}")
}

underfoot_core::route_params! {
    /// The start.
    #[serde(deserialize_with = "read_place")]
    from: Place,
    /// The goal.
    #[serde(deserialize_with = "read_place")]
    to: Place,
    /// Must be left out: all troops walk alike.
    profile,
    /// Must not be true: a map does not run, so a route takes no ticks.
    timed,
    /// Whether `path` lists every cell, and not only the turns.
    #[serde(default)]
    cells: bool,
}

/// Its `cost` is the length in metres.
type Answer = RouteAnswer<f64, AnsweredPlace, NoDetails>;

#[derive(Serialize, JsonSchema)]
#[serde(transparent)]
struct AnsweredPlace(#[schemars(with = "Place")] [Value; 2]);

fn route(
    frame: &Frame,
    grid: &Grid,
    scratch: &mut Scratch,
    params: &RouteParams,
) -> Result<Answer, CallError> {
    if params.profile.is_some() {
        return Err(CallError::invalid("profile", "a map has no profiles: all troops walk alike"));
    }
    if params.timed {
        return Err(CallError::invalid("timed", "a map does not run, so a route takes no ticks"));
    }
    let (from, to) = (cell_at(frame, "from", params.from)?, cell_at(frame, "to", params.to)?);
    Ok(match grid.route(from, to, &Mover::default(), scratch) {
        Outcome::Found(route) | Outcome::Partial(route) => {
            let cells =
                if params.cells { route.cells().collect() } else { route.waypoints().to_vec() };
            let path = cells.into_iter().map(|cell| AnsweredPlace(place_of(frame, cell))).collect();
            Answer::route(route.length() * frame.tile_size(), path, None, NoDetails {})
        }
        Outcome::Unreachable(why) => {
            let off_map = |end| format!("the {end} is off the map: {}", extent(frame));
            let message = match why {
                NoRoute::StartOffMap(_) => off_map("start"),
                NoRoute::GoalOffMap(_) => off_map("goal"),
                _ => why.to_string(),
            };
            Answer::unreachable(why.word(), why.cause(), message, NoDetails {})
        }
    })
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct InspectParams {
    /// A place on the map.
    #[serde(deserialize_with = "read_place")]
    at: Place,
}

#[derive(Serialize, JsonSchema)]
struct CellReport {
    cell: [i32; 2],
    /// Whether troops can cross it, given what stands there.
    walkable: bool,
}

fn inspect_grid(
    frame: &Frame,
    grid: &Grid,
    InspectParams { at }: InspectParams,
) -> Result<CellReport, CallError> {
    let cell = cell_at(frame, "at", at)?;
    if !frame.contains(cell) {
        return Err(CallError::invalid("at", extent(frame)));
    }
    Ok(CellReport { cell: [cell.x, cell.z], walkable: grid.is_open(cell) })
}

#[derive(Serialize, JsonSchema)]
struct Inspection {
    #[serde(flatten)]
    cell: CellReport,
    /// In metres.
    height: f64,
    ramp: bool,
    water: bool,
    cover: Cover,
    /// The bodies and yards that cover the place.
    bodies: Vec<BodyReport>,
    /// The roads and the water that cover it.
    features: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct BodyReport {
    subject: String,
    name: String,
    role: Role,
    #[serde(deserialize_with = "read_place")]
    at: Place,
}

impl BodyReport {
    fn of(map: &MapWorld, id: usize) -> Self {
        let body = &map.bodies[id];
        let at = map.frame().write(body.centre());
        Self { subject: map.key(Item::Body(id)), name: body.name().to_owned(), role: body.role, at }
    }
}

fn inspect_map(
    map: &MapWorld,
    params: InspectParams,
    interrupt: &Interrupt,
) -> Result<Inspection, CallError> {
    let cell = inspect_grid(map.frame(), map.try_walkable(interrupt)?, params)?;
    let point = map.frame().read(params.at);
    let mut bodies = map.body_index.near(Bounds::at(point));
    bodies.retain(|&id| {
        let body = &map.bodies[id];
        body.pieces(body.centre()).any(|piece| piece.shape.distance(point) <= 0.0)
    });
    bodies.sort_unstable();
    let features = map.features.iter().filter(|feature| feature.covers(point));
    let ground = map.surface.under(point);
    Ok(Inspection {
        cell,
        height: (map.surface.height(point) * 1e3).round() / 1e3,
        ramp: ground.ramp,
        water: ground.water,
        cover: ground.cover,
        bodies: bodies.into_iter().map(|id| BodyReport::of(map, id)).collect(),
        features: features.map(|feature| feature.name.clone()).collect(),
    })
}

#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Preview {
    /// How many defects there are.
    defects: usize,
    /// How many the repair leaves.
    left: usize,
    #[serde(flatten)]
    pub(crate) changes: Changes,
    /// For each body that stays misplaced, what holds it and where the nearest legal place is.
    #[schemars(with = "Vec<serde_json::Map<String, Value>>")]
    held: Vec<Diagnostic>,
}

#[derive(Default, Serialize, JsonSchema)]
pub(crate) struct Changes {
    moves: Vec<MoveReport>,
    trims: Vec<TrimReport>,
    drops: Vec<BodyReport>,
}

#[derive(Serialize, JsonSchema)]
struct MoveReport {
    subject: String,
    name: String,
    from: Place,
    to: Place,
    metres: f64,
}

#[derive(Serialize, JsonSchema)]
struct TrimReport {
    road: String,
    points: Vec<Place>,
}

impl Preview {
    pub(crate) fn of(map: &MapWorld, repair: &Repair, interrupt: &Interrupt) -> Self {
        let frame = map.frame();
        let moves = repair.moves.iter().map(|step| {
            let BodyReport { subject, name, at, .. } = BodyReport::of(map, step.body);
            let metres = (step.from.distance(step.to) * 100.0).round() / 100.0;
            MoveReport { subject, name, from: at, to: frame.write(step.to), metres }
        });
        let trims = repair.trims.iter().map(|trim| TrimReport {
            road: map.key(Item::Feature(trim.road)),
            points: trim.points.iter().map(|&point| frame.write(point)).collect(),
        });
        let drops = repair.drops.iter().map(|&id| BodyReport::of(map, id));
        Self {
            defects: map.findings().len(),
            left: repair.left.len(),
            changes: Changes {
                moves: moves.collect(),
                trims: trims.collect(),
                drops: drops.collect(),
            },
            held: map.unrepaired_diagnostics(interrupt),
        }
    }
}
