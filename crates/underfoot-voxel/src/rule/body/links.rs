//! How a body gets from one part to the next: straight up, across to the next sample, straight down.

use super::BodyFit;
use super::layout::{DoorState, Part};
use super::mask::{Mask, Sample};
use super::obstacles::{Kind, Obstacle};
use crate::block::Traits;
use crate::cell::{Cell, Side, UNITS};
use crate::rule::Rule;
use crate::rule::abilities::CLIMB_OUT_HEIGHT;
use crate::rule::moves::{Move, Spot};
use crate::rule::site::{Hold, Site, is_climbable};

#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub(crate) from: Spot,
    pub(crate) to: Spot,
    pub(crate) kind: Move,
    /// `None` if it goes only up or down.
    pub(crate) side: Option<Side>,
    /// The samples of `to` at which it may end.
    pub(crate) landings: Mask,
    /// How doors must stand for it.
    pub(crate) doors: Vec<DoorState>,
    /// The site, hold and height of `to`.
    pub(super) site: Site,
    pub(super) level: i32,
    /// What it costs beyond its distance.
    pub(super) effort: u32,
}

/// A part, in its cell.
#[derive(Clone, Copy)]
struct End<'a> {
    cell: Cell,
    part: &'a Part,
}

impl End<'_> {
    fn level(self) -> i32 {
        self.cell.y * UNITS + self.part.level
    }

    fn spot(self) -> Spot {
        Spot { cell: self.cell, part: self.part.number }
    }
}

/// One sample toward a side, within a column or across into the next.
type Shift = Option<(Side, bool)>;

impl Rule<'_> {
    /// Every link out of a spot, to parts that the body has the hold of.
    pub(super) fn links(&mut self, fit: BodyFit, from: Spot) -> Vec<Link> {
        let (layout, mut links) = (self.layout(fit, from.cell), Vec::new());
        let Some(part) = layout.part(from.part).filter(|it| self.abilities.can_stay(it.site))
        else {
            return links;
        };
        let sideways = Side::ALL.map(|side| [false, true].map(|cross| Some((side, cross))));
        for shift in [None].into_iter().chain(sideways.into_iter().flatten()) {
            self.links_by(fit, End { cell: from.cell, part }, shift, &mut links);
        }
        links
    }

    fn links_by(&mut self, fit: BodyFit, from: End, shift: Shift, links: &mut Vec<Link>) {
        let arrivals =
            shift.map_or(from.part.mask, |(side, cross)| from.part.mask.moved(side, cross));
        let column = shift.map_or(from.cell, |(side, cross)| from.cell.toward(side, cross.into()));
        let layer_of = |rise: i32| (from.level() + 2 * rise).div_euclid(UNITS);
        let (highest, lowest) = (layer_of(self.abilities.rise()), layer_of(-self.abilities.fall()));
        let mut falling = arrivals;
        for cell in (lowest..=highest).rev().map(|y| column.at_layer(y)) {
            if falling.is_empty() {
                return;
            }
            let layout = self.layout(fit, cell);
            for part in &layout.parts {
                let to = End { cell, part };
                if to.spot() != from.spot() && self.abilities.can_stay(part.site) {
                    links.extend(self.link(fit, [from, to], shift, falling & part.mask));
                }
            }
            if cell.y <= from.cell.y {
                // Water or a ladder ends a fall, though not a move down from within it.
                if (shift.is_some() || cell.y < from.cell.y) && self.catches(cell) {
                    return;
                }
                let head = from.level() + fit.size.height - cell.y * UNITS;
                let walls = layout.obstacles.iter().filter(|it| it.is_wall());
                walls.filter(|it| it.overlaps(-1, head)).for_each(|it| falling.remove(it.area));
            }
        }
    }

    fn catches(&mut self, cell: Cell) -> bool {
        self.blocks.shape(cell).is(Traits::FLUID) || self.climbs_in(cell)
    }

    fn climbs_in(&mut self, cell: Cell) -> bool {
        let [below, own] = self.blocks.column(cell.offset(0, -1, 0));
        self.abilities.climbs && is_climbable(own.traits, below.traits)
    }

    fn link(&mut self, fit: BodyFit, ends: [End; 2], by: Shift, landings: Mask) -> Option<Link> {
        if landings.is_empty() {
            return None;
        }
        let [from, to] = ends;
        let (kind, effort) = self.name_link(from, to, by.is_some())?;
        let mut doors = from.part.doors.clone();
        to.part.doors.iter().try_for_each(|state| state.join(&mut doors))?;
        let shaft = Shaft {
            feet: [from.level().min(to.level()), from.level().max(to.level())],
            is_fall: to.level() < from.level() && matches!(kind, Move::Step | Move::Drop),
            may_hurt: ends.iter().any(|end| end.part.site.path_type.hurts()),
        };
        let landings = match by {
            _ if from.level() == to.level() => landings,
            Some((side, cross)) if from.level() < to.level() => {
                let origins = landings.moved(side.opposite(), cross);
                self.clear_part(fit, from.cell, shaft, origins, &mut doors).moved(side, cross)
            }
            _ => self.clear_part(fit, to.cell, shaft, landings, &mut doors),
        };
        (!landings.is_empty()).then(|| Link {
            from: from.spot(),
            to: to.spot(),
            kind,
            side: by.map(|(side, _)| side),
            landings,
            doors,
            site: to.part.site,
            level: to.level(),
            effort,
        })
    }

    /// The kind of a link, and what it costs beyond its distance.
    fn name_link(&mut self, from: End, to: End, is_sideways: bool) -> Option<(Move, u32)> {
        let (rise, holds) = (to.level() - from.level(), [from.part.hold, to.part.hold]);
        let (abilities, effort) = (self.abilities, Move::EFFORT);
        let is_within = |sixteenths: i32| rise.abs() <= 2 * sixteenths;
        if let [Hold::Swim, Hold::Swim] | [Hold::Fly, Hold::Fly] = holds {
            let kind = if holds[0] == Hold::Fly { Move::Fly } else { Move::Swim };
            return (from.cell.y.abs_diff(to.cell.y) <= (!is_sideways).into()).then_some((kind, 0));
        } else if rise == 0 {
            return Some((Move::Walk, 0));
        }
        let lower = if rise > 0 { from } else { to };
        let has_rungs = holds.contains(&Hold::Hang) || (!is_sideways && self.climbs_in(lower.cell));
        match holds {
            _ if has_rungs && is_within(CLIMB_OUT_HEIGHT) => Some((Move::Climb, 2 * effort)),
            [Hold::Stand | Hold::Swim, _] if !is_sideways => None,
            _ if is_within(abilities.step) && !holds.contains(&Hold::Hang) => Some((Move::Step, 0)),
            _ if rise < 0 => {
                let blocks = rise.unsigned_abs().div_ceil(UNITS as u32);
                self.fall_cost(blocks, to.cell).map(|cost| (Move::Drop, cost))
            }
            [Hold::Stand, Hold::Stand] => is_within(abilities.jump).then_some((Move::Jump, effort)),
            [Hold::Swim, _] => is_within(CLIMB_OUT_HEIGHT).then_some((Move::Leave, effort)),
            _ => None,
        }
    }

    /// Those of some samples at which a shaft is clear. Adds how doors must stand for that.
    fn clear_part(
        &mut self,
        fit: BodyFit,
        column: Cell,
        shaft: Shaft,
        mut samples: Mask,
        doors: &mut Vec<DoorState>,
    ) -> Mask {
        let mut panels = Vec::new();
        self.each_in_shaft(fit, column, shaft, |obstacle| match obstacle.kind {
            Kind::Door(state) => panels.push((state, obstacle.area)),
            _ => samples.remove(obstacle.area),
        });
        let covered = |state| Mask::of(panels.iter().filter(|it| it.0 == state).map(|it| it.1));
        for &(DoorState { door, .. }, _) in &panels {
            let as_it_is = DoorState { door, is_swung: false };
            let state = doors.iter().copied().find(|it| it.door == door).unwrap_or_else(|| {
                let is_in_way = (samples - covered(as_it_is)).is_empty();
                doors.push(DoorState { door, is_swung: is_in_way });
                DoorState { door, is_swung: is_in_way }
            });
            samples = samples - covered(state);
        }
        samples
    }

    /// Whether a body that steps up by a link to a landing runs into the floor that it steps onto. It
    /// would pass through a platform, and under a ledge that is over its head.
    pub(crate) fn runs_into_ledge(&mut self, link: &Link, landing: Sample, rise: i32) -> bool {
        let Some(fit) = self.abilities.body_fit() else { return true };
        let top = link.level - link.to.cell.y * UNITS;
        let is_ledge = |it: &&Obstacle| match it.kind {
            Kind::Solid => it.top == top,
            Kind::Door(state) => it.top == top && link.doors.contains(&state),
            _ => false,
        };
        let layout = self.layout(fit, link.to.cell);
        let ledges = layout.obstacles.iter().filter(is_ledge).map(|it| it.area);
        // The body's height is rounded up, so it may be nearly a sample less.
        rise < fit.size.height - 1 && Mask::of(ledges).has(landing)
    }

    /// The samples of a column at which a body falls between two heights, however doors stand.
    pub(crate) fn clear_fall(&mut self, column: Cell, feet: [i32; 2]) -> Mask {
        let mut samples = Mask::FULL;
        if let Some(fit) = self.abilities.body_fit() {
            let shaft = Shaft { feet, is_fall: true, may_hurt: false };
            self.each_in_shaft(fit, column, shaft, |obstacle| samples.remove(obstacle.area));
        }
        samples
    }

    /// Visits all that may stop or hurt a body in a shaft, some of it more than once.
    fn each_in_shaft(
        &mut self,
        fit: BodyFit,
        column: Cell,
        shaft: Shaft,
        mut visit: impl FnMut(&Obstacle),
    ) {
        for y in shaft.feet[0].div_euclid(UNITS)..=shaft.feet[1].div_euclid(UNITS) {
            let [low, high] = shaft.feet.map(|feet| feet - y * UNITS);
            let is_met = |it: &&Obstacle| match it.kind {
                Kind::Platform => shaft.is_fall && low < it.top && it.top <= high,
                Kind::Zone(traits) if shaft.may_hurt || !traits.any(Traits::HURTS) => false,
                _ => it.overlaps(low, high + fit.size.height),
            };
            self.layout(fit, column.at_layer(y))
                .obstacles
                .iter()
                .filter(is_met)
                .for_each(&mut visit);
        }
    }
}

/// The space that a body sweeps straight up or down.
#[derive(Clone, Copy)]
struct Shaft {
    /// The lowest and highest level of its feet.
    feet: [i32; 2],
    /// Whether a platform would stop it.
    is_fall: bool,
    /// Whether it is hurt at one end anyway.
    may_hurt: bool,
}
