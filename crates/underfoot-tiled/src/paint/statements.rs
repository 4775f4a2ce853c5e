//! What each layer, tile and object says of the cells that it covers.

use super::conventions::is_collision_layer;
use super::marks::Marks;
use super::{Ground, Statement};
use crate::model::{Label, Map, Object, Shape, TileId};

/// What the manifest says of something, and what the conventions do.
#[derive(Clone, Debug, Default)]
pub(super) struct Said {
    marked: Option<Statement>,
    conventional: Option<Statement>,
}

impl Said {
    fn new(terrain: Option<usize>, conventional: Option<Statement>) -> Self {
        let marked = |index| Statement { ground: Some(Ground::Terrain(index)), convention: None };
        Self { marked: terrain.map(marked), conventional }
    }

    /// Falls back on what something more general says.
    fn or(self, general: &Self) -> Self {
        Self {
            marked: self.marked.or_else(|| general.marked.clone()),
            conventional: self.conventional.or_else(|| general.conventional.clone()),
        }
    }

    fn statement(self) -> Option<Statement> {
        self.marked.or(self.conventional)
    }

    pub(super) fn of_tile(id: TileId, map: &Map, marks: &Marks) -> Self {
        let conventional = map.tilesets.tile(id).and_then(|tile| {
            by_convention(&tile.label)
                .or_else(|| (!tile.shapes.is_empty()).then(Statement::of_shapes))
                .or_else(|| map.tilesets.wang_of(id).find_map(Statement::of_properties))
        });
        Self::new(marks.of_tile(id, map), conventional)
    }

    fn of_label(label: &Label, marks: &Marks) -> Self {
        Self::new(marks.of_label(label), by_convention(label))
    }
}

fn by_convention(label: &Label) -> Option<Statement> {
    Statement::of_properties(label).or_else(|| Statement::of_class(label))
}

/// What a layer says, with what it has from its groups.
#[derive(Clone, Debug, Default)]
pub(super) struct LayerSays {
    said: Said,
    pub(super) is_collision: bool,
}

impl LayerSays {
    /// One for each of the map's layers.
    pub(super) fn all(map: &Map, marks: &Marks) -> Vec<Self> {
        let (mut all, none) = (Vec::<Self>::new(), Self::default());
        for layer in &map.layers {
            let (label, group) = (&layer.label, layer.parent.map_or(&none, |group| &all[group]));
            let usual = Statement::of_properties(label).or_else(|| Statement::of_layer_name(label));
            let said = Said::new(marks.of_layer(label), usual).or(&group.said);
            all.push(Self { said, is_collision: group.is_collision || is_collision_layer(label) });
        }
        all
    }

    /// What a tile says in this layer. Any tile may be used to paint a collision layer.
    pub(super) fn for_tile(&self, tile: &Said) -> Option<Statement> {
        let said = if self.is_collision { self.said.clone() } else { tile.clone().or(&self.said) };
        said.statement()
    }

    pub(super) fn for_object(
        &self,
        object: &Object,
        marks: &Marks,
        tile_says: impl FnOnce(TileId) -> Said,
    ) -> Option<Statement> {
        let mut said = Said::of_label(&object.label, marks);
        if let Shape::Tile { tile, .. } = object.shape {
            said = said.or(&tile_says(tile));
        }
        said.or(&self.said).statement()
    }
}
