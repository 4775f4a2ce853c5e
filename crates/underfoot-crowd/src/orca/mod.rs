//! Optimal reciprocal collision avoidance, after van den Berg, Guy, Lin and Manocha, "Reciprocal
//! n-body collision avoidance" (2011).
//!
//! Each neighbour rules out a half of the plane of velocities. The answer is the velocity nearest
//! the wanted one in what is left, or else the one that breaks the rules least.
//!
//! Each neighbour has a lane of a vector, so they are all worked on at once and without branches.
//! Offsets and velocities are small, so `f32` holds them. Instruction sets differ only in how `min`
//! and `max` treat NaN and the sign of zero, and neither reaches an answer.

#![allow(clippy::inline_always, reason = "vector code gets its instruction set by being inlined")]

mod choice;
mod input;
mod pair;
mod planes;
#[cfg(test)]
mod tests;

use fearless_simd::{Level, Simd, dispatch};
pub use input::{MAX_NEIGHBOURS, Mover, Neighbour, Planar};
use pair::Pair;
use planes::{Columns, Planes};

/// The instruction set to work with. By default it is the best that this CPU has.
#[derive(Clone, Copy, Debug)]
pub struct Solver(Level);

impl Default for Solver {
    fn default() -> Self {
        Self(Level::new())
    }
}

impl Solver {
    /// The velocity that avoids the neighbours and is nearest the wanted one, or `None` if the
    /// wanted one does.
    #[inline]
    pub fn avoid(
        self,
        mover: &Mover,
        neighbours: impl IntoIterator<Item = Neighbour>,
    ) -> Option<Planar> {
        let mut columns = Columns::default();
        neighbours.into_iter().take(MAX_NEIGHBOURS).for_each(|it| columns.push(&it));
        self.solve(mover, &columns)
    }

    fn solve(self, mover: &Mover, neighbours: &Columns) -> Option<Planar> {
        let Pair { x, y } = dispatch!(self.0, simd => solve(simd, mover, neighbours))?;
        // Adding zero turns −0 into 0.
        Some([x + 0.0, y + 0.0])
    }
}

#[inline(always)]
fn solve<S: Simd>(simd: S, mover: &Mover, neighbours: &Columns) -> Option<Pair<f32>> {
    let (planes, wanted) = (Planes::new(simd, mover, neighbours), mover.wanted.into());
    if planes.allow(wanted) {
        return None;
    }
    match planes.nearest_allowed(wanted, mover.top_speed) {
        None => Some(planes.least_violation(mover.top_speed)),
        allowed => allowed,
    }
}
