//! Routes: the search for them, and the reasons why there may be none.
//!
//! | module | what goes there |
//! |---|---|
//! | `query`, `options`, `outcome` | the types that callers give and get |
//! | `navigation` | the `Navigator`, which takes every query, and its caches |
//! | `search` | A* and flood fills |
//! | `reach` | the index that says whether a route exists without searching |
//! | `explain` | why there is no route, and what would open one |
//!
//! Which moves exist, and what they cost, is decided in `rule`.

pub(crate) mod explain;
pub(crate) mod navigation;
pub(crate) mod options;
pub(crate) mod outcome;
pub(crate) mod query;
mod reach;
mod search;
