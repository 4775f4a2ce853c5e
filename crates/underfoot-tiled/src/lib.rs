//! Opens maps from the [Tiled](https://www.mapeditor.org) editor as grid and hex worlds.
//!
//! A hexagonal map is a hex world, and any other a grid world. A map opens by itself, with the
//! collision shapes and properties that it has, or through a manifest that gives it terrains.
//!
//! ```
//! # #[cfg(feature = "hex")] {
//! use underfoot_core::Files;
//! use underfoot_tiled::TiledMap;
//!
//! let text = r#"
//!     <map orientation="hexagonal" staggeraxis="y" staggerindex="odd" hexsidelength="16"
//!          width="3" height="1" tilewidth="32" tileheight="32">
//!       <layer name="ground"><data encoding="csv">7,7,9</data></layer>
//!       <objectgroup><object name="camp" x="80" y="16"><point/></object></objectgroup>
//!     </map>"#;
//! let map = TiledMap::open_among(&Files::from_iter([("land.tmx", text)]), "land.tmx")?;
//! assert_eq!((map.place("camp"), map.tiles([2, 0])), (Some([2, 0]), vec![9]));
//! let world = map.hex_world()?;
//! # }
//! # Ok::<(), underfoot_core::LoadError>(())
//! ```

mod annotate;
mod geometry;
mod init;
#[doc(hidden)]
pub mod kind;
mod model;
mod paint;
mod read;
mod syntax;
#[cfg(test)]
mod tests;
mod tiled_map;
mod worlds;

pub use tiled_map::TiledMap;
#[doc(no_inline)]
pub use underfoot_core::{Files, LoadError};
