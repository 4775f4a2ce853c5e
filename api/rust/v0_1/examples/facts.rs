//! Checks the readers against what other programs see in some files.
//!
//! `cargo run --example facts FOLDER` reads `FOLDER/facts.json`, which gives each file's size or
//! number of chunks, how many of each block it holds, and the blocks at a few places.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use underfoot_voxel::{Cell, Terrain};

/// The layers of air that a building gets on top.
const HEADROOM: i32 = 8;
const AIR: &str = "minecraft:air";

#[derive(Deserialize)]
struct AllFacts {
    files: BTreeMap<String, Facts>,
}

#[derive(Deserialize)]
struct Facts {
    format: String,
    size: Option<[i32; 3]>,
    full_chunks: Option<usize>,
    counts: BTreeMap<String, u64>,
    probes: Vec<Probe>,
}

#[derive(Deserialize)]
struct Probe {
    at: [i32; 3],
    block: Option<String>,
    colour: Option<u8>,
}

impl Facts {
    /// A `.vox` file's facts are in its own axes and colours.
    fn with_y_up(mut self) -> Self {
        let Some([width, depth, height]) = self.size.filter(|_| self.format == "vox") else {
            return self;
        };
        self.size = Some([width, height, depth]);
        self.counts = self.counts.into_iter().map(|(it, n)| (format!("vox:{it}"), n)).collect();
        for Probe { at, block, colour } in &mut self.probes {
            *at = [at[0], at[2], depth - 1 - at[1]];
            *block = colour.map(|colour| format!("vox:{colour}"));
        }
        self
    }

    fn differences(&self, terrain: &Terrain) -> Vec<String> {
        let mut differences = Vec::new();
        let chunks = terrain.chunk_places().count();
        if self.full_chunks.is_some_and(|expected| expected != chunks) {
            differences.push(format!("{chunks} chunks are loaded"));
        }
        if let Some([x, y, z]) = self.size {
            let is_loaded = |x, y, z| terrain.block(Cell::new(x, y, z)).is_some();
            let outside = is_loaded(x, 0, 0) || is_loaded(0, y + HEADROOM, 0) || is_loaded(0, 0, z);
            if outside || !is_loaded(x - 1, y + HEADROOM - 1, z - 1) {
                differences.push(format!("the size is not {x} × {y} × {z}"));
            }
        }
        let census = terrain.census();
        let names = census.keys().copied().chain(self.counts.keys().map(String::as_str));
        // Readers count a building's air in different ways. The size and the other blocks fix it.
        for name in names.filter(|&name| name != AIR || self.size.is_none()) {
            let (found, expected) = (census.get(name), self.counts.get(name));
            if found != expected {
                differences.push(format!("{found:?} of {name}, not {expected:?}"));
            }
        }
        for Probe { at, block, .. } in &self.probes {
            let expected = block.as_deref().unwrap_or_default();
            let found = terrain.block(Cell::from(*at)).map_or("", |block| block.text());
            // Some probes give only the name, and some give the properties in the file's order.
            let words = |text| str::split(text, ['[', ',', ']']).collect::<BTreeSet<_>>();
            if !words(found).is_superset(&words(expected)) {
                differences.push(format!("{at:?} holds `{found}`, not `{expected}`"));
            }
        }
        differences
    }
}

fn check(path: &Path, facts: Facts) -> Result<(), Box<dyn Error>> {
    let reading = underfoot_minecraft::read(path, underfoot_minecraft::blocks())?;
    let mut differences = facts.with_y_up().differences(&reading.terrain);
    differences.extend(reading.diagnostics.iter().map(ToString::to_string));
    if !differences.is_empty() {
        return Err(format!("{}: {}", path.display(), differences.join("; ")).into());
    }
    println!("{}: as the facts say", path.display());
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder with facts.json")?);
    let all: AllFacts = serde_json::from_slice(&std::fs::read(folder.join("facts.json"))?)?;
    all.files.into_iter().try_for_each(|(name, facts)| check(&folder.join(name), facts))
}
