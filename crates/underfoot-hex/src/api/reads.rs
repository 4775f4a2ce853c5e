//! The methods that change nothing.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::Outcome;
use underfoot_core::api::{CallError, NoParams, Registry, RouteAnswer};

use super::game::HexGame;
use crate::board::{Bitboard, Obstacle};
use crate::coord::Hex;
use crate::refusal::Refusal;
use crate::route::{Mover, NoRoute, Scratch, outcome};
use crate::rules::{Building, BuildingId, FactionId, VehicleId, Zone};
use crate::sim::{Goal, Journey};
use crate::world::HexWorld;

/// The most steps that the budget of a `reachable` call may pay for: some 3 million tiles.
const MAX_REACH: u64 = 1000;

/// Adds the reads that every hex world has.
pub fn register_reads<W: HexGame>(registry: &mut Registry<W>) {
    registry.read(
        "route",
        "Finds the cheapest route to a tile or into a building.",
        |world, scratch, params| route(world.hex(), scratch, &params),
    );
    registry.read(
        "nearest",
        "Finds the cheapest route to any of some tiles.",
        |world, scratch, params| nearest(world.hex(), scratch, params),
    );
    registry.read(
        "reachable",
        "Lists every tile within a budget of points.",
        |world, scratch, params| reachable(world.hex(), scratch, &params),
    );
    registry.read("inspect", "Says what is on a tile.", |world, _, InspectParams { at }| {
        Ok(inspect(world.hex(), at))
    });
    let about = "Says where each vehicle on the map is. It is far lighter than `getagents`.";
    registry.read("getpositions", about, |world, _, _: NoParams| Ok(positions(world.hex())));
    registry.read("getbuildings", "Lists every building, by id.", |world, _, _: NoParams| {
        let buildings = world
            .hex()
            .buildings()
            .map(|(id, building)| Numbered { id, building: building.clone() });
        Ok(Buildings { buildings: buildings.collect() })
    });
}

underfoot_core::route_params! {
    /// The start.
    from: Option<Hex>,
    /// The goal.
    to: Option<Hex>,
    /// `FACTION` or `FACTION/VEHICLE`; a world with no factions needs none.
    profile,
    /// Whether to give `ticks`.
    timed,
    /// A vehicle, in place of `from` and `profile`.
    id: Option<VehicleId>,
    /// A building to enter, in place of `to`.
    building: Option<BuildingId>,
    /// Gives the `position` after this many ticks.
    after: Option<u64>,
}

pub(super) fn goal(to: Option<Hex>, building: Option<BuildingId>) -> Result<Goal, CallError> {
    match (to, building) {
        (Some(tile), None) => Ok(Goal::Tile(tile)),
        (None, Some(building)) => Ok(Goal::Building(building)),
        _ => Err(CallError::invalid("to", "give either `to` or `building`")),
    }
}

fn route(
    world: &HexWorld,
    scratch: &mut Scratch,
    params: &RouteParams,
) -> Result<Answer, CallError> {
    let goal = goal(params.to, params.building)?;
    let plan = match (params.id, params.from) {
        (Some(id), None) => world.plan(id, goal, scratch)?,
        (None, Some(from)) => {
            world.plan_from(from, goal, params.profile.as_deref().unwrap_or(""), scratch)?
        }
        _ => return Err(CallError::invalid("from", "give either `from` or `id`")),
    };
    Ok(answer(world, plan, params.timed, params.after))
}

/// Its `path` is the start, each turn, and the goal.
pub(super) type Answer = RouteAnswer<u64, Hex, Details>;

#[derive(Default, Serialize, JsonSchema)]
pub(super) struct Details {
    /// Where the vehicle is `after` so many ticks.
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Hex>,
    /// The building in the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    building: Option<BuildingId>,
    /// Whose zone is in the way.
    #[serde(skip_serializing_if = "Option::is_none")]
    faction: Option<String>,
}

pub(super) fn answer(
    world: &HexWorld,
    plan: Outcome<Journey, NoRoute>,
    timed: bool,
    after: Option<u64>,
) -> Answer {
    let mut details = Details::default();
    match plan {
        Outcome::Found(journey) | Outcome::Partial(journey) => {
            details.position = after.map(|ticks| journey.position_after(ticks, world));
            let ticks = journey.ticks.filter(|_| timed);
            Answer {
                ticks,
                ..Answer::route(journey.route.cost, journey.route.waypoints, None, details)
            }
        }
        Outcome::Unreachable(why) => {
            let mut message = why.explain(world.rules());
            match why {
                NoRoute::Blocked { by: Obstacle::Building(id), .. } => details.building = Some(id),
                NoRoute::Blocked { by: Obstacle::Zone(owner), .. } => {
                    details.faction = Some(world.rules().faction_name(owner).to_owned());
                }
                NoRoute::Blocked { by: Obstacle::OffMap, .. } => {
                    let [columns, rows] = world.base.size;
                    message = format!("{message}, which is {columns} by {rows} tiles");
                }
                _ => {}
            }
            Answer::unreachable(why.word(), why.cause(), message, details)
        }
    }
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NearestParams {
    /// The start.
    from: Hex,
    /// The tiles to choose from. The route's `path` ends on the one chosen.
    goals: Vec<Hex>,
    /// `FACTION` or `FACTION/VEHICLE`; a world with no factions needs none.
    #[serde(default)]
    profile: String,
    /// Whether to give `ticks`.
    #[serde(default)]
    timed: bool,
}

fn nearest(
    world: &HexWorld,
    scratch: &mut Scratch,
    params: NearestParams,
) -> Result<Answer, CallError> {
    let profile = world.rules().profile(&params.profile)?;
    let goals = Bitboard::group(params.goals);
    let route =
        world.planner().route_to_any(params.from, goals, &Mover::of(profile.faction), scratch);
    let plan = outcome(route.map(|route| Journey::new(route, profile.faction, profile.speed)));
    Ok(answer(world, plan, params.timed, None))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ReachableParams {
    /// The start.
    from: Hex,
    /// The points to spend; at most the cost of 1,000 of the cheapest steps.
    budget: u64,
    /// `FACTION` or `FACTION/VEHICLE`; a world with no factions needs none.
    #[serde(default)]
    profile: String,
}

#[derive(Serialize, JsonSchema)]
struct Reachable {
    /// Sorted by x, then y. The start is one of them.
    tiles: Vec<Hex>,
    /// The cost of the cheapest route to each.
    costs: Vec<u64>,
}

fn reachable(
    world: &HexWorld,
    scratch: &mut Scratch,
    params: &ReachableParams,
) -> Result<Reachable, CallError> {
    let faction = world.rules().profile(&params.profile)?.faction;
    let (min_cost, has_home) = (
        world.base.cost_table.min_cost(u64::MAX),
        faction.and_then(|own| world.home(own)).is_some(),
    );
    let cheapest = if has_home { min_cost.at_home } else { min_cost.outside_home };
    Refusal::unless_within("budget", params.budget, 0, MAX_REACH * u64::from(cheapest))?;
    let reached =
        world.planner().reachable(params.from, params.budget, &Mover::of(faction), scratch);
    let (tiles, costs) = reached.into_iter().unzip();
    Ok(Reachable { tiles, costs })
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct InspectParams {
    /// A tile.
    at: Hex,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Inspection {
    at: Hex,
    /// Left out off the map.
    #[serde(skip_serializing_if = "Option::is_none")]
    terrain: Option<String>,
    /// Whether the terrain can be entered.
    passable: bool,
    /// What the terrain costs, before zones and vehicles.
    #[serde(skip_serializing_if = "Option::is_none")]
    cost: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    zone: Option<Zone>,
    #[serde(skip_serializing_if = "Option::is_none")]
    building: Option<Numbered>,
    /// The ids of the vehicles on it.
    vehicles: Vec<VehicleId>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Numbered {
    pub(super) id: BuildingId,
    #[serde(flatten)]
    pub(super) building: Building,
}

#[derive(Serialize, JsonSchema)]
struct Buildings {
    buildings: Vec<Numbered>,
}

/// Three lists of one length, by id.
#[derive(Serialize, JsonSchema)]
struct VehiclePositions {
    ids: Vec<VehicleId>,
    positions: Vec<Hex>,
    /// Each an index into the `factions` of `getworld`, or null.
    factions: Vec<Option<usize>>,
}

fn positions(world: &HexWorld) -> VehiclePositions {
    let row =
        |(id, tile, faction): (_, _, Option<FactionId>)| (id, tile, faction.map(FactionId::index));
    let (ids, positions, factions) = world.positions().map(row).collect();
    VehiclePositions { ids, positions, factions }
}

pub(super) fn inspect(world: &HexWorld, at: Hex) -> Inspection {
    let terrain = world.terrain(at).map(|terrain| &world.rules().terrains[terrain.index()]);
    let cost = terrain.and_then(|terrain| terrain.cost);
    let zones = world.rules().zones.iter().filter(|zone| zone.contains(at));
    let numbered = |id| Some(Numbered { id, building: world.building(id)?.clone() });
    let candidates =
        world.obstacles().has_vehicle(at).then(|| world.positions()).into_iter().flatten();
    Inspection {
        at,
        terrain: terrain.map(|terrain| terrain.name.clone()),
        passable: cost.is_some(),
        cost,
        zone: zones.min_by_key(|zone| zone.faction.is_none()).cloned(),
        building: world.obstacles().building_at(at).and_then(numbered),
        vehicles: candidates.filter(|(_, tile, _)| *tile == at).map(|(id, ..)| id).collect(),
    }
}
