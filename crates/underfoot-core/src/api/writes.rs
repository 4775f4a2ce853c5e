//! The methods that change a running world.

use std::collections::BTreeMap;
use std::fmt;

use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::common::NoParams;
use super::error::CallError;
use super::params::{Json, parse_params, to_json};
use super::registry::{Access, Method, Registry, Served};
use crate::sim::{ApplyError, Effect, RewindError, Simulation, Timeline};

/// The most events that one `step` lists. It counts the rest.
const MAX_EVENTS: usize = 1_000_000;

/// The method that undoes the last edit. Whether it can depends on how history is held in memory, so
/// another copy of the world may not be able to repeat it.
pub const UNDO_EDIT: &str = "undoedit";

/// A running world that the command and the server can use.
pub trait Running:
    Served<Scratch: Sync> + Simulation<Agent: JsonSchema, Refusal: Into<CallError>>
{
    /// Registers `spawn`, `goto`, `stop`, `despawn` and the world's own writes. Core adds `step`,
    /// `rewind`, `undoedit`, `save` and `load`.
    fn register_writes(writes: &mut Writes<Self>);
}

pub(crate) type WriteFn<W> =
    dyn Fn(Writer<'_, W>, &RawValue) -> Result<Json, CallError> + Send + Sync;

/// A running world's writes, by name.
pub struct Writes<W: Running> {
    pub(crate) registry: Registry<W>,
    pub(crate) handlers: BTreeMap<&'static str, Box<WriteFn<W>>>,
}

impl<W: Running> Writes<W> {
    pub(crate) fn new(registry: Registry<W>) -> Self {
        let mut writes = Self { registry, handlers: BTreeMap::new() };
        writes.add("step", "Runs some ticks, and lists their events.", step);
        writes.add("rewind", "Returns to the state just as a tick ended.", rewind);
        writes.add(UNDO_EDIT, "Returns to the state just before the last edit.", undo_edit);
        W::register_writes(&mut writes);
        writes
    }

    /// Adds a method that changes the world. It replaces an earlier one of the same name.
    ///
    /// A journal replays the call, so `run` must depend on its parameters and the state alone. It
    /// must not fail once it has made its change.
    pub fn add<P: DeserializeOwned + JsonSchema, R: Serialize + JsonSchema>(
        &mut self,
        name: &'static str,
        summary: &'static str,
        run: impl Fn(Writer<'_, W>, P) -> Result<R, CallError> + Send + Sync + 'static,
    ) -> &mut Method {
        let handler: Box<WriteFn<W>> =
            Box::new(move |writer, params| to_json(&run(writer, parse_params(params)?)?));
        self.handlers.insert(name, handler);
        self.registry.declare::<P, R>(name, summary, Access::Write)
    }
}

/// The timeline that writes act on. Each write records its `change` and `events` here for the host.
pub(crate) struct WriteContext<W: Running> {
    pub(crate) timeline: Timeline<W>,
    pub(crate) scratch: W::Scratch,
    pub(crate) ticks_per_call: u64,
    pub(crate) change: Change,
    pub(crate) events: Option<Json>,
}

impl<W: Running> WriteContext<W> {
    pub(crate) fn writer(&mut self) -> Writer<'_, W> {
        self.change = Change::Edited;
        Writer { context: self }
    }
}

/// Makes one change and is consumed by it, so a call either succeeds whole or changes nothing.
pub struct Writer<'a, W: Running> {
    pub(super) context: &'a mut WriteContext<W>,
}

impl<'a, W: Running> Writer<'a, W> {
    /// The state before the change.
    pub fn world(&self) -> &W {
        self.context.timeline.world()
    }

    /// Carries out a command, and gives its reply and the state after it.
    pub fn apply(self, command: W::Command) -> Result<(W::Reply, &'a W), CallError> {
        let (context, effect, mut events) = (self.context, W::effect(&command), Vec::new());
        let applied = context.timeline.apply(command, &mut context.scratch, &mut events);
        let reply = applied.map_err(|error| match error {
            ApplyError::Refused(refusal) => refusal.into(),
            ApplyError::TooManyAgents { .. } => CallError::new(CallError::OVER_LIMIT, error),
        })?;
        context.change = match effect {
            Effect::Edit | Effect::Lasting => Change::Edited,
            Effect::Tick => Change::Ticked,
            Effect::Restart => Change::Restarted,
        };
        context.events = if events.is_empty() { None } else { to_json(&events).ok() };
        Ok((reply, context.timeline.world()))
    }

    /// Returns to the state just before the last tick ran, and gives it.
    pub fn undo_tick(self) -> Result<&'a W, RewindError> {
        self.context.timeline.undo_tick(&mut self.context.scratch)?;
        self.context.change = Change::Rewound;
        Ok(self.context.timeline.world())
    }
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct StepParams {
    /// How many ticks to run; 1 if left out.
    ticks: Option<u64>,
}

#[derive(Serialize, JsonSchema)]
struct Stepped {
    #[serde(flatten)]
    reached: TickAndHash,
    /// Each with its `type`, `id` and `tick`.
    #[schemars(with = "Vec<Map<String, Value>>")]
    events: Json,
    /// How many more events there were than one answer lists.
    #[serde(skip_serializing_if = "Option::is_none")]
    omitted: Option<u64>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct TickAndHash {
    tick: u64,
    hash: String,
}

impl TickAndHash {
    pub(super) fn of(world: &impl Simulation) -> Self {
        Self { tick: world.tick(), hash: world.hash().to_string() }
    }
}

fn step<W: Running>(
    Writer { context }: Writer<'_, W>,
    StepParams { ticks }: StepParams,
) -> Result<Stepped, CallError> {
    let ticks = ticks.unwrap_or(1);
    let most = context.ticks_per_call.min(u64::MAX - context.timeline.world().tick());
    if ticks > most {
        return Err(CallError::invalid("ticks", format_args!("{ticks} is not within 0 to {most}")));
    }
    let (mut events, mut omitted) = (Vec::new(), None);
    context.timeline.step(ticks, &mut context.scratch, |event| {
        if events.len() < MAX_EVENTS {
            events.push(event);
        } else {
            *omitted.get_or_insert(0) += 1;
        }
    });
    let listed = to_json(&events)?;
    context.change = Change::Ticked;
    context.events = (!events.is_empty()).then(|| listed.clone());
    Ok(Stepped { reached: TickAndHash::of(context.timeline.world()), events: listed, omitted })
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RewindParams {
    /// The tick whose end to return to.
    tick: u64,
    /// Whether to keep the edits that were made after that tick and before the next.
    #[serde(default)]
    keep_edits: bool,
}

fn rewind<W: Running>(
    Writer { context }: Writer<'_, W>,
    RewindParams { tick, keep_edits }: RewindParams,
) -> Result<TickAndHash, CallError> {
    let go_back = if keep_edits { Timeline::<W>::rewind_keeping_edits } else { Timeline::rewind };
    go_back(&mut context.timeline, tick, &mut context.scratch).map_err(|error| match error {
        RewindError::OutOfReach { .. } => {
            CallError::invalid("tick", format_args!("{tick} is out of reach: {error}"))
        }
        _ => CallError::new(CallError::INTERNAL, error),
    })?;
    context.change = Change::Rewound;
    Ok(TickAndHash::of(context.timeline.world()))
}

fn undo_edit<W: Running>(
    Writer { context }: Writer<'_, W>,
    _: NoParams,
) -> Result<TickAndHash, CallError> {
    context.timeline.undo_edit(&mut context.scratch).map_err(|error| match error {
        RewindError::Diverged { .. } => CallError::new(CallError::INTERNAL, error),
        _ => CallError::invalid(CallError::ALL_PARAMS, error),
    })?;
    context.change = Change::Rewound;
    Ok(TickAndHash::of(context.timeline.world()))
}

impl<W: Running> fmt::Debug for Writes<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.handlers.keys()).finish()
    }
}

impl<W: Running> fmt::Debug for Writer<'_, W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Writer").field(&self.context.timeline).finish()
    }
}

/// How a write changed the state. Outside the stable API.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    /// It changed between two ticks.
    Edited,
    /// Ticks ran.
    Ticked,
    /// It went back to an earlier one.
    Rewound,
    /// It was replaced, and history began anew.
    Restarted,
}
