//! The one place where a method's types are erased to JSON.

use std::collections::BTreeMap;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::CallError;
use crate::World;
use crate::draw::Draw;
use crate::text::{did_you_mean, suggest_from_serde};

/// JSON text that is passed on without being parsed again.
pub type Json = Box<RawValue>;

/// A world that the command and the server can use.
pub trait Served: World + Draw + Sized {
    /// Registers `route`, `inspect` and the world's own methods. Core adds the rest.
    fn register(registry: &mut Registry<Self>);
}

/// Whether a method may change the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// It changes nothing, so any number may run at once.
    Read,
    /// It changes the world whole, or is refused.
    Write,
}

/// What callers can know about a method.
#[derive(Clone, Debug)]
pub struct Method {
    /// The name that it is called by.
    pub name: &'static str,
    /// One sentence on what it does.
    pub summary: &'static str,
    /// Whether it may change the world.
    pub access: Access,
    pub(super) named_only: bool,
    pub(super) params: fn(&mut SchemaGenerator) -> Schema,
    pub(super) result: fn(&mut SchemaGenerator) -> Schema,
}

impl Method {
    /// Refuses parameters that are given by position.
    pub fn named_only(&mut self) {
        self.named_only = true;
    }
}

type Answer = Result<Json, CallError>;
type ReadFn<W> = dyn Fn(&W, &mut <W as World>::Scratch, &RawValue) -> Answer + Send + Sync;
type WriteFn<W> = dyn Fn(&mut W, &mut <W as World>::Scratch, &RawValue) -> Answer + Send + Sync;

pub(crate) enum Handler<W: World> {
    Read(Box<ReadFn<W>>),
    Write(Box<WriteFn<W>>),
}

/// A world's methods, by name.
pub struct Registry<W: World> {
    methods: BTreeMap<&'static str, (Method, Handler<W>)>,
}

impl<W: World> Registry<W> {
    pub(crate) fn new() -> Self {
        Self { methods: BTreeMap::new() }
    }

    /// Adds a method that changes nothing. It replaces an earlier one of the same name.
    pub fn read<P: DeserializeOwned + JsonSchema, R: Serialize + JsonSchema>(
        &mut self,
        name: &'static str,
        summary: &'static str,
        run: impl Fn(&W, &mut W::Scratch, P) -> Result<R, CallError> + Send + Sync + 'static,
    ) -> &mut Method {
        let handler = Handler::Read(Box::new(move |world, scratch, params| {
            to_json(&run(world, scratch, parse_params(params)?)?)
        }));
        self.add::<P, R>(name, summary, handler)
    }

    /// Adds a method that changes the world. When it fails it must have changed nothing.
    pub fn write<P: DeserializeOwned + JsonSchema, R: Serialize + JsonSchema>(
        &mut self,
        name: &'static str,
        summary: &'static str,
        run: impl Fn(&mut W, &mut W::Scratch, P) -> Result<R, CallError> + Send + Sync + 'static,
    ) -> &mut Method {
        let handler = Handler::Write(Box::new(move |world, scratch, params| {
            to_json(&run(world, scratch, parse_params(params)?)?)
        }));
        self.add::<P, R>(name, summary, handler)
    }

    fn add<P: JsonSchema, R: JsonSchema>(
        &mut self,
        name: &'static str,
        summary: &'static str,
        handler: Handler<W>,
    ) -> &mut Method {
        let access = match handler {
            Handler::Read(_) => Access::Read,
            Handler::Write(_) => Access::Write,
        };
        let (params, result) = (P::json_schema, R::json_schema);
        let method = Method { name, summary, access, named_only: false, params, result };
        self.methods.remove(name);
        &mut self.methods.entry(name).or_insert((method, handler)).0
    }

    pub(crate) fn methods(&self) -> impl Iterator<Item = &Method> {
        self.methods.values().map(|(method, _)| method)
    }

    /// The handler for a call, if the method exists and takes parameters of this form.
    pub(crate) fn handler(&self, name: &str, params: &RawValue) -> Result<&Handler<W>, CallError> {
        let Some((method, handler)) = self.methods.get(name) else {
            let hint = did_you_mean(name, self.methods.keys());
            let hint = hint.as_deref().unwrap_or("`rpc.discover` lists the methods");
            let message = format!("a {} world has no method `{name}`: {hint}", W::KIND);
            return Err(CallError::new(CallError::UNKNOWN_METHOD, message));
        };
        if method.named_only && !params.get().starts_with('{') {
            return Err(CallError::invalid("params", "give them by name, in an object"));
        }
        Ok(handler)
    }
}

impl<W: World> fmt::Debug for Registry<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.methods.keys()).finish()
    }
}

/// Reads a call's parameters, with an error that names the field at fault.
pub fn parse_params<P: DeserializeOwned>(params: &RawValue) -> Result<P, CallError> {
    // Tracking the field slows every call, so it is done only after a failure.
    serde_json::from_str(params.get()).or_else(|_| {
        let mut json = serde_json::Deserializer::from_str(params.get());
        serde_path_to_error::deserialize(&mut json).map_err(|error| {
            let path = error.path().to_string();
            let cause = error.inner().to_string();
            let cause = cause.rsplit_once(" at line ").map_or(&*cause, |(cause, _)| cause);
            let hint = suggest_from_serde(cause).map(|hint| format!("; {hint}"));
            let field = if path == "." { "params" } else { &path };
            CallError::invalid(field, format_args!("{cause}{}", hint.unwrap_or_default()))
        })
    })
}

/// Writes a call's parameters or its result.
pub fn to_json(value: &impl Serialize) -> Result<Json, CallError> {
    serde_json::value::to_raw_value(value)
        .map_err(|error| CallError::new(CallError::INTERNAL, error))
}
