//! `loadstate`, which takes the output of `getcharacters` and `getbuildings`.

use schemars::JsonSchema;
use serde::Deserialize;
use underfoot_core::api::{CallError, Writer};
use underfoot_hex::{Building, BuildingId, Place, SavedVehicle, Trip};

use super::blocks::Tip;
use super::params::{
    Array, MAX_EXACT, Object, Record, Value, WholeNumber, apply, bad_value, timestamp,
};
use super::paths::building;
use super::state::ANCIENT;
use crate::formats::Json;
use crate::sim::{BuildingOwner, Character, Command, Snapshot, Superblock, Target};
use crate::world::TaurionWorld;

#[derive(Deserialize, JsonSchema)]
pub(super) struct LoadParams {
    /// As `getcharacters` gives them.
    characters: Array,
    /// As `getbuildings` gives them; the initial ones if left out.
    buildings: Option<Array>,
    /// 0 if left out.
    height: Option<WholeNumber>,
    /// 64 zeros if left out.
    blockhash: Option<String>,
    /// The last superblock's `height` and `timestamp`. If left out, the next block is the first.
    superblock: Option<Object>,
}

pub(super) fn load_state(
    writer: Writer<'_, TaurionWorld>,
    params: LoadParams,
) -> Result<Tip, CallError> {
    let (world, mut state) = (writer.world(), Snapshot::default());
    if let Some(height) = params.height {
        state.hex.tick = height.named("height").read(|json| json.integer(0..=u64::MAX))?;
    }
    if let Some(hash) = params.blockhash {
        state.game.tip = hash
            .parse()
            .map_err(|expected| bad_value("blockhash", format_args!("must be {expected}")))?;
    }
    if let Some(last) = &params.superblock {
        let last = last.named("superblock").record()?;
        state.set_superblock(Superblock {
            height: last.required("height", |json| json.integer(0..=MAX_EXACT))?,
            timestamp: last.required("timestamp", timestamp)?,
        });
    }
    match params.buildings {
        None => state.add_initial_buildings(world.hex.rules()),
        Some(buildings) => {
            let buildings =
                buildings.named("buildings").each(|value| owned_building(&value.record()?))?;
            for (id, building, ownership) in buildings {
                state.add_building(id, building, ownership);
            }
        }
    }
    params.characters.named("characters").each(|value| {
        let record = value.record()?;
        let character = character(world, &record)?;
        state.add_character(vehicle(world, &record, &character)?, character);
        Ok(())
    })?;
    apply(writer, Command::Load(Box::new(state)))
        .map(|(_, world)| Tip::of(world))
        .map_err(name_list_parameter)
}

/// Points an error about one character or building at the parameter that listed it.
fn name_list_parameter(error: CallError) -> CallError {
    match error.field() {
        Some("type") => error.about("buildings"),
        Some("tick") => error.about("height"),
        Some("buildings") | None => error,
        // Both lists have ids and factions.
        Some("id" | "faction") => error.about(CallError::ALL_PARAMS),
        Some(_) => error.about("characters"),
    }
}

fn owned_building(record: &Record) -> Result<(BuildingId, Building, BuildingOwner), CallError> {
    let (id, mut building) = building(record)?;
    building.faction =
        Some(record.required("faction", Json::string)?).filter(|faction| faction != ANCIENT);
    let owner = record.optional("owner", Json::string)?;
    Ok((
        id,
        building,
        BuildingOwner {
            owner,
            foundation: record.optional("foundation", Json::boolean)?.unwrap_or(false),
        },
    ))
}

fn character(world: &TaurionWorld, record: &Record) -> Result<Character, CallError> {
    let fitments =
        record.get("fitments").map(|list| list.each(|name| name.read(Json::string))).transpose()?;
    let new = Character::new(record.required("owner", Json::string)?, fitments.unwrap_or_default());
    let mut character =
        new.with_attacks(&world.fitments).map_err(|refusal| record.whole.fault(refusal))?;
    character.busy = record.optional("busy", |json| json.integer(0..=u64::MAX))?;
    let combat = record.get("combat").map(Value::record).transpose()?;
    character.target = combat.and_then(|combat| combat.get("target")).map(target).transpose()?;
    Ok(character)
}

fn target(value: Value) -> Result<Target, CallError> {
    let record = value.record()?;
    let id = record.required("id", Json::id)?;
    record.required("type", |json| match json.string().as_deref() {
        Ok("character") => Ok(Target::Character(id.into())),
        Ok("building") => Ok(Target::Building(id)),
        _ => Err("`character` or `building`".to_owned()),
    })
}

fn vehicle(
    world: &TaurionWorld,
    record: &Record,
    character: &Character,
) -> Result<SavedVehicle, CallError> {
    let place = match (
        record.optional("position", Json::tile)?,
        record.optional("inbuilding", Json::id)?,
    ) {
        (Some(tile), None) if world.hex.terrain(tile).is_some() => Place::Tile(tile),
        (Some(tile), None) => {
            return Err(record.whole.fault(format_args!("its position {tile} is off the map")));
        }
        (None, Some(building)) => Place::Inside(building),
        _ => return Err(record.whole.fault("must have either `position` or `inbuilding`")),
    };
    let kind = record.required("vehicle", Json::string)?;
    let usual = world
        .speed_of(character, &kind)
        .ok_or_else(|| record.whole.fault(format_args!("there is no vehicle `{kind:.80}`")))?;
    let speed = record.optional("speed", count)?.unwrap_or(usual);

    let mut vehicle = SavedVehicle::new(record.required("id", Json::id)?.into(), place, speed);
    (vehicle.faction, vehicle.kind) = (Some(record.required("faction", Json::string)?), Some(kind));
    vehicle.entering = record.optional("enterbuilding", Json::id)?;
    vehicle.trip = record.get("movement").map(trip).transpose()?;
    Ok(vehicle)
}

fn trip(value: Value) -> Result<Trip, CallError> {
    let (movement, mut trip) = (value.record()?, Trip::default());
    if let Some(waypoints) = movement.get("waypoints") {
        trip.waypoints = waypoints.each(|waypoint| waypoint.read(Json::tile))?;
    }
    (trip.limit, trip.points) =
        (movement.optional("chosenspeed", count)?, movement.optional("partialstep", count)?);
    trip.blocked = movement.optional("blockedturns", count)?.unwrap_or(0);
    Ok(trip)
}

fn count(json: Json) -> Result<u32, String> {
    json.integer(0..=u32::MAX)
}
