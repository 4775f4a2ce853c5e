//! Where a creature may be at any position, given what the movement rule says of whole cells.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashMap;
use underfoot_core::vector::{Vector, floor};

use super::collision::Collider;
use super::volume::{FARTHEST, SKIN, UP, Volume, cell_along, cells_between, metres};
use crate::block::Traits;
use crate::cell::{Bounds, Cell, UNITS};
use crate::profile::Profile;
use crate::profile::physics::Physics;
use crate::route::options::Terms;
use crate::rule::{Hold, MoveAbilities, Rule, Site};
use crate::terrain::Terrain;

/// A body this far above or below a cell's floor is not in that cell yet.
const SAME_LEVEL: f64 = 0.6;

/// Blocks that a body must pass through the middle of their cell, with no short cut.
const NOT_OPEN: Traits = Traits::HURTS.with(Traits::PANEL).with(Traits::CLOSED_DOOR);

/// A uniform area in which a body moves freely: one level floor, open water or open air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Medium {
    pub hold: Hold,
    /// The height of the floor, if the body stands.
    pub level: Option<f64>,
    pub wet: bool,
    pub slow: bool,
    /// What the planner adds for entering one of its cells.
    pub entry_cost: i32,
}

impl Medium {
    /// A medium that accepts any cost or slowness, and requires only this footing and wetness.
    pub(crate) fn any(hold: Hold, level: f64, wet: bool) -> Self {
        let level = (hold == Hold::Stand).then_some(level);
        Self { hold, level, wet, slow: true, entry_cost: i32::MAX }
    }

    /// The narrowest medium that includes both, if a body passes freely from one to the other.
    pub(crate) fn joined(self, other: Self) -> Option<Self> {
        let (wet, slow) = (self.wet || other.wet, self.slow || other.slow);
        ((self.hold, self.level) == (other.hold, other.level)).then_some(Self {
            wet,
            slow,
            entry_cost: self.entry_cost.max(other.entry_cost),
            ..self
        })
    }

    fn covers(self, other: Self) -> bool {
        self.joined(other) == Some(self)
    }
}

/// The media that have been read so far, for the courses of a group, which cross the same cells. It
/// holds for one profile, one set of terms, and a terrain that does not change.
#[derive(Default)]
pub(crate) struct MediumCache(RefCell<FxHashMap<Cell, Option<Medium>>>);

/// The cell that a body of the profile is in, or will fall into, if its feet are at a position.
pub(crate) fn locate(terrain: &Terrain, profile: &Profile, [x, y, z]: [f64; 3]) -> Cell {
    let feet = Vector::new(x, y, z);
    // No body is so far out, where the cells round one could not be counted in 32 bits.
    if [x, y, z].iter().any(|along| along.abs() > FARTHEST) {
        return Cell::containing(feet);
    }
    Ground::new(terrain, profile, &MoveAbilities::new(profile)).locate(feet)
}

/// One profile in one terrain.
#[derive(Clone, Copy)]
pub(crate) struct Ground<'a> {
    pub terrain: &'a Terrain,
    pub profile: &'a Profile,
    pub abilities: &'a MoveAbilities,
    pub collider: Collider<'a>,
    /// Those of its task. Short cuts and sidesteps keep to them, as its routes do.
    pub terms: Terms<'a>,
    pub media: Option<&'a MediumCache>,
}

impl<'a> Ground<'a> {
    pub(crate) fn new(
        terrain: &'a Terrain,
        profile: &'a Profile,
        abilities: &'a MoveAbilities,
    ) -> Self {
        Self {
            terrain,
            profile,
            abilities,
            collider: Collider::new(terrain, profile),
            terms: Terms::NONE,
            media: None,
        }
    }

    pub(crate) fn physics(&self) -> &'a Physics {
        &self.terrain.physics
    }

    pub(crate) fn rule(&self) -> Rule<'a> {
        Rule::new(self.terrain, self.abilities)
    }

    pub(crate) fn site(&self, cell: Cell) -> Site {
        self.rule().site(cell)
    }

    /// Whether it plans with its own body, among the blocks' real boxes.
    pub(crate) fn fits_body(&self) -> bool {
        self.abilities.body.is_some()
    }

    pub(crate) fn class_width(&self) -> f64 {
        self.abilities.width().into()
    }

    /// The middle of a cell's columns, on a floor that many sixteenths above its bottom.
    pub(crate) fn middle(&self, cell: Cell, floor: u8) -> Vector {
        let half = self.class_width() / 2.0;
        Volume::of_cell(cell).low + Vector::new(half, metres(floor.into()), half)
    }

    /// As [`Self::middle`], on a site's exact floor.
    pub(crate) fn feet_in(&self, cell: Cell, site: Site) -> Vector {
        self.middle(cell, 0) + Vector::ZERO.with_y(site.feet())
    }

    /// The whole columns that the planner moves from the middle of one cell to the next.
    pub(crate) fn class_volume(&self, feet: Vector) -> Volume {
        let width = self.abilities.width() + 2 * self.abilities.margin();
        Volume::standing(feet, width.into(), metres(self.abilities.height()))
    }

    /// A cell's hold, if the creature has it.
    pub(crate) fn hold_in(&self, site: Site) -> Option<Hold> {
        site.hold.filter(|hold| match hold {
            Hold::Swim => self.profile.can_swim,
            Hold::Hang => self.profile.can_climb,
            Hold::Stand | Hold::Fly => true,
        })
    }

    /// The highest water or ladder that holds a body at `feet`, or within `depth` below. Gives the
    /// height at which it does.
    pub(crate) fn catch(&self, feet: Vector, depth: f64) -> Option<(f64, Hold)> {
        if self.fits_body() {
            return self.catch_body(feet, depth);
        }
        let [across, _, along] = self.cells_under(feet, self.collider.width);
        (floor(feet.y - depth + SKIN)..=floor(feet.y + SKIN)).rev().find_map(|y| {
            each_cell([across.clone(), y..y + 1, along.clone()]).find_map(|cell| {
                let site = self.site(cell);
                let hold = self.hold_in(site).filter(|&hold| hold != Hold::Stand)?;
                Some((self.middle(cell, site.floor).y, hold))
            })
        })
    }

    fn catch_body(&self, feet: Vector, depth: f64) -> Option<(f64, Hold)> {
        let layers = floor(feet.y + SKIN) - floor(feet.y - depth + SKIN);
        let way = self.collider.volume(feet).grown(Vector::ZERO.with_y(depth + 1.0), Vector::ZERO);
        if !self.collider.traits_at(&way).any(Traits::FLUID | Traits::CLIMBABLE) {
            return None;
        }
        let (spot, part, _) = self.rule().spot_under(feet, layers)?;
        let level = f64::from(spot.cell.y) + f64::from(part.level) / f64::from(UNITS);
        (part.hold != Hold::Stand).then_some((level, part.hold))
    }

    /// The cell that a body is in, or will fall into. From a part of a cell, it is the nearest whose
    /// middle the body can go to.
    pub(crate) fn locate(&self, feet: Vector) -> Cell {
        let rule = &mut self.rule();
        if let Some((spot, ..)) = rule.spot_in_clutter(feet) {
            let way = rule.way_to_middle(spot, None).unwrap_or_default();
            return way.last().map_or(spot.cell, |step| step.to);
        }
        let footing = self.collider.footing(feet);
        let layer = floor(footing + SKIN);
        let [across, _, along] = self.cells_under(feet, self.collider.width);
        let columns = each_cell([across, layer..layer + 1, along]);
        let ranked =
            columns.filter_map(|top| self.first_hold_below(top, footing)).map(|(cell, at)| {
                let is_barred = self.rule().node(cell).is_none();
                (
                    footing - at.y > SAME_LEVEL,
                    is_barred,
                    (at - feet).length_squared().to_bits(),
                    cell,
                )
            });
        let corner = (self.class_width() - 1.0) / 2.0;
        let own = Cell::new(floor(feet.x - corner), layer, floor(feet.z - corner));
        ranked.min().map_or(own, |(.., cell)| cell)
    }

    fn first_hold_below(&self, top: Cell, footing: f64) -> Option<(Cell, Vector)> {
        let column = (0..).map(|depth| top.offset(0, -depth, 0)).map(|it| (it, self.site(it)));
        column
            .take_while(|(_, site)| site.path_type.fits())
            .filter(|&(_, site)| self.hold_in(site).is_some())
            .map(|(cell, site)| (cell, self.middle(cell, site.floor)))
            .find(|(_, middle)| middle.y <= footing + SKIN)
    }

    /// What a cell is like to move through, unless it has to be crossed by its middle.
    pub(crate) fn medium(&self, cell: Cell) -> Option<Medium> {
        let read = || self.medium_unless(cell, NOT_OPEN);
        self.media.map_or_else(read, |it| *it.0.borrow_mut().entry(cell).or_insert_with(read))
    }

    /// Whether a cell has none of the hindrances, and is no worse than `medium`.
    fn is_as_good(&self, cell: Cell, medium: Medium, hindrances: Traits) -> bool {
        let by_rule = || {
            let is_usual = hindrances == NOT_OPEN;
            let own =
                if is_usual { self.medium(cell) } else { self.medium_unless(cell, hindrances) };
            own.is_some_and(|it| medium.covers(it))
        };
        let is_plain =
            medium.entry_cost == i32::MAX && self.is_plain_floor(Bounds::of(cell), medium);
        debug_assert!(!is_plain || by_rule());
        is_plain || by_rule()
    }

    /// Whether some cells of one layer are a bare floor at the medium's level. This skips the blocks
    /// around them, which are most of what the rule reads and affect only the entry cost.
    fn is_plain_floor(&self, cells: Bounds, medium: Medium) -> bool {
        medium.level == Some(cells.min.y.into())
            && self.terms.options.avoid.is_empty()
            && self.abilities.enters_any_plain_floor()
            && self.is_bare(cells)
    }

    /// Whether the class's box meets only air in some cells of one layer, and stands on plain cubes.
    #[inline]
    pub(crate) fn is_bare(&self, Bounds { min, max }: Bounds) -> bool {
        let [first, last] = [min, max].map(|cell| self.abilities.cells_of(cell, 0));
        self.terrain.is_plain_floor(Bounds { min: first.min, max: last.max })
    }

    fn medium_unless(&self, cell: Cell, hindrances: Traits) -> Option<Medium> {
        let mut rule = self.rule();
        let site = rule.plain_site(cell).filter(|&site| {
            self.abilities.can_enter(site) && !self.terms.bars(self.abilities, cell, site.floor)
        })?;
        let (hold, middle) = (site.hold?, self.middle(cell, site.floor));
        let is_free = hold == Hold::Stand || (hold != Hold::Hang && site.floor == 0);
        let traits = if site.floor == 0 && self.is_bare(Bounds::of(cell)) {
            Traits::NONE
        } else {
            self.collider.traits_at(&self.class_volume(middle))
        };
        (is_free && !traits.any(hindrances)).then(|| Medium {
            hold,
            level: (hold == Hold::Stand).then_some(middle.y),
            wet: traits.any(Traits::WATER),
            slow: traits.any(Traits::SLOW),
            entry_cost: rule.entry_cost(cell, site) + i32::from(self.terms.extra_cost(cell)),
        })
    }

    /// Whether a body of some width stays in `medium` all along a straight line.
    pub(crate) fn is_open_between(
        &self,
        from: Vector,
        to: Vector,
        width: f64,
        medium: Medium,
    ) -> bool {
        let is_open = |cell| self.is_as_good(cell, medium, NOT_OPEN);
        each_cell(self.cells_in(from, width, medium)).all(is_open)
            && self.enters_only(from, to, width, medium, is_open)
    }

    /// Whether a short move off the planned route keeps a body on safe footing.
    pub(crate) fn allows_sidestep(&self, from: Vector, motion: Vector, medium: Medium) -> bool {
        let is_plain = self.is_plain_sidestep(from, from + motion, medium);
        debug_assert!(!is_plain || self.allows_any_sidestep(from, motion, medium));
        is_plain || self.allows_any_sidestep(from, motion, medium)
    }

    /// The fast path, for a body on foot that stays in its cells or on a bare floor.
    #[inline]
    fn is_plain_sidestep(&self, from: Vector, to: Vector, medium: Medium) -> bool {
        let Some(level) = medium.level else { return false };
        let columns = |feet| {
            let Volume { low, high } = self.footprint(feet, self.collider.width);
            [cells_between(low.x, high.x), cells_between(low.z, high.z)]
        };
        let (before, after) = (columns(from), columns(to));
        if before == after && !self.fits_body() {
            return true;
        }
        let corners = |[across, along]: [Range<i32>; 2]| Bounds {
            min: Cell::new(across.start, cell_along(level), along.start),
            max: Cell::new(across.end - 1, cell_along(level), along.end - 1),
        };
        self.is_plain_floor(corners(before).joined(corners(after)), medium)
    }

    #[inline(never)]
    fn allows_any_sidestep(&self, from: Vector, motion: Vector, medium: Medium) -> bool {
        let (to, width) = (from + motion, self.collider.width);
        let after = self.cells_in(to, width, medium);
        let is_safe = |cell| self.is_as_good(cell, medium, Traits::HURTS);
        let bears = |cell| {
            self.is_plain_floor(Bounds::of(cell), medium) || {
                let Some(site) = self.rule().plain_site(cell) else { return false };
                site.hold == Some(medium.hold)
                    && medium.level.is_none_or(|level| self.middle(cell, site.floor).y == level)
            }
        };
        let before = self.cells_in(from, width, medium);
        // Among real boxes, a floor may end anywhere in a cell.
        let is_plain = |cell| self.rule().plain_site(cell).is_some();
        (after == before && (!self.fits_body() || each_cell(before).all(is_plain)))
            || (self.enters_only(from, to, width, medium, is_safe) && each_cell(after).any(bears))
    }

    /// Whether each cell that a body enters along a straight line passes a test.
    fn enters_only(
        &self,
        from: Vector,
        to: Vector,
        width: f64,
        medium: Medium,
        test: impl Fn(Cell) -> bool,
    ) -> bool {
        let cells_at = |feet| self.cells_in(feet, width, medium);
        let (motion, first, last) = (to - from, cells_at(from), cells_at(to));
        let start = self.footprint(from, width);
        // Each cell is met when the body's leading face crosses into its row.
        (0..3).all(|axis| {
            let is_forward = motion[axis] > 0.0;
            let mut rows = if is_forward {
                first[axis].end..last[axis].end
            } else {
                last[axis].start..first[axis].start
            };
            rows.all(|row| {
                let distance = if is_forward {
                    f64::from(row) - start.high[axis]
                } else {
                    start.low[axis] - f64::from(row + 1)
                };
                let share = (distance + 2.0 * SKIN) / motion[axis].abs();
                let mut cells = cells_at(from + motion * share.min(1.0));
                cells[axis] = row..row + 1;
                each_cell(cells).all(&test)
            })
        })
    }

    /// A box that overlaps the cells whose class bodies together enclose a body of some width.
    #[inline]
    fn footprint(&self, feet: Vector, width: f64) -> Volume {
        let mut volume = Volume::standing(feet, width.min(self.class_width()), 1.0);
        volume.high = volume.high - Vector::new(1.0, 0.0, 1.0) * (self.class_width() - 1.0);
        volume
    }

    fn cells_under(&self, feet: Vector, width: f64) -> [Range<i32>; 3] {
        self.footprint(feet, width).cells()
    }

    fn cells_in(&self, feet: Vector, width: f64, medium: Medium) -> [Range<i32>; 3] {
        let mut cells = self.cells_under(feet, width);
        if let Some(level) = medium.level {
            cells[UP] = cell_along(level)..cell_along(level) + 1;
        }
        cells
    }
}

fn each_cell([across, layers, along]: [Range<i32>; 3]) -> impl Iterator<Item = Cell> {
    let rows = layers.flat_map(move |y| along.clone().map(move |z| (y, z)));
    rows.flat_map(move |(y, z)| across.clone().map(move |x| Cell::new(x, y, z)))
}
