//! A box among blocks: how far it can move, and what it touches.

use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};
use underfoot_core::sim::Canonical;
use underfoot_core::vector::Vector;

use super::volume::{SKIN, UP, Volume, metres};
use crate::block::{Block, BlockRow, Cuboid, Shape, Traits};
use crate::cell::{Bounds, Cell, Side, UNITS};
use crate::profile::physics::Physics;
use crate::profile::{Fit, Profile};
use crate::rule::body::BodyBox;
use crate::terrain::{ChunkPlace, ChunkRef, Terrain};

/// A body that is narrower than its class by more than this could drop through a hole that the class
/// walks over.
const MOST_WIDTH_TO_SPARE: f64 = 0.75;

/// A body must have some size for overlap to mean anything.
const SMALLEST_BODY: f64 = 0.001;

/// How far a body is moved to get it out of a block that was put into it.
const LONGEST_ESCAPE: f64 = 2.0;

/// What a block does to a body that stands on it.
const UNDERFOOT: Traits = Traits::FIRE.with(Traits::HARMFUL).with(PACING);

/// What changes the pace of a body that is in or on it.
const PACING: Traits = Traits::SLOW.with(Traits::SPEED_FACTOR);

/// What a body is in or on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contact {
    pub hurt: bool,
    pub wet: bool,
    pub slowed: bool,
    /// In thousandths, if it touches a block that has a speed factor of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    own_factor: Option<NonZeroU16>,
}

impl Contact {
    /// What the blocks multiply its pace by.
    pub(crate) fn speed_factor(self) -> f64 {
        match self.own_factor {
            Some(thousandths) => f64::from(thousandths.get()) / 1000.0,
            None if self.slowed => BlockRow::SLOW_FACTOR,
            None => 1.0,
        }
    }
}

impl Canonical for Contact {
    #[inline]
    fn write(&self, bytes: &mut Vec<u8>) {
        let Self { hurt, wet, slowed, own_factor } = *self;
        (hurt, wet, u8::from(slowed) | u8::from(own_factor.is_some()) << 1).write(bytes);
        own_factor.inspect(|factor| factor.get().write(bytes));
    }
}

/// The first thing that a moving box meets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    /// The share of the motion that was made.
    pub share: f64,
    pub axis: usize,
    pub obstacle: Volume,
}

/// One size of body in one terrain.
#[derive(Clone, Copy)]
pub(crate) struct Collider<'a> {
    terrain: &'a Terrain,
    pub width: f64,
    pub height: f64,
    /// Stairs whose top is no higher are whole blocks: a walker strides over their low half.
    stride_level: f64,
    /// No platform bears it whose top is higher.
    platform_level: f64,
    fit: Fit,
}

impl<'a> Collider<'a> {
    pub(crate) fn new(terrain: &'a Terrain, profile: &Profile) -> Self {
        let (width, height) = size_of_body(profile);
        let (stride_level, platform_level, fit) = (f64::NEG_INFINITY, f64::INFINITY, profile.fit);
        let least = if fit == Fit::Body { BodyBox::new(profile.body).least_width() } else { 0.0 };
        Self { terrain, width: width.max(least), height, stride_level, platform_level, fit }
    }

    pub(crate) fn physics(&self) -> &'a Physics {
        &self.terrain.physics
    }

    pub(crate) fn striding_at(self, level: f64) -> Self {
        Self { stride_level: level + SKIN, ..self }
    }

    pub(crate) fn on_platforms_to(self, platform_level: f64) -> Self {
        Self { platform_level, ..self }
    }

    pub(crate) fn volume(&self, feet: Vector) -> Volume {
        Volume::standing(feet, self.width, self.height)
    }

    /// Moves straight until something is in the way.
    pub(crate) fn advance(&self, feet: &mut Vector, motion: Vector) -> Option<Hit> {
        if motion == Vector::ZERO {
            return None;
        }
        let body = self.volume(*feet);
        let mut first: Option<Hit> = None;
        let platforms = if motion.y < 0.0 { feet.y.min(self.platform_level) } else { f64::MIN };
        self.each_box(&body.union(self.volume(*feet + motion)), platforms, |obstacle| {
            if let Some(hit) = meeting(&body, motion, obstacle)
                && first.is_none_or(|first| hit.precedes(&first))
            {
                first = Some(hit);
            }
        });
        *feet += motion * first.map_or(1.0, |hit| hit.share);
        // Floors are compared exactly, so a landing leaves no rounding behind.
        if let Some(hit) = first.filter(|hit| hit.axis == UP && motion.y < 0.0) {
            feet.y = hit.obstacle.high.y;
        }
        first
    }

    /// Moves, and slides along whatever is in the way. Ledges up to the height `step_to` are
    /// mounted. Returns which axes were blocked.
    pub(crate) fn slide(&self, feet: &mut Vector, mut motion: Vector, step_to: f64) -> [bool; 3] {
        let mut blocked = [false; 3];
        // Enough for both halves of a stair, and a wall on each axis.
        for _ in 0..6 {
            let Some(hit) = self.advance(feet, motion) else { break };
            motion = motion * (1.0 - hit.share);
            if hit.axis == UP || !self.mount(feet, hit.obstacle.high.y, step_to) {
                (motion[hit.axis], blocked[hit.axis]) = (0.0, true);
            }
        }
        blocked
    }

    /// Steps up to a ledge, if that is no higher than `step_to` or is the top of the stair that the
    /// body is on, and there is room.
    pub(crate) fn mount(&self, feet: &mut Vector, ledge: f64, step_to: f64) -> bool {
        let mut raised = *feet;
        let mounts = (ledge <= step_to + SKIN || ledge <= self.footing(*feet) + SKIN)
            && self.advance(&mut raised, Vector::new(0.0, ledge - feet.y, 0.0)).is_none();
        if mounts {
            feet.y = ledge;
        }
        mounts
    }

    /// The top of the stair whose low half a body is in, or else the height of its feet.
    pub(crate) fn footing(&self, feet: Vector) -> f64 {
        let mut footing = feet.y;
        self.each_block(&Volume::standing(feet, self.width, SMALLEST_BODY), |cell, shape| {
            if shape.stairs.is_some() && self.fit == Fit::Class {
                footing = footing.max(span(cell, shape).high.y);
            }
        });
        footing
    }

    /// Whether a box holds nothing, and stands wholly on plain cubes.
    #[inline]
    pub(crate) fn is_plain_floor(&self, volume: &Volume) -> bool {
        let [across, layers, along] = volume.cells();
        let min = Cell::new(across.start, layers.start, along.start);
        let max = Cell::new(across.end - 1, layers.end - 1, along.end - 1);
        f64::from(layers.start) == volume.low.y && self.terrain.is_plain_floor(Bounds { min, max })
    }

    pub(crate) fn fits(&self, feet: Vector) -> bool {
        let (body, mut fits) = (self.volume(feet), true);
        self.each_obstacle(&body, |obstacle| fits &= !obstacle.overlaps(&body));
        fits
    }

    /// The nearest place, along one axis, for a body that a block was put into.
    pub(crate) fn way_out(&self, feet: Vector) -> Option<Vector> {
        let body = self.volume(feet);
        let reach = Vector::new(1.0, 1.0, 1.0) * LONGEST_ESCAPE;
        let mut shifts = Vec::new();
        self.each_obstacle(&body.grown(reach, reach), |obstacle| {
            for axis in [UP, 0, 2] {
                shifts.push((obstacle.high[axis] - body.low[axis], axis));
                shifts.push((obstacle.low[axis] - body.high[axis], axis));
            }
        });
        shifts.retain(|(shift, _)| shift.abs() <= LONGEST_ESCAPE);
        shifts.sort_by(|one, other| one.0.abs().total_cmp(&other.0.abs()));
        shifts.dedup();
        let shifted = shifts.into_iter().map(|(shift, axis)| {
            let mut place = feet;
            place[axis] += shift;
            place
        });
        shifted.into_iter().find(|&place| self.fits(place))
    }

    /// A hazard underfoot hurts only a body that `stands`, not one that skims it.
    pub(crate) fn contact(&self, feet: Vector, stands: bool) -> Contact {
        let underfoot = if stands { UNDERFOOT } else { PACING };
        let volume = self.volume(feet);
        let traits = self.touched(&volume, underfoot);
        Contact {
            hurt: traits.any(Traits::HURTS),
            wet: traits.any(Traits::WATER),
            slowed: traits.any(Traits::SLOW),
            own_factor: traits
                .any(Traits::SPEED_FACTOR)
                .then(|| self.speed_factor(&volume))
                .flatten(),
        }
    }

    /// In thousandths. The slowest block that slows a box decides, or else the fastest.
    #[cold]
    fn speed_factor(&self, volume: &Volume) -> Option<NonZeroU16> {
        let (mut least, mut most) = (1.0_f64, 1.0_f64);
        self.each_touched(volume, PACING, |cell, traits| {
            if let Some(block) = self.terrain.block(cell).filter(|_| traits.any(PACING)) {
                (least, most) = (least.min(block.speed_factor()), most.max(block.speed_factor()));
            }
        });
        NonZeroU16::new((1000.0 * if least < 1.0 { least } else { most }).round() as u16)
    }

    /// The traits of the cells that a box touches, and the hazards and slowness that it stands on.
    pub(crate) fn traits_at(&self, volume: &Volume) -> Traits {
        self.touched(volume, UNDERFOOT)
    }

    fn touched(&self, volume: &Volume, underfoot: Traits) -> Traits {
        let mut traits = Traits::NONE;
        self.each_touched(volume, underfoot, |_, touched| traits |= touched);
        traits
    }

    /// Visits each block that a box is in with its traits, and each that it is on with those of them
    /// that count `underfoot`.
    #[inline]
    fn each_touched(
        &self,
        volume: &Volume,
        underfoot: Traits,
        mut visit: impl FnMut(Cell, Traits),
    ) {
        self.each_block(&volume.down_a_layer(), |cell, shape| {
            if f64::from(cell.y + 1) > volume.low.y + SKIN {
                visit(cell, shape.traits);
            } else if (span(cell, shape).high.y - volume.low.y).abs() <= SKIN {
                visit(cell, shape.traits & underfoot);
            }
        });
    }

    /// How far a box can rise, up to `limit`, before it meets a block, a fluid or a hazard.
    pub(crate) fn headroom(&self, volume: &Volume, limit: f64) -> f64 {
        let (head, mut room) = (volume.high.y, limit);
        let mut layer = Volume { low: volume.low.with_y(head), high: volume.high };
        // The sky is unloaded, which ends the search however high the limit.
        while layer.low.y < head + room {
            layer.high.y = layer.low.y + 1.0;
            self.each_obstacle(&layer, |obstacle| {
                if obstacle.overlaps(&layer) {
                    room = room.min(obstacle.low.y - head);
                }
            });
            self.each_block(&layer, |cell, shape| {
                if shape.is(Traits::HURTS | Traits::WATER) && f64::from(cell.y) > head - SKIN {
                    room = room.min(f64::from(cell.y) - head);
                }
            });
            layer.low.y += 1.0;
        }
        room.max(0.0)
    }

    /// Every box that may overlap a region. A fence reaches up from the layer below.
    #[inline]
    fn each_obstacle(&self, region: &Volume, visit: impl FnMut(Volume)) {
        self.each_box(region, f64::MIN, visit);
    }

    /// As [`Self::each_obstacle`], with the platforms whose top is no higher than `platforms`.
    #[inline]
    fn each_box(&self, region: &Volume, platforms: f64, mut visit: impl FnMut(Volume)) {
        self.each_block(&region.down_a_layer(), |cell, shape| {
            if shape.is_platform && f64::from(cell.y + 1) <= platforms + SKIN {
                visit(Volume::of_cell(cell));
            }
            if self.fit == Fit::Body && shape.is(Traits::INTRICATE) {
                for &cuboid in self.terrain.block(cell).map_or(&[][..], Block::boxes) {
                    visit(placed(cell, cuboid));
                }
            } else if shape.is(Traits::SOLID) {
                let whole = span(cell, shape);
                match shape.stairs.filter(|_| whole.high.y > self.stride_level) {
                    Some(facing) => {
                        let tread = f64::midpoint(whole.low.y, whole.high.y);
                        visit(Volume { high: whole.high.with_y(tread), ..whole });
                        visit(part_toward(whole, facing, 0.5));
                    }
                    None => visit(whole),
                }
            } else if shape.is(Traits::UNLOADED) {
                visit(Volume::of_cell(cell));
            } else if let Some(side) = shape.panel() {
                visit(part_toward(Volume::of_cell(cell), side, 0.0));
            }
        });
    }

    /// Every block but plain air in the cells that a region overlaps.
    #[inline]
    pub(crate) fn each_block(&self, region: &Volume, mut visit: impl FnMut(Cell, Shape)) {
        let [across, layers, along] = region.cells();
        let palette = self.terrain.palette();
        let mut cached: Option<(ChunkPlace, Option<ChunkRef>)> = None;
        for z in along {
            for x in across.clone() {
                let place = ChunkPlace::of(Cell::new(x, 0, z));
                cached.take_if(|(known, _)| *known != place);
                let (_, chunk) = cached.get_or_insert_with(|| (place, self.terrain.chunk(place)));
                let chunk = chunk.as_deref();
                for y in layers.clone() {
                    let cell = Cell::new(x, y, z);
                    let shape = chunk.map_or(Shape::UNLOADED, |it| palette.shape(it.get(cell)));
                    if shape.traits != Traits::NONE {
                        visit(cell, shape);
                    }
                }
            }
        }
    }
}

impl Hit {
    /// Of two obstacles hit at once, the higher decides whether the body can step up.
    fn precedes(&self, other: &Self) -> bool {
        self.share < other.share
            || (self.share == other.share && self.obstacle.high.y > other.obstacle.high.y)
    }
}

/// The width and height of a profile's box.
pub(crate) fn size_of_body(profile: &Profile) -> (f64, f64) {
    let is_large = profile.class.width() > 1 && profile.fit == Fit::Class;
    let narrowest = if is_large {
        f64::from(profile.class.width()) - MOST_WIDTH_TO_SPARE
    } else {
        SMALLEST_BODY
    };
    (profile.body.width.max(narrowest), profile.body.height.max(SMALLEST_BODY))
}

/// The box of a block's span.
pub(crate) fn span(cell: Cell, shape: Shape) -> Volume {
    let Volume { low, high } = Volume::of_cell(cell);
    let height = |sixteenths: u8| low.y + metres(sixteenths.into());
    Volume { low: low.with_y(height(shape.low)), high: high.with_y(height(shape.high)) }
}

fn placed(cell: Cell, Cuboid { low, high }: Cuboid) -> Volume {
    let corner = |units: [u8; 3]| {
        Volume::of_cell(cell).low + units.map(|it| f64::from(it) / f64::from(UNITS)).into()
    };
    Volume { low: corner(low), high: corner(high) }
}

/// The slice of a block's box that lies against one side.
fn part_toward(mut volume: Volume, side: Side, thickness: f64) -> Volume {
    match side {
        Side::North => volume.high.z = volume.low.z + thickness,
        Side::East => volume.low.x = volume.high.x - thickness,
        Side::South => volume.low.z = volume.high.z - thickness,
        Side::West => volume.high.x = volume.low.x + thickness,
    }
    volume
}

/// Where a moving box first meets an obstacle. One that it only grazes, or is in already, is not
/// met.
#[inline]
fn meeting(body: &Volume, motion: Vector, obstacle: Volume) -> Option<Hit> {
    if (0..3).any(|axis| motion[axis] == 0.0 && !body.overlaps_along(&obstacle, axis)) {
        return None;
    }
    let (mut enters, mut leaves, mut hit) = (f64::NEG_INFINITY, 1.0_f64, None);
    for axis in (0..3).filter(|&axis| motion[axis] != 0.0) {
        let ahead = obstacle.low[axis] - body.high[axis];
        let behind = obstacle.high[axis] - body.low[axis];
        let (near, far) = if motion[axis] > 0.0 { (ahead, behind) } else { (-behind, -ahead) };
        let rate = 1.0 / motion[axis].abs();
        leaves = leaves.min((far - SKIN) * rate);
        if (near + SKIN) * rate > enters {
            enters = (near + SKIN) * rate;
            hit = Some(Hit { share: (near * rate).max(0.0), axis, obstacle });
        }
    }
    hit.filter(|_| 0.0 <= enters && enters < leaves)
}
