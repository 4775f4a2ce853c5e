//! The buffers and navigators that ticks reuse.

use super::crowd::Crowd;
use crate::cell::Cell;
use crate::route::navigation::navigator::Navigator;

/// A tick's working memory. It holds only caches between ticks.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    pub(crate) crowd: Crowd,
    pub(crate) queue: Vec<RouteRequest>,
    pub(crate) jam: Vec<Jammed>,
    /// One for each thread beyond the first.
    pub(crate) helpers: Vec<Navigator>,
    pub(crate) long_search_navigator: Option<Navigator>,
}

/// An agent that others hold up.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Jammed {
    pub(crate) id: u64,
    pub(crate) at: Cell,
    /// What waiting behind it adds to the cost of a route.
    pub(crate) cost: u16,
}

/// An agent's place in the queue for a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RouteRequest {
    pub(crate) since: u64,
    pub(crate) id: u64,
    pub(crate) is_suspended: bool,
}
