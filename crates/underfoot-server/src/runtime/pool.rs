//! The threads that reads run on.
//!
//! Waking a thread costs more than a short search does. So adding a job wakes nobody: callers add
//! theirs, and the first to wait for its answer wakes one thread for them all. Tokio's blocking pool
//! wakes a thread for each job.

use std::collections::VecDeque;
use std::fmt;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

type Job = Box<dyn FnOnce() + Send>;

/// Its threads start as they are needed, and end with it.
pub(crate) struct Pool(Arc<Inner>);

struct Inner {
    queue: Mutex<Queue>,
    wakeup: Condvar,
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Job>,
    unstarted: usize,
    asleep: usize,
    running: usize,
    /// A thread has been woken and has not yet reached the queue. It wakes the next if jobs remain.
    is_waking: bool,
    is_closed: bool,
}

impl Pool {
    pub(crate) fn new(threads: usize) -> Self {
        let queue = Mutex::new(Queue { unstarted: threads, ..Queue::default() });
        Self(Arc::new(Inner { queue, wakeup: Condvar::new() }))
    }

    /// The job may not start before [`wake`](Self::wake) is called. It must not panic.
    pub(crate) fn add(&self, job: Job) {
        self.0.queue().jobs.push_back(job);
    }

    pub(crate) fn wake(&self) {
        self.0.wake(self.0.queue());
    }

    pub(crate) fn running(&self) -> usize {
        self.0.queue().running
    }
}

impl Inner {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wake(self: &Arc<Self>, mut queue: MutexGuard<'_, Queue>) {
        if queue.jobs.is_empty() || queue.is_waking {
            return;
        }
        if queue.asleep > 0 {
            queue.is_waking = true;
            drop(queue);
            self.wakeup.notify_one();
        } else if queue.unstarted > 0 {
            let inner = Arc::clone(self);
            let thread = std::thread::Builder::new().name("read".to_owned());
            queue.is_waking = thread.spawn(move || inner.work()).is_ok();
            queue.unstarted -= usize::from(queue.is_waking);
        }
    }

    fn work(self: Arc<Self>) {
        let mut queue = self.queue();
        queue.is_waking = false;
        while !queue.is_closed {
            if let Some(job) = queue.jobs.pop_front() {
                queue.running += 1;
                // This job may be long, and must not hold up those behind it.
                self.wake(queue);
                job();
                queue = self.queue();
                queue.running -= 1;
            } else {
                queue.asleep += 1;
                queue = self.wakeup.wait(queue).unwrap_or_else(PoisonError::into_inner);
                queue.asleep -= 1;
                queue.is_waking = false;
            }
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.0.queue().is_closed = true;
        self.0.wakeup.notify_all();
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool").field("running", &self.running()).finish()
    }
}
