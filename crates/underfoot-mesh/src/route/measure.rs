//! How wide a narrow place is, more exactly than its cells tell.

use underfoot_core::vector::Vector;

use crate::bake::Baker;
use crate::bake::bins::first_hit;
use crate::bake::body::{Effect, Volume};
use crate::bake::floors::Floors;

/// How many level rays are cast round the place.
const RAYS: usize = 180;

/// The width of the way at a floor, and the width that the body needs there.
pub(super) fn width(
    baker: &Baker,
    volumes: &[Volume],
    floors: &Floors,
    floor: u32,
    at: Vector,
) -> [f64; 2] {
    let (cell, diameter) = (baker.frame.cell, 2.0 * baker.profile.radius);
    let joined = |direction: usize| {
        let next = |&it: &u32| {
            Some(floors.neighbours[it as usize][direction])
                .filter(|&it| floors.all[it as usize].is_gentle)
        };
        std::iter::successors(Some(floor), next).count() - 1
    };
    // On a ledge the cells overhang by half of one on each side.
    let by_cells = ((joined(0) + joined(2)).min(joined(1) + joined(3)) as f64).max(0.5) * cell;
    let width = between_walls(baker, volumes, at)
        .filter(|&it| it <= by_cells + 3.0 * cell)
        .unwrap_or(by_cells);
    // A way that is wider than the body may still lack a whole cell in its middle.
    [width, if width < diameter { diameter } else { (diameter + cell).max(width + cell / 2.0) }]
}

/// The least distance between two walls that lie on opposite sides of a place.
fn between_walls(baker: &Baker, volumes: &[Volume], at: Vector) -> Option<f64> {
    let Baker { level, frame, bins, profile, .. } = baker;
    let reach = 2.0 * profile.radius + 4.0 * frame.cell;
    let triangles = bins.near(
        level,
        frame,
        at - Vector::new(reach, 0.0, reach),
        at + Vector::new(reach, profile.height, reach),
    );
    let is_near =
        |it: &&Volume| matches!(it.effect, Effect::Obstacle(_)) && it.prism.covers(at, reach);
    let obstacles: Vec<_> = volumes.iter().filter(is_near).collect();
    let knee = profile.step_height + frame.cell / 4.0;
    let wall = |index: usize| {
        let run = Vector::of_bearing(360.0 * index as f64 / RAYS as f64) * reach;
        let hits = [knee, knee.midpoint(profile.height), profile.height * 0.98]
            .into_iter()
            .flat_map(|y| {
                let eye = at.with_y(at.y + y);
                let entries =
                    obstacles.iter().filter_map(move |it| it.prism.entry(eye, eye + run, 0.0));
                entries.chain(first_hit(&triangles, eye, eye + run))
            });
        hits.reduce(f64::min).map(|share| run * share)
    };
    let walls: Vec<_> = (0..RAYS).map(wall).collect();
    let pairs =
        (0..RAYS).flat_map(|a| (RAYS * 3 / 8..=RAYS / 2).map(move |apart| (a, (a + apart) % RAYS)));
    pairs.filter_map(|(a, b)| Some((walls[a]? - walls[b]?).length())).reduce(f64::min)
}
