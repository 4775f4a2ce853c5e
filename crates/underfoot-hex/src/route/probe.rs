//! Routes with no detour, which most short queries have.
//!
//! Only two directions bring a mover nearer its goal. If tiles of the least possible cost join the
//! two ends by those directions alone, nothing is cheaper, and a depth-first search that prefers the
//! earlier direction meets the route that the tie-break picks before any other.
//!
//! The same holds by way of the mover's home, where steps are cheaper, for a route that takes no
//! more steps outside it than any must.

use super::answer::{Route, Trail};
use super::estimate::Home;
use crate::board::{Bits, ChunkPos, Lens};
use crate::coord::{Direction, Hex};

/// The lines along the preferred direction that a route crosses, one step in the other apart.
#[derive(Clone, Copy, Debug)]
pub(super) struct Track {
    /// Where on this track the route steps to the next.
    exit: u32,
    /// From here on, this track is known to lead nowhere.
    dead_from: u32,
}

/// The parallelogram of all direct routes.
struct Field {
    start: Hex,
    preferred: Direction,
    other: Direction,
    length: u32,
    width: u32,
}

impl Field {
    fn between(start: Hex, goal: Hex) -> Self {
        use Direction::{East, NorthEast, NorthWest, SouthEast, SouthWest, West};
        let x = i32::from(goal.x) - i32::from(start.x);
        let y = i32::from(goal.y) - i32::from(start.y);
        let (preferred, other, length, width) = match (x >= 0, y >= 0, x + y >= 0) {
            (true, true, _) => (East, SouthEast, x, y),
            (false, false, _) => (West, NorthWest, x, y),
            (true, false, true) => (East, NorthEast, x + y, y),
            (true, false, false) => (NorthWest, NorthEast, x + y, x),
            (false, true, true) => (SouthEast, SouthWest, x + y, x),
            (false, true, false) => (West, SouthWest, x + y, y),
        };
        Self { start, preferred, other, length: length.unsigned_abs(), width: width.unsigned_abs() }
    }

    fn tile(&self, along: u32, track: usize) -> Hex {
        self.start.steps(self.preferred, along as u16).steps(self.other, track as u16)
    }
}

/// Says which tiles cost exactly `cost`, remembering the chunk that it was last asked about.
struct Sensor<'a> {
    lens: &'a Lens<'a>,
    cost: u32,
    chunk: ChunkPos,
    unfit: Bits,
}

impl<'a> Sensor<'a> {
    fn new(lens: &'a Lens<'a>, cost: u32) -> Self {
        Self { lens, cost, chunk: ChunkPos::NOWHERE, unfit: Bits::ALL }
    }

    #[inline]
    fn fits(&mut self, tile: Hex) -> bool {
        if ChunkPos::of(tile) != self.chunk {
            self.survey(ChunkPos::of(tile));
        }
        !self.unfit.contains(tile)
    }

    #[inline(never)]
    fn survey(&mut self, chunk: ChunkPos) {
        let view = self.lens.view(chunk);
        self.chunk = chunk;
        self.unfit = if view.usual_cost() == Some(self.cost) { Bits::NONE } else { Bits::ALL };
        if view.has_exceptions() {
            view.exceptions(|tiles, cost| {
                self.unfit =
                    if cost == self.cost { self.unfit & !*tiles } else { self.unfit | *tiles };
            });
        }
        if !view.is_uniform() {
            self.unfit |= view.closed();
        }
    }
}

/// The cheapest route, if that is direct and costs the least that any could, unless it is slow to
/// find. `home` is the mover's, if it has one.
pub(super) fn probe(
    lens: &Lens,
    start: Hex,
    goal: Hex,
    home: Option<Home>,
    tracks: &mut Vec<Track>,
) -> Option<Route> {
    // A direct route never leaves a range that holds its start.
    let lens = Lens { range: None, ..*lens };
    let (field, floor) = (Field::between(start, goal), lens.ground.floor());
    let mut abroad = Sensor::new(&lens, floor.abroad);
    let all_abroad = u64::from(start.distance(goal)) * u64::from(floor.abroad);
    let by_home = home.map(|home| (home, home.least_through(start, Some(goal), floor)));
    let Some((home, cost)) = by_home.filter(|&(_, cost)| cost < all_abroad) else {
        return Some(follow(&field, tracks, |tile| abroad.fits(tile))?.end(goal, all_abroad));
    };
    let (mut at_home, inside) = (Sensor::new(&lens, floor.at_home), home.steps_inside(start, goal));
    let fits = |tile| match start.distance(tile) {
        step if step < *inside.start() => home.is_neared_by(step, tile) && abroad.fits(tile),
        step if step <= *inside.end() => at_home.fits(tile),
        _ => abroad.fits(tile),
    };
    Some(follow(&field, tracks, fits)?.end(goal, cost))
}

/// The first way across a field by tiles that fit.
#[inline]
fn follow(
    field: &Field,
    tracks: &mut Vec<Track>,
    mut fits: impl FnMut(Hex) -> bool,
) -> Option<Trail> {
    tracks.clear();
    tracks.resize(field.width as usize + 1, Track { exit: 0, dead_from: field.length + 1 });

    let (preferred, other) = (field.preferred.offset(), field.other.offset());
    let (mut tile, mut along, mut track) = (field.start, 0, 0);
    let mut patience = 200 + 4 * (field.length + field.width);
    loop {
        while along + 1 < tracks[track].dead_from && fits(tile + preferred) {
            (tile, along) = (tile + preferred, along + 1);
        }
        if along == field.length && track + 1 == tracks.len() {
            break;
        }
        // Back up until the next track can be joined.
        while !(tracks.get(track + 1).is_some_and(|next| along < next.dead_from)
            && fits(tile + other))
        {
            patience = patience.checked_sub(1)?;
            tracks[track].dead_from = along;
            let entry = track.checked_sub(1).map_or(0, |previous| tracks[previous].exit);
            if along > entry {
                (tile, along) = (tile - preferred, along - 1);
            } else {
                (tile, track) = (tile - other, track.checked_sub(1)?);
            }
        }
        tracks[track].exit = along;
        (tile, track) = (tile + other, track + 1);
    }
    tracks[track].exit = along;
    Some(trace(field, tracks))
}

fn trace(field: &Field, tracks: &[Track]) -> Trail {
    let (mut trail, mut entry) = (Trail::new(), 0);
    for (index, track) in tracks.iter().enumerate() {
        let runs = track.exit > entry;
        if runs {
            trail.leave(field.tile(entry, index), field.preferred);
        }
        if (runs || index == 0) && index + 1 < tracks.len() {
            trail.leave(field.tile(track.exit, index), field.other);
        }
        entry = track.exit;
    }
    trail
}
