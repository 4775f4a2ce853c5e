//! The props, firecamps, structures and spawns of a map's file.

use std::collections::BTreeSet;

use underfoot_core::text::did_you_mean;
use underfoot_core::{Diagnostic, LoadError};

use super::footprints::Footprints;
use super::json::{Limits, Object, printable};
use crate::model::body::{Body, Naming};
use crate::model::buckets::MAX_ENTRIES;
use crate::model::coordinates::Frame;
use crate::world::MapWorld;

/// The lists of bodies, in the order in which the map numbers them, each with its word in reports.
pub(super) const LISTS: [(&str, &str); 4] = [
    ("world_props", "world_prop"),
    ("firecamps", "firecamp"),
    ("structures", "structure"),
    ("spawns", "spawn"),
];

const SCALE: Limits = 0.0..=100.0;
const RUN_WIDTH: Limits = 0.0..=100.0;

const MAX_BODIES: usize = 200_000;
/// How many pairs of bodies may have boxes that meet. Each pair can be a defect to report.
const MAX_PAIRS: usize = 2_000_000;
/// How many bodies may meet one. A heap of bodies in one spot is stopped here, and early.
const MAX_NEIGHBOURS: usize = 1000;
/// The area of the boxes round all the bodies, in square metres. The audit samples all of it.
const MAX_AREA: f64 = 20e6;

/// Adds every body to the map, with a warning for each type that has no footprint of its own.
pub(super) fn read(
    root: &Object,
    footprints: &Footprints,
    map: &mut MapWorld,
) -> Result<(), LoadError> {
    let mut reader =
        Reader { footprints, frame: *map.frame(), unknown: BTreeSet::new(), notes: Vec::new() };
    let (mut pairs, mut area, mut entries) = (0, 0.0, 0);
    for (list, category) in LISTS {
        for entry in root.items(list)? {
            let entry = entry.object()?;
            let body = reader.body(&entry, category)?;
            let neighbours = map.body_index.near(body.bounds()).len();
            (pairs, area) = (pairs + neighbours, area + body.bounds().area());
            entries += map.body_index.layout.entries(body.bounds());
            if let Some(limit) = broken_limit(map, neighbours, pairs, area, entries) {
                return Err(entry
                    .value
                    .fault("limit", format!("with `{}`, {limit}", entry.key()))
                    .into());
            }
            map.add_body(body);
        }
    }
    map.notes.append(&mut reader.notes);
    Ok(())
}

fn broken_limit(
    map: &MapWorld,
    neighbours: usize,
    pairs: usize,
    area: f64,
    entries: usize,
) -> Option<String> {
    if map.bodies.len() == MAX_BODIES {
        Some(format!("the map has more than {MAX_BODIES} bodies"))
    } else if neighbours > MAX_NEIGHBOURS {
        Some(format!("more than {MAX_NEIGHBOURS} bodies stand in one place"))
    } else if pairs > MAX_PAIRS {
        Some(format!("more than {MAX_PAIRS} pairs of bodies touch"))
    } else if entries > MAX_ENTRIES {
        // A long, thin wall has next to no area.
        let side = map.body_index.layout.side();
        Some(format!("the bodies cover more than {MAX_ENTRIES} squares of {side:.0} m"))
    } else {
        (area > MAX_AREA).then(|| format!("the bodies cover more than {} km²", MAX_AREA / 1e6))
    }
}

struct Reader<'a> {
    footprints: &'a Footprints,
    frame: Frame,
    /// The types that have been warned of.
    unknown: BTreeSet<String>,
    notes: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn body(&mut self, entry: &Object, category: &'static str) -> Result<Body, LoadError> {
        let name = if category == "firecamp" { category.to_owned() } else { entry.word("type")? };
        let mut body = match category {
            "spawn" => self.footprints.spawn(&name, self.frame.read(entry.position()?)),
            "structure" => self.structure(entry, &name)?,
            _ => self.prop(entry, &name)?,
        };
        body.pinned = entry.flag("pinned")?.unwrap_or(false);
        for class in entry.items("accept")? {
            body.accepted.push(class.parse("overlap, canopy, road, water, slope or ramp")?);
        }
        let id = entry.get("id").map(|id| id.parse("").unwrap_or_else(|_| id.text().to_owned()));
        let name = id.into_iter().chain([name]).find(|name| !name.is_empty());
        body.naming = Naming {
            key: entry.key().to_owned(),
            name: printable(name.as_deref().unwrap_or(category)),
            category,
            span: Some(entry.value.span()),
        };
        Ok(body)
    }

    fn prop(&mut self, entry: &Object, name: &str) -> Result<Body, LoadError> {
        self.note_if_unknown(entry, name, "prop", &self.footprints.prop_types());
        let scale = entry.within("scale", SCALE)?.filter(|&scale| scale > 0.0).unwrap_or(1.0);
        let radians = entry.number("rotation")?.unwrap_or(0.0);
        Ok(self.footprints.prop(name, self.frame.read(entry.position()?), scale, radians))
    }

    fn structure(&mut self, entry: &Object, name: &str) -> Result<Body, LoadError> {
        self.note_if_unknown(entry, name, "structure", &self.footprints.structure_types());
        if let Some((start, end)) = entry.get("start").zip(entry.get("end")) {
            let (start, end) = (self.frame.read(start.pair()?), self.frame.read(end.pair()?));
            let width = entry.within("width", RUN_WIDTH)?.unwrap_or(2.0);
            return Ok(self.footprints.run(name, start, end, width));
        }
        if entry.get("x").or(entry.get("z")).is_none() {
            return Err(entry.value.refuse("given a position: `x` and `z`, or `start` and `end`"));
        }
        let degrees = entry.number("facing")?.or(entry.number("rotation")?).unwrap_or(0.0);
        Ok(self.footprints.structure(name, self.frame.read(entry.position()?), degrees))
    }

    fn note_if_unknown(&mut self, entry: &Object, name: &str, table: &str, known: &[&str]) {
        if known.contains(&name) || !self.unknown.insert(format!("{table} {name}")) {
            return;
        }
        let (key, shown) = (entry.key(), printable(name));
        let message = format!(
            "`{shown}` in `{key}` is an unknown {table} type, so it has the default footprint"
        );
        let remedy = did_you_mean(name, known).unwrap_or_else(|| {
            format!("give it a footprint of its own in `[{table}s]`, with --footprints")
        });
        let value = entry.get("type").unwrap_or_else(|| entry.value.clone());
        self.notes.push(value.fault("unknown-type", message).remedy(remedy).allowed());
    }
}
