//! One fixed step. Calls go in order of id, since the order of a query depends on the ECS's memory.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use serde_json::{Value, json};
use underfoot_engine::{Answer, Positions, Status};

use crate::components::{Agent, Goal};
use crate::messages::{AgentEvent, Planned, Refused};
use crate::resource::{Member, Underfoot};

/// Removes the agents whose component has gone or has been replaced.
pub(crate) fn remove(mut world: ResMut<Underfoot>, agents: Query<Ref<Agent>>) {
    let Underfoot { engine, members, .. } = &mut *world;
    members.retain(|id, member| {
        let stays = agents.get(member.entity).is_ok_and(|agent| !agent.is_changed());
        if !stays {
            // This is refused only if the game has removed the agent by a call of its own.
            let _ = engine.call("despawn", &json!({"id": id}));
        }
        stays
    });
}

pub(crate) fn add(
    mut world: ResMut<Underfoot>,
    agents: Query<(Entity, Ref<Agent>)>,
    mut refusals: MessageWriter<Refused>,
) {
    let Underfoot { engine, members, refused, last_tick, .. } = &mut *world;
    // A world that is new, loaded or rewound may have some of the agents already, and lack others.
    let mut present = Positions::default();
    if *last_tick != Some(engine.tick()) {
        members.clear();
        refused.clear();
        engine.positions(&mut present);
    }
    refused.retain(|&entity| agents.get(entity).is_ok_and(|(_, agent)| !agent.is_changed()));

    let is_missing = |(entity, agent): &(Entity, Ref<Agent>)| {
        !refused.contains(entity) && members.get(&agent.id()).is_none_or(|it| it.entity != *entity)
    };
    let mut missing: Vec<_> = agents.iter().filter(is_missing).collect();
    missing.sort_by_key(|(_, agent)| agent.id());
    for (entity, agent) in missing {
        let id = agent.id();
        let is_unclaimed = present.ids.binary_search(&id).is_ok() && !members.contains_key(&id);
        if !is_unclaimed && let Err(error) = engine.call("spawn", &agent.params) {
            refused.insert(entity);
            refusals.write(Refused { entity, error });
        } else {
            members.insert(id, Member { entity, has_goal: false });
        }
    }
}

pub(crate) fn order(
    mut world: ResMut<Underfoot>,
    goals: Query<Ref<Goal>>,
    mut plans: MessageWriter<Planned>,
    mut refusals: MessageWriter<Refused>,
    mut events: MessageWriter<AgentEvent>,
) -> Result {
    let Underfoot { engine, members, .. } = &mut *world;
    let mut answers = Vec::new();
    for (&id, Member { entity, has_goal }) in members {
        let (entity, goal) = (*entity, goals.get(*entity).ok());
        let (method, mut params) = match (std::mem::replace(has_goal, goal.is_some()), &goal) {
            (had_goal, Some(goal)) if !had_goal || goal.is_changed() => {
                ("goto", goal.params.clone())
            }
            (true, None) => ("stop", json!({})),
            _ => continue,
        };
        params["id"] = id.into();
        match engine.call(method, &params) {
            Ok(answer) => answers.push((goal.map(|_| entity), answer)),
            Err(error) => _ = refusals.write(Refused { entity, error }),
        }
    }
    for (sent, answer) in answers {
        report(&world, &answer, &mut events)?;
        if let Some(entity) = sent {
            let answer: Value = answer.parse()?;
            let status: Status = serde_json::from_value(answer["status"].clone())?;
            plans.write(Planned { entity, status, ticks: answer["ticks"].as_u64(), answer });
        }
    }
    Ok(())
}

pub(crate) fn step(mut world: ResMut<Underfoot>, mut events: MessageWriter<AgentEvent>) -> Result {
    let answer = world.engine.call_json("step", "{}")?;
    world.last_tick = Some(world.engine.tick());
    report(&world, &answer, &mut events)
}

fn report(world: &Underfoot, answer: &Answer, events: &mut MessageWriter<AgentEvent>) -> Result {
    for details in serde_json::from_str::<Vec<Value>>(answer.events())? {
        events.write(AgentEvent {
            entity: details["id"].as_u64().and_then(|id| world.entity(id)),
            kind: details["type"].as_str().unwrap_or_default().to_owned(),
            tick: details["tick"].as_u64().unwrap_or_default(),
            details,
        });
    }
    Ok(())
}

/// Only a transform that moves is marked as changed.
pub(crate) fn place(mut world: ResMut<Underfoot>, mut transforms: Query<&mut Transform>) {
    let Underfoot { engine, positions, .. } = &mut *world;
    engine.positions(positions);
    let places = world.positions.coordinates.chunks_exact(world.engine.dimensions());
    for (&id, place) in world.positions.ids.iter().zip(places) {
        if let Some(mut transform) = world.entity(id).and_then(|it| transforms.get_mut(it).ok()) {
            let moved = world.moved_to(*transform, place);
            transform.set_if_neq(moved);
        }
    }
}
