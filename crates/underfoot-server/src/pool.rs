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
pub(crate) struct Pool(Arc<Shared>);

struct Shared {
    queue: Mutex<Queue>,
    roused: Condvar,
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Job>,
    unstarted: usize,
    asleep: usize,
    running: usize,
    /// A thread is on its way to the queue, and will rouse the next if it leaves jobs there.
    is_rousing: bool,
    is_closed: bool,
}

impl Pool {
    pub(crate) fn new(threads: usize) -> Self {
        let queue = Mutex::new(Queue { unstarted: threads, ..Queue::default() });
        Self(Arc::new(Shared { queue, roused: Condvar::new() }))
    }

    /// The job may not start before [`rouse`](Self::rouse) is called. It must not panic.
    pub(crate) fn add(&self, job: Job) {
        self.0.queue().jobs.push_back(job);
    }

    pub(crate) fn rouse(&self) {
        self.0.rouse(self.0.queue());
    }

    pub(crate) fn running(&self) -> usize {
        self.0.queue().running
    }
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn rouse(self: &Arc<Self>, mut queue: MutexGuard<'_, Queue>) {
        if queue.jobs.is_empty() || queue.is_rousing {
            return;
        }
        if queue.asleep > 0 {
            queue.is_rousing = true;
            drop(queue);
            self.roused.notify_one();
        } else if queue.unstarted > 0 {
            let shared = Arc::clone(self);
            let thread = std::thread::Builder::new().name("read".to_owned());
            queue.is_rousing = thread.spawn(move || shared.work()).is_ok();
            queue.unstarted -= usize::from(queue.is_rousing);
        }
    }

    fn work(self: Arc<Self>) {
        let mut queue = self.queue();
        queue.is_rousing = false;
        while !queue.is_closed {
            if let Some(job) = queue.jobs.pop_front() {
                queue.running += 1;
                // This job may be long, and must not hold up those behind it.
                self.rouse(queue);
                job();
                queue = self.queue();
                queue.running -= 1;
            } else {
                queue.asleep += 1;
                queue = self.roused.wait(queue).unwrap_or_else(PoisonError::into_inner);
                queue.asleep -= 1;
                queue.is_rousing = false;
            }
        }
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.0.queue().is_closed = true;
        self.0.roused.notify_all();
    }
}

impl fmt::Debug for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pool").field("running", &self.running()).finish()
    }
}
