//! Optimal reciprocal collision avoidance, after van den Berg, Guy, Lin and Manocha, "Reciprocal
//! n-body collision avoidance" (2011). Outside the stable API: it is public for the benchmark.
//!
//! Each neighbour rules out a half of the plane of velocities. The answer is the velocity nearest
//! the wanted one in what is left, or else the one that breaks the rules least.

/// A position or a velocity on the ground plane.
pub type Planar = [f64; 2];

/// How many neighbours are heeded.
pub const MAX_NEIGHBOURS: usize = 10;

/// Lines whose directions differ by less than this are parallel.
const PARALLEL: f64 = 1e-9;

/// Another body, as one agent sees it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Neighbour {
    /// From the agent to it. Not zero.
    pub offset: Planar,
    /// Its own velocity.
    pub velocity: Planar,
    /// The distance at which the two touch.
    pub clearance: f64,
    /// The agent's share of the work of avoiding: a half if the other does the same.
    pub share: f64,
}

/// One agent's situation.
#[derive(Clone, Copy, Debug)]
pub struct Mover {
    /// Its velocity now.
    pub velocity: Planar,
    /// The velocity that it would take if it were alone.
    pub wanted: Planar,
    /// Its greatest speed.
    pub top_speed: f64,
    /// How many seconds ahead it looks.
    pub horizon: f64,
    /// In how many seconds an overlap should be undone.
    pub recovery: f64,
}

/// The velocities `v` with `normal · v ≥ offset`. The normal has length 1.
#[derive(Clone, Copy, Debug, Default)]
struct HalfPlane {
    normal: Planar,
    offset: f64,
}

impl HalfPlane {
    fn shortfall(&self, velocity: Planar) -> f64 {
        self.offset - dot(self.normal, velocity)
    }
}

/// What a velocity is chosen for.
#[derive(Clone, Copy)]
enum Aim {
    Nearest(Planar),
    /// As far as possible along a direction of length 1.
    Farthest(Planar),
}

/// The velocity that avoids the neighbours and is nearest the wanted one.
pub fn avoid(mover: &Mover, neighbours: impl IntoIterator<Item = Neighbour>) -> Planar {
    let mut planes = [HalfPlane::default(); MAX_NEIGHBOURS];
    let mut count = 0;
    let rates = [1.0 / mover.horizon, 1.0 / mover.recovery];
    for neighbour in neighbours.into_iter().take(MAX_NEIGHBOURS) {
        planes[count] = half_plane(mover.velocity, rates, &neighbour);
        // One that allows every velocity within reach is not kept.
        count += usize::from(planes[count].offset > -mover.top_speed);
    }
    let planes = &planes[..count];
    solve(planes, mover.top_speed, Aim::Nearest(mover.wanted))
        .unwrap_or_else(|(met, best)| least_violation(planes, met, mover.top_speed, best))
}

/// The velocities that collide form a cone, cut off by a disc. The plane touches that shape at the
/// point nearest the present relative velocity.
fn half_plane(velocity: Planar, [foresight, haste]: [f64; 2], other: &Neighbour) -> HalfPlane {
    let Neighbour { offset, clearance, .. } = *other;
    let closing = sub(velocity, other.velocity);
    let distance_squared = dot(offset, offset);
    let tangent_squared = distance_squared - clearance * clearance;
    let overlaps = tangent_squared <= 0.0;
    let rate = if overlaps { haste } else { foresight };
    let from_disc = sub(closing, scale(offset, rate));
    let (along, from_disc_squared) = (dot(from_disc, offset), dot(from_disc, from_disc));
    let faces_disc = along < 0.0 && along * along > clearance * clearance * from_disc_squared;
    let (normal, change) = if from_disc_squared == 0.0 {
        (scale(offset, -1.0 / distance_squared.sqrt()), clearance * rate)
    } else if overlaps || faces_disc {
        let length = from_disc_squared.sqrt();
        (scale(from_disc, 1.0 / length), clearance * rate - length)
    } else {
        let tangent = tangent_squared.sqrt().copysign(cross(offset, from_disc));
        let outward = sub(scale(across(offset), tangent), scale(offset, clearance));
        let normal = scale(outward, 1.0 / distance_squared);
        (normal, -dot(normal, closing))
    };
    HalfPlane { normal, offset: dot(normal, velocity) + other.share * change }
}

/// The best velocity within `speed` and all the planes. Failing that, how many planes can be met,
/// and the best velocity for those.
fn solve(planes: &[HalfPlane], speed: f64, aim: Aim) -> Result<Planar, (usize, Planar)> {
    let mut best = match aim {
        Aim::Farthest(direction) => scale(direction, speed),
        Aim::Nearest(wanted) if dot(wanted, wanted) <= speed * speed => wanted,
        Aim::Nearest(wanted) => scale(wanted, speed / dot(wanted, wanted).sqrt()),
    };
    for (met, plane) in planes.iter().enumerate() {
        if plane.shortfall(best) > 0.0 {
            best = solve_on_edge(plane, &planes[..met], speed, aim).ok_or((met, best))?;
        }
    }
    Ok(best)
}

fn solve_on_edge(edge: &HalfPlane, others: &[HalfPlane], speed: f64, aim: Aim) -> Option<Planar> {
    let chord_squared = speed * speed - edge.offset * edge.offset;
    if chord_squared < 0.0 {
        return None;
    }
    let (foot, direction) = (scale(edge.normal, edge.offset), across(edge.normal));
    let mut high = chord_squared.sqrt();
    let mut low = -high;
    for other in others {
        let (slope, shortfall) = (dot(other.normal, direction), other.shortfall(foot));
        if slope.abs() <= PARALLEL && shortfall > 0.0 {
            return None;
        }
        let crossing = shortfall / slope;
        low = if slope > PARALLEL && crossing > low { crossing } else { low };
        high = if slope < -PARALLEL && crossing < high { crossing } else { high };
    }
    let along = match aim {
        Aim::Nearest(wanted) => dot(wanted, direction),
        Aim::Farthest(toward) => speed.copysign(dot(toward, direction)),
    };
    (low <= high).then(|| sub(foot, scale(direction, -along.max(low).min(high))))
}

/// The velocity whose worst shortfall is least, given the best for the first `met` planes.
fn least_violation(planes: &[HalfPlane], met: usize, speed: f64, mut best: Planar) -> Planar {
    let mut worst = 0.0;
    let mut no_worse = [HalfPlane::default(); MAX_NEIGHBOURS];
    for (index, plane) in planes.iter().enumerate().skip(met) {
        if plane.shortfall(best) <= worst {
            continue;
        }
        // Where each earlier plane falls no further short than this one.
        let mut count = 0;
        for earlier in &planes[..index] {
            let normal = sub(earlier.normal, plane.normal);
            let length_squared = dot(normal, normal);
            let inverse = 1.0 / length_squared.sqrt();
            let offset = (earlier.offset - plane.offset) * inverse;
            no_worse[count] = HalfPlane { normal: scale(normal, inverse), offset };
            count += usize::from(length_squared > PARALLEL * PARALLEL);
        }
        // Only rounding can make this fail, and then the last answer is as good.
        best = solve(&no_worse[..count], speed, Aim::Farthest(plane.normal)).unwrap_or(best);
        worst = plane.shortfall(best);
    }
    best
}

fn dot(a: Planar, b: Planar) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

fn cross(a: Planar, b: Planar) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

fn across(a: Planar) -> Planar {
    [-a[1], a[0]]
}

fn sub(a: Planar, b: Planar) -> Planar {
    [a[0] - b[0], a[1] - b[1]]
}

fn scale(a: Planar, factor: f64) -> Planar {
    [a[0] * factor, a[1] * factor]
}

#[cfg(test)]
mod tests {
    use underfoot_core::sim::Random;

    use super::*;

    fn mover(velocity: Planar) -> Mover {
        Mover { velocity, wanted: velocity, top_speed: 3.0, horizon: 2.0, recovery: 0.05 }
    }

    fn planar(random: &mut Random, span: f64) -> Planar {
        [(); 2].map(|()| (random.below(2001) as f64 / 1000.0 - 1.0) * span)
    }

    #[test]
    fn two_who_share_the_work_do_not_touch_within_the_horizon() {
        let mut random = Random::new(1);
        for _ in 0..2000 {
            let (offset, mine, theirs) =
                (planar(&mut random, 4.0), planar(&mut random, 1.0), planar(&mut random, 1.0));
            if dot(offset, offset) <= 1.0 {
                continue;
            }
            let seen =
                |offset, velocity| [Neighbour { offset, velocity, clearance: 1.0, share: 0.5 }];
            let closing = sub(
                avoid(&mover(mine), seen(offset, theirs)),
                avoid(&mover(theirs), seen(scale(offset, -1.0), mine)),
            );
            let when = (dot(offset, closing) / dot(closing, closing)).clamp(0.0, 2.0);
            let gap = sub(offset, scale(closing, when));
            assert!(dot(gap, gap) > 1.0 - 1e-9, "{offset:?} {mine:?} {theirs:?}");
        }
    }

    #[test]
    fn when_no_velocity_is_safe_no_other_falls_less_short() {
        let mut random = Random::new(2);
        for _ in 0..200 {
            let planes = [(); 6].map(|()| {
                let normal = planar(&mut random, 1.0);
                HalfPlane { normal: scale(normal, dot(normal, normal).sqrt().recip()), offset: 1.0 }
            });
            let Err((met, best)) = solve(&planes, 3.0, Aim::Nearest([0.0; 2])) else { continue };
            let worst = |v| planes.iter().map(|plane| plane.shortfall(v)).fold(0.0, f64::max);
            let chosen = worst(least_violation(&planes, met, 3.0, best));
            assert!((0..200).all(|_| worst(planar(&mut random, 2.1)) >= chosen - 1e-9));
        }
    }
}
