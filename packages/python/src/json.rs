//! Python's values to JSON text and back. The `json` module would take longer than most calls do.

use std::fmt;

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict, PyFloat, PyInt, PyList, PySequence, PyString, PyTuple};
use serde::de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde::ser::{self, Serialize, Serializer};
use serde_json::value::RawValue;
use underfoot_engine::CallError;

/// Deeper than any parameter. It stops a list that contains itself.
const MAX_DEPTH: u8 = 64;

/// A call's parameters as JSON. An error names the first one that has no JSON form.
pub(crate) fn encode(params: &Bound<'_, PyAny>) -> Result<Box<RawValue>, CallError> {
    let write =
        |value: &Bound<'_, PyAny>| serde_json::value::to_raw_value(&Encoded(value.clone(), 0));
    write(params).map_err(|cause| {
        let mut named = params.cast::<PyDict>().into_iter().flatten();
        let name = named.find(|(_, value)| write(value).is_err()).map(|(name, _)| name.to_string());
        CallError::invalid(name.as_deref().unwrap_or(CallError::ALL_PARAMS), cause)
    })
}

pub(crate) fn decode<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    Decoder(py).deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(value_error)
}

pub(crate) fn convert<'py>(py: Python<'py>, value: &impl Serialize) -> PyResult<Bound<'py, PyAny>> {
    decode(py, &serde_json::to_string(value).map_err(value_error)?)
}

fn value_error(cause: impl fmt::Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// A value, and how many lists and dictionaries it is in.
struct Encoded<'py>(Bound<'py, PyAny>, u8);

impl Serialize for Encoded<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let (value, depth) = (&self.0, self.1);
        let item = |item| Encoded(item, depth + 1);
        if depth > MAX_DEPTH {
            Err(ser::Error::custom(format!("it is nested more than {MAX_DEPTH} deep")))
        } else if value.is_none() {
            to.serialize_none()
        } else if let Ok(truth) = value.cast::<PyBool>() {
            to.serialize_bool(truth.is_true())
        } else if value.is_instance_of::<PyInt>() {
            match value.extract() {
                Ok(number) => to.serialize_i64(number),
                Err(_) => to.serialize_u64(value.extract().map_err(ser::Error::custom)?),
            }
        } else if let Ok(list) = value.cast::<PyList>() {
            to.collect_seq(list.iter().map(item))
        } else if let Ok(tuple) = value.cast::<PyTuple>() {
            to.collect_seq(tuple.iter().map(item))
        } else if let Ok(text) = value.cast::<PyString>() {
            to.serialize_str(text.to_str().map_err(ser::Error::custom)?)
        } else if let Ok(members) = value.cast::<PyDict>() {
            to.collect_map(members.iter().map(|(key, value)| (item(key), item(value))))
        } else if let Ok(number) = value.cast::<PyFloat>() {
            match number.value() {
                finite if finite.is_finite() => to.serialize_f64(finite),
                other => Err(ser::Error::custom(format!("{other} is not a finite number"))),
            }
        } else {
            item(plain_form(value).map_err(ser::Error::custom)?).serialize(to)
        }
    }
}

/// An array or a scalar of `numpy`, or any other sequence, as lists and numbers.
fn plain_form<'py>(value: &Bound<'py, PyAny>) -> Result<Bound<'py, PyAny>, String> {
    let listed = value.call_method0(intern!(value.py(), "tolist"));
    listed
        .or_else(|_| Ok(value.cast::<PySequence>()?.to_list()?.into_any()))
        .map_err(|_: PyErr| format!("{} has no JSON form", value.get_type()))
}

#[derive(Clone, Copy)]
struct Decoder<'py>(Python<'py>);

impl<'de, 'py> DeserializeSeed<'de> for Decoder<'py> {
    type Value = Bound<'py, PyAny>;

    fn deserialize<D: de::Deserializer<'de>>(self, from: D) -> Result<Self::Value, D::Error> {
        from.deserialize_any(self)
    }
}

impl<'de, 'py> Visitor<'de> for Decoder<'py> {
    type Value = Bound<'py, PyAny>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(self.0.None().into_bound(self.0))
    }

    fn visit_bool<E>(self, truth: bool) -> Result<Self::Value, E> {
        Ok(PyBool::new(self.0, truth).to_owned().into_any())
    }

    fn visit_i64<E>(self, number: i64) -> Result<Self::Value, E> {
        Ok(PyInt::new(self.0, number).into_any())
    }

    fn visit_u64<E>(self, number: u64) -> Result<Self::Value, E> {
        Ok(PyInt::new(self.0, number).into_any())
    }

    fn visit_f64<E>(self, number: f64) -> Result<Self::Value, E> {
        Ok(PyFloat::new(self.0, number).into_any())
    }

    fn visit_str<E>(self, text: &str) -> Result<Self::Value, E> {
        Ok(PyString::new(self.0, text).into_any())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Self::Value, A::Error> {
        let list = PyList::empty(self.0);
        while let Some(item) = items.next_element_seed(self)? {
            list.append(item).map_err(de::Error::custom)?;
        }
        Ok(list.into_any())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        let dict = PyDict::new(self.0);
        while let Some((key, value)) = members.next_entry_seed(self, self)? {
            dict.set_item(key, value).map_err(de::Error::custom)?;
        }
        Ok(dict.into_any())
    }
}
