//! The weights of a board, block by block, worked out as searches need them.

use super::layout::{Block, Layout, Line, SIDE};
use crate::board::{Board, Link, Square};

const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Weights {
    pub(super) board: Board,
    pub(super) layout: Layout,
    /// The index of each block in `blocks`.
    slots: Vec<u32>,
    blocks: Vec<Block>,
    /// The portals that are open at both ends, sorted by the block that they start in.
    links: Vec<(usize, Link)>,
}

/// How the weights differ after an update.
#[derive(Default)]
pub(super) struct Changes {
    pub(super) any: bool,
    /// The blocks in which some weight fell.
    pub(super) lowered: Vec<usize>,
    /// Whether the portals differ.
    pub(super) portals: bool,
}

impl Weights {
    pub(super) fn new(board: &Board) -> Self {
        let layout = Layout::of(board.frame());
        let (slots, links) = (vec![NONE; layout.count()], open_links(board, layout));
        Self { board: board.clone(), layout, slots, blocks: Vec::new(), links }
    }

    #[inline]
    pub(super) fn block(&mut self, block: usize) -> &Block {
        if self.slots[block] == NONE {
            self.slots[block] = self.blocks.len() as u32;
            self.blocks.push(weigh(&self.board, self.layout.corner(block)));
        }
        &self.blocks[self.slots[block] as usize]
    }

    pub(super) fn links(&self) -> impl Iterator<Item = &Link> {
        self.links.iter().map(|(_, link)| link)
    }

    #[inline]
    pub(super) fn links_from(&self, block: usize) -> impl Iterator<Item = &Link> {
        let rest = &self.links[self.links.partition_point(|(start, _)| *start < block)..];
        rest.iter().take_while(move |(start, _)| *start == block).map(|(_, link)| link)
    }

    /// Changes over to the same board at another moment.
    pub(super) fn update(&mut self, board: &Board) -> Changes {
        let (mut touched, layout) = (Vec::new(), self.layout);
        let portals = board.differences(&self.board, &mut |area| {
            touched.extend(layout.blocks_in(area.touched_by(board.size)));
        });
        let mut changes = Changes { any: portals || !touched.is_empty(), ..Changes::default() };
        if !changes.any {
            return changes;
        }
        self.board = board.clone();
        let links = open_links(board, layout);
        changes.portals = std::mem::replace(&mut self.links, links) != self.links;
        touched.sort_unstable();
        touched.dedup();
        for block in touched {
            let Some(old) = self.blocks.get_mut(self.slots[block] as usize) else { continue };
            let new = weigh(board, layout.corner(block));
            let has_fallen =
                |(new, old): (&Line, &Line)| new.0.iter().zip(old.0).any(|(&new, old)| new < old);
            if new.iter().zip(&*old).any(has_fallen) {
                changes.lowered.push(block);
            }
            *old = new;
        }
        changes
    }
}

fn open_links(board: &Board, layout: Layout) -> Vec<(usize, Link)> {
    let open =
        board.links().iter().filter(|link| board.is_open(link.from) && board.is_open(link.to));
    let mut links: Vec<_> = open.filter_map(|&it| Some((layout.locate(it.from)?.0, it))).collect();
    links.sort_by_key(|(block, _)| *block);
    links
}

/// [`Board::weight`] for each place of a block. It asks about each square once, whatever the size.
fn weigh(board: &Board, corner: Square) -> Block {
    let (size, mut block) = (board.size as usize, [Line([0; SIDE]); SIDE]);
    let mut row = [0; 2 * SIDE];
    for y in 0..SIDE + size - 1 {
        for (weight, x) in row[..SIDE + size - 1].iter_mut().zip(0..) {
            *weight = board.square_weight(corner.plus([x, y as i32]));
        }
        for line in &mut block[(y + 1).saturating_sub(size)..SIDE.min(y + 1)] {
            for under in row.windows(SIDE).take(size) {
                line.0.iter_mut().zip(under).for_each(|(own, &under)| *own = under.max(*own));
            }
        }
    }
    block
}
