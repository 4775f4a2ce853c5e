//! One fixed step. Calls go in order of id, since the order of a query depends on the ECS's memory.

use bevy_ecs::prelude::*;
use bevy_transform::components::Transform;
use serde_json::{Value, json};
use underfoot_engine::{Answer, Status};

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
    // A world that has replaced another has none of the agents yet.
    let is_new_world = !std::mem::replace(&mut world.has_run, true);
    let mut added: Vec<_> = agents.iter().filter(|it| is_new_world || it.1.is_changed()).collect();
    added.sort_by_key(|(_, agent)| agent.id());
    for (entity, agent) in added {
        match world.engine.call("spawn", &agent.params) {
            Ok(_) => _ = world.members.insert(agent.id(), Member { entity, has_goal: false }),
            Err(error) => _ = refusals.write(Refused { entity, error }),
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
