//! The bake and the fast searches, beside plain ones, on random levels.

use std::sync::Arc;

use underfoot_core::sim::Random;
use underfoot_core::vector::Vector;

use super::router::{Memory, Router};
use crate::bake::Workspace;
use crate::bake::floors::middle_of;
use crate::lattice::{NONE, Point, is_convex};
use crate::nav::{Ground, Site, TILE};
use crate::world::mesh::Mesh;
use crate::{Level, Link, MeshWorld, Mover, Profile, Rules, Shape};

const SIDE: f64 = 18.0;

fn place(random: &mut Random) -> [f64; 3] {
    [random.fraction() * SIDE, 2.2 * random.below(2) as f64, random.fraction() * SIDE]
}

fn shape(random: &mut Random) -> Shape {
    let size = [0.1 + 3.0 * random.fraction(), 1.0, 0.1 + 2.0 * random.fraction()];
    Shape::cuboid(place(random), size)
        .turned(45.0 * random.below(8) as f64 + random.below(2) as f64 * 17.0)
}

/// A floor with boxes, shelves, and ramps at any angle. Rich ones have costs, links and leaps.
fn world(random: &mut Random, is_rich: bool) -> MeshWorld {
    let mut level = Level::default();
    level.add_box("", [0.0, -1.0, 0.0], [SIDE, 0.0, SIDE]).unwrap();
    for _ in 0..random.below(24) {
        let [x, y, z] = place(random);
        let size = if y > 0.0 { [6.0, 0.1, 6.0] } else { [2.0, 2.0, 2.0] }
            .map(|it| it * random.fraction());
        level.add_box("", [x, y, z], [x + size[0], y + size[1], z + size[2]]).unwrap();
    }
    for _ in 0..4 {
        let (foot, way) =
            (Vector::from(place(random)).level(), Vector::of_bearing(360.0 * random.fraction()));
        let (top, side) = ((foot + way * 6.0).with_y(2.2), way.rightward() * 2.0);
        level
            .add("", &[foot, foot + side, top + side, top].map(Into::into), &[[0, 1, 2], [0, 2, 3]])
            .unwrap();
    }
    let mut rules = Rules::default();
    if is_rich {
        let costs = [("mud".to_owned(), 3.0), ("road".to_owned(), 0.5)].into();
        rules.profiles[0] =
            Profile { costs, max_drop: 3.0, jump_distance: 1.0, ..Profile::default() };
        rules.volumes.extend(
            ["mud", "mud", "mud", "road", "road"].map(|name| (name.to_owned(), shape(random))),
        );
    }
    let mut world = MeshWorld::new(level, rules).unwrap();
    for id in 0..random.below(12) {
        world.set_obstacle(id, shape(random)).unwrap();
        if is_rich && random.one_in(4) {
            world
                .set_link(
                    id,
                    Link {
                        cost: Some(1.0),
                        one_way: true,
                        ..Link::new("lift", place(random), place(random))
                    },
                )
                .unwrap();
        }
    }
    world
}

/// Half are corners of polygons, where ties and lines along walls are common.
fn site(ground: &Ground, random: &mut Random) -> Site {
    let edge = ground.edge(random.below(ground.edges.len() as u64) as u32);
    let point = if random.one_in(2) {
        edge.from
    } else {
        edge.from.toward(ground.middle(edge.polygon).point, random.fraction())
    };
    ground.site_near(edge.polygon, point)
}

/// Dijkstra's search over every vertex on a wall, with a ray for each pair.
fn plain_lengths(ground: &Ground, from: Site, goals: &[Site]) -> Vec<f64> {
    let walls = ground
        .edges
        .iter()
        .filter(|edge| edge.twin == NONE)
        .map(|edge| ground.site(edge.polygon, edge.from));
    let sites: Vec<_> = goals.iter().copied().chain([from]).chain(walls).collect();
    let (mut lengths, mut open) =
        (vec![f64::INFINITY; sites.len()], (0..sites.len()).collect::<Vec<_>>());
    lengths[goals.len()] = 0.0;
    while let Some(least) =
        (0..open.len()).min_by(|&a, &b| lengths[open[a]].total_cmp(&lengths[open[b]]))
    {
        let here = open.swap_remove(least);
        for &other in &open {
            let length = lengths[here] + (sites[other].point - sites[here].point).length();
            if length < lengths[other] && ground.straight(sites[here], sites[other]).is_some() {
                lengths[other] = length;
            }
        }
    }
    lengths
}

#[test]
fn routes_are_as_short_as_a_plain_search_finds() {
    let (mut memory, mut bent) = (Memory::default(), 0);
    for seed in 0..16 {
        let random = &mut Random::new(seed);
        let mesh = world(random, false).mesh(Mover::FIRST);
        for _ in 0..3 {
            let (ground, from) = (&mesh.ground, site(&mesh.ground, random));
            let goals: Vec<_> = (0..40).map(|_| site(ground, random)).collect();
            for (&to, plain) in goals.iter().zip(plain_lengths(ground, from, &goals)) {
                assert_eq!(mesh.leads(from, to), plain.is_finite(), "seed {seed}");
                let cost = mesh
                    .router()
                    .find(ground, from, to, &mut memory)
                    .map_or(f64::INFINITY, |it| it as f64);
                assert!(
                    cost == plain || (cost - plain).abs() <= 2.0 + memory.nodes.len() as f64,
                    "seed {seed}: {cost}, {plain}"
                );
                bent += usize::from(memory.nodes.len() > 1);
            }
        }
    }
    assert!(bent > 500, "{bent}");
}

#[test]
fn the_table_and_the_landmarks_change_no_route() {
    let mut memory = Memory::default();
    for seed in 0..10 {
        let random = &mut Random::new(seed);
        let mesh = world(random, seed % 2 == 0).mesh(Mover::FIRST);
        let router = |most| Router::with_table_up_to(most, &mesh.ground, &mesh.passages);
        let prepared = [router(0), router(usize::MAX)];
        for it in &prepared {
            it.prepare(&mesh.ground, &mut memory);
        }
        for _ in 0..60 {
            let (from, to) = (site(&mesh.ground, random), site(&mesh.ground, random));
            let mut find = |router: &Router| {
                (router.find(&mesh.ground, from, to, &mut memory), memory.nodes.clone())
            };
            let cold = find(&router(0));
            assert_eq!(cold.0.is_some(), mesh.leads(from, to), "seed {seed}");
            assert_eq!(
                [find(&prepared[0]), find(&prepared[1])],
                [cold.clone(), cold],
                "seed {seed}"
            );
        }
    }
}

#[test]
fn polygons_are_convex_and_share_whole_edges() {
    for seed in 0..24 {
        let ground = &world(&mut Random::new(seed), true).mesh(Mover::FIRST).ground;
        for (number, edge) in (0..).zip(&ground.edges) {
            assert!(
                is_convex(edge.from, edge.to, ground.edge(ground.next(number)).to),
                "seed {seed}"
            );
            if edge.twin != NONE {
                let twin = ground.edge(edge.twin);
                assert_eq!(
                    (twin.twin, twin.from, twin.to, twin.polygon),
                    (number, edge.to, edge.from, edge.beyond)
                );
            }
        }
    }
}

#[test]
fn the_mesh_joins_what_the_cells_join() {
    let (mut workspace, mut steps) = (Workspace::default(), 0);
    for seed in 0..8 {
        let world = world(&mut Random::new(seed), false);
        let (mesh, volumes) = (
            world.mesh(Mover::FIRST),
            world.edits.recipe(world.rules(), &Profile::default()).volumes,
        );
        let (baker, ground) = (&mesh.baker, &mesh.ground);
        for tile in 0..ground.grid.len() as u32 {
            let floors = baker.floors(tile, volumes.iter(), baker.body.height, &mut workspace);
            let site = |cell, floor: u32| {
                let y = ground.frame.height(floors.all[floor as usize].y.into());
                ground.under(ground.frame.place(middle_of(cell), y))
            };
            let corner = ground.grid.place(tile);
            for cell in (0..TILE * TILE)
                .map(|it| Point::new(corner.x * TILE + it % TILE, corner.z * TILE + it / TILE))
            {
                for floor in floors.column(floors.window.column(cell)) {
                    let (room, here) = (floors.room[floor as usize], site(cell, floor));
                    assert!(room > 0 || here.is_none(), "seed {seed}: {cell:?} cannot be stood on");
                    let [east, south, ..] = floors.neighbours[floor as usize];
                    for (other, step) in [(east, Point::new(1, 0)), (south, Point::new(0, 1))] {
                        // Outlines are simplified, so only cells well inside must be in the mesh.
                        if room.min(floors.room[other as usize]) >= floors.needed + 3 {
                            assert!(
                                ground
                                    .straight(here.unwrap(), site(cell + step, other).unwrap())
                                    .is_some(),
                                "seed {seed}"
                            );
                            steps += 1;
                        }
                    }
                }
            }
        }
    }
    assert!(steps > 100_000, "{steps}");
}

#[test]
fn an_edited_mesh_is_the_one_that_a_whole_bake_gives() {
    let outline = |mesh: &Mesh| format!("{:?} {:?}", mesh.ground.edges, mesh.passages);
    for seed in 0..6 {
        let random = &mut Random::new(seed);
        let mut world = world(random, true);
        for id in 0..4 {
            world.polygon_count(&Mover::FIRST);
            if world.remove_obstacle(id).is_err() {
                world.set_obstacle(id, shape(random)).unwrap();
            }
        }
        let recipe = world.edits.recipe(world.rules(), &world.rules().profiles[0]);
        let whole = Mesh::new(Arc::clone(&world.base.bakers[0]), recipe, None);
        assert!(outline(&world.mesh(Mover::FIRST)) == outline(&whole), "seed {seed}");
    }
}
