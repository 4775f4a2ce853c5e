//! The methods that change a hex world.

use schemars::JsonSchema;
use serde::Deserialize;
use underfoot_core::AgentError::UnknownAgent;
use underfoot_core::Simulation;
use underfoot_core::api::{AgentId, CallError, Writer, Writes};

use super::game::HexGame;
use super::reads::{Answer, Inspection, Numbered, answer, goal, inspect};
use crate::coord::{Hex, Rotation};
use crate::refusal::Refusal;
use crate::rules::{Building, BuildingId, VehicleId};
use crate::sim::{Command, Reply, VehicleReport};
use crate::world::HexWorld;

/// Adds the writes that every hex world has.
pub fn register_writes<W: HexGame>(writes: &mut Writes<W>) {
    writes.add("spawn", "Adds a vehicle.", |writer, SpawnParams { id, at, profile }| {
        order(writer, id, Command::Spawn { id, at, profile })
    });
    writes.add("despawn", "Takes a vehicle away.", |writer: Writer<'_, W>, AgentId { id }| {
        let last_seen = agent(writer.world().hex(), id)?;
        writer.apply(W::wrap(Command::Despawn { id })).map(|_| last_seen)
    });
    writes.add(
        "goto",
        "Sends a vehicle to a tile or into a building, by the cheapest route.",
        goto,
    );
    writes.add(
        "follow",
        "Sends a vehicle along waypoints.",
        |writer, FollowParams { id, path, append }| {
            let command = if append {
                Command::Extend { id, waypoints: path }
            } else {
                Command::Follow { id, waypoints: path }
            };
            order(writer, id, command).map_err(|error| error.renaming("waypoints", "path"))
        },
    );
    writes.add(
        "stop",
        "Drops a vehicle's waypoints, and its wish to enter a building.",
        |writer, AgentId { id }| order(writer, id, Command::Stop { id }),
    );
    writes.add(
        "setspeed",
        "Gives a vehicle a speed of its own.",
        |writer, SpeedParams { id, speed }| order(writer, id, Command::SetSpeed { id, speed }),
    );
    writes.add(
        "limitspeed",
        "Keeps a vehicle to a speed until its trip ends.",
        |writer, SpeedParams { id, speed }| {
            order(writer, id, Command::LimitSpeed { id, limit: speed })
                .map_err(|error| error.renaming("limit", "speed"))
        },
    );
    writes.add(
        "enter",
        "Has a vehicle enter a building once it is near.",
        |writer, EnterParams { id, building }| order(writer, id, Command::Enter { id, building }),
    );
    writes.add(
        "exit",
        "Puts a vehicle on a free tile near its building.",
        |writer, AgentId { id }| order(writer, id, Command::Exit { id }),
    );
    writes.add("settile", "Changes a tile's terrain.", set_tile);
    writes.add("setbuilding", "Puts up a building, in place of any of its id.", set_building);
    writes.add(
        "removebuilding",
        "Takes away a building that no vehicle is in.",
        |writer, params| {
            remove_building(writer, params).map_err(|error| error.renaming("building", "id"))
        },
    );
}

/// A vehicle, as the methods answer with it.
pub fn agent(world: &HexWorld, id: VehicleId) -> Result<VehicleReport, CallError> {
    Ok(world.agent(id).ok_or(Refusal::Agent(UnknownAgent(id)))?)
}

fn order<W: HexGame>(
    writer: Writer<'_, W>,
    id: VehicleId,
    command: Command,
) -> Result<VehicleReport, CallError> {
    agent(writer.apply(W::wrap(command))?.1.hex(), id)
}

/// Defines `SpawnParams` with the fields of every hex world, followed by a game's own. It is a
/// macro because errors under `serde(flatten)` do not name their field.
#[doc(hidden)]
#[macro_export]
macro_rules! spawn_params {
    ($(#[$about_id:meta])* id, $($own:tt)*) => {
        #[derive(serde::Deserialize, schemars::JsonSchema)]
        #[serde(deny_unknown_fields)]
        struct SpawnParams {
            $(#[$about_id])*
            id: $crate::VehicleId,
            /// Its tile; if left out, it starts in its faction's spawn building.
            at: Option<$crate::Hex>,
            /// `FACTION` or `FACTION/VEHICLE`; a world with no factions needs none.
            #[serde(default)]
            profile: String,
            $($own)*
        }
    };
}

spawn_params! {
    /// A number that no vehicle has.
    id,
}

underfoot_core::goto_params! {
    /// The vehicle.
    id: u64,
    /// The goal.
    to: Option<Hex>,
    /// Whether to give `ticks`.
    timed,
    /// A building to enter, in place of `to`.
    building: Option<BuildingId>,
    /// Gives the `position` after this many ticks.
    after: Option<u64>,
}

fn goto<W: HexGame>(writer: Writer<'_, W>, params: GotoParams) -> Result<Answer, CallError> {
    let command = Command::Goto { id: params.id, goal: goal(params.to, params.building)? };
    let (reply, world) = writer.apply(W::wrap(command))?;
    let Reply::Plan(plan) = W::unwrap(reply) else { unreachable!("`goto` answers with its plan") };
    Ok(answer(world.hex(), plan, params.timed, params.after))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct FollowParams {
    /// The vehicle.
    id: VehicleId,
    /// Each on a straight line from the one before.
    path: Vec<Hex>,
    /// Whether they come after its waypoints so far, rather than in their place.
    #[serde(default)]
    append: bool,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct SpeedParams {
    /// The vehicle.
    id: VehicleId,
    /// In points a tick.
    speed: u32,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct EnterParams {
    /// The vehicle.
    id: VehicleId,
    /// The building; if left out, it enters none.
    building: Option<BuildingId>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct TileParams {
    /// The tile.
    at: Hex,
    /// The name of a terrain of the rules, such as `open` or `blocked`.
    terrain: String,
}

fn set_tile<W: HexGame>(
    writer: Writer<'_, W>,
    TileParams { at, terrain }: TileParams,
) -> Result<Inspection, CallError> {
    let (_, world) = writer.apply(W::wrap(Command::SetTile { at, terrain }))?;
    Ok(inspect(world.hex(), at))
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct BuildingParams {
    /// Its id.
    id: BuildingId,
    /// The name of its kind.
    #[serde(rename = "type")]
    kind: String,
    /// Where it stands.
    centre: Hex,
    /// 0 to 5 steps of 60°.
    #[serde(default)]
    rotation: Rotation,
    /// The only faction that may enter it.
    faction: Option<String>,
}

fn set_building<W: HexGame>(
    writer: Writer<'_, W>,
    params: BuildingParams,
) -> Result<Numbered, CallError> {
    let BuildingParams { id, kind, centre, rotation, faction } = params;
    let building = Building { kind, centre, rotation, faction };
    writer.apply(W::wrap(Command::SetBuilding { id, building: building.clone() }))?;
    Ok(Numbered { id, building })
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RemoveParams {
    /// The building.
    id: BuildingId,
}

fn remove_building<W: HexGame>(
    writer: Writer<'_, W>,
    RemoveParams { id }: RemoveParams,
) -> Result<Numbered, CallError> {
    let building = writer.world().hex().building(id).ok_or(Refusal::UnknownBuilding(id))?.clone();
    writer.apply(W::wrap(Command::RemoveBuilding { id }))?;
    Ok(Numbered { id, building })
}
