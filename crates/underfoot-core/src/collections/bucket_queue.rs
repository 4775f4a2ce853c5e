//! The open list of a search whose estimates never fall.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A move raises the estimate by less than this, unless it is unusually costly.
const BUCKETS: u64 = u64::BITS as u64;

const END: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Entry {
    node: u32,
    /// The entry beneath it in its bucket.
    next: u32,
}

/// A ring of buckets, one for each of the next estimates, with a heap for those beyond.
///
/// Of equal estimates the newest comes out first, so a search runs straight across open ground.
/// The order depends only on the order of the pushes, and never on an id.
#[derive(Debug)]
pub struct BucketQueue {
    /// The first `pushed` are every entry since the restart, popped or not.
    entries: Vec<Entry>,
    pushed: usize,
    tops: [u32; BUCKETS as usize],
    /// A bit for each bucket that holds any.
    occupied: u64,
    /// The estimate of the last pop.
    least: u64,
    distant: BinaryHeap<(Reverse<u64>, u32)>,
}

impl BucketQueue {
    /// Empties it, for a search whose first estimate is `least`.
    #[inline]
    pub fn restart(&mut self, least: u64) {
        self.pushed = 0;
        self.distant.clear();
        (self.tops, self.occupied, self.least) = ([END; BUCKETS as usize], 0, least);
    }

    /// The estimate of the last pop.
    #[inline]
    pub fn last_estimate(&self) -> u64 {
        self.least
    }

    /// Every node that was pushed since the restart.
    #[inline]
    pub fn history(&self) -> impl Iterator<Item = u32> {
        self.entries[..self.pushed].iter().map(|entry| entry.node)
    }

    /// Reserves space for `most` pushes, so that no push has to grow the queue.
    #[inline]
    pub fn batch(&mut self, most: usize) -> Batch<'_> {
        if self.entries.len() < self.pushed + most {
            self.entries.resize(2 * (self.pushed + most), Entry { node: 0, next: END });
        }
        Batch { pushed: self.pushed, occupied: self.occupied, least: self.least, queue: self }
    }

    /// Takes out a node with the least estimate.
    #[inline]
    pub fn pop(&mut self) -> Option<u32> {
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

/// Pushes onto a queue. Its copies of the counters stay in registers, and are put back when it ends.
#[derive(Debug)]
pub struct Batch<'a> {
    queue: &'a mut BucketQueue,
    pushed: usize,
    occupied: u64,
    least: u64,
}

impl Batch<'_> {
    /// Adds a node. Its estimate must be no less than that of the last pop.
    #[inline]
    pub fn push(&mut self, estimate: u64, node: u32) {
        debug_assert!(estimate >= self.least, "the heuristic is not consistent");
        let (index, bucket) = (self.pushed as u32, (estimate % BUCKETS) as usize);
        self.queue.entries[self.pushed] = Entry { node, next: self.queue.tops[bucket] };
        self.pushed += 1;
        if estimate - self.least < BUCKETS {
            self.queue.tops[bucket] = index;
            self.occupied |= 1 << bucket;
        } else {
            self.queue.distant.push((Reverse(estimate), index));
        }
    }
}

impl Drop for Batch<'_> {
    #[inline]
    fn drop(&mut self) {
        (self.queue.pushed, self.queue.occupied) = (self.pushed, self.occupied);
    }
}

impl Default for BucketQueue {
    fn default() -> Self {
        let (entries, distant) = Default::default();
        Self { entries, pushed: 0, tops: [END; BUCKETS as usize], occupied: 0, least: 0, distant }
    }
}
