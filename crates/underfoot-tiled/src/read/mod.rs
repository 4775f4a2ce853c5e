//! Reads a map, and the tilesets and templates that it names, into the model.

mod data;
mod label;
mod layers;
mod object;
mod recognise;
mod tileset;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) use recognise::recognise;
use underfoot_core::text::TextFile;
use underfoot_core::vector::Vector2;
use underfoot_core::{Files, LoadError, Location};

use crate::geometry::{Bounds, Geometry, Orientation, Stagger};
use crate::model::{Layer, Map, Object, Tilesets};
use crate::syntax::{self, Element, Fault};

/// The most cells in the rectangle round a map.
const MAX_CELLS: u64 = 1 << 24;
/// The most bytes of decoded tiles, of other files and of copies of templates, all told.
const MAX_BYTES: u64 = 512 << 20;

pub(crate) fn read(files: &Files, path: &Path) -> Result<Map, LoadError> {
    let file = TextFile::read_from(files, path)?;
    let mut reader = Reader {
        files,
        tilesets: Tilesets::default(),
        tileset_files: BTreeMap::new(),
        templates: BTreeMap::new(),
        bytes_left: MAX_BYTES,
    };
    let read = |root| reader.map(&root, path);
    let map = syntax::parse(file.text(), "map").map_err(Error::from).and_then(read);
    map.map_err(|error| error.in_file(&file, true))
}

enum Error {
    /// In the file that is being read.
    Here(Fault),
    /// In a file that it names.
    Elsewhere(LoadError),
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Here(fault)
    }
}

impl Error {
    fn in_file(self, file: &TextFile, may_quote: bool) -> LoadError {
        match self {
            Self::Elsewhere(error) => error,
            Self::Here(Fault { at, message }) => {
                let fault = file.error("tiled", at..at + 1, message).into();
                if may_quote { fault } else { without_excerpts(&fault) }
            }
        }
    }
}

/// A map can name any file as its tileset, so no line of such a file is quoted.
fn without_excerpts(error: &LoadError) -> LoadError {
    let mut faults = error.diagnostics().to_vec();
    let locations = faults.iter_mut().filter_map(|fault| fault.location.as_mut());
    locations.for_each(|location: &mut Location| location.excerpt = None);
    faults.into()
}

struct Reader<'a> {
    files: &'a Files,
    tilesets: Tilesets,
    /// The index of each tileset that has been read, by its canonical path.
    tileset_files: BTreeMap<PathBuf, usize>,
    templates: BTreeMap<PathBuf, Object>,
    bytes_left: u64,
}

impl Reader<'_> {
    fn map(&mut self, root: &Element, path: &Path) -> Result<Map, Error> {
        let geometry = geometry(root)?;
        let size = [root.required("width")?, root.required("height")?];
        let (stated, is_infinite) = (Bounds { origin: [0, 0], size }, root.is_true("infinite"));
        if !is_infinite {
            check_size(root, stated)?;
        }
        for tileset in root.all("tileset") {
            let index = self.tileset(tileset, path)?;
            self.tilesets.first_ids.insert(tileset.required("firstgid")?, index);
        }
        let mut layers = Vec::new();
        self.add_layers(root, None, stated, path, &mut layers)?;
        let least = Bounds { size: size.map(|side| side.max(1)), ..stated };
        let bounds = is_infinite.then(|| bounds_of_tiles(&layers)).flatten().unwrap_or(least);
        check_size(root, bounds)?;
        let tilesets = std::mem::take(&mut self.tilesets);
        Ok(Map { path: path.to_owned(), geometry, bounds, tilesets, layers })
    }

    /// Counts memory before it is taken.
    fn spend(&mut self, bytes: u64, by: &Element) -> Result<(), Fault> {
        self.bytes_left = self.bytes_left.checked_sub(bytes).ok_or_else(|| {
            let limit = MAX_BYTES >> 20;
            by.fault(format!("the layers, tilesets and templates take more than {limit} MiB"))
        })?;
        Ok(())
    }

    /// The path of a file that `by` names in the file `from`, and its canonical path.
    fn locate(&self, name: &str, by: &Element, from: &Path) -> Result<[PathBuf; 2], Fault> {
        let name = name.replace('\\', "/");
        // On Windows, even to ask about `//host/share` is to connect to that host.
        if name.starts_with("//") || name.starts_with("/??") || name.contains("://") {
            return Err(by.fault(format!("`{name:.200}` is on a network, and is not read")));
        }
        let path = from.parent().unwrap_or(Path::new("")).join(&name);
        // A pipe or a device could keep a read waiting for ever.
        match self.files.canonicalise(&path).ok().filter(|path| self.files.is_file(path)) {
            Some(canonical) => Ok([path, canonical]),
            None => Err(by.fault(format!("there is no file `{name:.200}`, seen from this one"))),
        }
    }

    /// Reads the file of a `tileset` or a `template`.
    fn read_file<T>(
        &mut self,
        path: &Path,
        root: &str,
        by: &Element,
        read: impl FnOnce(&mut Self, &Element) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.spend(self.files.length(path).unwrap_or(0), by)?;
        let file = TextFile::read_from(self.files, path)
            .map_err(|error| Error::Elsewhere(without_excerpts(&error)))?;
        let parsed = syntax::parse(file.text(), root).map_err(Error::from);
        let read = parsed.and_then(|root| read(self, &root));
        read.map_err(|error| Error::Elsewhere(error.in_file(&file, false)))
    }
}

fn geometry(map: &Element) -> Result<Geometry, Fault> {
    let stagger = Stagger {
        columns: map.attribute("staggeraxis") == Some("x"),
        odd: map.attribute("staggerindex") != Some("even"),
    };
    let mut side = 0.0;
    let orientation = match map.attribute("orientation").unwrap_or_default() {
        "orthogonal" | "oblique" => Orientation::Orthogonal,
        "isometric" => Orientation::Isometric,
        "staggered" => Orientation::Staggered(stagger),
        "hexagonal" => {
            side = map.number("hexsidelength")?.unwrap_or(0.0);
            Orientation::Hexagonal(stagger)
        }
        other => {
            return Err(map.fault(format!(
                "the orientation is `{other:.40}`, and not orthogonal, isometric, staggered, \
                 oblique or hexagonal"
            )));
        }
    };
    let tile_size = vector(map, ["tilewidth", "tileheight"], Vector2::default())?;
    if tile_size.x < 1.0 || tile_size.z < 1.0 {
        return Err(map.fault("`tilewidth` and `tileheight` must each be 1 or more"));
    }
    Ok(Geometry { orientation, tile_size, side })
}

/// Two attributes, each with a default.
fn vector(element: &Element, [x, y]: [&str; 2], default: Vector2) -> Result<Vector2, Fault> {
    let [x, y] = [element.number(x)?, element.number(y)?];
    Ok(Vector2::new(x.unwrap_or(default.x), y.unwrap_or(default.z)))
}

fn bounds_of_tiles(layers: &[Layer]) -> Option<Bounds> {
    let chunks = layers.iter().flat_map(|layer| &layer.chunks);
    let corners = chunks.flat_map(|chunk| chunk.cells().map(|(cell, _)| (cell, cell)));
    let (origin, last) = corners.reduce(|(min, max), (cell, _)| {
        ([0, 1].map(|axis| min[axis].min(cell[axis])), [0, 1].map(|axis| max[axis].max(cell[axis])))
    })?;
    Some(Bounds { origin, size: [0, 1].map(|axis| last[axis].abs_diff(origin[axis]) + 1) })
}

fn check_size(map: &Element, bounds: Bounds) -> Result<(), Fault> {
    if (1..=MAX_CELLS).contains(&bounds.area()) {
        return Ok(());
    }
    let [width, height] = bounds.size;
    Err(map.fault(format!("the map spans {width} x {height} cells, and may have 1 to {MAX_CELLS}")))
}
