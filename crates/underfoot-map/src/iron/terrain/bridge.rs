//! Fits a bridge to the river that it crosses.

use super::channel::{BANK, Channel};
use super::pair::Pair;
use crate::formats::iron::settings::Edition;

/// No bridge is narrower, in metres.
const LEAST_WIDTH: f32 = 8.0;

/// A bridge as the game builds it. Lengths are in metres, and points in the world.
#[derive(Clone, Copy)]
pub(super) struct Span {
    pub(super) ends: [Pair; 2],
    pub(super) width: f32,
}

impl Span {
    /// The game fits each bridge once when it reads the map, and again when it builds the ground.
    pub(super) fn fitted(
        ends: [Pair; 2],
        width: f32,
        channels: &[Channel],
        edition: Edition,
    ) -> Self {
        let authored = Self { ends, width: width.max(LEAST_WIDTH) };
        authored.fit(channels, edition).fit(channels, edition)
    }

    fn fit(self, channels: &[Channel], edition: Edition) -> Self {
        let Some((channel, fraction)) = self.crossing(channels) else { return self };
        let (point, normal) = (channel.at(fraction), channel.normal());
        let is_against = normal.dot(self.ends[1] - self.ends[0]) < 0.0;
        let forward = if is_against { normal * -1.0 } else { normal };
        let [back, on] = match edition {
            Edition::Current => self.reaches(channel, fraction, forward),
            Edition::Commit4c0caf7 => self.reaches_at_4c0caf7(channel, point, forward),
        };
        Self { ends: [point - forward * back, point + forward * on], ..self }
    }

    /// The first channel that it crosses, or else the nearest, and how far along that it lies.
    fn crossing(self, channels: &[Channel]) -> Option<(&Channel, f32)> {
        let [start, end] = self.ends;
        let crossed = channels.iter().find_map(|channel| {
            let (course, offset) = (channel.ends[1] - channel.ends[0], channel.ends[0] - start);
            let skew = (end - start).cross(course);
            let [own, theirs] = [course, end - start].map(|run| offset.cross(run) / skew);
            let are_inside = [own, theirs].iter().all(|share| (0.0..=1.0).contains(share));
            are_inside.then_some((channel, theirs))
        });
        crossed.or_else(|| {
            let middle = (start + end) * 0.5;
            let distances = channels.iter().map(|channel| (channel, channel.distance(middle)));
            let near = distances.filter(|(channel, distance)| *distance <= 3.0 * channel.width);
            let (nearest, _) = near.min_by(|a, b| a.1.total_cmp(&b.1))?;
            Some((nearest, nearest.fraction(middle)))
        })
    }

    /// How far it must go back and on from a channel's line, to clear the water under all its width.
    fn reaches(self, channel: &Channel, fraction: f32, forward: Pair) -> [f32; 2] {
        let (point, steps) = (channel.at(fraction), (2.0 * self.width).ceil());
        let [mut back, mut on] = [channel.width / 2.0; 2];
        for step in 0..=steps as u32 {
            let metres = self.width * (step as f32 / steps - 0.5);
            let section = channel.section((fraction + metres / channel.length).clamp(0.0, 1.0));
            let sway = (section.centre - point).dot(forward);
            (back, on) = (back.max(section.half_width - sway), on.max(section.half_width + sway));
        }
        let landing = BANK + (0.06 * self.width).max(0.03 * channel.width).clamp(1.0, 1.5);
        let shortfall = (self.width + 0.01 - (back + on + 2.0 * landing)).max(0.0);
        [back, on].map(|reach| reach + landing + shortfall / 2.0)
    }

    fn reaches_at_4c0caf7(self, channel: &Channel, point: Pair, forward: Pair) -> [f32; 2] {
        let least = channel.reach() + (0.12 * self.width).max(0.05 * channel.width).clamp(0.9, 3.0);
        let slack = (0.3 * channel.width).clamp(0.6, (0.14 * self.width).clamp(0.7, 1.3));
        [point - self.ends[0], self.ends[1] - point]
            .map(|reach| reach.dot(forward).max(least).min(least + slack))
    }
}
