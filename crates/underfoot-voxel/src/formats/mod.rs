//! Users' files: `blocks` files, `profiles` in RON, and a `scene` drawn in text.
//!
//! A format that suits any game gets a module here. One game's terrain files go in that game's
//! crate. Every terrain file, even a scene, is opened through `kind::Game`, so a new format of
//! terrain also needs the steps at the top of `underfoot-minecraft`'s `formats/mod.rs`.

mod blocks;
pub(crate) mod profiles;
mod ron;
mod scene;

pub use scene::Scene;
