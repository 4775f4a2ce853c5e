//! Parameters as Taurion checks them: first each one's JSON type, and only then any value.

use std::borrow::Cow;
use std::fmt::Display;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::value::RawValue;
use underfoot_core::api::{CallError, Writer};
use underfoot_hex::Hex;

use crate::formats::{Expected, Json, Members};
use crate::sim::{BlockHash, Command, Reply};
use crate::world::TaurionWorld;

const BAD_VALUE: i32 = -1;
/// The highest time or count that is taken. JSON holds it exactly, with room to grow.
pub(super) const MAX_EXACT: u64 = 1 << 52;

pub(super) fn bad_value(path: &str, problem: impl Display) -> CallError {
    with_taurion_code(CallError::invalid(path, problem))
}

/// Replaces the standard code for invalid parameters with Taurion's own.
pub(super) fn with_taurion_code(mut error: CallError) -> CallError {
    if error.code == CallError::INVALID_PARAMS {
        error.code = BAD_VALUE;
    }
    error
}

/// Applies a command. A refusal gets Taurion's code for a bad value.
pub(super) fn apply(
    writer: Writer<'_, TaurionWorld>,
    command: Command,
) -> Result<(Reply, &TaurionWorld), CallError> {
    writer.apply(command).map_err(with_taurion_code)
}

/// Defines a parameter of which only the JSON type is checked when it is read.
macro_rules! typed {
    ($name:ident, $schema:literal, $expected:literal, $test:expr) => {
        pub(super) struct $name(Box<RawValue>);

        impl $name {
            pub(super) fn named(&self, name: &'static str) -> Value<'_> {
                Value { json: Json::new(&self.0), path: name.into() }
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let (raw, test): (Box<RawValue>, fn(Json) -> bool) = (Box::deserialize(deserializer)?, $test);
                if test(Json::new(&raw)) { Ok(Self(raw)) } else { Err(D::Error::custom(concat!("must be ", $expected))) }
            }
        }

        impl JsonSchema for $name {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                stringify!($name).into()
            }

            fn json_schema(_: &mut SchemaGenerator) -> Schema {
                json_schema!({ "type": $schema })
            }
        }
    };
}

typed!(Object, "object", "an object", |json| json.text().starts_with('{'));
typed!(Array, "array", "an array", |json| json.text().starts_with('['));
typed!(WholeNumber, "integer", "a whole number", |json| json.whole().is_some());

/// A value within the parameters, with its path for error messages.
pub(super) struct Value<'a> {
    pub(super) json: Json<'a>,
    path: Cow<'static, str>,
}

impl<'a> Value<'a> {
    pub(super) fn read<T>(
        &self,
        read: impl FnOnce(Json<'a>) -> Result<T, Expected>,
    ) -> Result<T, CallError> {
        read(self.json).map_err(|expected| self.fault(format_args!("must be {expected}")))
    }

    pub(super) fn fault(&self, problem: impl Display) -> CallError {
        bad_value(&self.path, problem)
    }

    /// Reads each element of an array.
    pub(super) fn each<T>(
        &self,
        mut read: impl FnMut(Self) -> Result<T, CallError>,
    ) -> Result<Vec<T>, CallError> {
        let elements = self.read(Json::array)?.into_iter().enumerate();
        elements
            .map(|(index, json)| {
                read(Self { json, path: format!("{}[{index}]", self.path).into() })
            })
            .collect()
    }

    pub(super) fn record(self) -> Result<Record<'a>, CallError> {
        Ok(Record { members: self.read(Json::object)?, whole: self })
    }
}

/// An object within the parameters. Members that are not asked for are ignored.
pub(super) struct Record<'a> {
    pub(super) members: Members<'a>,
    pub(super) whole: Value<'a>,
}

impl<'a> Record<'a> {
    /// A member that is there, and not null.
    pub(super) fn get(&self, key: &str) -> Option<Value<'a>> {
        let json = *self.members.get(key).filter(|json| !json.is_null())?;
        Some(Value { json, path: format!("{}.{key}", self.whole.path).into() })
    }

    pub(super) fn optional<T>(
        &self,
        key: &str,
        read: impl FnOnce(Json<'a>) -> Result<T, Expected>,
    ) -> Result<Option<T>, CallError> {
        self.get(key).map(|value| value.read(read)).transpose()
    }

    pub(super) fn required<T>(
        &self,
        key: &str,
        read: impl FnOnce(Json<'a>) -> Result<T, Expected>,
    ) -> Result<T, CallError> {
        self.optional(key, read)?.ok_or_else(|| self.whole.fault(format_args!("has no `{key}`")))
    }
}

pub(super) fn block_hash(json: Json) -> Result<BlockHash, Expected> {
    json.string()?.parse().map_err(str::to_owned)
}

pub(super) fn timestamp(json: Json) -> Result<i64, Expected> {
    json.integer(0..=MAX_EXACT as i64)
}

/// A tile as Taurion writes it.
#[derive(Clone, Copy, Serialize, JsonSchema)]
pub(super) struct Coordinate {
    x: i16,
    y: i16,
}

impl From<Hex> for Coordinate {
    fn from(Hex { x, y }: Hex) -> Self {
        Self { x, y }
    }
}

pub(super) fn coordinates(tiles: impl IntoIterator<Item = Hex>) -> Vec<Coordinate> {
    tiles.into_iter().map(Coordinate::from).collect()
}
