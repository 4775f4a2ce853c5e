//! JSON that is parsed lazily, one value at a time.
//!
//! A player's move may be any JSON. A part that the rules never read must not make the rest fail,
//! however deep or odd it is. Taurion also distinguishes `1` from `1.0`.

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;
use underfoot_hex::{Hex, Rotation};

pub(crate) const IDS: RangeInclusive<u32> = 1..=999_999_998;

/// One unparsed value. Each accessor returns it as a type, or says what was expected.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(transparent)]
pub(crate) struct Json<'a>(#[serde(borrow)] &'a RawValue);

/// A phrase to put after "must be" in an error.
pub(crate) type Expected = String;

pub(crate) type Members<'a> = BTreeMap<Key, Json<'a>>;

/// A member's name. It is read as bytes, since JSON can spell names that are not Unicode.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key(String);

impl Borrow<str> for Key {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Key {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_bytes(KeyVisitor)
    }
}

struct KeyVisitor;

impl serde::de::Visitor<'_> for KeyVisitor {
    type Value = Key;

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a name")
    }

    fn visit_bytes<E>(self, bytes: &[u8]) -> Result<Key, E> {
        Ok(Key(String::from_utf8_lossy(bytes).into_owned()))
    }
}

impl<'a> Json<'a> {
    pub(crate) fn new(value: &'a RawValue) -> Self {
        Self(value)
    }

    pub(crate) fn text(self) -> &'a str {
        self.0.get()
    }

    pub(crate) fn is_null(self) -> bool {
        self.text() == "null"
    }

    fn read<T: Deserialize<'a>>(self, expected: &str) -> Result<T, Expected> {
        serde_json::from_str(self.text()).map_err(|_| expected.to_owned())
    }

    pub(crate) fn object(self) -> Result<Members<'a>, Expected> {
        self.read("an object")
    }

    pub(crate) fn array(self) -> Result<Vec<Self>, Expected> {
        self.read("an array")
    }

    /// An array's elements, or else this value alone.
    pub(crate) fn one_or_many(self) -> Vec<Self> {
        self.array().unwrap_or_else(|_| vec![self])
    }

    pub(crate) fn string(self) -> Result<String, Expected> {
        self.read("a string")
    }

    pub(crate) fn boolean(self) -> Result<bool, Expected> {
        self.read("true or false")
    }

    pub(crate) fn integer<T>(self, valid: RangeInclusive<T>) -> Result<T, Expected>
    where
        T: TryFrom<i128> + PartialOrd + std::fmt::Display,
    {
        let number = self.text().parse::<i128>().ok().and_then(|number| T::try_from(number).ok());
        number
            .filter(|number| valid.contains(number))
            .ok_or_else(|| format!("an integer from {} to {}", valid.start(), valid.end()))
    }

    /// A number with no fraction, however it is written.
    pub(crate) fn whole(self) -> Option<i64> {
        self.text()
            .parse::<f64>()
            .ok()
            .filter(|number| number.fract() == 0.0)
            .map(|number| number as i64)
    }

    pub(crate) fn id(self) -> Result<u32, Expected> {
        self.integer(IDS)
    }

    pub(crate) fn rotation(self) -> Result<Rotation, Expected> {
        self.whole()
            .and_then(|steps| steps.try_into().ok())
            .ok_or_else(|| "a rotation from 0 to 5".to_owned())
    }

    pub(crate) fn tile(self) -> Result<Hex, Expected> {
        let members = self.object().ok().filter(|members| members.len() == 2);
        let axis = |name: &str| members.as_ref()?.get(name)?.integer(i16::MIN..=i16::MAX).ok();
        let tile = axis("x").zip(axis("y")).map(|(x, y)| Hex::new(x, y));
        tile.ok_or_else(|| {
            "an object of just `x` and `y`, integers from -32768 to 32767".to_owned()
        })
    }
}
