//! `attachblock`, `detachblock` and `command`: the methods that follow the chain.

#![expect(clippy::needless_pass_by_value, reason = "a method is given its parameters")]

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use underfoot_core::Simulation;
use underfoot_core::api::{CallError, Writer};
use underfoot_hex::{Modifier, VehicleId};

use super::params::{Array, Object, Value, WholeNumber, apply, bad_value, block_hash, timestamp};
use crate::formats::Json;
use crate::sim::{Block, Command, Ignored, Move, Reply, Superblock};
use crate::world::TaurionWorld;

#[derive(Serialize, JsonSchema)]
pub(super) struct Tip {
    height: u64,
    blockhash: String,
    /// The last superblock, where the configuration has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    superblock: Option<Superblock>,
}

impl Tip {
    pub(super) fn of(world: &TaurionWorld) -> Self {
        Self {
            height: world.tick(),
            blockhash: world.tip().to_string(),
            superblock: world.superblock(),
        }
    }
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct AttachParams {
    /// Its `hash` and `rngseed`, its `timestamp` where there are superblocks, and if known its
    /// `parent` and `height`.
    block: Object,
    /// Each `{name, move}`.
    moves: Array,
    /// Slows worked out elsewhere, each `{id, speed: {percent, absolute}}`.
    effects: Option<Array>,
    /// How many random bytes the rest of the game used: before the moves or, in a superblock,
    /// after them.
    rngskip: Option<WholeNumber>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Attached {
    #[serde(flatten)]
    tip: Tip,
    #[serde(flatten)]
    report: Report,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Report {
    ignored: Vec<Ignored>,
}

impl From<Reply> for Report {
    fn from(reply: Reply) -> Self {
        Self { ignored: if let Reply::Ignored(ignored) = reply { ignored } else { Vec::new() } }
    }
}

pub(super) fn attach(
    writer: Writer<'_, TaurionWorld>,
    params: AttachParams,
) -> Result<Attached, CallError> {
    let header = params.block.named("block").record()?;
    let skip = params
        .rngskip
        .map(|skip| skip.named("rngskip").read(|json| json.integer(0..=Block::MAX_RNG_SKIP)));
    let block = Block {
        hash: header.required("hash", block_hash)?,
        rng_seed: header.required("rngseed", block_hash)?,
        parent: header.optional("parent", block_hash)?,
        height: header.optional("height", |json| json.integer(0..=u64::MAX))?,
        timestamp: match writer.world().superblock_seconds {
            Some(_) => Some(header.required("timestamp", timestamp)?),
            None => None,
        },
        moves: params.moves.named("moves").each(sent_move)?,
        effects: params
            .effects
            .map(|effects| effects.named("effects").each(effect))
            .transpose()?
            .unwrap_or_default(),
        rng_skip: skip.transpose()?.unwrap_or(0),
    };
    let (reply, world) = apply(writer, Command::AttachBlock(Box::new(block)))?;
    Ok(Attached { tip: Tip::of(world), report: reply.into() })
}

fn sent_move(value: Value) -> Result<Move, CallError> {
    let sent = value.record()?;
    Ok(Move::new(
        sent.required("name", Json::string)?,
        sent.members.get("move").map_or("null", |json| json.text()),
    ))
}

fn effect(value: Value) -> Result<(VehicleId, Modifier), CallError> {
    let effect = value.record()?;
    let speed = effect.get("speed").map(Value::record).transpose()?;
    let part = |key| {
        let given = speed
            .as_ref()
            .map(|speed| speed.optional(key, |json| json.integer(i32::MIN..=i32::MAX)));
        given.transpose().map(|given| given.flatten().unwrap_or(0))
    };
    Ok((
        effect.required("id", Json::id)?.into(),
        Modifier { percent: part("percent")?, absolute: part("absolute")? },
    ))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct DetachParams {
    /// The tip, by its `hash`.
    block: Object,
}

pub(super) fn detach(
    writer: Writer<'_, TaurionWorld>,
    params: DetachParams,
) -> Result<Tip, CallError> {
    let (named, tip) =
        (params.block.named("block").record()?.required("hash", block_hash)?, writer.world().tip());
    if named != tip {
        return Err(bad_value(
            "block.hash",
            format_args!("only the tip can be detached, which is {tip}"),
        ));
    }
    writer
        .undo_tick()
        .map(Tip::of)
        .map_err(|error| bad_value("block", format_args!("it cannot be undone, as {error}")))
}

#[derive(Deserialize, JsonSchema)]
pub(super) struct QueueParams {
    /// The player who sends it.
    name: String,
    /// What would stand inside `g.tn`.
    #[serde(rename = "move")]
    #[schemars(with = "serde_json::Value")]
    sent: Box<RawValue>,
}

pub(super) fn queue(
    writer: Writer<'_, TaurionWorld>,
    QueueParams { name, sent }: QueueParams,
) -> Result<Report, CallError> {
    apply(writer, Command::Queue(Move::new(name, sent.get()))).map(|(reply, _)| reply.into())
}
