//! What a host can call. A new method and its wire types go in [`methods`]; [`arrays`] takes
//! grids and batches of routes as flat arrays.

pub(crate) mod arrays;
pub(crate) mod methods;
