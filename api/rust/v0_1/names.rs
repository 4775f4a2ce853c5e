//! The names in the prose and tables of the README, the manual and the crates' front pages.

/// An argument of a type that the docs do not name, and whose name may therefore change.
fn any<T>() -> T {
    unreachable!("the functions that use this are only compiled")
}

#[test]
fn the_features_exist() {
    let features = [
        ("underfoot", &["cli", "hex", "map", "nats", "space", "voxel"][..]),
        ("underfoot-map", &["standard-of-iron"]),
        ("underfoot-taurion", &["zlib"]),
    ];
    for (package, names) in features {
        let path = format!("{}/../{package}/Cargo.toml", env!("CARGO_MANIFEST_DIR"));
        let manifest: toml::Table = std::fs::read_to_string(path).unwrap().parse().unwrap();
        for name in names {
            assert!(manifest["features"].get(name).is_some(), "{package} has lost `{name}`");
        }
    }
}

/// What the `underfoot` crate's front page says is the same in every world.
mod every_world {
    use underfoot::{Diagnostic, LoadError, Outcome, Simulation, Timeline, World};
    use underfoot::{hex, map, minecraft, space, taurion, voxel};

    use super::any;

    fn open() -> Result<(), LoadError> {
        let _: hex::HexWorld = hex::HexWorld::open("")?;
        let _: map::MapWorld = map::MapWorld::open("")?;
        let _: space::SpaceWorld = space::SpaceWorld::open("")?;
        let _: taurion::TaurionWorld = taurion::TaurionWorld::open("")?;
        let _: voxel::VoxelWorld = minecraft::open("")?;
        Ok(())
    }

    macro_rules! finds_routes {
        ($($library:ident::$world:ident),*) => {$(
            const _: fn(&$library::$world, &mut $library::Scratch) = |world, scratch| {
                use $library::{NoRoute, Route};
                let _: Outcome<Route, NoRoute> = world.route(any(), any(), any(), scratch);
                let _: &str = any::<NoRoute>().word();
                let _: $library::common::Diagnostic = any::<Diagnostic>();
            };
        )*};
    }
    finds_routes!(hex::HexWorld, map::MapWorld, space::SpaceWorld, voxel::VoxelWorld);

    macro_rules! runs {
        ($($library:ident::$world:ident),*) => {$(
            const _: fn($library::$world, &mut $library::Scratch) = |mut world, scratch| {
                use $library::{Command, Event, Refusal, Reply, Snapshot};
                let _: Result<_, Refusal> = world.stop(1);
                let _: Result<_, Refusal> = world.despawn(1);
                let _ = ($library::$world::spawn, $library::$world::goto, $library::$world::plan);
                world.step(scratch, &mut Vec::<Event>::new());
                for agent in world.agent(1).into_iter().chain(world.agents()) {
                    let _ = (agent.id, agent.position, agent.state);
                }
                let _: (_, Snapshot) = (world.hash(), world.save());
                let mut timeline = Timeline::new(world);
                let _: Result<Reply, _> = timeline.apply(any::<Command>(), scratch, any());
            };
        )*};
    }
    runs!(hex::HexWorld, space::SpaceWorld, voxel::VoxelWorld);
}

mod history {
    use underfoot_core::sim::{Limits, OnChangedBase};
    use underfoot_core::{Simulation, Timeline};

    fn names<S: Simulation>(timeline: &mut Timeline<S>, scratch: &mut S::Scratch, limits: Limits) {
        let _ = timeline.undo_tick(scratch);
        let _ = timeline.restore(&[], OnChangedBase::Adopt);
        let _ = (limits.history_ticks, limits.history_bytes, limits.agents);
    }
}

mod hex {
    use underfoot_hex::{Map, Mover, Obstacles, Planner, TerrainId};

    fn names(mover: Mover) {
        let _: Mover = mover.within(100);
        let _ = Map::from_tiles(1, 1, &[TerrainId::OPEN]);
        let _ = Map::from_rows(0, &[0..=1], |_, _| {});
    }
}

mod map {
    use underfoot_map::{
        Body, Defect, Feature, Frame, Grid, GridPoint, MapWorld, Repair, Surface, WorldPoint,
    };

    fn names(world: &MapWorld, body: &Body, frame: &Frame, point: GridPoint) {
        let _: Vec<Defect> = world.defects_of(body);
        let _ = world.nearest_place(body, 6.0);
        let _: &Repair = world.repair();
        let point: WorldPoint = frame.to_world(point);
        let _: GridPoint = frame.to_grid(point);
    }
}

mod space {
    use underfoot_space::Perimeter;
}

mod taurion {
    use underfoot_taurion::{Move, Snapshot, TaurionWorld};

    use super::any;

    fn names(world: &mut TaurionWorld, state: &mut Snapshot, queued: Move) {
        let _ = world.set_path_data(any());
        let _ = world.path_finder();
        state.add_building(1, any(), any());
        let _ = world.character(1).map(|it| (&it.owner, &it.fitments, &it.target));
        let _ = world.hex().buildings();
        let _ = world.deed(1).map(|deed| deed.owner.clone());
        let _ = world.queue(queued);
    }
}

mod voxel {
    use underfoot_voxel::{
        BlockTable, Cell, Navigator, Profile, Rule, Scene, Scratch, Search, Terrain, VoxelWorld,
    };

    use super::any;

    fn navigation(navigator: &mut Navigator, terrain: &Terrain, profile: &Profile, cell: Cell) {
        let _ = navigator.reach(terrain, profile, cell, cell);
        let _ = navigator.explain(terrain, profile, cell, cell);
        let _ = navigator.resume(terrain, profile, any::<&mut Search>(), 100);
    }

    fn moves(rule: &mut Rule<'_>, cell: Cell) {
        rule.moves(cell, |_| {});
        let _ = rule.step(cell, cell);
    }

    fn creatures(world: &mut VoxelWorld, scratch: &mut Scratch, scene: &Scene, cell: Cell) {
        let _ = world.ticks_to_arrive(1);
        let _ = world.knock(1, [0.0; 3]);
        let _ = world.amend(1, any());
        let _ = world.set_players(any());
        let _ = world.set_block(cell, "stone");
        let _ = world.steer(any(), scratch, any());
        let _ = world.poses();
        world.set_profiles(any());
        let _ = world.load_scene(scene, None);
    }

    fn files(table: BlockTable) {
        let _ = underfoot_minecraft::read("", table);
    }
}
