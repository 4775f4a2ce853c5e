//! One tick of a body's motion: gravity, jumps, steps and collision.

use serde::{Deserialize, Serialize};
use underfoot_core::canonical;
use underfoot_core::vector::Vector;

use super::collision::{Collider, Contact};
use super::volume::{SKIN, UP};
use crate::rule::Hold;

/// No profile is faster than this, in metres a second. It bounds the blocks that a tick reads.
pub(crate) const TOP_PACE: f64 = 200.0;

/// How far off its heading a creature that does not strafe can drive itself, in degrees.
const DRIVING_ARC: f64 = 45.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Body {
    /// The middle of its feet.
    pub position: Vector,
    pub velocity: Vector,
    /// In degrees, from 0 up to 360.
    pub heading: f64,
    /// What keeps it up; `None` while it is airborne.
    pub hold: Option<Hold>,
    /// The greatest height since it last had a hold.
    #[serde(rename = "summit")]
    pub apex: f64,
    pub contact: Contact,
}
canonical!(Body { position, velocity, heading, hold, apex, contact });

/// What a body is asked to do for one tick.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Drive {
    /// Its upward part counts only if the body is carried.
    pub velocity: Vector,
    /// What bears its weight, if the ground does not: water, a ladder or wings.
    pub carried: Option<Hold>,
    /// The upward speed to jump with.
    pub jump: Option<f64>,
    /// The highest ledge to step onto.
    pub step_to: f64,
    /// A ledge to step onto even if nothing is in the way under it: its height, and how far off.
    pub ledge: Option<(f64, f64)>,
    /// The height at which it strides over the low half of a stair.
    pub stride_level: f64,
    /// The top of the highest platform that bears it. It passes through any higher one.
    pub platform_level: f64,
    /// The height at which water or a ladder would end a fall.
    pub catch: Option<(f64, Hold)>,
}

impl Drive {
    /// At a velocity, with nothing else asked for.
    pub(crate) fn plain(velocity: Vector) -> Self {
        let (step_to, stride_level) = (f64::NEG_INFINITY, f64::NEG_INFINITY);
        Self {
            velocity,
            carried: None,
            jump: None,
            step_to,
            ledge: None,
            stride_level,
            platform_level: f64::INFINITY,
            catch: None,
        }
    }
}

impl Body {
    /// Whether the two have the same hash. Unlike `==`, this tells −0 from 0.
    pub(crate) fn is_identical(&self, other: &Self) -> bool {
        let signs = |&Self { position: at, velocity: speed, heading, apex, .. }: &Self| {
            [at.x, at.y, at.z, speed.x, speed.y, speed.z, heading, apex].map(f64::is_sign_negative)
        };
        self == other && signs(self) == signs(other)
    }

    /// Moves for one tick, and returns the height of the fall that ended in it, or 0.
    pub(crate) fn advance(&mut self, drive: &Drive, collider: &Collider) -> f64 {
        if self.move_on_flat(drive, collider) { 0.0 } else { self.sweep(drive, collider) }
    }

    /// The fast path, for a flat floor with no obstacle near: one read of the blocks replaces the
    /// collision sweeps. Returns false, having changed nothing, if it does not apply.
    fn move_on_flat(&mut self, drive: &Drive, collider: &Collider) -> bool {
        let Drive { velocity, carried: None, jump: None, ledge: None, catch: None, .. } = *drive
        else {
            return false;
        };
        let to = self.position + velocity.level() * collider.physics().tick;
        let is_flat = self.hold == Some(Hold::Stand)
            && self.velocity.y == 0.0
            && collider.is_plain_floor(&collider.volume(self.position).union(collider.volume(to)));
        if is_flat {
            (self.position, self.velocity) = (to, velocity.level());
            (self.apex, self.contact) = (to.y, Contact::default());
        }
        is_flat
    }

    fn sweep(&mut self, drive: &Drive, collider: &Collider) -> f64 {
        let tick = collider.physics().tick;
        if let Some((height, distance)) = drive.ledge
            && drive.velocity.level().length() * tick > distance + 2.0 * SKIN
        {
            collider.mount(&mut self.position, height, drive.step_to);
        }
        let platform_level = if drive.carried.is_some() { f64::MIN } else { drive.platform_level };
        let striding = collider.striding_at(drive.stride_level.min(self.position.y));
        let striding = striding.on_platforms_to(platform_level);
        let step_to = if self.hold.is_some() { drive.step_to } else { f64::NEG_INFINITY };
        let was_airborne = self.hold.is_none();
        // A climb ends at the top of its ladder, however quick it was.
        let upward =
            if self.hold == Some(Hold::Hang) { self.velocity.y.min(0.0) } else { self.velocity.y };
        self.velocity = drive.velocity.with_y(upward);
        let blocked = if drive.carried.is_some() {
            (self.velocity, self.hold) = (drive.velocity, drive.carried);
            striding.slide(&mut self.position, self.velocity * tick, step_to)
        } else {
            self.move_under_gravity(drive, &striding, step_to)
        };
        for axis in (0..3).filter(|&axis| blocked[axis]) {
            self.velocity[axis] = 0.0;
        }
        self.note_landing(was_airborne, collider)
    }

    fn move_under_gravity(
        &mut self,
        drive: &Drive,
        collider: &Collider,
        step_to: f64,
    ) -> [bool; 3] {
        let (physics, upward_speed) = (collider.physics(), drive.jump.unwrap_or(self.velocity.y));
        let (rise, mut fall) = physics.rise_and_fall(upward_speed);
        let hit_head = collider.advance(&mut self.position, Vector::ZERO.with_y(rise)).is_some();
        let mut blocked =
            collider.slide(&mut self.position, self.velocity.level() * physics.tick, step_to);
        self.apex = self.apex.max(self.position.y);

        let feet = self.position.y;
        let catch = drive.catch.filter(|&(level, _)| fall > 0.0 && feet - fall <= level);
        let catch = catch.filter(|&(level, _)| level <= feet + SKIN);
        if let Some((level, _)) = catch {
            fall = (feet - level).max(0.0);
        }
        let landed = collider.advance(&mut self.position, Vector::ZERO.with_y(-fall)).is_some();
        self.hold = landed.then_some(Hold::Stand).or(catch.map(|(_, hold)| hold));
        self.velocity.y = upward_speed - physics.gravity * physics.tick;
        blocked[UP] = hit_head || self.hold.is_some();
        blocked
    }

    /// Brings `contact` and `apex` up to date after a move. Returns the height of the fall that
    /// has ended, or 0.
    pub(crate) fn note_landing(&mut self, was_airborne: bool, collider: &Collider) -> f64 {
        self.contact = collider.contact(self.position, self.hold == Some(Hold::Stand));
        self.apex = self.apex.max(self.position.y);
        if self.hold.is_none() {
            return 0.0;
        }
        let fall = std::mem::replace(&mut self.apex, self.position.y) - self.position.y;
        if was_airborne { fall } else { 0.0 }
    }

    /// Turns toward a direction by at most `most` degrees. Returns how far it has yet to turn, to
    /// the right.
    pub(crate) fn turn_toward(&mut self, direction: Vector, most: f64) -> f64 {
        if direction.level() == Vector::ZERO {
            return 0.0;
        }
        let wanted = compass(direction.bearing() - self.heading + 180.0) - 180.0;
        let turn = wanted.clamp(-most, most);
        self.heading = compass(self.heading + turn);
        wanted - turn
    }

    /// Whether it can drive itself in a direction this many degrees off its heading.
    pub(crate) fn is_within_arc(off_heading: f64) -> bool {
        off_heading.abs() <= DRIVING_ARC
    }

    /// The part of a velocity that it can make while that direction is outside its driving arc.
    pub(crate) fn drivable_part(&self, velocity: Vector, off_heading: f64) -> Vector {
        let edge = Vector::of_bearing(self.heading + DRIVING_ARC.copysign(off_heading));
        (edge * edge.dot(velocity).max(0.0)).with_y(velocity.y)
    }
}

/// An angle, brought within 0 up to 360 degrees.
pub(crate) fn compass(degrees: f64) -> f64 {
    // Most angles are within a turn of that, and a remainder is slow.
    let degrees = match degrees {
        0.0..360.0 => degrees,
        360.0..720.0 => degrees - 360.0,
        -360.0..-1.0 => degrees + 360.0,
        _ => degrees.rem_euclid(360.0) % 360.0,
    };
    degrees + 0.0
}

#[cfg(test)]
mod tests {
    use underfoot_core::sim::Random;

    use super::*;
    use crate::{BlockRow, BlockTable, Class, Profile, Scene};

    #[test]
    fn the_flat_floor_path_ends_as_the_sweeps_do() {
        let rows = [
            BlockRow { span: Some([0, 24]), ..BlockRow::new("fence") },
            BlockRow { span: Some([0, 16]), stairs: true, ..BlockRow::new("stair") },
            BlockRow { span: Some([0, 16]), slow: true, ..BlockRow::new("mud") },
        ];
        let table = BlockTable::new("game").with_rows(rows).with_symbol('|', "fence");
        let table = table.with_symbol('/', "stair").with_symbol('m', "mud");
        let (mut random, mut flat_moves) = (Random::new(1), 0);
        let mut layer = |usual: char| {
            let mut symbol = |_| match random.below(120) {
                odd @ 0..8 => b".#~F?|/m"[odd as usize] as char,
                _ => usual,
            };
            (0..20).map(|_| (0..20).map(&mut symbol).collect::<String>() + "\n").collect::<String>()
        };
        let scene = Scene::new(['#', '#', '.', '.', '.'].map(&mut layer).join("\n"));
        let terrain = scene.build(table).unwrap();
        for class in Class::ALL.into_iter().cycle().take(20_000) {
            let collider = Collider::new(&terrain, &Profile::new("game:any", class));
            let mut tenths = |span| random.below(span) as f64 / 10.0;
            let position = Vector::new(tenths(200), 2.0, tenths(200));
            let drive = Drive::plain(Vector::new(tenths(160) - 8.0, 0.0, tenths(160) - 8.0));
            let (velocity, hold, contact) = (Vector::ZERO, Some(Hold::Stand), Contact::default());
            let mut swept = Body { position, velocity, heading: 0.0, hold, apex: 2.0, contact };
            let mut on_flat = swept;
            if on_flat.move_on_flat(&drive, &collider) {
                assert_eq!((swept.sweep(&drive, &collider), swept), (0.0, on_flat));
                flat_moves += 1;
            }
        }
        assert!((5000..15_000).contains(&flat_moves), "{flat_moves}");
    }
}
