//! Tile layers, object layers and groups.

use std::path::Path;

use underfoot_core::vector::Vector2;

use super::{Error, Reader, data, vector};
use crate::geometry::Bounds;
use crate::model::{Chunk, Label, Layer};
use crate::syntax::{Element, Fault};

/// No column or row is further from 0, so sums of them cannot overflow.
const MAX_COORDINATE: u64 = 1 << 28;

impl Reader<'_> {
    /// Appends the layers of a map or a group. A tile layer that gives no size has `whole`.
    pub(super) fn add_layers(
        &mut self,
        owner: &Element,
        parent: Option<usize>,
        whole: Bounds,
        path: &Path,
        layers: &mut Vec<Layer>,
    ) -> Result<(), Error> {
        for element in &owner.children {
            if !matches!(element.name.as_str(), "layer" | "objectgroup" | "group") {
                continue;
            }
            let inherited = parent.map(|group| layers[group].offset).unwrap_or_default();
            let offset = inherited + vector(element, ["offsetx", "offsety"], Vector2::default())?;
            let objects = element.all("object").map(|object| self.object(object, path));
            let objects = objects.collect::<Result<_, _>>()?;
            let chunks =
                if element.name == "layer" { self.chunks(element, whole)? } else { vec![] };
            layers.push(Layer { label: Label::of(element), parent, offset, chunks, objects });
            self.add_layers(element, Some(layers.len() - 1), whole, path, layers)?;
        }
        Ok(())
    }

    fn chunks(&mut self, layer: &Element, whole: Bounds) -> Result<Vec<Chunk>, Fault> {
        // JSON has no `data` element: the layer has the encoding, and the tiles or the chunks.
        let data = layer.child("data").unwrap_or(layer);
        let (encoding, compression) = (data.given("encoding"), data.given("compression"));
        let mut chunks = Vec::new();
        for holder in data.all("chunk").chain([data]) {
            let text = holder.attribute("data").unwrap_or(&holder.text);
            let is_chunk = holder.name == "chunk";
            if !is_chunk && text.trim().is_empty() {
                continue;
            }
            let bounds = bounds(if is_chunk { holder } else { layer }, whole)?;
            self.spend(4 * bounds.area(), holder)?;
            let tiles = data::decode(text, encoding, compression, bounds.area() as usize);
            let tiles = tiles.map_err(|cause| {
                let name = layer.attribute("name").unwrap_or_default();
                holder.fault(format!("the layer `{name:.80}` cannot be read: {cause}"))
            })?;
            chunks.push(Chunk { bounds, tiles });
        }
        Ok(chunks)
    }
}

fn bounds(element: &Element, whole: Bounds) -> Result<Bounds, Fault> {
    let mut bounds = whole;
    for (axis, [first, length]) in [["x", "width"], ["y", "height"]].into_iter().enumerate() {
        let origin: i32 = element.integer(first)?.unwrap_or(0);
        let size = element.integer(length)?.unwrap_or(whole.size[axis]);
        if size == 0 || u64::from(origin.unsigned_abs()) + u64::from(size) > MAX_COORDINATE {
            return Err(element.fault(format!(
                "`{length}` is {size} and `{first}` is {origin}: there must be a cell, and none \
                 further than {MAX_COORDINATE} from 0"
            )));
        }
        (bounds.origin[axis], bounds.size[axis]) = (origin, size);
    }
    Ok(bounds)
}
