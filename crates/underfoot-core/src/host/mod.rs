//! An open world of any kind, as the engine, the command and the server see it.
//!
//! [`Host`] and [`Reader`] are the interface, and [`Hosted`] wraps a world in it. A read that every
//! world has is registered in `reader`.

mod reader;
mod reopening;
mod running;
mod static_host;
mod traits;

pub use self::traits::{Host, Reader, SaveJob, Written};
use crate::api::{Running, Served};
use crate::diagnostic::LoadError;

/// Makes a [`Host`] of a world. Outside the stable API.
#[derive(Debug)]
pub enum Hosted {}

impl Hosted {
    /// The most ticks that a `step` runs until [`Host::set_limits`] says otherwise.
    pub const TICKS_PER_CALL: u64 = running::TICKS_PER_CALL;

    /// Hosts a world that does not run.
    pub fn boxed(world: impl Served) -> Box<dyn Host> {
        Box::new(static_host::StaticHost::new(world))
    }

    /// Lets [`Reload::REOPEN`](crate::kind::Reload::REOPEN) replace a world that does not run with
    /// what `open` gives. The call reads files, so no journal can repeat it.
    pub fn reopening(
        host: Box<dyn Host>,
        open: impl Fn() -> Result<Box<dyn Host>, LoadError> + Send + Sync + 'static,
    ) -> Box<dyn Host> {
        Box::new(reopening::ReopeningHost { host, open })
    }

    /// Hosts a world that runs. Its history begins here.
    pub fn running(world: impl Running) -> Box<dyn Host> {
        Box::new(running::RunningHost::new(world))
    }
}
