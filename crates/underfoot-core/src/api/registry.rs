//! The one place where a method's types are erased to JSON.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::OnceLock;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::error::CallError;
use super::names::{NamedPlaces, resolve_names};
use super::params::{Json, name_params, parse_params, to_json};
use crate::arrays::Arrays;
use crate::diagnostic::Diagnostic;
use crate::draw::Draw;
use crate::interrupt::Interrupt;
use crate::text::did_you_mean;
use crate::world::World;

/// A world that the command and the server can use.
pub trait Served: World + Arrays + Draw + Sized {
    /// Registers `route`, `inspect` and the world's own reads. Core adds the rest.
    fn register(registry: &mut Registry<Self>);

    /// What `getworld` says beside `kind`, `tick` and `hash`.
    fn summary(&self) -> Map<String, Value> {
        Map::new()
    }

    /// What the reader of its map had to say. [`World::check`] lists these too.
    fn notes(&self) -> &[Diagnostic] {
        &[]
    }

    /// The places whose names core is to replace in a call, if the world does not read names itself.
    fn named_places(&self) -> Option<&NamedPlaces> {
        None
    }

    /// Makes the searches that use `scratch` stop once `interrupt` is raised.
    fn set_interrupt(_scratch: &mut Self::Scratch, _interrupt: &Interrupt) {}

    /// As [`World::check`]. A world whose check can be long stops at the scratch's interrupt.
    fn check_with(&self, _scratch: &mut Self::Scratch) -> Vec<Diagnostic> {
        self.check()
    }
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
    /// The order of its parameters in a journal of version 1, if that was another.
    pub(crate) stored_order: Option<&'static [&'static str]>,
    pub(super) params: fn(&mut SchemaGenerator) -> Schema,
    pub(super) result: fn(&mut SchemaGenerator) -> Schema,
    param_names: OnceLock<Vec<String>>,
}

impl Method {
    /// Refuses parameters that are given by position.
    pub fn named_only(&mut self) {
        self.named_only = true;
    }

    /// Gives the order that positional parameters have in a journal of version 1.
    pub fn stored_in_version_1_as(&mut self, order: &'static [&'static str]) {
        self.stored_order = Some(order);
    }

    /// A call's parameters by name. Those given by position follow the OpenRPC document's order.
    pub(crate) fn name_params<'a>(
        &self,
        params: &'a RawValue,
    ) -> Result<Cow<'a, RawValue>, CallError> {
        if params.get().starts_with('{') {
            return Ok(Cow::Borrowed(params));
        }
        // Some clients spell "no parameters" as an empty array.
        if self.named_only && !params.get().trim_matches(['[', ']']).trim().is_empty() {
            return Err(CallError::invalid(
                CallError::ALL_PARAMS,
                "give them by name, in an object",
            ));
        }
        let names = self.param_names.get_or_init(|| {
            let schema = (self.params)(&mut SchemaGenerator::default()).to_value();
            schema["properties"].as_object().into_iter().flat_map(Map::keys).cloned().collect()
        });
        name_params(self.name, names, params)
    }
}

type ReadFn<W> =
    dyn Fn(&W, &mut <W as World>::Scratch, &RawValue) -> Result<Json, CallError> + Send + Sync;

/// A world's methods, by name.
pub struct Registry<W: World> {
    methods: BTreeMap<&'static str, Method>,
    reads: BTreeMap<&'static str, Box<ReadFn<W>>>,
}

impl<W: World> Registry<W> {
    pub(crate) fn new() -> Self {
        Self { methods: BTreeMap::new(), reads: BTreeMap::new() }
    }

    /// Adds a method that changes nothing. It replaces an earlier one of the same name.
    pub fn read<P: DeserializeOwned + JsonSchema, R: Serialize + JsonSchema>(
        &mut self,
        name: &'static str,
        summary: &'static str,
        run: impl Fn(&W, &mut W::Scratch, P) -> Result<R, CallError> + Send + Sync + 'static,
    ) -> &mut Method {
        let handler: Box<ReadFn<W>> = Box::new(move |world, scratch, params| {
            to_json(&run(world, scratch, parse_params(params)?)?)
        });
        self.reads.insert(name, handler);
        self.declare::<P, R>(name, summary, Access::Read)
    }

    pub(super) fn declare<P: JsonSchema, R: JsonSchema>(
        &mut self,
        name: &'static str,
        summary: &'static str,
        access: Access,
    ) -> &mut Method {
        self.methods.remove(name);
        self.methods.entry(name).or_insert(Method {
            name,
            summary,
            access,
            named_only: false,
            stored_order: None,
            params: P::json_schema,
            result: R::json_schema,
            param_names: OnceLock::new(),
        })
    }

    pub(crate) fn methods(&self) -> impl Iterator<Item = &Method> {
        self.methods.values()
    }

    pub(crate) fn method(&self, name: &str) -> Result<&Method, CallError> {
        self.methods.get(name).ok_or_else(|| {
            let hint = did_you_mean(name, self.methods.keys());
            let hint = hint.as_deref().unwrap_or("`rpc.discover` lists the methods");
            let message = format!("a {} world has no method `{name:.80}`: {hint}", W::KIND);
            CallError::new(CallError::UNKNOWN_METHOD, message)
        })
    }

    pub(crate) fn call_read(
        &self,
        world: &W,
        scratch: &mut W::Scratch,
        name: &str,
        params: &RawValue,
    ) -> Result<Json, CallError>
    where
        W: Served,
    {
        let method = self.method(name)?;
        match self.reads.get(name).filter(|_| method.access == Access::Read) {
            Some(run) => run(
                world,
                scratch,
                &resolve_names(world.named_places(), method.name_params(params)?)?,
            ),
            None => Err(CallError::new(
                CallError::UNKNOWN_METHOD,
                format_args!("`{name}` changes the world, and only reads are taken here"),
            )),
        }
    }
}

impl<W: World> fmt::Debug for Registry<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.methods.keys()).finish()
    }
}
