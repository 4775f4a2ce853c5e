//! Divides a cell into the parts that a body can be in.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::BodyFit;
use super::mask::Mask;
use super::obstacles::{Kind, Obstacle, gather};
use super::plain::{Setting, is_plain_around};
use crate::block::Traits;
use crate::cell::{Bounds, Cell, UNITS};
use crate::profile::PathType;
use crate::rule::Rule;
use crate::rule::moves::Spot;
use crate::rule::site::{Hold, Site, is_climbable};
use crate::terrain::cursor::Blocks;

/// What sets parts apart on one floor, the worst first.
const ZONES: [Traits; 4] = [Traits::LAVA, Traits::FIRE, Traits::HARMFUL, Traits::WATER];

/// A door, gate or trapdoor: as the terrain has it, or swung the other way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DoorState {
    /// Its cell, or that of its lower half.
    pub(crate) door: Cell,
    pub(crate) is_swung: bool,
}

impl DoorState {
    pub(super) fn opposite(self) -> Self {
        Self { is_swung: !self.is_swung, ..self }
    }

    /// Adds itself to a list, unless that has the opposite.
    pub(super) fn join(self, doors: &mut Vec<Self>) -> Option<()> {
        if !doors.contains(&self) {
            doors.push(self);
        }
        (!doors.contains(&self.opposite())).then_some(())
    }
}

/// Connected samples, among which a body moves freely.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    /// 0 for the part that the middle of the cell means.
    pub(crate) number: u8,
    /// The height of the feet above the bottom of the cell.
    pub(crate) level: i32,
    pub(crate) hold: Hold,
    pub(super) site: Site,
    pub(crate) mask: Mask,
    /// How doors must stand while the body is here. It is clear of all others either way, so it can
    /// swing them.
    pub(crate) doors: Vec<DoorState>,
}

impl Part {
    pub(super) fn needs_swing(&self) -> bool {
        self.doors.iter().any(|it| it.is_swung)
    }
}

#[derive(Debug)]
pub(super) struct Layout {
    pub(super) obstacles: Vec<Obstacle>,
    /// From the lowest up.
    pub(super) parts: Vec<Part>,
    /// That of its middle.
    pub(super) site: Site,
    /// Whether all its parts but the middle are mere rims of the spans beside it.
    pub(super) is_plain: bool,
}

/// The layouts of one [`BodyFit`] that have been needed so far.
#[derive(Debug, Default)]
pub(crate) struct Layouts {
    by_cell: FxHashMap<Cell, Arc<Layout>>,
    bytes: usize,
}

impl Layouts {
    pub(super) fn get(&mut self, blocks: &mut Blocks, fit: BodyFit, cell: Cell) -> &Arc<Layout> {
        self.by_cell.entry(cell).or_insert_with(|| {
            let layout = Layout::new(blocks, fit, cell);
            self.bytes += layout.bytes();
            Arc::new(layout)
        })
    }

    pub(crate) fn forget(&mut self, cells: Bounds) {
        for cell in cells.cells() {
            if self.by_cell.is_empty() {
                break;
            }
            self.bytes -= self.by_cell.remove(&cell).map_or(0, |layout| layout.bytes());
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.bytes
    }
}

impl Rule<'_> {
    pub(super) fn layout(&mut self, fit: BodyFit, cell: Cell) -> Arc<Layout> {
        Arc::clone(self.layouts.get_mut().get(&mut self.blocks, fit, cell))
    }

    /// The part that a spot names.
    pub(crate) fn part(&mut self, spot: Spot) -> Option<Part> {
        self.layout(self.abilities.body_fit()?, spot.cell).part(spot.part).cloned()
    }
}

/// Samples on one level that are alike so far.
#[derive(Clone)]
struct Patch {
    mask: Mask,
    is_supported: bool,
    doors: Vec<DoorState>,
    /// The worst of [`ZONES`] that the body touches.
    zone: Traits,
}

impl Layout {
    fn new(blocks: &mut Blocks, fit: BodyFit, cell: Cell) -> Self {
        let mut layout = Self {
            obstacles: gather(blocks, fit, cell),
            parts: Vec::new(),
            site: Site::without_hold(PathType::Open).cluttered(),
            is_plain: is_plain_around(blocks, fit.size, cell),
        };
        let tops = layout.obstacles.iter().filter(|it| !matches!(it.kind, Kind::Zone(_)));
        let levels = tops.filter(|it| it.top < UNITS).fold(1_u32, |set, it| set | 1 << it.top);
        for level in (0..UNITS).filter(|level| levels >> level & 1 != 0) {
            layout.add_parts(blocks, fit, cell, level);
        }
        layout.number_parts(fit);
        layout
    }

    pub(super) fn part(&self, number: u8) -> Option<&Part> {
        self.parts.iter().find(|part| part.number == number)
    }

    fn mask(&self, counts: impl Fn(&Obstacle) -> bool) -> Mask {
        Mask::of(self.obstacles.iter().filter(|it| counts(it)).map(|it| it.area))
    }

    fn add_parts(&mut self, blocks: &mut Blocks, fit: BodyFit, cell: Cell, level: i32) {
        let head = level + fit.size.height;
        let free = Mask::FULL - self.mask(|it| it.is_wall() && it.overlaps(level, head));
        if free.is_empty() {
            return;
        }
        let mut traits_at =
            |height: i32| blocks.shape(cell.offset(0, height.div_euclid(UNITS), 0)).traits;
        let [below, feet, waist] = [-1, 0, level + fit.size.height / 2].map(&mut traits_at);
        let swims = |is_supported: bool| {
            waist.any(Traits::FLUID) || (!is_supported && feet.any(Traits::FLUID))
        };
        let hold_of = |is_supported: bool| match () {
            () if !is_supported && level > 0 => None,
            () if fit.flies => Some(Hold::Fly),
            () if swims(is_supported) => Some(Hold::Swim),
            () if is_supported => Some(Hold::Stand),
            () => is_climbable(feet, below).then_some(Hold::Hang),
        };
        let mut patches = self.by_support(free, level, [false, true].map(hold_of));
        self.split_by_doors(&mut patches, level, head);
        self.split_by_zones(&mut patches, level, head, swims(true));
        for Patch { mask, is_supported, doors, zone } in patches {
            let Some(hold) = hold_of(is_supported) else { continue };
            let underfoot = if level == 0 && is_supported { below & Traits::SLOW } else { feet };
            let setting = Setting {
                hold: Some(hold),
                level,
                is_supported,
                swims: swims(is_supported),
                needs_swing: doors.iter().any(|it| it.is_swung),
                met: zone | (feet | waist | underfoot) & (Traits::SLOW | Traits::OPEN_DOOR),
            };
            let site = setting.site(blocks, fit.size, cell).cluttered();
            let part = |mask| Part { number: 0, level, hold, site, mask, doors: doors.clone() };
            self.parts.extend(mask.pieces().map(part));
        }
    }

    /// `holds` are those of a body with nothing underfoot, and with something.
    fn by_support(&self, free: Mask, level: i32, holds: [Option<Hold>; 2]) -> Vec<Patch> {
        let patch = |mask, is_supported, door: Option<DoorState>| {
            let doors = door.into_iter().collect();
            Patch { mask, is_supported, doors, zone: Traits::NONE }
        };
        let is_floor = |it: &Obstacle| matches!(it.kind, Kind::Solid | Kind::Platform);
        let firm = free & self.mask(|it| it.top == level && is_floor(it));
        if holds[0] == holds[1] {
            return vec![patch(free, firm.has(Mask::MIDDLE), None)];
        }
        let (mut patches, mut rest) = (vec![patch(firm, true, None)], free - firm);
        patches.extend(holds[0].map(|_| patch(rest, false, None)));
        for is_swung in [false, true] {
            for obstacle in self.obstacles.iter().filter(|it| it.top == level) {
                if let Kind::Door(state) = obstacle.kind
                    && state.is_swung == is_swung
                {
                    patches.push(patch(rest & Mask::of([obstacle.area]), true, Some(state)));
                    rest.remove(obstacle.area);
                }
            }
        }
        patches.retain(|it| !it.mask.is_empty());
        patches
    }

    /// A body that overlaps a door in one state needs it in the other.
    fn split_by_doors(&self, patches: &mut Vec<Patch>, level: i32, head: i32) {
        let mut done = Vec::new();
        for obstacle in self.obstacles.iter().filter(|it| it.overlaps(level, head)) {
            let Kind::Door(state) = obstacle.kind else { continue };
            if !done.contains(&state) {
                done.push(state);
                let covered = self.mask(|it| it.kind == obstacle.kind && it.overlaps(level, head));
                split(patches, covered, |patch| state.opposite().join(&mut patch.doors));
            }
        }
    }

    fn split_by_zones(
        &self,
        patches: &mut Vec<Patch>,
        level: i32,
        head: i32,
        is_under_water: bool,
    ) {
        let mut rest = Mask::FULL;
        for zone in ZONES.into_iter().filter(|&it| it != Traits::WATER || !is_under_water) {
            let is_zone = |it: &Obstacle| matches!(it.kind, Kind::Zone(traits) if traits.any(zone));
            let covered = rest & self.mask(|it| is_zone(it) && it.overlaps(level, head));
            if !covered.is_empty() {
                rest = rest - covered;
                split(patches, covered, |patch| {
                    patch.zone = zone;
                    Some(())
                });
            }
        }
    }

    /// The middle means the highest part there. It takes a door to be swung only if that is in the way.
    fn number_parts(&mut self, fit: BodyFit) {
        let is_at_middle = |is_kind: fn(Kind) -> bool| {
            self.mask(|it| is_kind(it.kind) && it.overlaps(0, fit.size.height)).has(Mask::MIDDLE)
        };
        let is_in_way =
            |kind| matches!(kind, Kind::Solid | Kind::Door(DoorState { is_swung: false, .. }));
        let path_type = match () {
            () if is_at_middle(|kind| kind == Kind::Unloaded) => PathType::Unloaded,
            () if is_at_middle(is_in_way) => PathType::Blocked,
            () => PathType::Open,
        };
        self.parts.truncate(u8::MAX.into());
        self.parts.iter_mut().zip(1..=u8::MAX).for_each(|(part, number)| part.number = number);
        let middle = (self.parts.iter_mut())
            .filter(|part| part.mask.has(Mask::MIDDLE))
            .filter(|part| !part.needs_swing() || path_type == PathType::Blocked)
            .max_by_key(|part| (!part.needs_swing(), part.level, part.hold == Hold::Stand));
        self.site = middle.map_or(Site::without_hold(path_type).cluttered(), |part| {
            part.number = 0;
            part.site
        });
    }

    fn bytes(&self) -> usize {
        2 * size_of::<Self>() + size_of_val(&*self.obstacles) + size_of_val(&*self.parts)
    }
}

/// Takes the samples of a mask out of each patch as another, which `change` may refuse.
fn split(patches: &mut Vec<Patch>, covered: Mask, change: impl Fn(&mut Patch) -> Option<()>) {
    for index in 0..patches.len() {
        let mask = patches[index].mask & covered;
        if !mask.is_empty() {
            let mut inside = Patch { mask, ..patches[index].clone() };
            patches[index].mask = patches[index].mask - covered;
            patches.extend(change(&mut inside).map(|()| inside));
        }
    }
    patches.retain(|it| !it.mask.is_empty());
}
