//! A straight piece of a river, and the winding water that the game draws along it.

use std::f32::consts::PI;

use super::noise::linear_noise;
use super::pair::{Pair, pair};
use crate::formats::iron::settings::Edition;

/// How far from the water troops are kept, in metres.
pub(super) const BANK: f32 = 0.6;

/// Lengths are in metres, and points in the world.
pub(super) struct Channel {
    /// Which of the plan's rivers it is part of.
    pub(super) river: usize,
    pub(super) ends: [Pair; 2],
    pub(super) length: f32,
    pub(super) direction: Pair,
    pub(super) width: f32,
    /// The height of its water.
    pub(super) level: f32,
}

/// A cut across the drawn water.
#[derive(Clone, Copy)]
pub(super) struct Section {
    pub(super) centre: Pair,
    pub(super) half_width: f32,
}

/// Where a point is from the drawn water.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    /// How far it is to either side of the drawn centre.
    pub(super) across: f32,
    /// How far it is from that centre, beyond an end too.
    pub(super) distance: f32,
    /// The half width of the water there.
    pub(super) half_width: f32,
}

impl Channel {
    pub(super) fn new(river: usize, ends: [Pair; 2], width: f32) -> Self {
        let run = ends[1] - ends[0];
        let length = run.length();
        Self {
            river,
            ends,
            length,
            direction: run.map(|metres| metres / length),
            width,
            level: 0.0,
        }
    }

    /// The unit vector square to it.
    pub(super) fn normal(&self) -> Pair {
        pair(-self.direction.z, self.direction.x)
    }

    /// How far along it the point nearest to another is, from 0 to 1.
    pub(super) fn fraction(&self, point: Pair) -> f32 {
        (point - self.ends[0]).share_of(self.ends[1] - self.ends[0])
    }

    pub(super) fn at(&self, fraction: f32) -> Pair {
        self.ends[0] + (self.ends[1] - self.ends[0]) * fraction
    }

    /// From a point to the straight segment.
    pub(super) fn distance(&self, point: Pair) -> f32 {
        (point - self.at(self.fraction(point))).length()
    }

    /// How far from the straight segment it can bar a point.
    pub(super) fn reach(&self) -> f32 {
        0.81 * self.width + BANK
    }

    pub(super) fn section(&self, fraction: f32) -> Section {
        let point = self.at(fraction);
        let noise = |frequency: f32| linear_noise(point * frequency);
        let swell = 2.0 * (0.45 * noise(0.015) + 0.36 * noise(0.055) + 0.19 * noise(0.14)) - 1.0;
        let meander = 2.0 * linear_noise(pair(3.6 * fraction, 0.1 * self.length)) - 1.0;
        let sway = 0.145 * self.width * meander * libm::sinf(PI * fraction);
        Section {
            centre: point + self.normal() * sway,
            half_width: 0.54 * self.width * (1.0 + 0.15 * swell),
        }
    }

    /// Where a point is from the drawn water, if it is in it or on its bank.
    pub(super) fn on_bank(&self, point: Pair) -> Option<Offset> {
        if self.distance(point) > self.reach() {
            return None;
        }
        let Section { centre, half_width } = self.section(self.fraction(point));
        let along = (point - self.ends[0]).dot(self.direction);
        let past = (-along).max(along - self.length).max(0.0);
        let across = (point - centre).dot(self.normal()).abs();
        let distance = pair(across, past).length();
        (distance <= half_width.max(self.width / 2.0) + BANK).then_some(Offset {
            across,
            distance,
            half_width,
        })
    }

    /// Whether it keeps troops from a point.
    pub(super) fn bars(&self, point: Pair, edition: Edition) -> bool {
        match edition {
            Edition::Current => self.on_bank(point).is_some(),
            Edition::Commit4c0caf7 => self.distance(point) <= self.reach(),
        }
    }
}
