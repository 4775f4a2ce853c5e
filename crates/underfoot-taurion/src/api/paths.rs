//! `findpath` and its helpers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::json;
use underfoot_core::Outcome;
use underfoot_core::api::{CallError, Registry, Writer};
use underfoot_hex::{Building, BuildingId, Hex, Mover, NoRoute, Scratch};

use super::params::{
    Array, Coordinate, Object, Record, WholeNumber, apply, bad_value, coordinates,
    with_taurion_code,
};
use crate::formats::{Json, decode_waypoints, encode_waypoints};
use crate::path_data::PathData;
use crate::refusal::Refusal;
use crate::sim::Command;
use crate::world::TaurionWorld;

const NO_PATH: i32 = 1;
const TOO_LONG: i32 = 4;

pub(super) fn register_reads(registry: &mut Registry<TaurionWorld>) {
    registry
        .read(
            "findpath",
            "Finds Taurion's own route, among the last `setpathdata`.",
            |world, scratch, params| find_path(world, scratch, &params),
        )
        .named_only();
    registry
        .read(
            "encodewaypoints",
            "Gives the string for a move's `wp`.",
            |_, _, EncodeParams { wp }| {
                encode(&wp.named("wp").each(|waypoint| waypoint.read(Json::tile))?)
                    .map_err(|error| error.about("wp"))
            },
        )
        .named_only();
    registry
        .read(
            "decodewaypoints",
            "Gives the waypoints of such a string.",
            |_, _, DecodeParams { encoded }| {
                decode_waypoints(&encoded)
                    .map(coordinates)
                    .map_err(|error| bad_value("encoded", error))
            },
        )
        .named_only();
    registry
        .read(
            "getbuildingshape",
            "Lists the tiles that a building would cover.",
            |world, _, params| shape(world, params),
        )
        .named_only();
}

#[derive(Deserialize, JsonSchema)]
struct EncodeParams {
    /// Coordinates, each `{x, y}`.
    wp: Array,
}

#[derive(Deserialize, JsonSchema)]
struct DecodeParams {
    /// A waypoint string.
    encoded: String,
}

fn encode(waypoints: &[Hex]) -> Result<String, CallError> {
    encode_waypoints(waypoints).map_err(|error| CallError::new(TOO_LONG, error))
}

#[derive(Deserialize, JsonSchema)]
struct PathParams {
    /// `{x, y}`.
    source: Object,
    /// `{x, y}`.
    target: Object,
    /// `r`, `g` or `b`.
    faction: String,
    /// Only tiles this near the target exist; 0 to 32767.
    l1range: WholeNumber,
    /// The ids of buildings that are no obstacle.
    exbuildings: Array,
}

#[derive(Serialize, JsonSchema)]
struct Path {
    dist: u64,
    wp: Vec<Coordinate>,
    encoded: String,
}

fn find_path(
    world: &TaurionWorld,
    scratch: &mut Scratch,
    params: &PathParams,
) -> Result<Path, CallError> {
    let rules = world.hex.rules();
    let source = params.source.named("source").read(Json::tile)?;
    let target = params.target.named("target").read(Json::tile)?;
    let faction = rules
        .faction_named(&params.faction)
        .ok_or_else(|| bad_value("faction", "must be r, g or b"))?;
    let range = params.l1range.named("l1range").read(|json| {
        json.whole()
            .filter(|range| (0..=i16::MAX.into()).contains(range))
            .ok_or_else(|| "from 0 to 32767".to_owned())
    })?;
    let through = params.exbuildings.named("exbuildings").each(|id| id.read(Json::id))?;
    let mover = Mover::of(faction).within(range as u32).through(through);
    match world.path_finder().route(source, target, &mover, scratch) {
        Outcome::Found(route) | Outcome::Partial(route) => Ok(Path {
            dist: route.cost,
            encoded: encode(&route.waypoints)?,
            wp: coordinates(route.waypoints),
        }),
        Outcome::Unreachable(why) => {
            let mut data = json!({ "reason": why.word() });
            if let NoRoute::OutOfRange { enough } = why {
                data["l1range"] = enough.into();
            }
            Err(CallError::new(NO_PATH, format_args!("no path: {}", why.explain(rules)))
                .with_data(data))
        }
    }
}

#[derive(Deserialize, JsonSchema)]
struct ShapeParams {
    /// The name of a kind of building.
    #[serde(rename = "type")]
    kind: String,
    /// `{x, y}`.
    centre: Object,
    /// 0 to 5.
    rot: WholeNumber,
}

fn shape(
    world: &TaurionWorld,
    ShapeParams { kind, centre, rot }: ShapeParams,
) -> Result<Vec<Coordinate>, CallError> {
    let (centre, rotation) =
        (centre.named("centre").read(Json::tile)?, rot.named("rot").read(Json::rotation)?);
    let known = world.hex.rules().building_type(&kind);
    Ok(coordinates(
        known
            .ok_or_else(|| with_taurion_code(Refusal::UnknownBuildingType(kind).into()))?
            .footprint(centre, rotation),
    ))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct DataParams {
    /// Each with its `id`, `type`, `centre` and `rotationsteps`.
    buildings: Array,
    /// Each with its `position`, unless it has `inbuilding`.
    characters: Array,
}

pub(super) fn building(record: &Record) -> Result<(BuildingId, Building), CallError> {
    let (kind, centre) =
        (record.required("type", Json::string)?, record.required("centre", Json::tile)?);
    Ok((
        record.required("id", Json::id)?,
        Building::new(kind, centre, record.required("rotationsteps", Json::rotation)?),
    ))
}

#[expect(clippy::needless_pass_by_value, reason = "a method is given its parameters")]
pub(super) fn set_path_data(
    writer: Writer<'_, TaurionWorld>,
    params: DataParams,
) -> Result<bool, CallError> {
    let buildings = params.buildings.named("buildings").each(|value| building(&value.record()?))?;
    let positions = params.characters.named("characters").each(|value| {
        let character = value.record()?;
        (!character.members.contains_key("inbuilding"))
            .then(|| character.required("position", Json::tile))
            .transpose()
    })?;
    let data = PathData { buildings, vehicles: positions.into_iter().flatten().collect() };
    apply(writer, Command::SetPathData(data))
        .map(|_| true)
        .map_err(|error| error.renaming("type", "buildings"))
}
