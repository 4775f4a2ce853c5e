//! The host of a world that runs.

use std::collections::BTreeMap;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;

use super::frozen::Methods;
use super::{Change, Host, Hosted, Reader, SaveJob, Written};
use crate::Timeline;
use crate::api::{CallError, NoParams, Running, Stage, WriteFn, Writes, name_params};
use crate::sim::{Continuity, Limits, OnChangedBase, SnapshotError};

pub(super) struct RunningHost<W: Running> {
    stage: Stage<W>,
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
        let Writes { registry, handlers: writes } = Writes::new(registry);
        let methods = Methods::new(registry, W::hash);
        let reader = methods.freeze(world.clone(), world.tick());
        let stage = Stage {
            timeline: Timeline::new(world),
            scratch: W::Scratch::default(),
            ticks_per_call: Hosted::TICKS_PER_CALL,
            change: Change::Edited,
            events: None,
        };
        Self { stage, writes, methods, reader }
    }

    fn publish(&mut self) {
        let world = self.stage.timeline.world();
        self.reader = self.methods.freeze(world.clone(), world.tick());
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
        let stage = &mut self.stage;
        let result = run(stage.writer(), &params)?;
        let written = Written { result, change: Some(stage.change), events: stage.events.take() };
        self.publish();
        Ok(written)
    }

    fn save(&self) -> SaveJob {
        let timeline = self.stage.timeline.recent();
        Box::new(move || timeline.save())
    }

    fn restore(&mut self, bytes: &[u8], on: OnChangedBase) -> Result<Continuity, SnapshotError> {
        let continuity = self.stage.timeline.restore(bytes, on)?;
        self.publish();
        Ok(continuity)
    }

    fn recover(&mut self, bytes: &[u8], on: OnChangedBase) -> Result<Continuity, SnapshotError> {
        let continuity = self.stage.timeline.recover(bytes, on)?;
        self.publish();
        Ok(continuity)
    }

    fn repeat(&mut self, method: &str, params: &RawValue) -> Result<Written, CallError> {
        // The two orders differ in their types, so no call is valid in both with two meanings.
        self.write(method, params).or_else(|refusal| {
            let stored_order = self.methods.registry.method(method)?.stored_order;
            let named = stored_order.and_then(|names| name_params(method, names, params).ok());
            named.and_then(|named| self.write(method, &named).ok()).ok_or(refusal)
        })
    }

    fn end_recovery(&mut self) -> Vec<String> {
        self.stage.timeline.end_recovery()
    }

    fn overridden(&self) -> Vec<&'static str> {
        let world = self.stage.timeline.world();
        let reloaded = world.reloaded();
        let differs = |part: &&_| !world.fingerprint().parts().contains(part);
        reloaded.parts().iter().filter(differs).map(|(name, _)| *name).collect()
    }

    fn set_limits(&mut self, limits: Limits, ticks_per_call: u64) {
        let stage = &mut self.stage;
        *stage.timeline.limits_mut() = limits;
        stage.ticks_per_call = ticks_per_call;
    }

    fn population(&self) -> usize {
        self.stage.timeline.world().population()
    }

    fn stranded(&self) -> Vec<u64> {
        self.stage.timeline.world().stranded()
    }
}
