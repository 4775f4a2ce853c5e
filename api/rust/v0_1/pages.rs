//! The code on the crates' front pages and in the manual. The server and NATS crates are left out:
//! their front pages say that their Rust interface is not stable.

#[test]
fn underfoot_front_page() -> Result<(), Box<dyn std::error::Error>> {
    use underfoot::Simulation;
    use underfoot::hex::{EventKind, Goal, Hex, HexWorld, Map, Rules, Scratch, TerrainId};

    let is_wall = |tile: Hex| tile.x == 0 && tile.y.abs() < 5;
    let terrain = |tile| if is_wall(tile) { TerrainId::BLOCKED } else { TerrainId::OPEN };
    let mut world = HexWorld::new(&Map::from_fn(32, 32, terrain)?, Rules::default())?;
    let (mut scratch, mut events) = (Scratch::default(), Vec::new());

    world.spawn(1, Some(Hex::new(-4, 0)), "")?;
    let plan = world.goto(1, Goal::Tile(Hex::new(4, 0)), &mut scratch)?;
    let promised = plan.found().and_then(|journey| journey.ticks);

    while events.is_empty() {
        world.step(&mut scratch, &mut events);
    }
    assert_eq!((events[0].kind, Some(events[0].tick)), (EventKind::Arrived, promised));
    Ok(())
}

#[test]
fn core_front_page() -> Result<(), Box<dyn std::error::Error>> {
    use underfoot_core::sim::RewindError;
    use underfoot_core::{Simulation, Timeline};

    /// The events of the next ticks, which are then taken back.
    fn foresee<S: Simulation>(
        timeline: &mut Timeline<S>,
        ticks: u64,
    ) -> Result<Vec<S::Event>, RewindError> {
        let (mut scratch, mut events) = (S::Scratch::default(), Vec::new());
        let now = timeline.world().tick();
        timeline.step(ticks, &mut scratch, |event| events.push(event));
        timeline.rewind(now, &mut scratch).map(|()| events)
    }

    use underfoot_space::{EventKind, Position, Settings, SpaceWorld, Spawn};

    let mut world = SpaceWorld::new(Settings::default())?;
    world.spawn(1, &Spawn::at(Position::new(300.5, 0.5)).flying(90.0, 9000.0))?;
    let mut timeline = Timeline::new(world.clone());
    assert_eq!(foresee(&mut timeline, 10)?[0].kind, EventKind::Impact);
    assert_eq!(timeline.world().hash(), world.hash());
    Ok(())
}

#[test]
fn hex_front_page() -> Result<(), Box<dyn std::error::Error>> {
    use underfoot_hex::{Goal, Hex, HexWorld, Map, Rules, Scratch, Simulation, Terrain, TerrainId};

    let mut rules = Rules::default();
    let swamp = rules.add_terrain(Terrain::new("swamp", Some(4000)));
    let map = Map::from_fn(64, 64, |tile| if tile.x == 0 { swamp } else { TerrainId::OPEN })?;
    let (mut world, mut scratch) = (HexWorld::new(&map, rules)?, Scratch::default());

    let goal = Hex::new(5, 0);
    world.spawn(1, Some(Hex::new(-5, 0)), "")?;
    let journey = world.goto(1, Goal::Tile(goal), &mut scratch)?.found().expect("nothing bars it");
    assert_eq!((journey.route.cost, journey.ticks), (13_000, Some(13)));

    for _ in 0..13 {
        world.step(&mut scratch, &mut Vec::new());
    }
    assert_eq!(world.agent(1).and_then(|vehicle| vehicle.position), Some(goal));
    Ok(())
}

#[test]
fn map_front_page() -> Result<(), Box<dyn std::error::Error>> {
    use underfoot_map::{
        Body, Class, Feature, Frame, Ground, MapWorld, Role, Rules, Surface, WorldPoint,
    };

    let meadow = Surface::from_fn(Frame::new(60, 60, 1.0)?, |_| Ground::at(0.0));
    let mut map = MapWorld::new(meadow, Rules::default())?;
    let (west, east) = (WorldPoint::new(-25.0, 0.0), WorldPoint::new(25.0, 0.0));
    map.add_feature(Feature::road("high street", &[west, east], 3.0));
    map.add_body(Body::new("tent", Role::Prop, WorldPoint::new(4.0, 2.0), 4.0, 5.0));

    assert_eq!(map.defects()[0].class, Class::Road);
    assert!(map.repair().moves[0].to.z > 4.2);
    assert_eq!(map.repaired().defects(), []);
    Ok(())
}

#[test]
fn minecraft_front_page() -> Result<(), Box<dyn std::error::Error>> {
    use underfoot_minecraft::voxel::{Cell, Scene};

    let terrain = Scene::new("#_|").build(underfoot_minecraft::blocks())?;
    let fence = terrain.block(Cell::new(2, 0, 0)).unwrap();
    assert_eq!((fence.name(), fence.span()), ("minecraft:oak_fence", Some([0, 24])));
    Ok(())
}

#[test]
fn space_front_page() -> Result<(), Box<dyn std::error::Error>> {
    use underfoot_space::{
        EventKind, Position, Scratch, Sector, Settings, Simulation, SpaceWorld, Spawn,
    };

    let (mut world, mut scratch) = (SpaceWorld::new(Settings::default())?, Scratch::default());
    world.spawn(1, &Spawn::at(Position::new(295.5, 0.5)))?;
    let route = world.goto(1, Sector::new(300, 0), 10_000.0)?.found().expect("the sector is whole");

    let mut events = Vec::new();
    for _ in 0..route.ticks {
        world.step(&mut scratch, &mut events);
    }
    assert_eq!(events.last().map(|event| event.kind), Some(EventKind::Arrived));
    Ok(())
}

#[test]
fn taurion_front_page() -> Result<(), Box<dyn std::error::Error>> {
    use underfoot_taurion::hex::{Hex, Place, SavedVehicle};
    use underfoot_taurion::{
        Block, BlockHash, Character, Move, Simulation, Snapshot, TaurionWorld, encode_waypoints,
    };

    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../underfoot-taurion/tests/fixtures");
    let mut world = TaurionWorld::open(folder)?;

    let mut vehicle = SavedVehicle::new(7, Place::Tile(Hex::new(0, 0)), 2000);
    vehicle.faction = Some("r".into());
    let mut state = Snapshot::new(1000, BlockHash([1; 32]));
    state.add_character(vehicle, Character::new("alice", Vec::new()));
    world.load(state)?;

    let waypoints = encode_waypoints(&[Hex::new(9, 0)])?;
    let mut block = Block::new(BlockHash([2; 32]), BlockHash([3; 32]));
    block.moves.push(Move::new("alice", format!(r#"{{"c": {{"id": 7, "wp": "{waypoints}"}}}}"#)));
    let ignored = world.attach_block(&block, &mut Vec::new())?;

    assert_eq!((ignored, world.tick()), (vec![], 1001));
    assert_eq!(world.agent(7).and_then(|vehicle| vehicle.position), Some(Hex::new(2, 0)));
    assert_eq!(world.character(7).map(|character| &*character.owner), Some("alice"));
    Ok(())
}

#[test]
fn voxel_front_page() -> Result<(), underfoot_voxel::LoadError> {
    use underfoot_voxel::{BlockTable, Cell, Class, Extent, Move, Navigator, Profile, Scene};

    // Two layers, from the bottom up: ground with a hole in it, and a block at its east end.
    let terrain = Scene::new("#.##\n\n...#").build(BlockTable::new("game"))?;
    let goat = Profile::new("game:goat", Class::Walker);
    let (from, to) = (Cell::new(0, 1, 0), Cell::new(3, 2, 0));

    let route = Navigator::new().route(&terrain, &goat, from, to, Extent::Limited).found().unwrap();
    let moves: Vec<_> = route.steps.iter().map(|step| step.kind).collect();
    assert_eq!((moves, route.cost), (vec![Move::Gap, Move::Jump], 50));
    Ok(())
}

mod history_page {
    use underfoot_space::common::sim::OnChangedBase;
    use underfoot_space::{Position, Scratch, Settings, Simulation, SpaceWorld, Spawn, Timeline};

    #[test]
    fn main() -> Result<(), Box<dyn std::error::Error>> {
        let mut galaxy = SpaceWorld::new(Settings::default())?;
        let (mut copy, mut scratch) = (Timeline::new(galaxy.clone()), Scratch::default());
        galaxy.spawn(1, &Spawn::at(Position::new(0.5, 0.5)).flying(90.0, 9000.0))?;
        let mut timeline = Timeline::new(galaxy);
        timeline.step(50, &mut scratch, |event| println!("{event:?}"));

        copy.restore(&timeline.save()?, OnChangedBase::Refuse)?;
        copy.rewind(20, &mut scratch)?;
        copy.step(30, &mut scratch, drop);
        assert_eq!(copy.world().hash(), timeline.world().hash());
        Ok(())
    }
}
