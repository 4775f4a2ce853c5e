//! What is laid on the land without raising a slope: flats, forests and pools.

use std::f32::consts::TAU;

use libm::sinf;
use underfoot_grid::Cell;

use super::heightfield::{Heightfield, Kind, TooComplex, position};
use super::noise::{mix, scatter, smooth};
use super::pair::Pair;
use crate::formats::iron::settings::Edition;
use crate::formats::iron::terrain_plan::{Flat, Forest, Landform, Shape};

/// The most that a forest's edge strays from its circle, as a share of the radius.
const FOREST_WOBBLE: f32 = 0.2;

impl Heightfield {
    /// The cells of a landform's ellipse, each with its distance from the middle: 1 on the outline.
    fn ellipse(
        &mut self,
        landform: &Landform,
        degrees: f32,
    ) -> Result<impl Iterator<Item = (Cell, f32)> + use<>, TooComplex> {
        let (centre, tile) = (self.authored_to_cells(landform.centre), self.tile);
        let round = (landform.radius / tile).max(1.0);
        let radii = landform.size.map(|side| if side > 0.0 { side / 2.0 / tile } else { round });
        let axis = Pair::at_degrees(degrees);
        let distance = move |cell| (position(cell) - centre).along(axis).over(radii).length();
        let cells = self.cells_round(centre, radii.greatest() + 1.0)?;
        Ok(cells.map(move |cell| (cell, distance(cell))).filter(|(_, distance)| *distance <= 1.0))
    }

    pub(super) fn lay_flat(&mut self, landform: &Landform, flat: Flat) -> Result<(), TooComplex> {
        for (cell, distance) in self.ellipse(landform, landform.rotation)? {
            let (index, inset) = (self.frame.index(cell), (1.0 - distance) / flat.taper);
            let (sample, share) = (&mut self.samples[index], smooth(inset));
            sample.height = if flat.only_raises {
                sample.height.max(landform.height * share)
            } else {
                mix(sample.height, landform.height, share)
            };
            if share >= 0.5 {
                (sample.kind, sample.softness, sample.is_fixed) = (Kind::Flat, 0.0, true);
                (sample.is_ramp, sample.is_climbable) = (false, false);
            }
            if flat.has_fields && inset >= 1.0 {
                self.is_field[index] = true;
            }
        }
        Ok(())
    }

    /// Lays a forest or a pool that is listed among the `terrain`.
    pub(super) fn paint(&mut self, landform: &Landform) -> Result<(), TooComplex> {
        for (cell, _) in self.ellipse(landform, 0.0)? {
            if matches!(landform.shape, Shape::Forest) {
                self.grow_forest(cell);
            } else {
                let sample = self.sample(cell);
                (sample.height, sample.kind) = (0.0, Kind::Water);
            }
        }
        Ok(())
    }

    /// Lays one of the `forests`.
    pub(super) fn plant(&mut self, forest: &Forest) -> Result<(), TooComplex> {
        let centre = self.authored_to_cells(forest.centre);
        let is_in_metres = self.frame.is_authored_in_metres();
        let radius = if is_in_metres { forest.radius / self.tile } else { forest.radius };
        let wobble = if self.edition == Edition::Current { FOREST_WOBBLE } else { 0.0 };
        let phase = TAU * forest_seed(forest.centre);
        let edge = |offset: Pair| {
            let bearing = libm::atan2f(offset.z, offset.x);
            1.0 + 0.10 * sinf(2.0 * bearing + phase)
                + 0.06 * sinf(3.0 * bearing + 2.0 * phase + 1.3)
                + 0.04 * sinf(5.0 * bearing + 3.0 * phase + 2.1)
        };
        let [inner, outer] = [1.0 - wobble, 1.0 + wobble].map(|share| share * radius);
        for cell in self.cells_round(centre, outer)? {
            let offset = position(cell) - centre;
            let distance = offset.length();
            if distance <= inner || (distance <= outer && distance <= radius * edge(offset)) {
                self.grow_forest(cell);
            }
        }
        Ok(())
    }

    fn grow_forest(&mut self, cell: Cell) {
        let index = self.frame.index(cell);
        if self.samples[index].kind == Kind::Flat && !self.is_field[index] {
            self.samples[index].kind = Kind::Forest;
        }
    }
}

/// A number from 0 to 1 for a forest's authored position.
fn forest_seed(centre: Pair) -> f32 {
    let bits = scatter((4.0 * centre.x).round() as i32, (4.0 * centre.z).round() as i32);
    let bits = (bits ^ bits >> 13).wrapping_mul(0x5BD1_E995);
    ((bits ^ bits >> 15) & 0xFFFF) as f32 / 65_536.0
}
