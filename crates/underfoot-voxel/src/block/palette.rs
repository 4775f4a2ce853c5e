//! The different blocks of one terrain, each under a small number.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::FxBuildHasher;
use underfoot_core::sim::Table;

use super::cuboid::Cuboid;
use super::description::Description;
use super::shape::Shape;
use super::shared_palette::{FIRST_SHARED, SharedPalette};
use super::state::{BlockError, BlockState};
use super::table::{BlockRow, BlockTable};

/// The shapes of so many ids lie in one array, which a new block copies. A real world's all fit.
const FLAT_SHAPES: usize = 4096;

/// A block's number in one [`Terrain`](crate::Terrain) and its clones. It depends on the order in
/// which blocks were first named, so store a block's text instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockId(u16);

impl BlockId {
    /// No block: the cell is not loaded, and is a wall to every creature.
    pub const UNLOADED: Self = Self(0);

    pub(crate) const fn at(index: usize) -> Self {
        Self(index as u16)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A block, with its properties and what the table says of it.
#[derive(Clone, Debug)]
pub struct Block {
    state: BlockState,
    shape: Shape,
    boxes: Box<[Cuboid]>,
    swung_boxes: Option<Box<[Cuboid]>>,
    falls: bool,
    hardness: f64,
    speed_factor: f64,
    colour: Option<[u8; 3]>,
    described: bool,
}

impl Block {
    pub(super) fn new(table: &BlockTable, state: BlockState) -> Self {
        let description = Description::new(table, &state);
        let swung_boxes = description.swung_boxes(table, &state).map(Into::into);
        let Description { row, shape, boxes, is_known } = description;
        let usual_speed = if row.slow { BlockRow::SLOW_FACTOR } else { 1.0 };
        Self {
            state,
            shape,
            boxes: boxes.into(),
            swung_boxes,
            falls: row.falls,
            hardness: row.hardness,
            speed_factor: row.speed_factor.unwrap_or(usual_speed),
            colour: row.colour,
            described: is_known,
        }
    }

    /// `namespace:name`.
    pub fn name(&self) -> &str {
        self.state.name()
    }

    /// The name with the properties, sorted: `namespace:name[a=1,b=2]`.
    pub fn text(&self) -> &str {
        self.state.text()
    }

    /// The value of one property.
    pub fn property(&self, key: &str) -> Option<&str> {
        self.state.property(key)
    }

    /// The bottom and top of the box that bodies collide with, in sixteenths.
    pub fn span(&self) -> Option<[u8; 2]> {
        self.shape.span()
    }

    /// The boxes that a body with [`Fit::Body`](crate::Fit::Body) collides with.
    pub fn boxes(&self) -> &[Cuboid] {
        &self.boxes
    }

    /// Those that it has once it is opened or shut, if a creature can do that.
    pub(crate) fn swung_boxes(&self) -> Option<&[Cuboid]> {
        self.swung_boxes.as_deref()
    }

    /// Whether it would fall if the block under it were dug.
    pub(crate) fn falls(&self) -> bool {
        self.falls
    }

    /// How hard it is to dig; negative if it cannot be dug.
    pub fn hardness(&self) -> f64 {
        self.hardness
    }

    /// What it multiplies the pace of a body on or in it by.
    pub fn speed_factor(&self) -> f64 {
        self.speed_factor
    }

    /// The red, green and blue that its row gives it.
    pub fn colour(&self) -> Option<[u8; 3]> {
        self.colour
    }

    /// Whether the table knows it. If not, it is a full cube.
    pub fn is_described(&self) -> bool {
        self.described
    }

    /// The text of this block with one property set.
    pub(crate) fn with_property(&self, key: &str, value: &str) -> String {
        self.state.with_property(key, value).text().to_owned()
    }
}

/// A block is *pinned* once its id has been given out, since chunks may hold it from then on. Any
/// other is kept only while an edit names it, and then its id is free for the next.
#[derive(Clone, Debug)]
pub(crate) struct Palette {
    table: Arc<BlockTable>,
    /// By id, for the first few. Apart from `blocks`, so that the hot look-up is one read.
    shapes: Arc<[Shape]>,
    /// By id. [`BlockId::UNLOADED`] has no entry.
    blocks: Table<u16, Arc<Block>>,
    /// By the hash of their text.
    ids: Table<u64, Arc<[BlockId]>>,
    /// The ids that are neither in use nor past the highest that has been.
    free: Table<u16, ()>,
    /// How many edits name each block that is not pinned.
    uses: Table<u16, u64>,
    /// One token for each pin, in order. Two palettes share a token only if one is a clone of the
    /// other from after that pin.
    pins: Table<u16, Arc<()>>,
    /// A token that is replaced whenever an id is given a block.
    version: Arc<()>,
    /// The blocks of streamed chunks. One that an edit names too has an id in each palette.
    shared: Option<Arc<SharedPalette>>,
}

impl Palette {
    pub(crate) fn new(table: Arc<BlockTable>) -> Self {
        Self {
            table,
            shapes: [Shape::UNLOADED].into(),
            blocks: Table::new(),
            ids: Table::new(),
            free: Table::new(),
            uses: Table::new(),
            pins: Table::new(),
            version: Arc::new(()),
            shared: None,
        }
    }

    /// Leaves the higher ids to a shared palette.
    pub(crate) fn sharing(self, shared: Arc<SharedPalette>) -> Self {
        Self { shared: Some(shared), ..self }
    }

    pub(crate) fn table(&self) -> &Arc<BlockTable> {
        &self.table
    }

    /// The block's id, which it keeps for good.
    pub(crate) fn pin(&mut self, text: &str) -> Result<BlockId, BlockError> {
        let id = self.find_or_add(text)?;
        if self.uses.remove(id.0).is_some() {
            self.pins.insert(self.pins.len() as u16, Arc::new(()));
        }
        Ok(id)
    }

    /// The block's id, which it keeps until it is [released](Self::release) as often.
    pub(crate) fn acquire(&mut self, text: &str) -> Result<BlockId, BlockError> {
        let id = self.find_or_add(text)?;
        if let Some(uses) = self.uses.get_mut(id.0) {
            *uses += 1;
        }
        Ok(id)
    }

    pub(crate) fn release(&mut self, id: BlockId) {
        match self.uses.get_mut(id.0) {
            Some(1) => self.remove(id),
            Some(uses) => *uses -= 1,
            None => {}
        }
    }

    /// Forgets every block that is not pinned.
    pub(crate) fn release_all(&mut self) {
        for (id, _) in self.uses.clone().iter() {
            self.remove(BlockId(id));
        }
    }

    /// The id of a block that is spelt as [`Block::text`] has it.
    pub(crate) fn find(&self, text: &str) -> Option<BlockId> {
        let mut ids = self.ids.get(FxBuildHasher.hash_one(text))?.iter().copied();
        ids.find(|&id| self.block(id).is_some_and(|block| block.text() == text))
    }

    fn find_or_add(&mut self, text: &str) -> Result<BlockId, BlockError> {
        if let Some(id) = self.find(text) {
            return Ok(id);
        }
        let state = BlockState::parse(text, self.table.namespace())?;
        self.find(state.text()).map_or_else(|| self.add(state), Ok)
    }

    fn add(&mut self, state: BlockState) -> Result<BlockId, BlockError> {
        let free = self.free.iter().next().map(|(id, ())| id);
        let id = free.or(self.len().try_into().ok()).map(BlockId);
        let id = id.filter(|id| !self.is_shared(*id)).ok_or(BlockError::TooMany)?;
        let block = Block::new(&self.table, state);
        if id.index() < FLAT_SHAPES {
            if id.index() == self.shapes.len() {
                self.shapes =
                    [&self.shapes[..], &vec![Shape::UNLOADED; id.index()]].concat().into();
            }
            Arc::make_mut(&mut self.shapes)[id.index()] = block.shape;
        }
        let key = FxBuildHasher.hash_one(block.text());
        let alike = self.ids.get(key).into_iter().flat_map(|ids| ids.iter().copied());
        self.ids.insert(key, alike.chain([id]).collect());
        self.free.remove(id.0);
        self.version = Arc::new(());
        self.uses.insert(id.0, 0);
        self.blocks.insert(id.0, Arc::new(block));
        Ok(id)
    }

    fn remove(&mut self, id: BlockId) {
        let Some(block) = self.blocks.remove(id.0) else { return };
        let key = FxBuildHasher.hash_one(block.text());
        if let Some(ids) = self.ids.remove(key).filter(|ids| ids.len() > 1) {
            self.ids.insert(key, ids.iter().copied().filter(|&other| other != id).collect());
        }
        self.uses.remove(id.0);
        self.free.insert(id.0, ());
    }

    #[inline]
    pub(crate) fn shape(&self, id: BlockId) -> Shape {
        match self.shapes.get(id.index()) {
            Some(shape) => *shape,
            None => self.rare_shape(id),
        }
    }

    /// An id from another terrain may be past the end. It counts as unloaded.
    #[inline(never)]
    fn rare_shape(&self, id: BlockId) -> Shape {
        self.block(id).map_or(Shape::UNLOADED, |block| block.shape)
    }

    #[inline]
    pub(crate) fn block(&self, id: BlockId) -> Option<&Block> {
        match &self.shared {
            Some(shared) if self.is_shared(id) => shared.block(id),
            _ => self.blocks.get(id.0).map(Arc::as_ref),
        }
    }

    #[inline]
    fn is_shared(&self, id: BlockId) -> bool {
        self.shared.is_some() && id.index() >= FIRST_SHARED
    }

    /// Whether two ids mean one block.
    pub(crate) fn are_alike(&self, one: BlockId, other: BlockId) -> bool {
        let text = |id| self.block(id).map(Block::text);
        one == other || (self.shared.is_some() && text(one) == text(other))
    }

    /// Its own blocks, without the shared ones.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (BlockId, &Block)> {
        self.blocks.iter().map(|(id, block)| (BlockId(id), &**block))
    }

    /// Whether one palette is a clone of the other, with no block added since.
    #[inline]
    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.version, &other.version)
    }

    /// Whether every id that both have pinned means the same block. Clones that went on to pin
    /// different blocks do not agree.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let last = self.pins.len().min(other.pins.len()).checked_sub(1);
        let token = |palette: &Self, at: usize| palette.pins.get(at as u16).map(Arc::as_ptr);
        self.shared.as_ref().map(Arc::as_ptr) == other.shared.as_ref().map(Arc::as_ptr)
            && last.is_none_or(|last| token(self, last) == token(other, last))
    }

    /// The index of the lowest id that is in use and not pinned, or else one above all ids.
    pub(crate) fn first_unpinned(&self) -> usize {
        self.uses.iter().next().map_or(usize::MAX, |(id, _)| id.into())
    }

    /// More than any id that a chunk may hold, shared or not.
    pub(crate) fn id_bound(&self) -> usize {
        if self.shared.is_some() { usize::from(u16::MAX) + 1 } else { self.len() }
    }

    /// More than the highest of its own ids.
    pub(crate) fn len(&self) -> usize {
        1 + self.blocks.len() + self.free.len()
    }
}
