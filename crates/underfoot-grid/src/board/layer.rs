//! A value for each square, most of them zero.

use underfoot_core::cache::prefetch;
use underfoot_core::sim::{Canonical, Shared};

use super::frame::Frame;
use super::square::{Area, Square};

/// The squares along a chunk, and the chunks along a page.
const CHUNK: usize = 16;
const PAGE: usize = 8;
const PAGE_SQUARES: usize = CHUNK * PAGE;

/// A sparse, copy-on-write array. A clone is free, and a change, a hash and a comparison with an
/// earlier clone each cost what changed. Parts that hold only zeros are dropped, so equal layers
/// hash alike.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layer<T> {
    columns: usize,
    pages: Shared<Vec<Option<Shared<Page<T>>>>>,
    chunks: usize,
}

#[derive(Clone, Debug)]
struct Page<T>([Option<Shared<Chunk<T>>>; PAGE * PAGE]);

#[derive(Clone, Debug)]
struct Chunk<T> {
    values: [T; CHUNK * CHUNK],
    /// How many are not zero.
    used: u16,
}

impl<T: Copy + Default + PartialEq> Layer<T> {
    pub(crate) fn new(frame: &Frame) -> Self {
        let [columns, rows] =
            [frame.width, frame.height].map(|side| (side as usize).div_ceil(PAGE_SQUARES));
        Self { columns, pages: Shared::new(vec![None; columns * rows]), chunks: 0 }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.chunks == 0
    }

    pub(crate) fn bytes(&self) -> usize {
        self.chunks * size_of::<Chunk<T>>()
    }

    /// Zero off the map.
    #[inline]
    pub(crate) fn get(&self, square: Square) -> T {
        if self.is_empty() { T::default() } else { self.find(square).copied().unwrap_or_default() }
    }

    /// Starts to fetch what reading or setting a square will touch.
    #[inline]
    pub(crate) fn prefetch(&self, square: Square) {
        self.find(square).inspect(|value| prefetch(*value));
    }

    #[inline]
    fn find(&self, square: Square) -> Option<&T> {
        let (page, chunk, value) = self.locate(square)?;
        Some(&self.pages[page].as_ref()?.0[chunk].as_ref()?.values[value])
    }

    /// Says whether the value changed. Nothing is kept far off the map.
    pub(crate) fn set(&mut self, square: Square, value: T) -> bool {
        let (old, zero) = (self.get(square), T::default());
        let Some((page, chunk, index)) = self.locate(square).filter(|_| old != value) else {
            return false;
        };
        let page = &mut self.pages.make_mut()[page];
        let empty_page = || Shared::new(Page(std::array::from_fn(|_| None)));
        let chunks = &mut page.get_or_insert_with(empty_page).make_mut().0;
        self.chunks += usize::from(chunks[chunk].is_none());
        let empty_chunk = || Shared::new(Chunk { values: [zero; CHUNK * CHUNK], used: 0 });
        let Chunk { values, used } = chunks[chunk].get_or_insert_with(empty_chunk).make_mut();
        values[index] = value;
        *used = *used + u16::from(value != zero) - u16::from(old != zero);
        if *used == 0 {
            chunks[chunk] = None;
            self.chunks -= 1;
            if chunks.iter().all(Option::is_none) {
                *page = None;
            }
        }
        true
    }

    /// Visits each square whose value is not zero, in an order that depends on the values alone.
    pub(crate) fn for_each(&self, mut visit: impl FnMut(Square, T)) {
        self.differences(&Self::default(), &mut |area| {
            let values = area.squares().map(|square| (square, self.get(square)));
            values.filter(|(_, value)| *value != T::default()).for_each(|(at, it)| visit(at, it));
        });
    }

    /// Visits some small areas, which between them hold every square whose value differs from
    /// that in `other`. That is a layer of the same map, or the default.
    pub(crate) fn differences(&self, other: &Self, visit: &mut dyn FnMut(Area)) {
        if std::ptr::eq(&raw const *self.pages, &raw const *other.pages) {
            return;
        }
        let (columns, zeros) = (self.columns.max(other.columns), [T::default(); CHUNK * CHUNK]);
        for page in 0..self.pages.len().max(other.pages.len()) {
            let pages = [self, other].map(|layer| layer.pages.get(page)?.as_deref());
            for chunk in (0..PAGE * PAGE).take_while(|_| !is_same(pages)) {
                let chunks = pages.map(|page| page?.0[chunk].as_deref());
                if is_same(chunks) {
                    continue;
                }
                let [ours, theirs] = chunks.map(|chunk| chunk.map_or(&zeros, |it| &it.values));
                let left = page % columns * PAGE_SQUARES + chunk % PAGE * CHUNK;
                let top = page / columns * PAGE_SQUARES + chunk / PAGE * CHUNK;
                let changed = (0..CHUNK * CHUNK).filter(|&index| ours[index] != theirs[index]);
                let square =
                    |at| Square::new((left + at % CHUNK) as i32, (top + at / CHUNK) as i32);
                if let Some(area) = changed.map(|at| square(at).body(1)).reduce(Area::joined) {
                    visit(area);
                }
            }
        }
    }

    #[inline]
    fn locate(&self, square: Square) -> Option<(usize, usize, usize)> {
        let (x, y) = (square.x as u32 as usize, square.y as u32 as usize);
        let page = y / PAGE_SQUARES * self.columns + x / PAGE_SQUARES;
        let chunk = y / CHUNK % PAGE * PAGE + x / CHUNK % PAGE;
        (x / PAGE_SQUARES < self.columns && page < self.pages.len()).then_some((
            page,
            chunk,
            y % CHUNK * CHUNK + x % CHUNK,
        ))
    }
}

fn is_same<T>(pair: [Option<&T>; 2]) -> bool {
    pair[0].map(std::ptr::from_ref) == pair[1].map(std::ptr::from_ref)
}

impl<T: Canonical> Canonical for Layer<T> {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.pages.write(bytes);
    }
}

impl<T: Canonical> Canonical for Page<T> {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.0.write(bytes);
    }
}

impl<T: Canonical> Canonical for Chunk<T> {
    fn write(&self, bytes: &mut Vec<u8>) {
        self.values.write(bytes);
    }
}
