//! The maps of Standard of Iron: its JSON files, its footprints and the ground that it builds.
//!
//! ```
//! use underfoot_map::iron::{MapFile, Settings};
//!
//! let text = r#"{"grid": {"width": 40, "height": 40},
//!     "world_props": [{"type": "statue", "x": 20, "z": 20}, {"type": "plant", "x": 21.0, "z": 20.0}]}"#;
//! let file = MapFile::parse("square.json", text, &Settings::default())?;
//! assert_eq!(file.map().defects().len(), 1);
//! assert_eq!(file.repaired_text()?, text.replace("21.0", "21.24"));
//! # Ok::<(), underfoot_map::LoadError>(())
//! ```

pub(crate) mod terrain;

pub use crate::formats::iron::dump::read_dump;
pub use crate::formats::iron::file::MapFile;
pub use crate::formats::iron::footprints::Footprints;
pub use crate::formats::iron::probe::Probe;
pub use crate::formats::iron::settings::{Edition, Settings, SurfaceMode};
