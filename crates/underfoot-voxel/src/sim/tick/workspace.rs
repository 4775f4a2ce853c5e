//! The buffers and navigators that ticks reuse.

use super::crowd::Crowd;
use crate::route::navigation::navigator::Navigator;

/// A tick's working memory. It holds only caches between ticks.
#[derive(Debug, Default)]
pub(crate) struct Workspace {
    pub(crate) crowd: Crowd,
    pub(crate) queue: Vec<RouteRequest>,
    /// One for each thread beyond the first.
    pub(crate) helpers: Vec<Navigator>,
    pub(crate) long_search_navigator: Option<Navigator>,
}

/// An agent's place in the queue for a route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct RouteRequest {
    pub(crate) since: u64,
    pub(crate) id: u64,
    pub(crate) is_suspended: bool,
}
