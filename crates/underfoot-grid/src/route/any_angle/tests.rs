//! Holds any-angle routes to a plain search of the whole visibility graph, on random worlds.

use pathfinding::prelude::dijkstra;
use underfoot_core::sim::Random;
use underfoot_core::{Outcome, World};

use crate::board::{Frame, Square, Stagger};
use crate::rules::{Portal, Profile, Rules, Terrain, TerrainId};
use crate::{AnyAngleRoute, Cell, GridWorld, Map, Mover, Scratch};

/// A place in quarters of a cell, from the top-left corner of the map.
type Quarters = [i32; 2];

fn place(at: Quarters) -> [f64; 2] {
    at.map(|it| f64::from(it) / 4.0 - 0.5)
}

fn is_open(world: &GridWorld, x: i32, y: i32) -> bool {
    world.terrain(Cell::new(x, y)).is_some_and(|terrain| terrain != TerrainId::BLOCKED)
}

/// Tests a leg at each point where it can meet a cell's edge, and halfway between them.
fn is_clear(world: &GridWorld, from: Quarters, to: Quarters) -> bool {
    let step = [to[0] - from[0], to[1] - from[1]];
    let count = 2 * step[0].abs().max(1) * step[1].abs().max(1);
    let meets_edge = |axis: usize| {
        let every = count / step[axis].abs().max(1);
        (0..=step[axis].abs()).map(move |quarter| quarter * every)
    };
    let events = meets_edge(0).chain(meets_edge(1));
    events.flat_map(|at| [at, at + 1]).filter(|&at| at <= count).all(|at| {
        let touching = |axis: usize| {
            let scaled = from[axis] * count + step[axis] * at;
            [scaled - 1, scaled].map(|it| it.div_euclid(4 * count))
        };
        let ([left, right], [above, below]) = (touching(0), touching(1));
        let around = [(left, above), (right, above), (right, below), (left, below)];
        let open = around.map(|(x, y)| is_open(world, x, y));
        let is_pinch = open[0] == open[2] && open[1] == open[3] && open[0] != open[1];
        open != [false; 4] && (!is_pinch || at == 0 || at == count || from == to)
    })
}

fn distance([x, y]: [f64; 2], [other_x, other_y]: [f64; 2]) -> f64 {
    ((x - other_x) * (x - other_x) + (y - other_y) * (y - other_y)).sqrt()
}

fn plain_length(world: &GridWorld, from: Quarters, to: Quarters) -> Option<f64> {
    let is_corner = |&Cell { x, z }: &Cell| {
        let around = [(x - 1, z - 1), (x, z - 1), (x - 1, z), (x, z)];
        around.into_iter().filter(|&(x, y)| is_open(world, x, y)).count() == 3
    };
    let corners = world.frame().cells().filter(is_corner).map(|cell| [4 * cell.x, 4 * cell.z]);
    let nodes: Vec<_> = corners.chain([to]).collect();
    let edges = |&here: &Quarters| {
        let seen = nodes.iter().filter(move |&&there| is_clear(world, here, there));
        seen.map(move |&there| (there, (distance(place(here), place(there)) * 1e12) as u64))
    };
    let found = is_clear(world, from, from).then(|| dijkstra(&from, edges, |&at| at == to))?;
    found.map(|(_, length)| length as f64 / 1e12)
}

fn random_world(random: &mut Random, size: [u32; 2], walls: u64, mut rules: Rules) -> GridWorld {
    let others = rules.terrains.len() as u64 - 2;
    let map = Map::from_fn(size[0], size[1], |_| match random.below(100) {
        roll if roll < walls => TerrainId::BLOCKED,
        roll if roll < walls + 15 * others => TerrainId::at(2 + ((roll - walls) / 15) as usize),
        _ => TerrainId::OPEN,
    });
    rules.profiles = vec![Profile::new("point"), Profile::new("body").size(2)];
    GridWorld::new(map.unwrap(), rules).unwrap()
}

fn random_cell(random: &mut Random, size: [u32; 2]) -> Cell {
    size.map(|side| random.below(side.into()) as i32).into()
}

fn flip(world: &mut GridWorld, Cell { x, z }: Cell) {
    let terrain = if is_open(world, x, z) { TerrainId::BLOCKED } else { TerrainId::OPEN };
    world.ground.set_terrain(Square::new(x, z), terrain);
}

fn route(world: &GridWorld, ends: [[f64; 2]; 2], scratch: &mut Scratch) -> Option<AnyAngleRoute> {
    world.route_any_angle(ends[0], ends[1], &Mover::default(), scratch).unwrap().found()
}

#[test]
fn a_point_takes_the_shortest_route_before_and_after_edits() {
    let (mut random, mut found) = (Random::new(1), 0);
    for case in 0..120 {
        // The long maps have rows of more than one word.
        let (size, walls) = if case % 8 == 0 { ([70, 4], 8) } else { ([11, 9], 5 + case % 35) };
        let mut world = random_world(&mut random, size, walls, Rules::default());
        let mut scratch = Scratch::default();
        for query in 0..10 {
            // Ends on edges and corners are the hard ones, so they are made common.
            let grain = [1, 2, 4][query % 3];
            let mut end = || {
                size.map(|side| (random.below((4 * side / grain + 1).into()) as u32 * grain) as i32)
            };
            let (from, to) = (end(), end());
            let ours = route(&world, [from, to].map(place), &mut scratch);
            let (plain, about) = (plain_length(&world, from, to), (case, from, to, &ours));
            assert_eq!(ours.is_some(), plain.is_some(), "{about:?}");
            if let Some((ours, plain)) = ours.as_ref().zip(plain) {
                assert!((ours.cost - plain).abs() < 1e-6, "{plain} {about:?}");
                let points = ours.points.iter().map(|at| at.map(|it| ((it + 0.5) * 4.0) as i32));
                let points: Vec<_> = points.collect();
                assert_eq!([points[0], points[points.len() - 1]], [from, to]);
                assert!(points.windows(2).all(|leg| is_clear(&world, leg[0], leg[1])), "{about:?}");
                found += 1;
            }
            flip(&mut world, random_cell(&mut random, size));
        }
    }
    assert!(found > 500, "{found}");
}

#[test]
fn a_scratch_that_has_followed_edits_and_rewinds_answers_as_a_new_one() {
    let (mut random, size) = (Random::new(2), [90, 40]);
    for walls in [1, 3, 10, 30] {
        let mut world = random_world(&mut random, size, walls, Rules::default());
        let (first, mut scratch) = (world.clone(), Scratch::default());
        for query in 1..200 {
            let ends =
                [(); 2].map(|()| <[i32; 2]>::from(random_cell(&mut random, size)).map(f64::from));
            let warm = route(&world, ends, &mut scratch);
            assert_eq!(warm, route(&world, ends, &mut Scratch::default()), "{walls} {query}");
            // A cell on the route, or beside one of its bends, is sure to matter.
            let bend = warm.map_or(ends[0], |route| route.points[route.points.len() / 2]);
            flip(&mut world, bend.map(|it| it as i32).into());
            flip(&mut world, random_cell(&mut random, size));
            if query % 70 == 0 {
                world = first.clone();
            }
        }
    }
}

#[test]
fn over_several_costs_or_for_a_body_a_route_is_clear_and_no_dearer_than_by_cells() {
    let (mut random, size, mut scratch) = (Random::new(3), [24, 20], Scratch::default());
    let mut savings = 0;
    for case in 0..300 {
        let mut rules = Rules::default();
        rules.terrains.extend(
            [Terrain::new("road", 0.5), Terrain::new("mud", 3.0)].into_iter().take(case % 3),
        );
        let mut world = random_world(&mut random, size, 6, rules);
        let [from, to, entry, exit] = [(); 4].map(|()| random_cell(&mut random, size));
        if case % 5 == 0 && entry != exit {
            world.ground.set_portal(1, Portal::new(entry, exit, 1.0)).unwrap();
        }
        let width = 1 + case as i32 % 2;
        let mover = world.mover(if width == 1 { "point" } else { "body" }).unwrap();
        let [start, goal] = [from, to].map(|cell| <[i32; 2]>::from(cell).map(f64::from));
        let ours = world.route_any_angle(start, goal, &mover, &mut scratch).unwrap().found();
        let by_cells = world.route(from, to, &mover, &mut scratch).found();
        assert_eq!(ours.is_some(), by_cells.is_some(), "{case}");
        let Some((ours, by_cells)) = ours.zip(by_cells) else { continue };
        assert!(ours.cost <= by_cells.cost() + 1e-9, "{case}: {ours:?} {by_cells:?}");
        savings += usize::from(ours.cost < by_cells.cost() - 0.01);
        let walked =
            ours.points.windows(2).enumerate().filter(|(at, _)| !ours.portals.contains(at));
        let sampled: f64 = walked.map(|(_, leg)| sampled_cost(&world, leg[0], leg[1], width)).sum();
        let sampled = sampled + ours.portals.len() as f64;
        assert!(
            (sampled - ours.cost).abs() < 0.03 * ours.cost + 1e-9,
            "{case}: {sampled} {ours:?}"
        );
    }
    assert!(savings > 100, "{savings}");
}

/// What a leg costs by a thousand samples, which is infinite if a wall is in the way.
fn sampled_cost(world: &GridWorld, from: [f64; 2], to: [f64; 2], side: i32) -> f64 {
    let cost_at = |[x, y]: [f64; 2]| {
        let corner = Cell::new(x.round() as i32, y.round() as i32);
        let cost = |cell| world.rules().terrains[world.terrain(cell)?.index()].cost;
        let cells = corner.through(corner.step(side - 1, side - 1));
        cells.map(|cell| cost(cell).unwrap_or(f64::INFINITY)).fold(0.0, f64::max)
    };
    let sample = |index: i32| {
        let [x, y] = [0, 1]
            .map(|axis| from[axis] + (to[axis] - from[axis]) * (f64::from(index) + 0.5) / 1e3);
        let near = |by: f64| {
            [[by, by], [by, -by], [-by, by], [-by, -by]].map(|it| cost_at([x + it[0], y + it[1]]))
        };
        let overlaps_wall = side > 1 && near(0.499).contains(&f64::INFINITY);
        if overlaps_wall {
            f64::INFINITY
        } else {
            near(1e-9).into_iter().fold(f64::INFINITY, f64::min)
        }
    };
    (0..1000).map(sample).sum::<f64>() / 1e3 * distance(from, to)
}

#[test]
fn blocked_cells_that_touch_at_a_corner_let_nothing_through() {
    let rules = Rules::default();
    let world = GridWorld::new(Map::from_text(".#\n#.", &rules).unwrap(), rules).unwrap();
    let plan =
        |from, to| world.route_any_angle(from, to, &Mover::default(), &mut Scratch::default());
    let reason = |from, to| plan(from, to).unwrap().reason().map(|why| why.word());
    assert_eq!(reason([0.0, 0.0], [1.0, 1.0]), Some("separated"));
    assert_eq!(reason([0.6, 0.0], [0.0, 0.0]), Some("start_blocked"));
    assert_eq!(reason([0.0, 0.0], [-9e5, 0.0]), Some("off_map"));
    assert!(matches!(plan([0.5, 0.5], [-0.5, -0.5]), Ok(Outcome::Found(_))));
    assert!(plan([f64::NAN, 0.0], [0.0, 0.0]).is_err());
}

#[test]
fn on_a_staggered_map_a_bend_is_halfway_between_two_cells_of_a_row() {
    let frame = Frame::new(Cell::default(), [5, 9], Some(Stagger::OddRows)).unwrap();
    let terrain = |cell| if cell == Cell::new(2, 4) { TerrainId::BLOCKED } else { TerrainId::OPEN };
    let world = GridWorld::new(Map::in_frame(frame, terrain), Rules::default()).unwrap();
    let found = route(&world, [[2.1, 2.0], [2.0, 6.0]], &mut Scratch::default()).unwrap();
    assert_eq!(found.points, [[2.1, 2.0], [2.5, 4.0], [2.0, 6.0]]);
}
