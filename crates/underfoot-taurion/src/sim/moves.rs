//! Applies players' moves. Whatever is invalid in one is ignored, and the rest still acts.

use schemars::JsonSchema;
use serde::Serialize;
use underfoot_core::sim::Table;
use underfoot_hex::{BuildingId, Hex, HexWorld, VehicleId};

use super::block::Move;
use super::random::BlockRandom;
use super::state::Character;
use crate::formats::{Json, decode_waypoints};

const MAX_CHOSEN_SPEED: u32 = 1_000_000;
/// The most ignored parts that one block reports.
const MAX_REPORTED: usize = 10_000;

/// A part of a move that had no effect.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Ignored {
    /// Who sent the move.
    pub name: String,
    /// The character, if the part names a valid id.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<VehicleId>,
    /// The part: `move`, `g`, `c`, `id`, `wp`, `wpx`, `speed`, `eb` or `xb`.
    pub field: &'static str,
    /// Why.
    pub reason: String,
}

/// One field of a command, read once for all the characters that it names.
enum Order {
    Follow(Vec<Hex>),
    Extend(Vec<Hex>),
    Limit(u32),
    Enter(Option<BuildingId>),
    Exit,
}

/// Reads a field, or says why it is invalid.
type ReadOrder = fn(Json) -> Result<Order, String>;

/// In the order in which they act.
const FIELDS: [(&str, ReadOrder); 5] = [
    ("wp", |json| if json.is_null() { Ok(Vec::new()) } else { waypoints(json) }.map(Order::Follow)),
    ("wpx", |json| waypoints(json).map(Order::Extend)),
    ("speed", |json| json.integer(1..=MAX_CHOSEN_SPEED).map(Order::Limit).map_err(must_be)),
    ("eb", |json| {
        (!json.is_null()).then(|| json.id()).transpose().map(Order::Enter).map_err(must_be)
    }),
    ("xb", |json| match json.object() {
        Ok(members) if members.is_empty() => Ok(Order::Exit),
        _ => Err(must_be("an empty object")),
    }),
];

fn must_be(expected: impl std::fmt::Display) -> String {
    format!("it must be {expected}")
}

fn is_for_taurion(games: Json) -> bool {
    games.object().is_ok_and(|games| games.contains_key("tn"))
}

fn waypoints(json: Json) -> Result<Vec<Hex>, String> {
    decode_waypoints(&json.string().map_err(must_be)?).map_err(|error| error.to_string())
}

pub(super) struct MoveProcessor<'a> {
    world: &'a mut HexWorld,
    characters: &'a Table<VehicleId, Character>,
    random: &'a mut BlockRandom,
    ignored: Vec<Ignored>,
}

impl<'a> MoveProcessor<'a> {
    pub(super) fn run<'m>(
        world: &'a mut HexWorld,
        characters: &'a Table<VehicleId, Character>,
        random: &'a mut BlockRandom,
        moves: impl IntoIterator<Item = &'m Move>,
    ) -> Vec<Ignored> {
        let mut processor = Self { world, characters, random, ignored: Vec::new() };
        for Move { name, json } in moves {
            let Some(members) =
                serde_json::from_str(json).ok().and_then(|json: Json| json.object().ok())
            else {
                processor.ignore(name, None, "move", must_be("an object"));
                continue;
            };
            // On the chain, a player can wrap a move twice, and the game then ignores it. So to
            // unwrap it here would leave the game's state.
            if members.get("g").is_some_and(|games| is_for_taurion(*games)) {
                let reason = "the move is still wrapped: give what stands inside `g.tn`";
                processor.ignore(name, None, "g", reason.to_owned());
            }
            for command in members.get("c").into_iter().flat_map(|commands| commands.one_or_many())
            {
                processor.command(name, command);
            }
        }
        processor.ignored
    }

    fn command(&mut self, name: &str, command: Json) {
        let Ok(members) = command.object() else {
            return self.ignore(name, None, "c", must_be("an object, or an array of them"));
        };
        let Some(ids) = members.get("id") else {
            return self.ignore(name, None, "id", "the command has none".to_owned());
        };
        let orders: Vec<_> = FIELDS
            .iter()
            .filter_map(|(field, read)| Some((*field, read(*members.get(*field)?))))
            .collect();
        for id in ids.one_or_many() {
            let Some(id) = self.owned(name, id) else { continue };
            for (field, order) in &orders {
                if let Err(reason) = order
                    .as_ref()
                    .map_err(String::clone)
                    .and_then(|order| self.apply_order(id, order))
                {
                    self.ignore(name, Some(id), field, reason);
                }
            }
        }
    }

    /// The id, if it is that of one of the sender's characters.
    fn owned(&mut self, name: &str, id: Json) -> Option<VehicleId> {
        let (id, reason) = match id.id().map(|id| (id.into(), self.characters.get(id.into()))) {
            Ok((id, Some(character))) if character.owner == name => return Some(id),
            Ok((id, Some(_))) => (Some(id), "the character belongs to another player".to_owned()),
            Ok((id, None)) => (Some(id), "there is no such character".to_owned()),
            Err(expected) => (None, must_be(expected)),
        };
        self.ignore(name, id, "id", reason);
        None
    }

    fn apply_order(&mut self, id: VehicleId, order: &Order) -> Result<(), String> {
        let result = match order {
            Order::Follow(waypoints) => self.world.follow(id, waypoints),
            Order::Extend(waypoints) => self.world.extend(id, waypoints),
            Order::Limit(speed) => self.world.limit_speed(id, *speed),
            Order::Enter(building) => self.world.enter(id, *building),
            Order::Exit => self.world.exit_with(id, |bound| self.random.below(bound)).map(drop),
        };
        // A refusal starts with the name of a parameter, which a move does not have.
        result.map_err(|refusal| {
            refusal.to_string().rsplit(": ").next().unwrap_or_default().to_owned()
        })
    }

    fn ignore(&mut self, name: &str, id: Option<VehicleId>, field: &'static str, reason: String) {
        if self.ignored.len() < MAX_REPORTED {
            self.ignored.push(Ignored { name: format!("{name:.256}"), id, field, reason });
        }
    }
}
