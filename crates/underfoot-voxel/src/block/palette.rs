//! The different blocks that one terrain has met, each under a small number.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{BlockError, BlockRow, BlockState, BlockTable, Shape};

/// A block's number in one [`Terrain`](crate::Terrain) and its clones. It depends on the order in
/// which blocks were first named, so store a block's text instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct BlockId(u16);

impl BlockId {
    /// No block: the cell is not loaded, and is a wall to every creature.
    pub const UNLOADED: Self = Self(0);

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A block, with its properties and what the table says of it.
#[derive(Clone, Debug)]
pub struct Block {
    state: BlockState,
    shape: Shape,
    hardness: f64,
    described: bool,
}

impl Block {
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
        (self.shape.high > 0).then_some([self.shape.low, self.shape.high])
    }

    /// How hard it is to dig; negative if it cannot be dug.
    pub fn hardness(&self) -> f64 {
        self.hardness
    }

    /// Whether a row of the table matches it. If none does, it is a full cube.
    pub fn is_described(&self) -> bool {
        self.described
    }

    /// The text of this block with one property set.
    pub(crate) fn with_property(&self, key: &str, value: &str) -> String {
        let others = self.text()[self.name().len()..].split(['[', ',', ']']);
        let others = others.filter(|it| it.split_once('=').is_some_and(|(other, _)| other != key));
        let others: String = others.flat_map(|property| [property, ","]).collect();
        format!("{}[{others}{key}={value}]", self.name())
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Palette {
    table: Arc<BlockTable>,
    /// By id. Apart from `blocks`, so that the hot look-up stays in a few cache lines.
    shapes: Vec<Shape>,
    /// By id, less one: [`BlockId::UNLOADED`] has no entry.
    blocks: Vec<Arc<Block>>,
    ids: FxHashMap<Arc<str>, BlockId>,
}

impl Palette {
    pub(crate) fn new(table: Arc<BlockTable>) -> Self {
        Self { table, shapes: vec![Shape::UNLOADED], blocks: Vec::new(), ids: FxHashMap::default() }
    }

    pub(crate) fn table(&self) -> &Arc<BlockTable> {
        &self.table
    }

    /// The block's id. The palette is copied only if it is shared and the block is new to it.
    pub(crate) fn intern(this: &mut Arc<Self>, text: &str) -> Result<BlockId, BlockError> {
        if let Some(&id) = this.ids.get(text) {
            return Ok(id);
        }
        let state = BlockState::parse(text, this.table.namespace())?;
        match this.ids.get(state.text()) {
            Some(&id) => Ok(id),
            None => Arc::make_mut(this).add(state),
        }
    }

    fn add(&mut self, state: BlockState) -> Result<BlockId, BlockError> {
        let id = BlockId(self.shapes.len().try_into().map_err(|_| BlockError::TooMany)?);
        let cube = BlockRow::new("");
        let found = self.table.row_for(&state);
        let row = found.unwrap_or(&cube);
        let shape = Shape::new(row, &state);
        let block = Block { state, shape, hardness: row.hardness, described: found.is_some() };
        self.shapes.push(shape);
        self.ids.insert(block.text().into(), id);
        self.blocks.push(Arc::new(block));
        Ok(id)
    }

    /// An id from another terrain may be past the end. It counts as unloaded.
    #[inline]
    pub(crate) fn shape(&self, id: BlockId) -> Shape {
        *self.shapes.get(id.index()).unwrap_or(&Shape::UNLOADED)
    }

    pub(crate) fn block(&self, id: BlockId) -> Option<&Block> {
        self.blocks.get(id.index().checked_sub(1)?).map(Arc::as_ref)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (BlockId, &Block)> {
        (1..=u16::MAX).map(BlockId).zip(self.blocks.iter().map(Arc::as_ref))
    }

    /// Whether every id that both have means the same block. Clones that went on to meet different
    /// blocks do not agree.
    pub(crate) fn agrees_with(&self, other: &Self) -> bool {
        let last = self.blocks.len().min(other.blocks.len()).checked_sub(1);
        last.is_none_or(|last| Arc::ptr_eq(&self.blocks[last], &other.blocks[last]))
    }

    /// One more than the highest id.
    pub(crate) fn len(&self) -> usize {
        self.shapes.len()
    }
}
