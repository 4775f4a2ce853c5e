//! Users' files. Nothing else parses.

mod blocks;
pub(crate) mod profiles;
mod ron;
mod scene;

pub use scene::Scene;
