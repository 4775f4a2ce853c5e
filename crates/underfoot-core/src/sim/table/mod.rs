//! The ordered, copy-on-write map that holds a world's state.

mod node;
#[cfg(test)]
mod tests;
mod traits;

use std::fmt;
use std::sync::Arc;

use node::{Body, Leaf, Node};
use serde::ser::SerializeSeq;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub use self::traits::{Key, Row};
use super::canonical::Canonical;
use crate::bits::ones;

/// A map in key order whose clone costs nothing, and whose change and hash cost what changed.
///
/// Rows lie in dense leaves of up to 64. A change copies its leaf if a clone shares it, and the next
/// hash reads that leaf again. So keep rows small, with anything long in a
/// [`Shared`](super::Shared).
///
/// ```
/// use underfoot_core::sim::{StateHash, Table};
///
/// let mut fuel: Table<u64, u32> = (0..1000).map(|id| (id, 50)).collect();
/// let before = fuel.clone();
/// fuel.insert(7, 49);
/// assert_eq!(before.get(7), Some(&50));
/// assert_ne!(StateHash::of(&fuel), StateHash::of(&before));
/// ```
pub struct Table<K, V> {
    root: Arc<Node<K, V>>,
}

impl<K: Key, V> Table<K, V> {
    /// An empty table.
    pub fn new() -> Self {
        Self { root: Arc::new(Node::empty()) }
    }

    /// How many rows there are.
    pub fn len(&self) -> usize {
        self.root.len()
    }

    /// Whether there are no rows.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The bytes of the keys and rows themselves, without what the rows point to.
    pub fn bytes(&self) -> usize {
        self.len() * (size_of::<K>() + size_of::<V>())
    }

    /// A key's row.
    #[inline]
    pub fn get(&self, key: K) -> Option<&V> {
        self.root.get(key.bits())
    }

    /// Whether a key has a row.
    #[inline]
    pub fn contains(&self, key: K) -> bool {
        self.get(key).is_some()
    }

    /// The highest key.
    pub fn last_key(&self) -> Option<K> {
        self.root.last_key()
    }

    /// Every row, in key order.
    pub fn iter(&self) -> impl Iterator<Item = (K, &V)> {
        self.leaves(|_| true).flat_map(|(_, leaf)| leaf.keys.iter().copied().zip(&leaf.rows))
    }

    /// The leaves that are `wanted`, as are all the branches above them.
    fn leaves(
        &self,
        wanted: impl Fn(&Node<K, V>) -> bool,
    ) -> impl Iterator<Item = (&Node<K, V>, &Leaf<K, V>)> {
        let mut pending = vec![&*self.root];
        std::iter::from_fn(move || {
            loop {
                let node = pending.pop()?;
                match &node.body {
                    _ if !wanted(node) => {}
                    Body::Leaf(leaf) => return Some((node, leaf)),
                    Body::Branch(branch) => {
                        pending.extend(branch.children.iter().rev().map(Arc::as_ref));
                    }
                }
            }
        })
    }
}

impl<K: Key, V: Clone> Table<K, V> {
    /// A key's row, to be changed.
    pub fn get_mut(&mut self, key: K) -> Option<&mut V> {
        // A miss must copy nothing.
        self.get(key)?;
        Node::get_mut(&mut self.root, key.bits())
    }

    /// Sets a key's row, and returns the one that it replaces.
    pub fn insert(&mut self, key: K, row: V) -> Option<V> {
        Node::insert(&mut self.root, key, row)
    }

    /// Takes a key's row out.
    pub fn remove(&mut self, key: K) -> Option<V> {
        self.get(key)?;
        Node::remove(&mut self.root, key.bits())
    }

    /// Every row, in key order, to be changed.
    pub fn iter_mut(&mut self) -> impl Iterator<Item = (K, &mut V)> {
        self.chunks_mut().flat_map(|(keys, rows)| keys.iter().copied().zip(rows))
    }

    /// Every leaf's keys and rows, in key order. Collect them to share a tick among threads.
    pub fn chunks_mut(&mut self) -> impl Iterator<Item = (&[K], &mut [V])> {
        self.leaves_mut(|_| true)
    }

    fn leaves_mut(
        &mut self,
        wanted: impl Fn(&Node<K, V>) -> bool,
    ) -> impl Iterator<Item = (&[K], &mut [V])> {
        let mut pending = vec![&mut self.root];
        std::iter::from_fn(move || {
            loop {
                let node = pending.pop()?;
                if wanted(node) {
                    match Node::edit(node) {
                        Body::Leaf(leaf) => return Some((&leaf.keys[..], &mut leaf.rows[..])),
                        Body::Branch(branch) => pending.extend(branch.children.iter_mut().rev()),
                    }
                }
            }
        })
    }
}

impl<K: Key, V: Row> Table<K, V> {
    /// The active rows, in key order, in a time that does not grow with the others.
    pub fn active(&self) -> impl Iterator<Item = (K, &V)> {
        self.leaves(|node| node.active() != 0).flat_map(|(node, leaf)| {
            ones(node.active()).map(|index| (leaf.keys[index], &leaf.rows[index]))
        })
    }

    /// Changes each active row, in key order. Leaves with none are not copied, hashed or read.
    pub fn update_active(&mut self, mut update: impl FnMut(K, &mut V)) {
        Node::update_active(&mut self.root, &mut update);
    }

    /// As [`chunks_mut`](Self::chunks_mut), without the leaves that have no active row.
    pub fn active_chunks_mut(&mut self) -> impl Iterator<Item = (&[K], &mut [V])> {
        self.leaves_mut(|node| node.active() != 0)
    }
}

impl<K, V> Clone for Table<K, V> {
    fn clone(&self) -> Self {
        Self { root: Arc::clone(&self.root) }
    }
}

impl<K: Key, V> Default for Table<K, V> {
    fn default() -> Self {
        Self::new()
    }
}

impl<K: Key, V: Clone> FromIterator<(K, V)> for Table<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(rows: I) -> Self {
        let mut table = Self::new();
        for (key, row) in rows {
            table.insert(key, row);
        }
        table
    }
}

impl<K: Key + fmt::Debug, V: fmt::Debug> fmt::Debug for Table<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

/// The root of the hash tree stands for the whole table.
impl<K: Key, V: Canonical> Canonical for Table<K, V> {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.root.hash(bytes).write(bytes);
    }
}

/// A list of `[key, row]` pairs.
impl<K: Key + Serialize, V: Serialize> Serialize for Table<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut list = serializer.serialize_seq(Some(self.len()))?;
        self.iter().try_for_each(|pair| list.serialize_element(&pair))?;
        list.end()
    }
}

impl<'de, K: Key + Deserialize<'de>, V: Clone + Deserialize<'de>> Deserialize<'de> for Table<K, V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<(K, V)>::deserialize(deserializer).map(Self::from_iter)
    }
}
