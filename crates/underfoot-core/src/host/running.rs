//! The host of a world that runs.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;

use super::reader::{Methods, require_base};
use super::traits::{Host, Reader, SaveJob, Written};
use crate::api::{
    CallError, Change, NoParams, Running, WriteContext, WriteFn, Writes, name_params,
    register_saves, resolve_names,
};
use crate::sim::{Continuity, Limits, OnChangedBase, SnapshotError, Timeline};

pub(super) const TICKS_PER_CALL: u64 = 100_000;

pub(super) struct RunningHost<W: Running> {
    context: WriteContext<W>,
    writes: BTreeMap<&'static str, Box<WriteFn<W>>>,
    methods: Arc<Methods<W>>,
    reader: Arc<dyn Reader>,
}

#[derive(Serialize, JsonSchema)]
struct Agents<Agent> {
    agents: Vec<Agent>,
}

impl<W: Running> RunningHost<W> {
    pub(super) fn new(world: W) -> Self {
        let mut registry = Methods::common(W::tick, W::hash);
        registry.read("getagents", "Lists every agent, by id.", |world: &W, _, _: NoParams| {
            Ok(Agents { agents: world.agents().collect() })
        });
        W::register(&mut registry);
        let mut writes = Writes::new(registry);
        register_saves(&mut writes);
        let Writes { registry, handlers: writes } = writes;
        let methods = Methods::new(registry, W::hash);
        let reader = methods.reader_of(world.clone(), world.tick());
        let context = WriteContext {
            timeline: Timeline::new(world),
            scratch: W::Scratch::default(),
            ticks_per_call: TICKS_PER_CALL,
            change: Change::Edited,
            events: None,
        };
        Self { context, writes, methods, reader }
    }

    fn publish(&mut self) {
        let world = self.context.timeline.world();
        self.reader = self.methods.reader_of(world.clone(), world.tick());
    }
}

impl<W: Running> Host for RunningHost<W> {
    fn reader(&self) -> &Arc<dyn Reader> {
        &self.reader
    }

    fn write(&mut self, method: &str, params: &RawValue) -> Result<Written, CallError> {
        let Some(run) = self.writes.get(method) else {
            return self.reader.read(method, params).map(Written::unchanged);
        };
        let params = self.methods.registry.method(method)?.name_params(params)?;
        let context = &mut self.context;
        require_base(context.timeline.world())?;
        let params = resolve_names(context.timeline.world().named_places(), params)?;
        let result = run(context.writer(), &params);
        // The state may now be wrong, so it is never published or saved.
        let result = require_base(context.timeline.world()).and(result)?;
        let written =
            Written { result, change: Some(context.change), events: context.events.take() };
        self.publish();
        Ok(written)
    }

    fn save(&self) -> SaveJob {
        let timeline = self.context.timeline.recent();
        Box::new(move || match timeline.world().base_fault() {
            Some(fault) => Err(SnapshotError::Unfit(fault.to_string())),
            None => timeline.save(),
        })
    }

    fn restore(&mut self, bytes: &[u8], on: OnChangedBase) -> Result<Continuity, SnapshotError> {
        let continuity = self.context.timeline.restore(bytes, on)?;
        self.publish();
        Ok(continuity)
    }

    fn recover(&mut self, bytes: &[u8], on: OnChangedBase) -> Result<Continuity, SnapshotError> {
        let continuity = self.context.timeline.recover(bytes, on)?;
        self.publish();
        Ok(continuity)
    }

    fn repeat(&mut self, method: &str, params: &RawValue) -> Result<Written, CallError> {
        // If the call is refused, retry with the parameter order of a version 1 journal. The two
        // orders differ in their types, so no call is valid in both with different meanings.
        self.write(method, params).or_else(|refusal| {
            let stored_order = self.methods.registry.method(method)?.stored_order;
            let named = stored_order.and_then(|names| name_params(method, names, params).ok());
            named.and_then(|named| self.write(method, &named).ok()).ok_or(refusal)
        })
    }

    fn end_recovery(&mut self) -> Vec<String> {
        self.context.timeline.end_recovery()
    }

    fn overridden(&self) -> Vec<&'static str> {
        let world = self.context.timeline.world();
        let reloaded = world.reloaded();
        let differs = |part: &&_| !world.fingerprint().parts().contains(part);
        reloaded.parts().iter().filter(differs).map(|(name, _)| *name).collect()
    }

    fn set_limits(&mut self, limits: Limits, ticks_per_call: u64) {
        let context = &mut self.context;
        *context.timeline.limits_mut() = limits;
        context.ticks_per_call = ticks_per_call;
    }

    fn population(&self) -> usize {
        self.context.timeline.world().population()
    }

    fn stranded(&self) -> Vec<u64> {
        self.context.timeline.world().stranded()
    }
}
