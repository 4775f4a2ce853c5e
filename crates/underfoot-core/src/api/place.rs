//! Reading a place of any world.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

/// Reads exactly `N` numbers. The error for anything else quotes `form`, such as "a tile is [x,
/// y]".
pub fn read_place<'de, T: Deserialize<'de>, const N: usize, D: Deserializer<'de>>(
    input: D,
    form: &str,
) -> Result<[T; N], D::Error> {
    // An error of `input` itself passes unchanged, since it may say that the field is missing.
    input.deserialize_seq(Numbers { form, number: PhantomData })
}

struct Numbers<'a, T, const N: usize> {
    form: &'a str,
    number: PhantomData<T>,
}

impl<'de, T: Deserialize<'de>, const N: usize> Visitor<'de> for Numbers<'_, T, N> {
    type Value = [T; N];

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an array: {}", self.form)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<[T; N], A::Error> {
        let numbers = Vec::<T>::deserialize(SeqAccessDeserializer::new(items)).ok();
        numbers.and_then(|numbers| numbers.try_into().ok()).ok_or_else(|| Error::custom(self.form))
    }
}
