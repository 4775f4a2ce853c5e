//! The level, the mesh and the obstacles in three dimensions.

use underfoot_core::draw::{Colour, Triangles};
use underfoot_core::vector::{Vector, Vector2};

use crate::level::Level;
use crate::nav::{Ground, Site};
use crate::shape::Prism;

const STONE: Colour = Colour::rgb(0xc9_c6_bf);

/// How often a polygon's triangle is quartered at most, to follow a hill.
const MAX_SPLITS: u32 = 4;

/// A thing belongs to the one area that holds its middle.
pub(super) fn is_in(triangles: &Triangles, middle: Vector) -> bool {
    let area = triangles.area();
    (area.min.x..area.max.x).contains(&middle.x) && (area.min.y..area.max.y).contains(&middle.z)
}

/// A level's faces are solid from both sides.
pub(super) fn add_level(level: &Level, ceiling: f64, triangles: &mut Triangles) {
    for [a, b, c] in (0..level.triangles.len() as u32).map(|index| level.corners(index)) {
        if a.min(b).min(c).y <= ceiling && is_in(triangles, (a + b + c) * (1.0 / 3.0)) {
            let [a, b, c] = [a, b, c].map(|it| it.with_y(it.y.min(ceiling)).into());
            triangles.polygon(&[a, b, c], STONE);
            triangles.polygon(&[a, c, b], STONE);
        }
    }
    triangles.legend(STONE, "level");
}

/// Lays a polygon just above the ground that it stands for.
pub(super) fn add_polygon(
    ground: &Ground,
    polygon: u32,
    colour: Colour,
    triangles: &mut Triangles,
) {
    let (edges, lift) = (ground.edges_of(polygon), ground.frame.cell / 2.0);
    let site = |point| ground.site(polygon, point);
    let fan =
        edges[1..edges.len() - 1].iter().map(|it| ([edges[0].from, it.to, it.from].map(site), 0));
    let mut pending: Vec<([Site; 3], u32)> = fan.collect();
    while let Some(([a, b, c], splits)) = pending.pop() {
        let sides = [(a, b), (b, c), (c, a)];
        let middles = sides.map(|(from, to)| site(from.point.toward(to.point, 0.5)));
        let is_flat = sides
            .iter()
            .zip(middles)
            .all(|((from, to), it)| (from.y.midpoint(to.y) - it.y).abs() < lift / 2.0);
        if is_flat || splits == MAX_SPLITS {
            triangles
                .polygon(&[a, b, c].map(|it| ground.place(it).with_y(it.y + lift).into()), colour);
        } else {
            let [ab, bc, ca] = middles;
            pending.extend(
                [[a, ab, ca], [ab, b, bc], [ca, bc, c], middles].map(|it| (it, splits + 1)),
            );
        }
    }
}

pub(super) fn add_prism(prism: &Prism, colour: Colour, triangles: &mut Triangles) {
    let (outline, at) = (prism.outline(), |it: &Vector2, y| [it.x, y, it.z]);
    triangles
        .polygon(&outline.iter().rev().map(|it| at(it, prism.top)).collect::<Vec<_>>(), colour);
    for (a, b) in outline.iter().zip(outline.iter().cycle().skip(1)) {
        triangles.polygon(
            &[at(a, prism.bottom), at(a, prism.top), at(b, prism.top), at(b, prism.bottom)],
            colour,
        );
    }
}
