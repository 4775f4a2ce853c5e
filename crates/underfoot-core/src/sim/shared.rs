//! A large value that clones share, and that is hashed once.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::canonical::{Canonical, StateHash};

/// A copy-on-write value that remembers its hash: for what is large and seldom changes, such as a
/// route or a set of profiles. It adds 32 bytes to the canonical form of whatever holds it.
#[derive(Debug, Default)]
pub struct Shared<T>(Arc<Hashed<T>>);

#[derive(Clone, Debug, Default)]
struct Hashed<T> {
    value: T,
    hash: OnceLock<StateHash>,
}

impl<T> Shared<T> {
    /// Shares a value.
    pub fn new(value: T) -> Self {
        Self(Arc::new(Hashed { value, hash: OnceLock::new() }))
    }

    /// The value, copied first if a clone holds it too.
    pub fn make_mut(&mut self) -> &mut T
    where
        T: Clone,
    {
        let hashed = Arc::make_mut(&mut self.0);
        hashed.hash.take();
        &mut hashed.value
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0.value
    }
}

impl<T: PartialEq> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl<T: Eq> Eq for Shared<T> {}

impl<T: Canonical> Canonical for Shared<T> {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.0.hash.get_or_init(|| StateHash::of(&self.0.value)).write(bytes);
    }
}

impl<T: Serialize> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.value.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Shared<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(Self::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_change_renews_the_hash_and_spares_the_clone() {
        let mut route = Shared::new(vec![1_u8]);
        let (clone, before) = (route.clone(), StateHash::of(&route));
        route.make_mut().push(2);
        assert_eq!(StateHash::of(&route), StateHash::of(&Shared::new(vec![1_u8, 2])));
        assert_eq!(StateHash::of(&clone), before);
    }
}
