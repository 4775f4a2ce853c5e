//! Taurion's methods and rules, in a small game of our own.

#![expect(clippy::unwrap_used, reason = "helpers of tests fail by panicking")]

use serde_json::{Value, json};
use underfoot_core::api::to_json;
use underfoot_core::sim::Random;
use underfoot_core::sim::testing::{Promise, Scenario};
use underfoot_core::{Host, Hosted, Simulation, simulation_suite};
use underfoot_hex::{self as hex, Building, Event, EventKind, Goal, Hex, Rotation, Scratch};
use underfoot_taurion::{
    Block, BlockHash, BuildingOwner, Character, Command, Move, PathData, Refusal, Snapshot,
    TaurionWorld, encode_waypoints,
};

fn open() -> TaurionWorld {
    TaurionWorld::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")).unwrap()
}

/// The same game, as the master branch would have it.
fn open_master() -> TaurionWorld {
    let config = include_str!("fixtures/config/game.pb.text");
    let folder = tempfile::tempdir().unwrap();
    let config = config.replace("params {", "params { superblock_seconds: 5");
    std::fs::write(folder.path().join("game.pb.text"), config).unwrap();
    let map = hex::Map::from_fn(256, 256, |_| hex::TerrainId::OPEN).unwrap();
    TaurionWorld::new(&map, folder.path()).unwrap()
}

struct Game(Box<dyn Host>);

impl Game {
    fn new(characters: &Value) -> Self {
        let mut game = Self(Hosted::running(open()));
        game.call("loadstate", &json!({ "characters": characters }));
        game
    }

    fn on_master(state: &Value) -> Self {
        let mut game = Self(Hosted::running(open_master()));
        game.call("loadstate", state);
        game
    }

    /// Attaches a block whose hash and seed are its time.
    fn attach_at(&mut self, time: u64, moves: &Value) -> Value {
        let hash = format!("{time:064x}");
        let block = json!({"hash": hash, "rngseed": hash, "timestamp": time});
        self.call("attachblock", &json!({"block": block, "moves": moves}))
    }

    fn try_call(&mut self, method: &str, params: &Value) -> Result<Value, i32> {
        let answer = self.0.call(method, &to_json(params).unwrap()).map_err(|error| error.code)?;
        Ok(serde_json::from_str(answer.get()).unwrap())
    }

    fn call(&mut self, method: &str, params: &Value) -> Value {
        self.try_call(method, params).unwrap()
    }

    fn attach(&mut self, moves: &Value) -> Value {
        self.call(
            "attachblock",
            &json!({"block": {"hash": "1".repeat(64), "rngseed": "2".repeat(64)}, "moves": moves}),
        )
    }

    fn character(&mut self, index: usize) -> Value {
        self.call("getcharacters", &json!({}))["data"][index].take()
    }

    fn hash(&mut self) -> Value {
        self.call("getworld", &json!({}))["hash"].take()
    }
}

fn character(id: u32, faction: &str, x: i16, fitments: &[&str]) -> Value {
    json!({"id": id, "owner": faction, "faction": faction, "vehicle": "rv st", "fitments": fitments, "position": {"x": x, "y": 0}})
}

fn east_to(x: i16) -> String {
    encode_waypoints(&[Hex::new(x, 0)]).unwrap()
}

#[test]
fn a_state_built_in_rust_is_the_one_that_loadstate_builds() {
    let (mut world, mut state) = (open(), Snapshot::new(50, BlockHash([0x11; 32])));
    let mut character = Character::new("ann", vec!["booster".into(), "tar".into()]);
    character.busy = Some(9);
    let speed = world.speed_of(&character, "rv st").unwrap();
    let mut vehicle = hex::SavedVehicle::new(7, hex::Place::Tile(Hex::new(3, 0)), speed);
    (vehicle.faction, vehicle.kind) = (Some("r".into()), Some("rv st".into()));
    state.add_character(vehicle, character);
    let (mut hut, mut deed) =
        (Building::new("hut", Hex::new(9, 9), Rotation::default()), BuildingOwner::default());
    (hut.faction, deed.owner) = (Some("g".into()), Some("bob".into()));
    state.add_building(4, hut, deed.clone());
    world.load(state).unwrap();

    let mut game = Game::new(&json!([]));
    let ann = json!({"id": 7, "owner": "ann", "faction": "r", "vehicle": "rv st",
        "fitments": ["booster", "tar"], "busy": 9, "position": {"x": 3, "y": 0}});
    let hut = json!({"id": 4, "type": "hut", "centre": {"x": 9, "y": 9}, "rotationsteps": 0,
        "faction": "g", "owner": "bob"});
    game.call("loadstate", &json!({"characters": [ann], "buildings": [hut], "height": 50, "blockhash": "1".repeat(64)}));
    assert_eq!(game.hash(), world.hash().to_string());

    let ann = world.character(7).unwrap();
    assert_eq!((&*ann.owner, &*ann.fitments[1], speed), ("ann", "tar", 2500));
    assert_eq!((world.deed(4), world.deed(5)), (Some(deed), None));
}

#[test]
fn a_state_that_the_game_cannot_have_is_refused_whole() {
    let mut world = open();
    let before = world.hash();
    let mut refusal = |id, tile, fitment: &str| {
        let mut state = Snapshot::new(50, BlockHash::default());
        let vehicle = hex::SavedVehicle::new(id, hex::Place::Tile(tile), 1000);
        state.add_character(vehicle, Character::new("ann", vec![fitment.into()]));
        world.load(state).unwrap_err()
    };
    let (near, far) = (Hex::new(0, 0), Hex::new(900, 0));
    assert_eq!(refusal(0, near, "tar"), Refusal::Id(0));
    assert_eq!(refusal(1, near, "sail"), Refusal::UnknownFitment("sail".into()));
    let off_map = hex::Refusal::Blocked { tile: far, by: hex::Obstacle::OffMap };
    assert_eq!(refusal(1, far, "tar"), off_map.into());
    assert_eq!(world.hash(), before);
}

#[test]
fn what_a_move_gets_wrong_is_reported_and_the_rest_acts() {
    let mut game = Game::new(&json!([
        character(1, "r", 0, &["booster", "booster"]),
        character(2, "g", -9, &[])
    ]));
    let command = json!({"id": [2, 1.0, 1], "wp": east_to(9), "speed": 0, "eb": 7, "xb": {}});
    let answer = game.attach(&json!([{"name": "r", "move": {"c": [5, command]}}]));
    let ignored = answer["ignored"].as_array().unwrap().iter();
    assert_eq!(
        ignored
            .map(|part| format!("{} {} {}", part["id"], part["field"], part["reason"])
                .replace('"', ""))
            .collect::<Vec<_>>(),
        [
            "null c it must be an object, or an array of them",
            "2 id the character belongs to another player",
            "null id it must be an integer from 1 to 999999998",
            "1 speed it must be an integer from 1 to 1000000",
            "1 eb there is no building 7",
            "1 xb vehicle 1 is not inside a building",
        ]
    );
    let moved = game.character(0);
    assert_eq!([&moved["speed"], &moved["position"]["x"], &moved["arrival"]], [3000, 3, 3]);
}

#[test]
fn what_the_rules_do_not_read_cannot_spoil_a_move() {
    let mut world = open();
    world.spawn(1, Some(Hex::new(0, 0)), "r", "me", None).unwrap();
    let odd = format!(r#"{}1e999,"\ud800"{}"#, "[".repeat(100_000), "]".repeat(100_000));
    let mut block = Block::new(BlockHash([1; 32]), BlockHash([2; 32]));
    block.moves.push(Move::new(
        "me",
        format!(r#"{{"\ud800":{odd},"c":{{"id":1,"b":{odd},"wp":"{}"}}}}"#, east_to(9)),
    ));
    assert_eq!(world.attach_block(&block, &mut Vec::new()), Ok(Vec::new()));
    assert_eq!(world.hex().agent(1).unwrap().position, Some(Hex::new(2, 0)));
}

#[test]
fn a_slow_needs_a_target_from_the_block_before() {
    let mut game = Game::new(&json!([
        character(1, "r", 0, &[]),
        character(2, "g", -1, &["tar", "net", "mast"])
    ]));
    game.attach(&json!([{"name": "r", "move": {"c": {"id": 1, "wp": east_to(30)}}}]));
    assert_eq!(game.character(0)["position"]["x"], 2);
    assert_eq!(game.character(1)["combat"]["target"], json!({"type": "character", "id": 1}));
    game.attach(&json!([]));
    let slowed = game.character(0);
    assert_eq!([&slowed["position"]["x"], &slowed["movement"]["partialstep"]], [2, 500]);
}

#[test]
fn a_queued_move_waits_for_the_next_block_and_comes_back_when_it_is_detached() {
    let mut game = Game::new(&json!([character(1, "r", 0, &[])]));
    let mut queue = |command: Value| {
        game.call("command", &json!({"name": "r", "move": {"c": command}}))["ignored"].take()
    };
    assert_eq!(queue(json!({"id": 1, "speed": 1000}))[0]["reason"], "vehicle 1 is not moving");
    assert_eq!(queue(json!({"id": 1, "wp": east_to(9)})), json!([]));
    assert_eq!(queue(json!({"id": 1, "speed": 1000})), json!([]));
    let before = game.hash();
    game.attach(&json!([]));
    assert_eq!(game.character(0)["position"]["x"], 1);
    assert_eq!(game.try_call("detachblock", &json!({"block": {"hash": "3".repeat(64)}})), Err(-1));
    game.call("detachblock", &json!({"block": {"hash": "1".repeat(64)}}));
    assert_eq!(game.hash(), before);
}

#[test]
fn a_new_character_starts_in_its_spawn_building_with_a_gun() {
    let mut game = Game::new(&json!([]));
    game.call("spawn", &json!({"id": 5, "profile": "b"}));
    let new = game.character(0);
    assert_eq!(
        [&new["inbuilding"], &new["vehicle"], &new["fitments"]],
        [&json!(2), &json!("bv st"), &json!(["lf gun"])]
    );
    assert_eq!(game.try_call("spawn", &json!({"id": 0, "profile": "b"})), Err(-32602));
}

#[test]
fn findpath_sees_the_path_data_alone_and_checks_types_before_values() {
    let mut game = Game::new(&json!([character(1, "r", 3, &[])]));
    let query = json!({"source": {"x": 0, "y": 0}, "target": {"x": 3, "y": 0}, "faction": "r", "l1range": 5.0, "exbuildings": []});
    assert_eq!(game.call("findpath", &query)["dist"], 3000);
    game.call(
        "setpathdata",
        &json!({"buildings": [], "characters": [{"position": {"x": 3, "y": 0}}]}),
    );
    assert_eq!(game.call("findpath", &query)["dist"], 10_000);
    for (key, value, code) in [
        ("l1range", json!(2), 1),
        ("l1range", json!(-1), -1),
        ("source", json!({}), -1),
        ("source", json!([0, 0]), -32602),
    ] {
        let mut changed = query.clone();
        changed[key] = value;
        assert_eq!(game.try_call("findpath", &changed), Err(code), "{changed}");
    }
}

#[test]
fn a_move_that_is_still_wrapped_is_listed_as_ignored() {
    let mut game = Game::new(&json!([character(1, "r", 0, &[])]));
    let sent = json!({"name": "r", "move": {"g": {"tn": {"c": {"id": 1, "wp": east_to(9)}}}}});
    assert_eq!(game.call("command", &sent)["ignored"][0]["field"], "g");
    let ignored = game.attach(&json!([sent]))["ignored"].take();
    assert!(ignored[1]["reason"].as_str().unwrap().contains("inside `g.tn`"), "{ignored}");
    assert_eq!(game.character(0)["position"]["x"], 0);
}

#[test]
fn only_superblocks_move_characters_and_each_block_detaches_exactly() {
    let mut game =
        Game::on_master(&json!({"characters": [character(1, "r", 0, &[])], "height": 70}));
    let order = json!([{"name": "r", "move": {"c": {"id": 1, "wp": east_to(6)}}}]);
    let (mut before, mut seen) = (Vec::new(), Vec::new());
    for time in (100..120).step_by(2) {
        before.push((time, game.hash(), game.call("getcharacters", &json!({}))));
        // The order comes in a plain block.
        let tip = game.attach_at(time, &if time == 102 { order.clone() } else { json!([]) });
        let walker = game.character(0);
        seen.push(format!(
            "{} {} {}",
            tip["superblock"]["height"], walker["position"]["x"], walker["arrival"]
        ));
    }
    let expected = "1 0 null,1 0 4,1 0 4,2 2 4,2 2 4,2 2 4,3 4 4,3 4 4,3 4 4,4 6 null";
    assert_eq!(seen.join(","), expected);
    assert_eq!(game.call("getbuildings", &json!({}))["height"], 80);
    for (time, hash, characters) in before.into_iter().rev() {
        game.call("detachblock", &json!({"block": {"hash": format!("{time:064x}")}}));
        assert_eq!((game.hash(), game.call("getcharacters", &json!({}))), (hash, characters));
    }
}

#[test]
fn a_loaded_superblock_says_when_the_next_is_due_and_a_block_needs_its_time() {
    let last = json!({"height": 40, "timestamp": 100});
    let mut game = Game::on_master(&json!({"characters": [], "superblock": last}));
    assert_eq!(game.attach_at(104, &json!([]))["superblock"], last);
    assert_eq!(
        game.attach_at(105, &json!([]))["superblock"],
        json!({"height": 41, "timestamp": 105})
    );
    let block = json!({"hash": "1".repeat(64), "rngseed": "2".repeat(64)});
    assert_eq!(game.try_call("attachblock", &json!({"block": block, "moves": []})), Err(-1));
}

#[test]
fn on_master_exits_draw_their_random_numbers_before_any_are_skipped() {
    let exit = |mut world: TaurionWorld, rng_skip| {
        let mut block = Block::new(BlockHash([1; 32]), BlockHash([2; 32]));
        (block.timestamp, block.rng_skip) = (Some(0), rng_skip);
        world.spawn(1, None, "r", "me", None).unwrap();
        block.moves.push(Move::new("me", r#"{"c": {"id": 1, "xb": {}}}"#));
        world.attach_block(&block, &mut Vec::new()).unwrap();
        world.agent(1).unwrap().position.unwrap()
    };
    assert_eq!(exit(open_master(), 40), exit(open(), 0));
    assert_ne!(exit(open(), 40), exit(open(), 0));
}

struct Skirmish;

fn tile(random: &mut Random) -> Hex {
    Hex::new(random.below(50) as i16 - 25, random.below(50) as i16 - 25)
}

fn spawn(id: u64, random: &mut Random) -> Command {
    let fitments = ["tar", "net", "mast", "booster"]
        .into_iter()
        .filter(|_| random.one_in(2))
        .map(str::to_owned)
        .collect();
    let (at, profile) = (
        (!random.one_in(4)).then(|| tile(random)),
        ["r", "g", "b"][random.below(3) as usize].to_owned(),
    );
    Command::Spawn { id, at, profile, owner: "me".to_owned(), fitments: Some(fitments) }
}

fn random_move(random: &mut Random) -> Move {
    let mut command = json!({"id": [random.below(40), random.below(40)], "xb": {}});
    match random.below(3) {
        0 => command["eb"] = random.below(3).into(),
        1 => command["speed"] = random.below(900).into(),
        _ => command["wp"] = encode_waypoints(&[tile(random)]).unwrap().into(),
    }
    Move::new("me", json!({ "c": command }).to_string())
}

impl Scenario for Skirmish {
    type World = TaurionWorld;

    fn world(&self, random: &mut Random) -> TaurionWorld {
        let mut world = if random.one_in(2) { open() } else { open_master() };
        for id in 1..40 {
            _ = world.apply(&spawn(id, random), &mut Scratch::default(), &mut Vec::new());
        }
        world
    }

    fn command(&self, world: &TaurionWorld, random: &mut Random) -> Command {
        let id = random.below(45);
        match random.below(30) {
            0..3 => spawn(id, random),
            3..5 => Command::Hex(hex::Command::Despawn { id }),
            5..7 => Command::Hex(hex::Command::SetTile {
                at: tile(random),
                terrain: "blocked".to_owned(),
            }),
            7..10 => Command::Queue(random_move(random)),
            10..12 => {
                let mut data = PathData::default();
                data.buildings.push((1, Building::new("hut", tile(random), Rotation::default())));
                Command::SetPathData(data)
            }
            12 => Command::Load(Box::new(self.world(random).save())),
            13..20 => {
                let mut block =
                    Block::new(BlockHash([id as u8; 32]), BlockHash([random.bits() as u8; 32]));
                block.moves = (0..5).map(|_| random_move(random)).collect();
                let last = world.superblock().map_or(0, |last| last.timestamp);
                block.timestamp = Some(last + random.below(9) as i64);
                block.height = Some(world.tick() + u64::from(!random.one_in(6)));
                Command::AttachBlock(Box::new(block))
            }
            _ => Command::Hex(hex::Command::Goto { id, goal: Goal::Tile(tile(random)) }),
        }
    }

    fn set_off(&self, world: &mut TaurionWorld, random: &mut Random) -> Option<Promise> {
        let mut apply = |command| {
            world.apply(&Command::Hex(command), &mut Scratch::default(), &mut Vec::new()).ok()
        };
        // Enemies' slows are a disturbance that no plan foresees.
        (1..40).for_each(|id| _ = apply(hex::Command::Despawn { id }));
        apply(hex::Command::Spawn { id: 1, at: Some(tile(random)), profile: "r".to_owned() })?;
        let goal = if random.one_in(3) { Goal::Building(2) } else { Goal::Tile(tile(random)) };
        let underfoot_taurion::Reply::Hex(hex::Reply::Plan(plan)) =
            apply(hex::Command::Goto { id: 1, goal })?
        else {
            return None;
        };
        Some(Promise { id: 1, ticks: plan.found()?.ticks? })
    }

    fn has_arrived(&self, world: &TaurionWorld, events: &[Event], id: u64) -> bool {
        world.hex().agent(id).unwrap().entering.is_none()
            && events.iter().any(|event| event.kind == EventKind::Arrived)
    }
}

simulation_suite!(Skirmish);
