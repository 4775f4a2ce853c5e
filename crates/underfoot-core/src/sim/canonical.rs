//! The bytes that stand for a value in the state hash.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A value with exactly one encoding, the same on every machine.
///
/// No value's bytes may be the start of another's of the same type, so that fields can follow each
/// other with nothing between. [`canonical!`](crate::canonical) writes this for plain types.
pub trait Canonical {
    /// Appends the value's bytes.
    fn write(&self, bytes: &mut Vec<u8>);
}

/// Implements [`Canonical`](crate::sim::Canonical) from a list of fields, or for an enum that has
/// none. Leaving a field out is a compile error.
///
/// ```
/// use underfoot_core::{canonical, sim::StateHash};
///
/// #[derive(Clone, Copy)]
/// enum Gait { Walk, Run }
/// canonical!(enum Gait);
///
/// struct Horse { age: u8, gait: Gait }
/// canonical!(Horse { age, gait });
///
/// let hash = |gait| StateHash::of(&Horse { age: 3, gait });
/// assert_ne!(hash(Gait::Walk), hash(Gait::Run));
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! canonical {
    (enum $name:ty) => {
        impl $crate::sim::Canonical for $name {
            #[inline]
            fn write(&self, bytes: &mut Vec<u8>) {
                bytes.push(*self as u8);
            }
        }
    };
    ($name:ident { $($field:ident),* $(,)? }) => {
        impl $crate::sim::Canonical for $name {
            #[inline]
            fn write(&self, bytes: &mut Vec<u8>) {
                let Self { $($field),* } = self;
                $($crate::sim::Canonical::write($field, bytes);)*
            }
        }
    };
}

/// A BLAKE3 digest of a state, or of a part of one. It prints as 64 hex digits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct StateHash([u8; 32]);

impl StateHash {
    /// The version of what is hashed, of its canonical form, and of the tables' hash tree.
    pub const VERSION: u32 = 2;

    /// The digest of a value's canonical bytes.
    #[doc(hidden)]
    pub fn of(value: &(impl Canonical + ?Sized)) -> Self {
        let mut bytes = Vec::with_capacity(256);
        value.write(&mut bytes);
        Self::digest(&bytes)
    }

    pub(crate) fn digest(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).into())
    }

    /// The digest itself.
    pub fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }
}

impl From<[u8; 32]> for StateHash {
    fn from(bytes: [u8; 32]) -> Self {
        Self(bytes)
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&blake3::Hash::from(self.0).to_hex())
    }
}

impl fmt::Debug for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for StateHash {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&blake3::Hash::from(self.0).to_hex())
    }
}

impl<'de> Deserialize<'de> for StateHash {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digest = blake3::Hash::from_hex(String::deserialize(deserializer)?);
        digest.map(|digest| Self(digest.into())).map_err(serde::de::Error::custom)
    }
}

impl Canonical for StateHash {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend_from_slice(&self.0);
    }
}

// `usize` is left out: its width differs between machines.
macro_rules! numbers {
    ($($number:ty),*) => {$(
        impl Canonical for $number {
            #[inline]
            fn write(&self, bytes: &mut Vec<u8>) {
                bytes.extend_from_slice(&self.to_le_bytes());
            }
        }
    )*};
}
numbers!(u8, u16, u32, u64, u128, i8, i16, i32, i64, f32, f64);

macro_rules! tuples {
    ($(($($index:tt $part:ident),*))*) => {$(
        impl<$($part: Canonical),*> Canonical for ($($part,)*) {
            #[inline]
            fn write(&self, bytes: &mut Vec<u8>) {
                $(self.$index.write(bytes);)*
            }
        }
    )*};
}
tuples!((0 A, 1 B) (0 A, 1 B, 2 C) (0 A, 1 B, 2 C, 3 D) (0 A, 1 B, 2 C, 3 D, 4 E));

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        impl<T: Canonical + ?Sized> Canonical for $pointer {
            #[inline]
            fn write(&self, bytes: &mut Vec<u8>) {
                T::write(self, bytes);
            }
        }
    )*};
}
pointers!(&T, Box<T>, Arc<T>);

macro_rules! sequences {
    ($($sequence:ty),*) => {$(
        impl<T: Canonical> Canonical for $sequence {
            #[inline]
            fn write(&self, bytes: &mut Vec<u8>) {
                write_counted(self.iter(), bytes);
            }
        }
    )*};
}
sequences!([T], Vec<T>, VecDeque<T>, BTreeSet<T>);

#[inline]
fn write_counted(items: impl ExactSizeIterator<Item: Canonical>, bytes: &mut Vec<u8>) {
    (items.len() as u64).write(bytes);
    items.for_each(|item| item.write(bytes));
}

impl<K: Canonical, V: Canonical> Canonical for BTreeMap<K, V> {
    fn write(&self, bytes: &mut Vec<u8>) {
        write_counted(self.iter(), bytes);
    }
}

impl<T: Canonical, const N: usize> Canonical for [T; N] {
    #[inline]
    fn write(&self, bytes: &mut Vec<u8>) {
        for item in self {
            item.write(bytes);
        }
    }
}

impl<T: Canonical> Canonical for Option<T> {
    #[inline]
    fn write(&self, bytes: &mut Vec<u8>) {
        self.is_some().write(bytes);
        if let Some(value) = self {
            value.write(bytes);
        }
    }
}

impl Canonical for () {
    fn write(&self, _: &mut Vec<u8>) {}
}

impl Canonical for bool {
    #[inline]
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.push(u8::from(*self));
    }
}

impl Canonical for str {
    fn write(&self, bytes: &mut Vec<u8>) {
        (self.len() as u64).write(bytes);
        bytes.extend_from_slice(self.as_bytes());
    }
}

impl Canonical for String {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.as_str().write(bytes);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbouring_fields_cannot_trade_bytes() {
        assert_ne!(StateHash::of(&("ab", "c")), StateHash::of(&("a", "bc")));
        assert_ne!(
            StateHash::of(&(Some(0_u8), None::<u8>)),
            StateHash::of(&(None::<u8>, Some(0_u8)))
        );
    }

    #[test]
    fn numbers_are_little_endian_and_lists_are_counted() {
        let mut bytes = Vec::new();
        (0x0102_u16, vec![true]).write(&mut bytes);
        assert_eq!(bytes, [2, 1, 1, 0, 0, 0, 0, 0, 0, 0, 1]);
    }
}
