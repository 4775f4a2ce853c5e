//! An open world of any kind, as the command and the server see it.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::value::RawValue;

use crate::Diagnostic;
use crate::api::{CallError, Findings, Handler, Json, NoParams, Registry, Served, to_json};
use crate::draw::Draw;

const DISCOVER: &str = "rpc.discover";

/// An open world whose kind is erased. Outside the stable API.
pub trait Host: Send + Sync {
    /// The world's kind.
    fn kind(&self) -> &'static str;

    /// Calls a method that changes nothing. Many threads may do so at once.
    fn read(&self, method: &str, params: &RawValue) -> Result<Json, CallError>;

    /// Calls any method.
    fn call(&mut self, method: &str, params: &RawValue) -> Result<Json, CallError>;

    /// Every defect and warning.
    fn check(&self) -> Vec<Diagnostic>;

    /// The world, for drawing.
    fn picture(&self) -> &dyn Draw;
}

/// A world together with its methods. Outside the stable API.
pub struct Hosted<W: Served> {
    world: W,
    registry: Registry<W>,
    idle_scratch: Mutex<Vec<W::Scratch>>,
}

#[derive(Serialize, JsonSchema)]
struct Summary {
    kind: &'static str,
    tick: u64,
    hash: String,
}

impl<W: Served> Hosted<W> {
    /// Hosts a world.
    pub fn boxed(world: W) -> Box<dyn Host> {
        let mut registry = Registry::<W>::new();
        registry.read("getworld", "Names the world's kind and state.", |world, _, _: NoParams| {
            Ok(Summary { kind: W::KIND, tick: 0, hash: world.fingerprint().to_string() })
        });
        registry.read("check", "Lists every defect and warning.", |world, _, _: NoParams| {
            Ok(Findings::from(world.check()))
        });
        W::register(&mut registry);
        Box::new(Self { world, registry, idle_scratch: Mutex::default() })
    }
}

fn with_scratch<S: Default, T>(idle: &Mutex<Vec<S>>, work: impl FnOnce(&mut S) -> T) -> T {
    let lock = || idle.lock().unwrap_or_else(PoisonError::into_inner);
    let mut scratch = lock().pop().unwrap_or_default();
    let result = work(&mut scratch);
    lock().push(scratch);
    result
}

impl<W: Served> Host for Hosted<W> {
    fn kind(&self) -> &'static str {
        W::KIND
    }

    fn read(&self, method: &str, params: &RawValue) -> Result<Json, CallError> {
        if method == DISCOVER {
            return to_json(&self.registry.openrpc());
        }
        match self.registry.handler(method, params)? {
            Handler::Read(run) => {
                with_scratch(&self.idle_scratch, |scratch| run(&self.world, scratch, params))
            }
            Handler::Write(_) => Err(CallError::new(
                CallError::UNKNOWN_METHOD,
                format_args!("`{method}` changes the world, and only reads are taken here"),
            )),
        }
    }

    fn call(&mut self, method: &str, params: &RawValue) -> Result<Json, CallError> {
        match self.registry.handler(method, params) {
            Ok(Handler::Write(run)) => {
                with_scratch(&self.idle_scratch, |scratch| run(&mut self.world, scratch, params))
            }
            _ => self.read(method, params),
        }
    }

    fn check(&self) -> Vec<Diagnostic> {
        self.world.check()
    }

    fn picture(&self) -> &dyn Draw {
        &self.world
    }
}

impl<W: Served> fmt::Debug for Hosted<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hosted").field("kind", &W::KIND).finish_non_exhaustive()
    }
}
