//! Minecraft's file formats and blocks, on Underfoot's voxel world.
//!
//! [`read`] takes a saved game, a region, a `.schem`, `.schematic`, `.litematic`, structure `.nbt`,
//! `.mcstructure` or MagicaVoxel `.vox` file, or a scene, and tells them apart by content. [`open`]
//! makes a world of one, or of a `world.toml` with its blocks and mods.
//!
//! ```
//! use underfoot_minecraft::voxel::{Cell, Scene};
//!
//! let terrain = Scene::new("#_|").build(underfoot_minecraft::blocks())?;
//! let fence = terrain.block(Cell::new(2, 0, 0)).unwrap();
//! assert_eq!((fence.name(), fence.span()), ("minecraft:oak_fence", Some([0, 24])));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod creatures;
mod formats;
mod kind;

use std::sync::{Arc, LazyLock};

pub use formats::{Area, Reading, read, read_area};
#[doc(hidden)]
pub use kind::Minecraft;
pub use kind::open;
#[doc(no_inline)]
pub use underfoot_voxel as voxel;
use underfoot_voxel::{BlockTable, Catalogue};

static CATALOGUE: LazyLock<Arc<Catalogue>> = LazyLock::new(|| {
    Arc::new(Catalogue::new(include_str!("../data/catalogue.txt"), creatures::profiles()))
});

/// The table of Minecraft's blocks. Its scenes also know `_` a slab, `|` a fence and `c` a carpet.
///
/// A world on it has the profiles `minecraft:player`, `minecraft:zombie` and other mobs built in.
#[expect(clippy::missing_panics_doc, reason = "the table is built in, and the tests read it")]
pub fn blocks() -> BlockTable {
    BlockTable::new("minecraft")
        .with_file("blocks.toml", include_str!("../data/blocks.toml"))
        .expect("the built-in table is sound")
        .with_catalogue(Arc::clone(&CATALOGUE))
        .with_symbol('_', "stone_slab")
        .with_symbol('|', "oak_fence")
        .with_symbol('c', "white_carpet")
}
