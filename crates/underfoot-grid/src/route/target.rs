//! A goal as the set of places at which a route may end.

use crate::board::{Area, Board, Square};

/// A little over √2: any step into a disc, or out of it, ends within this of its rim.
const ONE_STEP: f64 = 1.5;
/// Further than any place that can be named is from the map.
const FAR: f64 = 1e8;

/// The places within a distance of some areas, or else those that are at least so far from them.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Target {
    pub(crate) areas: Vec<Area>,
    pub(crate) within: f64,
    pub(crate) is_outside: bool,
}

impl Target {
    pub(crate) fn square(square: Square) -> Self {
        Self { areas: vec![square.body(1)], within: 0.0, is_outside: false }
    }

    /// The one place that it is, if it is one.
    pub(crate) fn only(&self) -> Option<Square> {
        let [area] = self.areas[..] else { return None };
        (area.min == area.max && self.within < 1.0 && !self.is_outside).then_some(area.min)
    }

    /// The square of its areas that is nearest to a place.
    pub(crate) fn nearest(&self, place: Square) -> Option<Square> {
        let nearest = self.areas.iter().map(|area| area.nearest(place));
        nearest.min_by_key(|square| square.distance_squared(place))
    }

    /// Lower for a place that is nearer to being one of its own.
    pub(crate) fn remoteness(&self, place: Square) -> i64 {
        let distance = self.nearest(place).map_or(i64::MAX, |it| it.distance_squared(place));
        if self.is_outside { -distance } else { distance }
    }

    pub(crate) fn contains(&self, place: Square) -> bool {
        // The allowance lets a caller's √2 or √5 take in the squares at that distance.
        let limit = self.within * self.within;
        self.remoteness(place) as f64 <= if self.is_outside { -limit } else { limit } + 1e-9
    }

    /// The open places at which a cheapest route from elsewhere can end.
    pub(crate) fn seeds(&self, board: &Board) -> Vec<Square> {
        let reach = (self.within + if self.is_outside { ONE_STEP } else { 0.0 }).min(FAR);
        let (map, mut runs) = (board.frame().squares(), Vec::new());
        for area in &self.areas {
            let rows = area.grown(reach as i32).clipped(map);
            for y in rows.min.y..=rows.max.y {
                let rise = f64::from(y - y.clamp(area.min.y, area.max.y));
                let spread = (reach * reach - rise * rise + 1e-9).sqrt() as i32;
                runs.push((y, (area.min.x - spread).max(0), (area.max.x + spread).min(map.max.x)));
            }
        }
        runs.sort_unstable();
        let (mut seeds, mut done) = (Vec::new(), (-1, 0));
        for (y, first, last) in runs {
            let first = if done.0 == y { first.max(done.1 + 1) } else { first };
            seeds.extend((first..=last).map(|x| Square::new(x, y)));
            done = (y, last.max(first - 1));
        }
        if self.is_outside {
            seeds.extend(board.links().iter().map(|link| link.to));
        }
        seeds.retain(|&seed| board.is_open(seed) && (!self.is_outside || self.contains(seed)));
        seeds
    }
}
