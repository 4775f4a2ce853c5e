//! Reads and writes, whichever transport they came by.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use tokio::sync::oneshot;
use tokio::time::{Instant, timeout_at};
use underfoot_core::api::CallError;
use underfoot_core::{Interrupt, Reader};

use crate::code;
use crate::config::Limits;
use crate::journal::{Receipt, Stamp, State, WriteCall, WriteRequest};
use crate::runtime::shared::{Phase, Role, Shared};

/// The side of a server that callers use. Clones share it.
#[derive(Clone, Debug)]
pub struct Service {
    pub(crate) shared: Arc<Shared>,
}

/// A queued read. Dropping it interrupts the work.
pub(crate) struct Reading<T> {
    pub(crate) state: Stamp,
    answer: oneshot::Receiver<T>,
    shared: Arc<Shared>,
    deadline: Instant,
    interrupt: Interrupt,
}

/// A queued write.
pub(crate) struct Writing(oneshot::Receiver<Result<Receipt, CallError>>);

impl Service {
    pub(crate) fn new(shared: Arc<Shared>) -> Self {
        Self { shared }
    }

    /// What callers may ask for.
    pub fn limits(&self) -> &Limits {
        &self.shared.limits
    }

    /// Identifies the state that a read would see now.
    pub fn stamp(&self) -> Stamp {
        self.shared.state.borrow().stamp
    }

    /// Records another process's sequence number, for the `replica_lag` metric.
    pub fn note_remote_sequence(&self, sequence: u64) {
        let heard = self.shared.metrics.remote_sequence.inner();
        heard.fetch_max(sequence as i64, std::sync::atomic::Ordering::Relaxed);
    }

    /// Whether the server has been asked to stop.
    pub fn is_stopping(&self) -> bool {
        self.shared.is_stopping()
    }

    /// Waits until the server is asked to stop.
    pub async fn stopping(&self) {
        self.shared.reached(Phase::Draining).await;
    }

    /// Runs `work` on the present state, under the limits of a read, and says which state that was.
    pub async fn read<T: Send + 'static>(
        &self,
        work: impl FnOnce(&dyn Reader, &Interrupt) -> T + Send + 'static,
    ) -> Result<(T, Stamp), CallError> {
        let reading = self.begin_read(0, self.deadline(), work).await?;
        let state = reading.state;
        Ok((reading.finish().await?, state))
    }

    /// Makes a change, and answers once the journal has it.
    pub async fn write(&self, call: WriteCall) -> Result<Receipt, CallError> {
        self.begin_write(call).await?.finish().await
    }

    /// Makes some changes in order, and lets them share a flush.
    pub async fn write_all(&self, calls: Vec<WriteCall>) -> Vec<Result<Receipt, CallError>> {
        let (mut queued, mut answers) = (Vec::new(), Vec::new());
        for call in calls {
            queued.push(self.begin_write(call).await);
        }
        for writing in queued {
            answers.push(async { writing?.finish().await }.await);
        }
        answers
    }

    /// Waits, until the deadline of a read, for a state numbered `sequence` or higher.
    pub async fn catch_up(&self, sequence: u64) -> Result<(), CallError> {
        self.state_from(sequence, self.deadline()).await.map(drop)
    }

    pub(crate) fn deadline(&self) -> Instant {
        Instant::now() + self.shared.limits.deadline
    }

    pub(crate) fn refuse_if_halted(&self) -> Result<(), CallError> {
        match &*self.shared.role.borrow() {
            Role::Halted(error) => {
                Err(CallError::new(code::UNAVAILABLE, format_args!("this replica halted: {error}")))
            }
            _ => Ok(()),
        }
    }

    pub(crate) async fn state_from(
        &self,
        sequence: u64,
        deadline: Instant,
    ) -> Result<Arc<State>, CallError> {
        self.refuse_if_halted()?;
        let present = self.shared.present();
        if present.stamp.sequence >= sequence {
            return Ok(present);
        }
        // Start the batch's earlier reads, or they could pass their deadlines during this wait.
        self.shared.readers.wake();
        let mut states = self.shared.state.subscribe();
        let reached = states.wait_for(|state| state.stamp.sequence >= sequence);
        let state = timeout_at(deadline, reached).await.ok().and_then(Result::ok);
        state.map(|state| Arc::clone(&state)).ok_or_else(|| {
            let present = self.stamp().sequence;
            let message = format_args!("min_sequence: the state is {present}, and not {sequence}");
            CallError::new(code::DEADLINE, message)
        })
    }

    /// Queues `work` once the state has reached `min_sequence`, which must happen by
    /// `wait_deadline`.
    pub(crate) async fn begin_read<T: Send + 'static>(
        &self,
        min_sequence: u64,
        wait_deadline: Instant,
        work: impl FnOnce(&dyn Reader, &Interrupt) -> T + Send + 'static,
    ) -> Result<Reading<T>, CallError> {
        let deadline = self.deadline();
        Ok(self.queue_read(self.state_from(min_sequence, wait_deadline).await?, deadline, work))
    }

    /// Queues `work` on a given state.
    pub(crate) fn queue_read<T: Send + 'static>(
        &self,
        state: Arc<State>,
        deadline: Instant,
        work: impl FnOnce(&dyn Reader, &Interrupt) -> T + Send + 'static,
    ) -> Reading<T> {
        let (stamp, (done, answer)) = (state.stamp, oneshot::channel());
        let interrupt = Interrupt::default();
        let watched = interrupt.clone();
        self.shared.readers.add(Box::new(move || {
            if !watched.is_raised() {
                let work = AssertUnwindSafe(|| work(state.reader.as_ref(), &watched));
                let _ = catch_unwind(work).map(|value| done.send(value));
            }
        }));
        Reading { state: stamp, answer, deadline, interrupt, shared: Arc::clone(&self.shared) }
    }

    pub(crate) async fn begin_write(&self, call: WriteCall) -> Result<Writing, CallError> {
        let (reply, answer) = oneshot::channel();
        match timeout_at(self.deadline(), self.shared.requests.send(WriteRequest { call, reply }))
            .await
        {
            Ok(Ok(())) => Ok(Writing(answer)),
            Ok(Err(_)) => Err(code::stopped()),
            Err(_) => {
                Err(CallError::new(code::UNAVAILABLE, "too many writes wait; try again later"))
            }
        }
    }
}

impl<T> Reading<T> {
    pub(crate) async fn finish(mut self) -> Result<T, CallError> {
        // Let other ready calls queue their jobs first, so that one wake-up serves them all.
        tokio::task::yield_now().await;
        self.shared.readers.wake();
        match timeout_at(self.deadline, &mut self.answer).await {
            Ok(done) => done.map_err(|_| CallError::new(CallError::INTERNAL, "the read failed")),
            Err(_) => Err(CallError::new(code::DEADLINE, "the read passed its deadline")),
        }
    }
}

impl<T> Drop for Reading<T> {
    fn drop(&mut self) {
        self.interrupt.raise();
    }
}

impl Writing {
    pub(crate) async fn finish(self) -> Result<Receipt, CallError> {
        self.0.await.unwrap_or_else(|_| Err(code::outcome_unknown("the writer stepped down")))
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::journal::Writer;
    use crate::journal::tests::machine;

    #[tokio::test]
    async fn a_read_that_is_late_or_abandoned_gives_up_its_thread() {
        let limits = Limits { parallel_reads: 1, ..Limits::default() };
        let service = Service::new(Writer::open(machine(), limits).0);
        for is_late in [true, false] {
            let (began, has_begun) = oneshot::channel();
            let endless = service.begin_read(0, service.deadline(), |_, interrupt| {
                began.send(()).unwrap();
                while !interrupt.is_raised() {
                    std::thread::sleep(Duration::from_millis(1));
                }
            });
            let mut endless = endless.await.unwrap();
            service.shared.readers.wake();
            has_begun.await.unwrap();
            if is_late {
                endless.deadline = Instant::now();
                assert_eq!(endless.finish().await.unwrap_err().code, code::DEADLINE);
            } else {
                drop(endless);
            }
            assert_eq!(service.read(|world, _| world.kind()).await.unwrap().0, "space");
        }
    }
}
