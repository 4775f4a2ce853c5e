//! The open list of a search whose estimates never fall.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::navigation::NodeId;

/// A move raises the estimate by less than this, unless it has a large malus.
const BUCKETS: u64 = u64::BITS as u64;

const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Entry {
    node: NodeId,
    /// The entry beneath it in its bucket.
    next: u32,
}

/// A ring of buckets, one for each of the next estimates, with a heap for those beyond.
///
/// Of equal estimates the newest comes out first, so a search runs straight across open ground.
/// The order depends only on the order of the pushes, and never on an id.
#[derive(Debug)]
pub(super) struct Queue {
    /// All that were ever pushed.
    entries: Vec<Entry>,
    tops: [u32; BUCKETS as usize],
    /// A bit for each bucket that holds any.
    occupied: u64,
    /// The estimate of the last pop.
    least: u64,
    distant: BinaryHeap<(Reverse<u64>, u32)>,
}

impl Queue {
    /// Empties it, for a search whose first estimate is `least`.
    pub(super) fn restart(&mut self, least: u64) {
        self.entries.clear();
        self.distant.clear();
        (self.tops, self.occupied, self.least) = ([END; BUCKETS as usize], 0, least);
    }

    /// Every node that was pushed since the restart.
    pub(super) fn history(&self) -> impl Iterator<Item = NodeId> {
        self.entries.iter().map(|entry| entry.node)
    }

    #[inline]
    pub(super) fn push(&mut self, estimate: u64, node: NodeId) {
        debug_assert!(estimate >= self.least, "the heuristic is not consistent");
        let (index, bucket) = (self.entries.len() as u32, (estimate % BUCKETS) as usize);
        self.entries.push(Entry { node, next: self.tops[bucket] });
        if estimate - self.least < BUCKETS {
            self.tops[bucket] = index;
            self.occupied |= 1 << bucket;
        } else {
            self.distant.push((Reverse(estimate), index));
        }
    }

    #[inline]
    pub(super) fn pop(&mut self) -> Option<NodeId> {
        let ahead = self.occupied.rotate_right((self.least % BUCKETS) as u32).trailing_zeros();
        let near = self.least + u64::from(ahead);
        if let Some(&(Reverse(estimate), index)) = self.distant.peek()
            && (estimate < near || self.occupied == 0)
        {
            self.distant.pop();
            self.least = estimate;
            return Some(self.entries[index as usize].node);
        }
        let bucket = (near % BUCKETS) as usize;
        let entry = *self.entries.get(self.tops[bucket] as usize)?;
        self.least = near;
        self.tops[bucket] = entry.next;
        self.occupied ^= u64::from(entry.next == END) << bucket;
        Some(entry.node)
    }
}

impl Default for Queue {
    fn default() -> Self {
        let (entries, distant) = Default::default();
        Self { entries, tops: [END; BUCKETS as usize], occupied: 0, least: 0, distant }
    }
}
