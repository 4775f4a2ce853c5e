//! The tree behind a table.
//!
//! Its shape depends on the set of keys alone, never on the order of the changes, so equal tables
//! hash alike: up to [`LEAF_ROWS`] rows are one leaf, and more are split on the highest digit in
//! which their keys differ.

use std::sync::{Arc, OnceLock};

use super::traits::{Key, Row};
use crate::bits::ones;
use crate::sim::canonical::{Canonical, StateHash};

/// The low bits that are never split on. Keys that differ only in these fit one leaf, so
/// consecutive ids fill their leaves.
const LEAF_BITS: u32 = 6;
const LEAF_ROWS: usize = 1 << LEAF_BITS;
const DIGIT_BITS: u32 = 4;

#[derive(Clone)]
pub(super) struct Node<K, V> {
    pub(super) body: Body<K, V>,
    hash: OnceLock<StateHash>,
    /// One bit for each row or child that is active.
    active: OnceLock<u64>,
}

#[derive(Clone)]
pub(super) enum Body<K, V> {
    Leaf(Leaf<K, V>),
    Branch(Branch<K, V>),
}

#[derive(Clone)]
pub(super) struct Leaf<K, V> {
    pub(super) keys: Vec<K>,
    pub(super) rows: Vec<V>,
}

#[derive(Clone)]
pub(super) struct Branch<K, V> {
    /// A key with the prefix that all keys of this branch share above its digit.
    sample: u64,
    /// Where its digit starts.
    shift: u32,
    /// One bit for each digit that has a child.
    digits: u32,
    len: usize,
    pub(super) children: Vec<Arc<Node<K, V>>>,
}

impl<K: Key, V> Leaf<K, V> {
    #[inline]
    fn find(&self, key: u64) -> Result<usize, usize> {
        // Consecutive ids are found without a search.
        let guess = key.wrapping_sub(self.keys.first().map_or(0, |first| first.bits())) as usize;
        if self.keys.get(guess).is_some_and(|found| found.bits() == key) {
            return Ok(guess);
        }
        self.keys.binary_search_by_key(&key, |other| other.bits())
    }
}

impl<K: Key, V> Branch<K, V> {
    /// A branch with no children yet, on the highest digit in which two keys differ.
    fn between(one: u64, other: u64) -> Self {
        let above_leaf = (one ^ other).ilog2() - LEAF_BITS;
        let shift = LEAF_BITS + above_leaf / DIGIT_BITS * DIGIT_BITS;
        Self { sample: one, shift, digits: 0, len: 0, children: Vec::new() }
    }

    fn covers(&self, key: u64) -> bool {
        (key ^ self.sample) >> self.shift >> DIGIT_BITS == 0
    }

    #[inline]
    fn digit_bit(&self, key: u64) -> u32 {
        1 << (key >> self.shift & ((1 << DIGIT_BITS) - 1))
    }

    #[inline]
    fn find(&self, key: u64) -> Result<usize, usize> {
        let bit = self.digit_bit(key);
        let index = (self.digits & (bit - 1)).count_ones() as usize;
        if self.digits & bit == 0 { Err(index) } else { Ok(index) }
    }
}

impl<K: Key, V> Node<K, V> {
    fn new(body: Body<K, V>) -> Self {
        Self { body, hash: OnceLock::new(), active: OnceLock::new() }
    }

    pub(super) fn empty() -> Self {
        Self::new(Body::Leaf(Leaf { keys: Vec::new(), rows: Vec::new() }))
    }

    pub(super) fn len(&self) -> usize {
        match &self.body {
            Body::Leaf(leaf) => leaf.keys.len(),
            Body::Branch(branch) => branch.len,
        }
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<&V> {
        let mut node = self;
        loop {
            match &node.body {
                Body::Leaf(leaf) => return leaf.rows.get(leaf.find(key).ok()?),
                Body::Branch(branch) => node = &branch.children[branch.find(key).ok()?],
            }
        }
    }

    pub(super) fn last_key(&self) -> Option<K> {
        match &self.body {
            Body::Leaf(leaf) => leaf.keys.last().copied(),
            Body::Branch(branch) => branch.children.last()?.last_key(),
        }
    }

    pub(super) fn hash(&self, bytes: &mut Vec<u8>) -> StateHash
    where
        V: Canonical,
    {
        *self.hash.get_or_init(|| {
            // `bytes` is a stack: each node hashes what it pushed, then pops it.
            let start = bytes.len();
            matches!(self.body, Body::Branch(_)).write(bytes);
            match &self.body {
                Body::Leaf(leaf) => {
                    for (key, row) in leaf.keys.iter().zip(&leaf.rows) {
                        (key.bits(), row).write(bytes);
                    }
                }
                Body::Branch(branch) => {
                    for child in &branch.children {
                        child.hash(bytes).write(bytes);
                    }
                }
            }
            let hash = StateHash::digest(&bytes[start..]);
            bytes.truncate(start);
            hash
        })
    }
}

impl<K: Key, V: Clone> Node<K, V> {
    /// Every change passes through here, which unshares the node and forgets what was cached of it.
    #[inline]
    pub(super) fn edit(node: &mut Arc<Self>) -> &mut Body<K, V> {
        let node = Arc::make_mut(node);
        node.hash.take();
        node.active.take();
        &mut node.body
    }

    pub(super) fn get_mut(mut node: &mut Arc<Self>, key: u64) -> Option<&mut V> {
        loop {
            match Self::edit(node) {
                Body::Leaf(leaf) => return leaf.find(key).ok().map(|index| &mut leaf.rows[index]),
                Body::Branch(branch) => {
                    let index = branch.find(key).ok()?;
                    node = &mut branch.children[index];
                }
            }
        }
    }

    pub(super) fn insert(node: &mut Arc<Self>, key: K, row: V) -> Option<V> {
        if let Body::Branch(below) = &node.body
            && !below.covers(key.bits())
        {
            let mut above = Branch::between(below.sample, key.bits());
            above.digits = above.digit_bit(below.sample);
            above.len = below.len;
            above.children.push(Arc::clone(node));
            *node = Arc::new(Self::new(Body::Branch(above)));
        }
        let body = Self::edit(node);
        match body {
            Body::Branch(branch) => Self::insert_below(branch, key, row),
            Body::Leaf(leaf) => match leaf.find(key.bits()) {
                Ok(index) => Some(std::mem::replace(&mut leaf.rows[index], row)),
                Err(index) if leaf.keys.len() < LEAF_ROWS => {
                    leaf.keys.insert(index, key);
                    leaf.rows.insert(index, row);
                    None
                }
                Err(_) => {
                    *body = Body::Branch(Self::split(leaf, key, row));
                    None
                }
            },
        }
    }

    fn insert_below(branch: &mut Branch<K, V>, key: K, row: V) -> Option<V> {
        let index = branch.find(key.bits()).unwrap_or_else(|index| {
            branch.digits |= branch.digit_bit(key.bits());
            branch.children.insert(index, Arc::new(Self::empty()));
            index
        });
        let replaced = Self::insert(&mut branch.children[index], key, row);
        branch.len += usize::from(replaced.is_none());
        replaced
    }

    /// The branch that holds the rows of a full leaf, and one more.
    fn split(leaf: &mut Leaf<K, V>, key: K, row: V) -> Branch<K, V> {
        let lowest = leaf.keys[0].bits().min(key.bits());
        let highest = leaf.keys[LEAF_ROWS - 1].bits().max(key.bits());
        let mut branch = Branch::between(lowest, highest);
        for (key, row) in leaf.keys.drain(..).zip(leaf.rows.drain(..)).chain([(key, row)]) {
            Self::insert_below(&mut branch, key, row);
        }
        branch
    }

    pub(super) fn remove(node: &mut Arc<Self>, key: u64) -> Option<V> {
        let branch = match Self::edit(node) {
            Body::Branch(branch) => branch,
            Body::Leaf(leaf) => {
                let index = leaf.find(key).ok()?;
                leaf.keys.remove(index);
                return Some(leaf.rows.remove(index));
            }
        };
        let index = branch.find(key).ok()?;
        let row = Self::remove(&mut branch.children[index], key)?;
        branch.len -= 1;
        if branch.children[index].len() == 0 {
            branch.children.remove(index);
            branch.digits &= !branch.digit_bit(key);
        }
        if branch.children.len() == 1 {
            *node = branch.children.remove(0);
        } else if branch.len <= LEAF_ROWS {
            *node = Arc::new(Self::new(Body::Leaf(Self::join(branch))));
        }
        Some(row)
    }

    /// The leaf that holds the rows of a branch so small that its children are all leaves.
    fn join(branch: &mut Branch<K, V>) -> Leaf<K, V> {
        let mut joined = Leaf { keys: Vec::new(), rows: Vec::new() };
        for child in branch.children.drain(..) {
            if let Body::Leaf(mut leaf) = Arc::unwrap_or_clone(child).body {
                joined.keys.append(&mut leaf.keys);
                joined.rows.append(&mut leaf.rows);
            }
        }
        joined
    }
}

impl<K: Key, V: Row> Node<K, V> {
    pub(super) fn active(&self) -> u64 {
        *self.active.get_or_init(|| match &self.body {
            Body::Leaf(leaf) => mask(leaf.rows.iter().map(V::is_active)),
            Body::Branch(branch) => mask(branch.children.iter().map(|child| child.active() != 0)),
        })
    }

    pub(super) fn update_active(node: &mut Arc<Self>, update: &mut impl FnMut(K, &mut V)) {
        let active = node.active();
        if active == 0 {
            return;
        }
        match Self::edit(node) {
            Body::Leaf(leaf) => {
                ones(active).for_each(|index| update(leaf.keys[index], &mut leaf.rows[index]));
            }
            Body::Branch(branch) => {
                ones(active)
                    .for_each(|index| Self::update_active(&mut branch.children[index], update));
            }
        }
        // Found now, while the rows are in the processor's cache, rather than in the next tick.
        node.active();
    }
}

fn mask(flags: impl DoubleEndedIterator<Item = bool>) -> u64 {
    flags.rfold(0, |mask, flag| mask << 1 | u64::from(flag))
}
