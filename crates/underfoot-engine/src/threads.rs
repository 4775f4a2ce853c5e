//! The threads that an engine may use.

#[cfg(feature = "threads")]
use std::{io, num::NonZeroUsize, sync::Arc};

#[cfg(feature = "threads")]
use rayon::prelude::*;
use underfoot_core::parallel;

/// The threads on which an engine loads, steps and finds batches of routes. They never change a
/// result. The default is [`Threads::none`], and a clone shares its pool.
#[derive(Clone, Debug, Default)]
pub struct Threads(Pool);

#[derive(Clone, Debug, Default)]
enum Pool {
    #[default]
    None,
    #[cfg(feature = "threads")]
    Global,
    #[cfg(feature = "threads")]
    Own(Arc<rayon::ThreadPool>),
}

impl Threads {
    /// All work is done on the thread that calls.
    pub fn none() -> Self {
        Self(Pool::None)
    }

    /// Rayon's global pool, which has a thread for each core unless the program has set it up.
    #[cfg(feature = "threads")]
    pub fn global() -> Self {
        Self(Pool::Global)
    }

    /// Starts so many threads. It fails where the system has none to give, as on wasm32.
    #[cfg(feature = "threads")]
    pub fn pool(count: NonZeroUsize) -> io::Result<Self> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count.get()).build();
        Ok(Self(Pool::Own(Arc::new(pool.map_err(io::Error::other)?))))
    }

    /// Does `work`, whose parallel parts use these threads and no others.
    pub(crate) fn run<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        match &self.0 {
            Pool::None => parallel::forbid(work),
            #[cfg(feature = "threads")]
            Pool::Global => work(),
            #[cfg(feature = "threads")]
            Pool::Own(pool) => pool.install(work),
        }
    }

    /// The result of `work` for each chunk of `numbers`, in order.
    pub(crate) fn map_chunks<T: Send>(
        &self,
        numbers: &[f64],
        chunk_length: usize,
        work: impl Fn(&[f64]) -> T + Send + Sync,
    ) -> Vec<T> {
        self.run(|| {
            #[cfg(feature = "threads")]
            if parallel::is_allowed() {
                return numbers.par_chunks(chunk_length).map(work).collect();
            }
            numbers.chunks(chunk_length).map(work).collect()
        })
    }
}
