//! A uniform grid that finds what lies near a box.

use std::ops::ControlFlow;

use underfoot_grid::Cell;

use crate::model::coordinates::{Frame, WorldPoint};
use crate::model::geometry::Bounds;

/// The side of a bucket in metres: a house and its neighbours.
const SIDE: f64 = 8.0;
/// Buckets grow on a map so large that there would be more than this many on a side.
const MAX_COUNT: f64 = 512.0;
/// The most entries that a file may ask of an index. An item has one in each bucket that it covers.
pub(crate) const MAX_ENTRIES: usize = 2_000_000;

/// Items by the boxes that hold them. What lies off the map goes in the buckets at its edge.
#[derive(Clone, Debug)]
pub(crate) struct Buckets<Item> {
    pub(crate) layout: Layout,
    lists: Vec<Vec<Entry<Item>>>,
}

/// Where the buckets of a map lie.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Layout {
    origin: WorldPoint,
    per_metre: f64,
    last: Cell,
}

#[derive(Clone, Copy, Debug)]
struct Entry<Item> {
    bounds: Bounds,
    first_bucket: Cell,
    item: Item,
}

impl Layout {
    pub(crate) fn new(frame: &Frame) -> Self {
        let origin = frame.to_world(Cell::default());
        let extent = origin.towards(frame.to_world(frame.last_cell()));
        let per_metre = 1.0 / SIDE.max(extent.x.max(extent.z) / MAX_COUNT);
        let last = Cell::new((extent.x * per_metre) as i32, (extent.z * per_metre) as i32);
        Self { origin, per_metre, last }
    }

    /// The side of a bucket, in metres.
    pub(crate) fn side(&self) -> f64 {
        1.0 / self.per_metre
    }

    /// How many entries an item with this box would take.
    pub(crate) fn entries(&self, bounds: Bounds) -> usize {
        let (first, last) = (self.bucket(bounds.min), self.bucket(bounds.max));
        (last.x - first.x + 1) as usize * (last.z - first.z + 1) as usize
    }

    fn bucket(&self, point: WorldPoint) -> Cell {
        let offset = self.origin.towards(point) * self.per_metre;
        Cell::new((offset.x as i32).clamp(0, self.last.x), (offset.z as i32).clamp(0, self.last.z))
    }

    fn index(&self, bucket: Cell) -> usize {
        bucket.z as usize * (self.last.x as usize + 1) + bucket.x as usize
    }
}

impl<Item: Copy + PartialEq> Buckets<Item> {
    pub(crate) fn new(frame: &Frame) -> Self {
        let layout = Layout::new(frame);
        Self { layout, lists: vec![Vec::new(); layout.index(layout.last) + 1] }
    }

    pub(crate) fn insert(&mut self, bounds: Bounds, item: Item) {
        let first_bucket = self.layout.bucket(bounds.min);
        for bucket in first_bucket.through(self.layout.bucket(bounds.max)) {
            let index = self.layout.index(bucket);
            self.lists[index].push(Entry { bounds, first_bucket, item });
        }
    }

    /// Removes an item, given the box that it was added with.
    pub(crate) fn remove(&mut self, bounds: Bounds, item: Item) {
        for bucket in self.layout.bucket(bounds.min).through(self.layout.bucket(bounds.max)) {
            let index = self.layout.index(bucket);
            self.lists[index].retain(|entry| entry.item != item);
        }
    }

    /// Visits each entry whose box meets `area`, once.
    pub(crate) fn visit(
        &self,
        area: Bounds,
        mut visit: impl FnMut(Item) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let first = self.layout.bucket(area.min);
        first.through(self.layout.bucket(area.max)).try_for_each(|bucket| {
            for Entry { bounds, first_bucket, item } in &self.lists[self.layout.index(bucket)] {
                // Of all the buckets that the two boxes share, only the first reports.
                let shared = Cell::new(first_bucket.x.max(first.x), first_bucket.z.max(first.z));
                if shared == bucket && bounds.meets(&area) {
                    visit(*item)?;
                }
            }
            ControlFlow::Continue(())
        })
    }

    /// The entries whose boxes meet `area`.
    pub(crate) fn near(&self, area: Bounds) -> Vec<Item> {
        let mut items = Vec::new();
        let _ = self.visit(area, |item| {
            items.push(item);
            ControlFlow::Continue(())
        });
        items
    }
}
