//! Users' files: `blocks` files, `profiles` in RON, and a `scene` drawn in text.
//!
//! A format that suits any game gets a module here. One game's terrain files go in that game's
//! crate, behind `kind::Game`.

mod blocks;
pub(crate) mod profiles;
mod ron;
mod scene;

pub use scene::Scene;
