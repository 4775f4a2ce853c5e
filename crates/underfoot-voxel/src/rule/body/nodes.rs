//! Lists a body's nodes: those of a section, and those that may lead to another.

use super::BodyFit;
use crate::block::Traits;
use crate::cell::{Bounds, Cell, SIXTEENTHS};
use crate::rule::Rule;
use crate::rule::moves::Spot;
use crate::terrain::SectionPlace;

/// A bit for each cell of a row along x: a section's 16, and those that a body overhangs.
type Row = u64;

/// Which cells of a box around a section have some traits, by layer and then by z.
struct Marks {
    rows: Vec<Row>,
    depth: usize,
}

impl Marks {
    /// The cells of a row of the section whose body may meet a marked cell. The box starts one layer
    /// below the section, and `overhang` columns before it.
    fn met(&self, [y, z]: [usize; 2], layers: usize, overhang: usize, reach: usize) -> Row {
        let near = overhang - reach..=overhang + reach;
        let rows = (y..y + layers).map(|y| &self.rows[y * self.depth + z..][near.clone()]);
        let any = rows.flatten().fold(0, |all, row| all | row);
        near.fold(0, |all, shift| all | any >> shift)
    }
}

impl Rule<'_> {
    /// Every spot of a section that routes may enter, cell by cell.
    pub(in crate::rule) fn body_nodes_in(
        &mut self,
        fit: BodyFit,
        place: SectionPlace,
    ) -> Vec<Spot> {
        let (size, corner) = (fit.size, place.bounds().min);
        let [rock, holds, intricate] = self.marks(fit, place);
        let (overhang, margin) = (size.overhang() as usize, size.margin() as usize);
        let layers = size.layers_above() as usize + 2;
        let mut nodes = Vec::new();
        for (y, z) in (0..16).flat_map(|y| (0..16).map(move |z| (y, z))) {
            let open = !rock.met([y + 1, z], 1, overhang, 0);
            let held =
                if fit.flies { Row::MAX } else { holds.met([y, z], layers, overhang, margin) };
            let middles = held & if self.abilities.dig.is_some() { Row::MAX } else { open };
            let clutter = if margin == 0 { &intricate } else { &holds };
            let others = open & clutter.met([y, z], layers, overhang, overhang);
            for x in (0..16).filter(|x| (middles | others) >> x & 1 != 0) {
                let cell = corner.offset(x, y as i32, z as i32);
                nodes
                    .extend((middles >> x & 1 != 0 && self.admits(cell)).then(|| Spot::from(cell)));
                if others >> x & 1 != 0 {
                    self.add_side_nodes(fit, cell, &mut nodes);
                }
            }
        }
        nodes
    }

    /// Where there is rock, anything that holds or hinders a body, and other blocks than spans.
    fn marks(&mut self, fit: BodyFit, place: SectionPlace) -> [Marks; 3] {
        let Bounds { min, max } =
            place.bounds().grown(fit.size.overhang(), 1, fit.size.layers_above());
        let depth = (max.z - min.z + 1) as usize;
        let mut marks = [(); 3].map(|()| Marks { rows: Vec::new(), depth });
        let holding = Traits::SOLID | Traits::FLUID | Traits::INTRICATE | Traits::UNLOADED;
        for first in (Bounds { min, max: Cell { x: min.x, ..max } }).cells() {
            let mut rows = [0; 3];
            for x in 0..depth {
                let shape = self.blocks.shape(first.offset(x as i32, 0, 0));
                rows[0] |= Row::from(shape.is_plain_cube() || shape.is(Traits::UNLOADED)) << x;
                rows[1] |= Row::from(shape.is(holding)) << x;
                rows[2] |= Row::from(shape.is(Traits::INTRICATE)) << x;
            }
            marks.iter_mut().zip(rows).for_each(|(marks, row)| marks.rows.push(row));
        }
        marks
    }

    /// Adds a cell's nodes other than its middle.
    fn add_side_nodes(&mut self, fit: BodyFit, cell: Cell, nodes: &mut Vec<Spot>) {
        let layout = self.layout(fit, cell);
        let parts = layout.parts.iter().filter(|part| part.number != 0 && !layout.is_plain);
        let parts = parts.filter(|part| self.abilities.can_enter(part.site));
        nodes.extend(parts.map(|part| Spot { cell, part: part.number }));
    }

    /// Every node of the nine columns around a spot that may have a move into it, with the middles
    /// of those cells whatever they are.
    pub(in crate::rule) fn body_sources(&mut self, fit: BodyFit, to: Spot) -> Vec<Spot> {
        let layers = |sixteenths: i32| sixteenths / SIXTEENTHS + 1;
        let is_wet = self.blocks.traits_in(to.cell.offset(-1, 0, -1), [3, 1, 3]).any(Traits::WATER);
        let fall = if is_wet { self.abilities.fall() } else { self.abilities.dry_fall() };
        let mut sources = Vec::new();
        for cell in
            Bounds::of(to.cell).grown(1, layers(self.abilities.rise()), layers(fall)).cells()
        {
            sources.push(cell.into());
            if !self.blocks.shape(cell).is_plain_cube() && !self.is_plain_around(cell) {
                self.add_side_nodes(fit, cell, &mut sources);
            }
        }
        sources
    }
}
