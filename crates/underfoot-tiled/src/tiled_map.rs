//! A map with its ground painted, ready to become a world.

use std::collections::BTreeMap;
use std::path::Path;

use underfoot_core::manifest::Manifest;
use underfoot_core::{Diagnostic, Files, LoadError, Location};

use crate::model::{Map, Object, Shape};
use crate::paint::Painting;
use crate::paint::marks::Marks;
use crate::read::read;

#[derive(Debug)]
pub(crate) struct TiledMap {
    pub(crate) map: Map,
    pub(crate) painting: Painting,
    /// The names of the manifest's terrains, in order.
    pub(crate) terrains: Vec<String>,
    pub(crate) has_manifest: bool,
    /// The cell of the first point of each name.
    pub(crate) places: BTreeMap<String, [i32; 2]>,
}

impl TiledMap {
    pub(crate) fn read(
        files: &Files,
        path: &Path,
        manifest: Option<&Manifest>,
    ) -> Result<Self, LoadError> {
        let map = read(files, path)?;
        let marks = manifest.map(|it| Marks::read(it, &map)).transpose()?.unwrap_or_default();
        let (painting, mut places) = (Painting::new(&map, &marks)?, BTreeMap::new());
        named_points(&map).for_each(|(name, at)| _ = places.entry(name.to_owned()).or_insert(at));
        Ok(Self { map, painting, terrains: marks.names, has_manifest: manifest.is_some(), places })
    }

    /// A fault in the map as a whole.
    pub(crate) fn fault(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error("tiled", message.to_string()).located(Location::file(&self.map.path))
    }

    pub(crate) fn too_many_terrains(&self, most: usize) -> Diagnostic {
        self.fault(format_args!("with one for each cost, the map has more than {most} terrains"))
    }
}

/// Each named point and its cell, from the bottom layer up.
pub(crate) fn named_points(map: &Map) -> impl Iterator<Item = (&str, [i32; 2])> {
    // Before Tiled 1.1 a point was a rectangle of no size.
    let is_named_point = |object: &&Object| {
        let has_no_size = object.size.length_squared() == 0.0;
        let is_point = matches!(object.shape, Shape::Point)
            || (matches!(object.shape, Shape::Rectangle) && has_no_size);
        is_point && !object.label.name.is_empty()
    };
    let lattice = map.geometry.lattice();
    map.layers.iter().flat_map(move |layer| {
        layer.objects.iter().filter(is_named_point).map(move |point| {
            let pixel = point.position + map.geometry.step_on_map(layer.offset);
            (point.label.name.as_str(), lattice.cell_at(lattice.point(pixel)))
        })
    })
}
