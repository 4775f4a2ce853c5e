//! A deterministic world-and-movement engine for game servers.
//!
//! This crate re-exports each world behind a feature of its name, and builds the `underfoot`
//! command. A game that needs one world can depend on that world's crate alone.

#[doc(no_inline)]
pub use underfoot_core::{
    self as common, Diagnostic, LoadError, Outcome, Simulation, Timeline, World,
};

/// Re-exports each world's crates and lists its `Kind`, so that a world is named only once.
macro_rules! worlds {
    ($($feature:literal: $kind:path, $($library:ident as $name:ident),+;)*) => {
        $($(#[cfg(feature = $feature)] pub use $library as $name;)+)*

        /// Every kind of world in this build.
        #[doc(hidden)]
        pub static KINDS: &[&dyn underfoot_core::kind::Kind] =
            &[$(#[cfg(feature = $feature)] $kind),*];
    };
}

worlds! {
    "hex": taurion::KIND, underfoot_hex as hex, underfoot_taurion as taurion;
    "voxel": minecraft::KIND, underfoot_voxel as voxel, underfoot_minecraft as minecraft;
    "map": map::KIND, underfoot_map as map;
    "space": space::KIND, underfoot_space as space;
}
