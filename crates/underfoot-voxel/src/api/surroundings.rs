//! The reads about what lies around a place: goals, reach, sight and agents.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use underfoot_core::Outcome;
use underfoot_core::api::{
    CallError, PositionsParams, Registry, SightAnswer, SightParams, VisibleAnswer, VisibleParams,
};

use super::answers::{RouteAnswer, route_answer};
use super::lookup::{profile, traveller};
use super::place::Place;
use crate::cell::Cell;
use crate::route::query::Extent;
use crate::sim::orders::params::Spawn;
use crate::sim::orders::refusal::Refusal;
use crate::sim::state::order::Order;
use crate::world::{Scratch, VoxelWorld};

const MAX_GOALS: usize = 1 << 16;
const MAX_REACHED: u32 = 1 << 20;
const MAX_SIGHT_RADIUS: u8 = 64;

pub(super) fn register(registry: &mut Registry<VoxelWorld>) {
    registry.read("nearest", "Finds the cheapest route to any of some goals.", nearest);
    registry.read("reachable", "Lists the cells that a budget reaches.", reachable);
    let about = "Says whether one place can be seen from another.";
    registry.read("sight", about, |world, _, SightParams::<Place> { from, to }| {
        Ok(SightAnswer::new(world.terrain().sight(from.point(), to.point())))
    });
    registry.read("visible", "Lists the cells that can be seen from a place.", visible);
    registry.read(
        "getpositions",
        "Gives the positions of all agents, or of those nearby.",
        positions,
    );
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct NearestParams {
    /// The start.
    from: Place,
    /// The places to choose from. The route's `path` ends on the one chosen.
    goals: Vec<Place>,
    /// The id of a profile, or the name of a class.
    profile: String,
    /// Whether to give `ticks`.
    #[serde(default)]
    timed: bool,
}

fn nearest(
    world: &VoxelWorld,
    scratch: &mut Scratch,
    params: NearestParams,
) -> Result<RouteAnswer, CallError> {
    let NearestParams { from, goals, profile: name, timed } = params;
    Refusal::unless_count("goals", "goals", goals.len(), 0..=MAX_GOALS)?;
    let (terrain, profile) = (world.terrain(), profile(world, &name)?);
    let from = from.cell_of(&profile, terrain);
    let goals: Vec<_> = goals.into_iter().map(|goal| goal.cell_of(&profile, terrain)).collect();
    Ok(match scratch.navigator.nearest(terrain, &profile, from, &goals) {
        // Of several routes that cost the same, the ticks are for the one that `goto` takes.
        Outcome::Found(route) if timed => {
            let walked =
                scratch.navigator.route(terrain, &profile, from, route.end(), Extent::Unlimited);
            let order = Order::to(route.end()).unlimited();
            let ticks = world.time_trip(&Spawn::new(profile, from), order, scratch);
            RouteAnswer { ticks, ..route_answer(&walked) }
        }
        outcome => route_answer(&outcome),
    })
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct ReachableParams {
    /// The start.
    from: Option<Place>,
    /// The most that a route may cost; a step on the level costs 10. It must be given.
    budget: Option<u64>,
    /// The id of a profile, or the name of a class.
    profile: Option<String>,
    /// An agent, in place of `profile` and `from`.
    id: Option<u64>,
}

#[derive(Serialize, JsonSchema)]
struct Reachable {
    /// Sorted by x, then y, then z. The start is one of them, if the creature can be there.
    tiles: Vec<Cell>,
    /// The cost of the cheapest route to each.
    costs: Vec<u64>,
}

fn reachable(
    world: &VoxelWorld,
    scratch: &mut Scratch,
    params: ReachableParams,
) -> Result<Reachable, CallError> {
    let budget = params.budget.ok_or_else(|| CallError::missing("budget"))?;
    let (profile, from) = traveller(world, params.id, params.profile, params.from)?;
    let reached = scratch.navigator.reachable(world.terrain(), &profile, from, budget, MAX_REACHED);
    let too_many = || {
        CallError::invalid("budget", format_args!("{budget} reaches more than {MAX_REACHED} cells"))
    };
    let (tiles, costs) = reached.ok_or_else(too_many)?.into_iter().unzip();
    Ok(Reachable { tiles, costs })
}

fn visible(
    world: &VoxelWorld,
    scratch: &mut Scratch,
    VisibleParams { from, radius }: VisibleParams<Place>,
) -> Result<VisibleAnswer<Cell>, CallError> {
    let radius = Refusal::unless_within("radius", radius.into(), 0.0..=MAX_SIGHT_RADIUS.into())?;
    let interrupt = scratch.navigator.interrupt();
    Ok(VisibleAnswer {
        tiles: world.terrain().visible_until(from.point(), radius as u8, interrupt),
    })
}

#[derive(Serialize, JsonSchema)]
struct Positions {
    /// In rising order.
    ids: Vec<u64>,
    /// The middle of each one's feet.
    positions: Vec<[f64; 3]>,
}

fn positions(
    world: &VoxelWorld,
    _: &mut Scratch,
    params: PositionsParams<Place>,
) -> Result<Positions, CallError> {
    let (ids, positions) = match params.area()? {
        Some((near, radius)) => world.positions_near(near.feet(), radius).into_iter().unzip(),
        None => world.positions().unzip(),
    };
    Ok(Positions { ids, positions })
}
