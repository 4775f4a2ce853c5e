//! The kinds of world in this build, and how a path is matched to one. Outside the stable API.

use std::path::Path;

use underfoot_core::kind::{Entry, Kind, Source};
use underfoot_core::text::did_you_mean;
use underfoot_core::{Diagnostic, Files, LoadError, Location, manifest};

/// The map editor of this build, for whichever kind of world asks.
#[allow(unused_macros, reason = "a build may have no kind of world that does")]
macro_rules! editor {
    () => {{
        #[cfg(feature = "tiled")]
        let editor = Some(&underfoot_tiled::Tiled as _);
        #[cfg(not(feature = "tiled"))]
        let editor = None;
        editor
    }};
}

/// Every kind. A file belongs to the first that recognises it.
pub static ALL: &[&dyn Kind] = &[
    #[cfg(all(feature = "hex", not(feature = "taurion")))]
    &underfoot_hex::kind::HexKind { game: None, editor: editor!() },
    #[cfg(feature = "taurion")]
    &underfoot_hex::kind::HexKind { game: Some(&underfoot_taurion::Taurion), editor: editor!() },
    #[cfg(feature = "voxel")]
    &underfoot_voxel::kind::VoxelKind { game: &underfoot_minecraft::Minecraft },
    #[cfg(feature = "grid")]
    &underfoot_grid::kind::GridKind { editor: editor!() },
    #[cfg(feature = "mesh")]
    &underfoot_mesh::kind::MeshKind,
    #[cfg(feature = "map")]
    underfoot_map::KIND,
    #[cfg(feature = "space")]
    underfoot_space::KIND,
];

/// The kind of a name. `written_at` places the error if there is none.
pub fn named(name: &str, written_at: Option<Location>) -> Result<&'static dyn Kind, LoadError> {
    ALL.iter().copied().find(|kind| kind.name() == name).ok_or_else(|| {
        let names: Vec<_> = ALL.iter().map(|kind| kind.name()).collect();
        let message =
            format!("`{name}` is not a kind of world; the kinds are {}", names.join(", "));
        let fault = Diagnostic::error("kind", message).located(written_at);
        fault.remedy(did_you_mean(name, names)).into()
    })
}

/// What a path names, and the kind that can open it.
pub fn identify(files: &Files, world: &Path) -> Result<(&'static dyn Kind, Source), LoadError> {
    let source = Source::locate(files, world)?;
    let kind = match &source.entry {
        Entry::Demo(name) => named(name, None)?,
        Entry::Manifest(manifest) => named(manifest.kind(), Some(manifest.kind_location()))?,
        Entry::Folder(_) | Entry::File { .. } => {
            ALL.iter().copied().find(|kind| kind.recognises(&source)).ok_or_else(|| {
                let cause = format!("this is not a world in any known format: {}", formats());
                Diagnostic::error("unreadable", cause)
                    .located(Location::file(world))
                    .remedy("`underfoot init KIND` writes a world to start from".to_owned())
            })?
        }
    };
    Ok((kind, source))
}

/// The text of a first manifest for a Tiled map on disk. `folder` is where it will be.
pub fn manifest_for(map: &Path, folder: &Path) -> Result<String, LoadError> {
    #[cfg(feature = "tiled")]
    return underfoot_tiled::manifest_for(&Files::disk(), map, folder);
    #[cfg(not(feature = "tiled"))]
    Err(LoadError::in_file(folder.join(map), "this build reads no Tiled maps"))
}

fn formats() -> String {
    let kinds = ALL.iter().filter(|kind| !kind.formats().is_empty());
    kinds.fold(format!("a {}", manifest::FILE_NAME), |list, kind| {
        format!("{list}; for {}, {}", kind.name(), kind.formats().join(", "))
    })
}
