//! Writes a first manifest for a map. It changes no cost, so it opens as the map alone does.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::path::Path;

use rustc_hash::FxHashSet;
use underfoot_core::manifest::{FILE_NAME, Manifest};
use underfoot_core::text::TextFile;
use underfoot_core::{Files, LoadError};

use crate::geometry::Cells;
use crate::model::{Chunk, Map};
use crate::notes::by_tileset;
use crate::paint::marks::Marks;
use crate::paint::{Ground, Painting};
use crate::read::read;

/// The most terrains that are written, which leaves any world room for more.
const MAX_TERRAINS: usize = 24;
const IDS_PER_LINE: usize = 20;

const GUIDE: &str = r#"
# A terrain with no `cost` is impassable. Any of these keys marks its cells:
#   tiles = [12, "TILESET:11"]      global ids, or ids within a tileset; 0 is a cell with no tile
#   classes = ["Water"]             the class of a tile, an object or a layer
#   wang = ["Water"]                a terrain that the Terrain Brush paints
#   layers = ["Bridges"]            everything in a layer or a group
#   properties = { deep = true }    custom properties
# In each cell, the top layer that says anything wins.
"#;

/// The text of a first manifest for a map. `folder` is where it will be, and must exist. Outside
/// the stable API.
#[doc(hidden)]
pub fn manifest_for(files: &Files, map: &Path, folder: &Path) -> Result<String, LoadError> {
    let canonical =
        |path| files.canonicalise(path).map_err(|error| LoadError::in_file(path, error));
    // A link to a map finds its tilesets from where the link is, so only folders are resolved.
    let beside = map.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let whole = canonical(beside)?.join(map.file_name().unwrap_or_default());
    manifest(&read(files, map)?, &pathdiff::diff_paths(&whole, canonical(folder)?).unwrap_or(whole))
}

/// `path` leads to the map from the manifest.
fn manifest(map: &Map, path: &Path) -> Result<String, LoadError> {
    let painting = Painting::new(map, &Marks::default())?;
    let path = quoted(&path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"));
    let cells = map.geometry.cells();
    let (kind, open_cost) = (cells.kind(), if cells == Cells::Hexagons { 1000 } else { 1 });
    let mut text = format!("kind = \"{kind}\"\nmap = {path}\n{GUIDE}");
    if !painting.conventions.is_empty() {
        text += "#\n# Where no terrain is marked, these count:\n";
        for convention in &painting.conventions {
            let _ = writeln!(text, "#   {}", convention.replace(char::is_control, " "));
        }
    }
    let (mut undescribed, mut names) = (painting.undescribed.clone(), BTreeSet::new());
    for ((key, name), tiles) in groups(map).into_iter().take(MAX_TERRAINS) {
        let is_new = !["open", "blocked", "empty"].contains(&name) && names.insert(name);
        let terrain = quoted(&if is_new { name.to_owned() } else { format!("{name} ({key})") });
        let name = quoted(name);
        let entry =
            format!("[[terrains]]\nname = {terrain}\n{key} = [{name}]\ncost = {open_cost}\n");
        if changes_nothing(&entry, map, &painting)? {
            let _ = write!(text, "\n{entry}");
            undescribed.retain(|tile| !tiles.contains(tile));
        } else {
            text += "\n# This would replace what these tiles, or those below them, say now.\n";
            entry.lines().for_each(|line| _ = writeln!(text, "# {line}"));
        }
    }
    for (set, tiles) in by_tileset(map, undescribed) {
        let name = quoted(&map.tilesets.all[set].name);
        let _ = writeln!(
            text,
            "\n# Nothing describes these tiles of {name}. To block some, keep only those."
        );
        let _ = writeln!(text, "# [[terrains]]\n# name = \"obstacle {set}\"\n# tiles = [");
        for line in tiles.chunks(IDS_PER_LINE) {
            let ids: Vec<_> = line.iter().map(ToString::to_string).collect();
            let _ = writeln!(text, "#   {},", ids.join(", "));
        }
        text += "# ]\n";
    }
    Ok(text)
}

/// The tiles on the map that have each class and each Wang terrain, by the manifest's key for that.
fn groups(map: &Map) -> BTreeMap<(&'static str, &str), BTreeSet<u32>> {
    let chunks = map.layers.iter().flat_map(|layer| &layer.chunks);
    let used: FxHashSet<_> = chunks.flat_map(Chunk::cells).map(|(_, global)| global).collect();
    let mut groups = BTreeMap::<_, BTreeSet<_>>::new();
    for global in used {
        let id = map.tilesets.resolve(global);
        let class = map.tilesets.tile(id).map(|tile| ("classes", tile.label.class.as_str()));
        let wang = map.tilesets.wang_of(id).map(|terrain| ("wang", terrain.name.as_str()));
        for key in class.into_iter().chain(wang).filter(|(_, name)| !name.is_empty()) {
            groups.entry(key).or_default().insert(global);
        }
    }
    groups
}

/// Whether a manifest's entry for a terrain marks only cells that are open without it.
fn changes_nothing(entry: &str, map: &Map, without: &Painting) -> Result<bool, LoadError> {
    let manifest = Manifest::new(TextFile::new(FILE_NAME, format!("kind = ''\n{entry}")))?;
    let with = Painting::new(map, &Marks::read(&manifest, map)?)?;
    let is_same =
        |(before, after)| before == after || (before, after) == (Ground::Open, Ground::Terrain(0));
    Ok(without.grounds().zip(with.grounds()).all(is_same))
}

/// A TOML string on one line, whatever is in it. JSON's escapes are all TOML's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}
