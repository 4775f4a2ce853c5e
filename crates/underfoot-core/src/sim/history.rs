//! Checkpoints, and what happened between them.
//!
//! Checkpoints thin out with age, so a rewind replays about as many ticks as it goes back.

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;

use serde::Serialize;

use super::limits::Limits;
use super::simulation::Simulation;

/// The estimated memory of a checkpoint beyond its state. This also bounds their number.
const CHECKPOINT_OVERHEAD: usize = 64 << 10;
/// The estimated memory of a recorded command beyond its encoded size.
const ENTRY_OVERHEAD: usize = 64;
/// So many checkpoints are kept whatever the budget, so that a short rewind stays quick.
const MIN_CHECKPOINTS: usize = 8;

#[derive(Clone)]
pub(super) struct History<S: Simulation> {
    /// Oldest first, and never empty.
    spans: VecDeque<Span<S>>,
    bytes: usize,
    /// The share of `bytes` that is in the edits since the last tick.
    edit_bytes: usize,
    /// Checkpoints from a snapshot, oldest first. One is decoded only when a rewind needs it.
    pub(super) encoded: Vec<Encoded>,
}

/// A tick, and the stored form of the state just as it ended.
pub(super) type Encoded = (u64, Arc<[u8]>);

/// A state just as a tick ended, and all that followed until the next checkpoint.
#[derive(Clone)]
struct Span<S: Simulation> {
    start: S,
    entries: Vec<Entry<S>>,
    entry_bytes: usize,
}

pub(super) enum Entry<S: Simulation> {
    Edit(Arc<S::Command>),
    /// The state after a run of edits, which replaces them because it takes less memory.
    Edited(Arc<S>),
    Tick(Arc<S::Command>),
    Steps(u64),
}

// Deriving this would ask that commands be `Clone`.
impl<S: Simulation> Clone for Entry<S> {
    fn clone(&self) -> Self {
        match self {
            Self::Edit(command) => Self::Edit(Arc::clone(command)),
            Self::Edited(world) => Self::Edited(Arc::clone(world)),
            Self::Tick(command) => Self::Tick(Arc::clone(command)),
            Self::Steps(count) => Self::Steps(*count),
        }
    }
}

impl<S: Simulation> Entry<S> {
    pub(super) fn is_edit(&self) -> bool {
        matches!(self, Self::Edit(_) | Self::Edited(_))
    }

    pub(super) fn ticks(&self) -> u64 {
        match self {
            Self::Edit(_) | Self::Edited(_) => 0,
            Self::Tick(_) => 1,
            Self::Steps(count) => *count,
        }
    }

    fn bytes(&self) -> usize {
        ENTRY_OVERHEAD
            + match self {
                Self::Edit(command) | Self::Tick(command) => encoded_size(&**command),
                Self::Edited(world) => world.state_bytes(),
                Self::Steps(_) => 0,
            }
    }
}

impl<S: Simulation> Span<S> {
    fn bytes(&self) -> usize {
        checkpoint_bytes(&self.start) + self.entry_bytes
    }
}

fn checkpoint_bytes(world: &impl Simulation) -> usize {
    world.state_bytes() + CHECKPOINT_OVERHEAD
}

impl<S: Simulation> History<S> {
    pub(super) fn new(start: S) -> Self {
        let mut history =
            Self { spans: VecDeque::new(), bytes: 0, edit_bytes: 0, encoded: Vec::new() };
        history.open_span(start);
        history
    }

    pub(super) fn oldest_tick(&self) -> u64 {
        self.tick_of(0)
    }

    fn tick_of(&self, index: usize) -> u64 {
        self.spans[index].start.tick()
    }

    fn last(&mut self) -> &mut Span<S> {
        let index = self.spans.len() - 1;
        &mut self.spans[index]
    }

    /// The span in which `tick` ended, or else the oldest.
    fn index_of(&self, tick: u64) -> usize {
        self.spans.partition_point(|span| span.start.tick() <= tick).saturating_sub(1)
    }

    /// The last checkpoint at or before `tick`, and everything since.
    pub(super) fn since(&self, tick: u64) -> (&S, impl Iterator<Item = &Entry<S>>) {
        let index = self.index_of(tick);
        (&self.spans[index].start, self.spans.range(index..).flat_map(|span| &span.entries))
    }

    /// How many ticks ago the last edit was made, and how many edits came between it and the tick
    /// before. `None` if there is none, or it has been folded.
    pub(super) fn last_edit(&self) -> Option<(u64, usize)> {
        let mut entries = self.spans.iter().flat_map(|span| &span.entries).rev();
        let mut age = 0;
        let last = entries.find(|entry| {
            age += entry.ticks();
            entry.is_edit()
        })?;
        matches!(last, Entry::Edit(_)).then(|| (age, entries.take_while(|it| it.is_edit()).count()))
    }

    pub(super) fn clone_since(&self, tick: u64) -> Self {
        let spans: VecDeque<_> = self.spans.range(self.index_of(tick)..).cloned().collect();
        let (bytes, encoded) = (spans.iter().map(Span::bytes).sum(), self.encoded.clone());
        Self { spans, bytes, edit_bytes: self.edit_bytes, encoded }
    }

    /// The last encoded checkpoint at or before `tick`, unless a decoded one is as near.
    pub(super) fn encoded_before(&self, tick: u64) -> Option<&Encoded> {
        let decoded = self.tick_of(self.index_of(tick));
        self.encoded.iter().rfind(|(at, _)| decoded < *at && *at <= tick)
    }

    /// Adds a checkpoint for a tick that has ended and has none.
    pub(super) fn insert(&mut self, start: S) {
        let index = self.index_of(start.tick());
        let span = &mut self.spans[index];
        let mut reached = span.start.tick();
        let ends_it = |entry: &Entry<S>| {
            reached += entry.ticks();
            reached >= start.tick()
        };
        let Some(last) = span.entries.iter().position(ends_it) else { return };
        let mut entries = span.entries.split_off(last + 1);
        let mut entry_bytes = entries.iter().map(Entry::bytes).sum();
        span.entry_bytes -= entry_bytes;
        let beyond = reached - start.tick();
        if let Entry::Steps(count) = &mut span.entries[last]
            && beyond > 0
        {
            *count -= beyond;
            entries.insert(0, Entry::Steps(beyond));
            entry_bytes += ENTRY_OVERHEAD;
            self.bytes += ENTRY_OVERHEAD;
        }
        self.bytes += checkpoint_bytes(&start);
        self.spans.insert(index + 1, Span { start, entries, entry_bytes });
    }

    pub(super) fn record(&mut self, entry: Entry<S>) {
        if let (Entry::Steps(more), Some(Entry::Steps(count))) =
            (&entry, self.last().entries.last_mut())
        {
            *count += more;
            return;
        }
        let bytes = entry.bytes();
        self.edit_bytes = if entry.is_edit() { self.edit_bytes + bytes } else { 0 };
        self.bytes += bytes;
        self.last().entry_bytes += bytes;
        self.last().entries.push(entry);
    }

    /// Keeps a world that is edited without end, and never ticks, from filling memory.
    pub(super) fn fold_edits(&mut self, world: &S) {
        if self.edit_bytes > 2 * checkpoint_bytes(world) {
            let freed = std::mem::take(&mut self.edit_bytes);
            self.bytes -= freed;
            let span = self.last();
            span.entry_bytes -= freed;
            while span.entries.pop_if(|entry| entry.is_edit()).is_some() {}
            self.record(Entry::Edited(Arc::new(world.clone())));
        }
    }

    /// Notes that a tick has ended, with `remaining` more about to follow.
    pub(super) fn end_tick(&mut self, world: &S, remaining: u64, limits: &Limits) {
        // Skip the checkpoints that thinning would drop before this run of ticks ends.
        let gap = world.tick() - self.last().start.tick();
        if remaining == 0 || remaining.is_power_of_two() || gap >= limits.history_ticks / 2 {
            self.open_span(world.clone());
            self.thin(world.tick(), limits);
            self.fit_budget(world.tick(), limits);
            self.encoded.retain(|(tick, _)| world.tick() - tick <= limits.history_ticks);
        }
    }

    /// Replaces everything from the first checkpoint of `newer` on.
    pub(super) fn splice(&mut self, mut newer: Self) {
        for dropped in self.spans.drain(self.index_of(newer.oldest_tick())..) {
            self.bytes -= dropped.bytes();
        }
        self.encoded.retain(|(tick, _)| *tick < newer.oldest_tick());
        self.spans.append(&mut newer.spans);
        self.bytes += newer.bytes;
        self.edit_bytes = newer.edit_bytes;
    }

    fn open_span(&mut self, start: S) {
        self.bytes += checkpoint_bytes(&start);
        self.spans.push_back(Span { start, entries: Vec::new(), entry_bytes: 0 });
    }

    /// The gap that dropping a checkpoint would leave, and how long ago that gap would end.
    fn gap_and_age(&self, index: usize, now: u64) -> (u64, u64) {
        let next = self.tick_of(index + 1);
        (next - self.tick_of(index - 1), now - next)
    }

    fn thin(&mut self, now: u64, limits: &Limits) {
        for index in (1..self.spans.len() - 1).rev() {
            let (gap, age) = self.gap_and_age(index, now);
            if gap <= age.min(limits.history_ticks) {
                self.drop_checkpoint(index);
            } else if age / 2 > limits.history_ticks {
                break;
            }
        }
    }

    fn fit_budget(&mut self, now: u64, limits: &Limits) {
        while self.bytes > limits.history_bytes && self.spans.len() > 1 {
            if now - self.tick_of(1) >= limits.history_ticks {
                if let Some(oldest) = self.spans.pop_front() {
                    self.bytes -= oldest.bytes();
                }
            } else if let Some(index) = self.least_useful(now, limits) {
                self.drop_checkpoint(index);
            } else {
                break;
            }
        }
    }

    /// The checkpoint whose loss would slow rewinds least, in proportion to their length.
    fn least_useful(&self, now: u64, limits: &Limits) -> Option<usize> {
        if self.spans.len() <= MIN_CHECKPOINTS {
            return None;
        }
        (1..self.spans.len() - 2)
            .map(|index| (index, self.gap_and_age(index, now)))
            .filter(|(_, (gap, _))| *gap <= limits.history_ticks)
            .min_by_key(|(_, (gap, age))| gap.saturating_mul(16) / age)
            .map(|(index, _)| index)
    }

    fn drop_checkpoint(&mut self, index: usize) {
        if let Some(mut dropped) = self.spans.remove(index) {
            self.bytes -= checkpoint_bytes(&dropped.start);
            let earlier = &mut self.spans[index - 1];
            earlier.entry_bytes += dropped.entry_bytes;
            earlier.entries.append(&mut dropped.entries);
        }
    }
}

/// How many bytes a value takes without its field names, which is near what it takes in memory.
fn encoded_size(value: &impl Serialize) -> usize {
    struct Counter(usize);

    impl io::Write for Counter {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.0 += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    let mut counter = Counter(0);
    // A value that cannot be encoded is reported when it is saved.
    rmp_serde::encode::write(&mut counter, value).map_or(0, |()| counter.0)
}
