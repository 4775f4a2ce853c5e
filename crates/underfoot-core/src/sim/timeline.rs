//! A running world together with its past.

use std::fmt;
use std::sync::Arc;

use super::history::{Entry, History};
use super::limits::Limits;
use super::simulation::{Effect, Simulation};

/// Why a [`Timeline`] did not apply a command. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ApplyError<Refusal> {
    /// The world refused it.
    #[error(transparent)]
    Refused(Refusal),
    /// It would exceed [`Limits::agents`].
    #[error("this would make {wanted} agents, and the limit is {limit}")]
    TooManyAgents {
        /// How many there would be.
        wanted: usize,
        /// How many there may be.
        limit: usize,
    },
}

/// Why a [`Timeline`] did not rewind. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RewindError {
    /// The tick is still to come, or is no longer kept.
    #[error("history reaches from tick {oldest} to tick {newest}")]
    OutOfReach {
        /// The earliest tick that can be reached.
        oldest: u64,
        /// The present tick.
        newest: u64,
    },
    /// History holds no edit that can be undone by itself.
    #[error("there is no edit left to undo")]
    NoEdit,
    /// The world broke its promise of determinism.
    #[error("a command that was accepted in tick {tick} was refused when replayed: {cause}")]
    Diverged {
        /// The tick that had ended.
        tick: u64,
        /// The refusal.
        cause: String,
    },
}

/// A running world that can be rewound, saved and restored.
#[derive(Clone)]
pub struct Timeline<S: Simulation> {
    pub(super) world: S,
    pub(super) history: History<S>,
    pub(super) limits: Limits,
    /// Set while calls that were made on another base or under other rules are repeated. It holds
    /// what [`Simulation::adopt`] noted.
    pub(super) recovery: Option<Vec<String>>,
}

/// For a rewind that keeps every edit between its target tick and the next.
const ALL_EDITS: usize = usize::MAX;

impl<S: Simulation> Timeline<S> {
    /// Begins history at the world's present state.
    pub fn new(world: S) -> Self {
        let history = History::new(world.clone());
        Self { world, history, limits: Limits::default(), recovery: None }
    }

    /// The present state. Clone it to read on another thread.
    pub fn world(&self) -> &S {
        &self.world
    }

    /// What is kept and allowed from now on.
    pub fn limits_mut(&mut self) -> &mut Limits {
        &mut self.limits
    }

    /// The earliest tick that [`rewind`](Self::rewind) reaches.
    pub fn oldest_tick(&self) -> u64 {
        self.history.oldest_tick()
    }

    /// Carries out a command and records it.
    pub fn apply(
        &mut self,
        command: S::Command,
        scratch: &mut S::Scratch,
        events: &mut Vec<S::Event>,
    ) -> Result<S::Reply, ApplyError<S::Refusal>> {
        let (mut next, mut raised) = (self.world.clone(), Vec::new());
        let reply = (next.apply(&command, scratch, &mut raised))
            .or_else(|why| self.recovery.as_ref().and_then(|_| next.force(&command)).ok_or(why))
            .map_err(ApplyError::Refused)?;
        let (wanted, limit) = (next.population(), self.limits.agents);
        if wanted > limit.max(self.world.population()) {
            return Err(ApplyError::TooManyAgents { wanted, limit });
        }
        self.world = next;
        events.append(&mut raised);
        match S::effect(&command) {
            Effect::Edit => {
                self.history.record(Entry::Edit(Arc::new(command)));
                self.history.fold_edits(&self.world);
            }
            Effect::Tick => {
                self.history.record(Entry::Tick(Arc::new(command)));
                self.history.end_tick(&self.world, 0, &self.limits);
            }
            Effect::Restart => self.history = History::new(self.world.clone()),
            Effect::Lasting => {}
        }
        Ok(reply)
    }

    /// Runs some ticks, and hands each one's events to `sink`.
    pub fn step(&mut self, ticks: u64, scratch: &mut S::Scratch, mut sink: impl FnMut(S::Event)) {
        let mut events = Vec::new();
        for remaining in (0..ticks).rev() {
            self.world.step(scratch, &mut events);
            self.history.record(Entry::Steps(1));
            self.history.end_tick(&self.world, remaining, &self.limits);
            events.drain(..).for_each(&mut sink);
        }
    }

    /// Returns to the state just as `tick` ended, and drops all that came later.
    pub fn rewind(&mut self, tick: u64, scratch: &mut S::Scratch) -> Result<(), RewindError> {
        self.go_back(Some(tick), 0, scratch)
    }

    /// As [`rewind`](Self::rewind), but it keeps the edits that were made before the next tick ran.
    pub fn rewind_keeping_edits(
        &mut self,
        tick: u64,
        scratch: &mut S::Scratch,
    ) -> Result<(), RewindError> {
        self.go_back(Some(tick), ALL_EDITS, scratch)
    }

    /// Returns to the state just before the last edit, and drops any ticks that have run since.
    pub fn undo_edit(&mut self, scratch: &mut S::Scratch) -> Result<(), RewindError> {
        let (age, earlier_edits) = self.history.last_edit().ok_or(RewindError::NoEdit)?;
        self.go_back(self.world.tick().checked_sub(age), earlier_edits, scratch)
    }

    /// Returns to the state just before the last tick ran, with the edits that preceded it.
    pub fn undo_tick(&mut self, scratch: &mut S::Scratch) -> Result<(), RewindError> {
        self.go_back(self.world.tick().checked_sub(1), ALL_EDITS, scratch)
    }

    /// `edits` is how many to keep of those that followed the tick.
    fn go_back(
        &mut self,
        tick: Option<u64>,
        edits: usize,
        scratch: &mut S::Scratch,
    ) -> Result<(), RewindError> {
        let (oldest, newest) = (self.oldest_tick(), self.world.tick());
        let tick = tick.filter(|tick| (oldest..=newest).contains(tick));
        let tick = tick.ok_or(RewindError::OutOfReach { oldest, newest })?;
        self.decode_checkpoint(tick);
        let mut past = self.replay(tick, edits, scratch)?;
        past.world.keep_lasting(&self.world);
        self.world = past.world;
        self.history.splice(past.history);
        Ok(())
    }

    /// Replays from the last checkpoint to `target`. It takes checkpoints on the way, so that going
    /// back tick by tick does not replay the same stretch each time.
    fn replay(
        &self,
        target: u64,
        mut edits: usize,
        scratch: &mut S::Scratch,
    ) -> Result<Self, RewindError> {
        let (start, entries) = self.history.since(target);
        let mut past = Self::new(start.clone());
        // The replay must keep its first checkpoint, which is where it joins the older history.
        past.limits = Limits { history_ticks: u64::MAX, ..self.limits };
        past.recovery = self.recovery.as_ref().map(|_| Vec::new());
        for entry in entries {
            if past.world.tick() == target {
                if edits == 0 || !entry.is_edit() {
                    break;
                }
                edits -= 1;
            }
            let remaining = target - past.world.tick();
            past.redo(entry, remaining, scratch).map_err(|refusal| RewindError::Diverged {
                tick: past.world.tick(),
                cause: refusal.to_string(),
            })?;
        }
        Ok(past)
    }

    /// Repeats an entry, but no more than `remaining` ticks of it.
    fn redo(
        &mut self,
        entry: &Entry<S>,
        remaining: u64,
        scratch: &mut S::Scratch,
    ) -> Result<(), S::Refusal> {
        match entry {
            Entry::Steps(count) => {
                for done in 1..=remaining.min(*count) {
                    self.world.step(scratch, &mut Vec::new());
                    self.history.record(Entry::Steps(1));
                    self.history.end_tick(&self.world, remaining - done, &self.limits);
                }
                return Ok(());
            }
            Entry::Edited(world) => self.world = S::clone(world),
            Entry::Edit(command) | Entry::Tick(command) => {
                if let Err(refusal) = self.world.apply(command, scratch, &mut Vec::new()) {
                    // The stored state has this command's effect, so the rewind must go on.
                    if self.recovery.is_none() || !entry.is_edit() {
                        return Err(refusal);
                    }
                    self.world.force(command);
                }
            }
        }
        self.history.record(entry.clone());
        if !entry.is_edit() {
            self.history.end_tick(&self.world, remaining - 1, &self.limits);
        }
        Ok(())
    }
}

impl<S: Simulation> fmt::Debug for Timeline<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Timeline({}, ticks {}..={})", S::KIND, self.oldest_tick(), self.world.tick())
    }
}
