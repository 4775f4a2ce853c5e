//! The plugin in an app with no window.

use bevy_app::prelude::*;
use bevy_ecs::entity_disabling::Disabled;
use bevy_ecs::prelude::*;
use bevy_transform::prelude::*;
use bevy_underfoot::engine::{Status, TerrainArray};
use bevy_underfoot::{
    Agent, AgentEvent, Engine, Goal, Planned, Refused, Underfoot, UnderfootPlugin,
};

/// Eight by three, with a wall at 4,0.
fn field() -> Underfoot {
    let cells: Vec<u16> = (0..24).map(|at| u16::from(at == 4)).collect();
    let terrain = TerrainArray { size: &[8, 3], cells: &cells, palette: &["open", "blocked"] };
    Underfoot::new(Engine::from_terrain("grid", &terrain).unwrap())
}

fn game() -> World {
    let mut app = App::new();
    app.add_plugins(UnderfootPlugin).insert_resource(field());
    std::mem::take(app.world_mut())
}

fn run(game: &mut World, ticks: u64) {
    (0..ticks).for_each(|_| game.run_schedule(FixedUpdate));
}

fn drain<M: Message>(game: &mut World) -> Vec<M> {
    game.resource_mut::<Messages<M>>().drain().collect()
}

fn translation(game: &World, entity: Entity) -> [f32; 3] {
    game.get::<Transform>(entity).unwrap().translation.into()
}

#[test]
fn an_agent_arrives_in_the_planned_tick_and_its_transform_with_it() {
    let mut game = game();
    let layer = Transform::from_xyz(0.0, 0.0, 5.0);
    let unit = game.spawn((Agent::new(1, [0, 0]), Goal::to([7, 2]), layer)).id();
    run(&mut game, 20);
    let (plan, event) =
        (drain::<Planned>(&mut game).remove(0), drain::<AgentEvent>(&mut game).remove(0));
    assert_eq!((plan.entity, plan.status), (unit, Status::Found));
    assert_eq!((event.entity, &*event.kind, Some(event.tick)), (Some(unit), "arrived", plan.ticks));
    let goal = game.resource::<Underfoot>().moved_to(layer, &[7.0, 2.0]);
    assert_eq!(game.get::<Transform>(unit), Some(&goal));
    assert!(goal.translation.x > 6.0 && goal.translation.y < -1.0 && goal.translation.z > 4.0);
}

#[test]
fn removing_a_component_stops_or_removes_the_agent() {
    let mut game = game();
    let unit = game.spawn((Agent::new(1, [0, 2]), Goal::to([7, 2]))).id();
    run(&mut game, 2);
    game.entity_mut(unit).remove::<Goal>();
    run(&mut game, 20);
    assert!((1.0..4.0).contains(&translation(&game, unit)[0]));

    game.despawn(unit);
    let heir = game.spawn(Agent::new(1, [0, 0])).id();
    run(&mut game, 1);
    assert_eq!(game.resource::<Underfoot>().entity(1), Some(heir));
}

#[test]
fn a_refusal_is_told_once() {
    let mut game = game();
    let unit = game.spawn(Agent::new(1, [4, 0])).id();
    run(&mut game, 3);
    let refusals = drain::<Refused>(&mut game);
    let told: Vec<_> = refusals.iter().map(|it| (it.entity, it.error.field())).collect();
    assert_eq!(told, [(unit, Some("at"))]);
}

#[test]
fn a_new_world_gets_the_agents_that_there_are() {
    let mut game = game();
    let unit = game.spawn(Agent::new(1, [0, 0])).id();
    run(&mut game, 1);
    game.insert_resource(field());
    run(&mut game, 1);
    assert_eq!(game.resource::<Underfoot>().entity(1), Some(unit));
}

#[test]
fn entities_take_up_their_agents_after_a_rewind() {
    let mut game = game();
    let early = game.spawn((Agent::new(1, [0, 2]), Goal::to([7, 2]))).id();
    run(&mut game, 3);
    let late = game.spawn((Agent::new(2, [0, 0]), Goal::to([3, 0]))).id();
    run(&mut game, 3);
    game.resource_mut::<Underfoot>().engine.call_json("rewind", "[2]").unwrap();
    run(&mut game, 20);
    assert!(drain::<Refused>(&mut game).is_empty());
    assert!(translation(&game, early)[0] > 6.5 && translation(&game, late)[0] > 2.5);
}

#[test]
fn an_entity_that_is_enabled_again_gets_its_agent_back() {
    let mut game = game();
    let unit = game.spawn(Agent::new(1, [0, 0])).id();
    run(&mut game, 1);
    game.entity_mut(unit).insert(Disabled);
    run(&mut game, 1);
    assert_eq!(game.resource::<Underfoot>().entity(1), None);
    game.entity_mut(unit).remove::<Disabled>();
    run(&mut game, 1);
    assert_eq!(game.resource::<Underfoot>().entity(1), Some(unit));
}

#[test]
fn the_order_of_spawning_does_not_change_who_gets_a_cell() {
    let hashes = [[1, 2], [2, 1]].map(|ids| {
        let mut game = game();
        for id in ids {
            game.spawn((Agent::new(id, [0, 0]), Goal::to([7, 1])));
        }
        run(&mut game, 4);
        game.resource::<Underfoot>().engine.hash()
    });
    assert_eq!(hashes[0], hashes[1]);
}
