//! An order to many units: one field leads them to the goal, and each then takes a place round it.
//!
//! The places are given out from the far side to the near one, as the units come, so that few have
//! to pass through those that have settled.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use underfoot_core::api::{GroupMember, Status};
use underfoot_core::sim::Shared;
use underfoot_core::{Cause, Outcome, canonical};

use super::unit::{Task, Unit};
use crate::board::{Board, Class, Layer, Square};
use crate::order::{Goal, Order};
use crate::refusal::Refusal;
use crate::route::{Dijkstra, Field, Flow, Planner, Scratch, Until};
use crate::world::GridWorld;

/// Fewer units than this walk paths of their own, which take less memory than a field.
const LEAST_FOR_A_FIELD: usize = 8;

/// Units of one class that follow one field.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Group {
    pub(super) order: Shared<Order>,
    pub(super) class: Class,
    /// A unit takes its post once the square of its distance from `centre` is `reach` or less.
    centre: Square,
    reach: i64,
    /// Empty for units that are not solid, which all go to the goal itself.
    posts: Shared<Vec<Square>>,
    taken: u32,
}

canonical!(Group { order, class, centre, reach, posts, taken });

impl Group {
    #[inline]
    pub(super) fn is_near(&self, place: Square) -> bool {
        !self.posts.is_empty() && place.distance_squared(self.centre) <= self.reach
    }

    pub(super) fn take_post(&mut self) -> Option<Square> {
        let post = self.posts.get(self.taken as usize).copied();
        self.taken += u32::from(post.is_some());
        post
    }

    pub(super) fn squares(&self) -> impl Iterator<Item = Square> {
        self.posts.iter().copied().chain([self.centre])
    }
}

/// One `goto` to a group, as it is carried out.
struct Dispatch<'a> {
    world: &'a mut GridWorld,
    scratch: &'a mut Scratch,
    /// The squares under the posts that have been chosen.
    taken: Layer<bool>,
    results: Vec<GroupMember>,
}

/// A unit, and its place.
type Member = (u64, Square);

impl GridWorld {
    /// Sends some units to one goal. They share a search, and solid ones settle round the goal. A
    /// unit that has no route keeps the order that it had.
    pub fn goto_group(
        &mut self,
        ids: &[u64],
        order: impl Into<Order>,
        scratch: &mut Scratch,
    ) -> Result<Vec<GroupMember>, Refusal> {
        let mut ids = ids.to_vec();
        ids.sort_unstable();
        ids.dedup();
        let order = self.admit(order.into(), &ids)?;
        let mut classes = BTreeMap::<_, Vec<Member>>::new();
        for (id, unit) in ids.iter().filter_map(|&id| Some((id, self.state.units.get(id)?))) {
            classes
                .entry((Reverse(self.size_of(unit)), unit.class))
                .or_default()
                .push((id, unit.at));
        }
        let (taken, results) = (Layer::new(self.frame()), Vec::new());
        let mut dispatch = Dispatch { world: self, scratch, taken, results };
        for ((_, class), members) in classes {
            dispatch.send_class(class, members, &order)?;
        }
        dispatch.results.sort_by_key(|member| member.id);
        Ok(dispatch.results)
    }

    /// Brings the scratch's fields up to date with the groups. It drops a group whose goal is gone.
    pub(super) fn refresh_flows(&mut self, scratch: &mut Scratch) {
        let (mut known, mut ended) = (std::mem::take(&mut scratch.flows), Vec::new());
        for (id, Group { order, class, .. }) in self.state.groups.iter() {
            let Ok(target) = self.target(order, *class) else {
                ended.push((id, order.clone()));
                continue;
            };
            let board = Planner::new(&self.ground, *class).under(order, None).board;
            let fresh = Flow::new(target.seeds(&board), board);
            scratch
                .flows
                .insert(id, known.remove(&id).filter(|it| it.is_same(&fresh)).unwrap_or(fresh));
        }
        for (group, order) in ended {
            self.state.groups.remove(group);
            self.state.units.update_active(|_, unit| {
                if unit.task == Task::InGroup && unit.group == group {
                    (unit.task, unit.order, unit.group) = (Task::Going, Some(order.clone()), 0);
                }
            });
        }
    }
}

impl Dispatch<'_> {
    fn send_class(
        &mut self,
        class: Class,
        members: Vec<Member>,
        order: &Shared<Order>,
    ) -> Result<(), Refusal> {
        let ground = self.world.ground.clone();
        let (planner, target) =
            (Planner::new(&ground, class).under(order, None), self.world.target(order, class)?);
        let is_fixed = order.goal.watched().is_none();
        let (together, alone): (Vec<_>, Vec<_>) =
            members.into_iter().partition(|&(_, at)| is_fixed && planner.board.is_open(at));
        for (id, _) in alone {
            self.send_one(id, order, None, None)?;
        }
        if together.is_empty() {
            return Ok(());
        }
        let cause =
            if target.seeds(&planner.board).is_empty() { Cause::Goal } else { Cause::CutOff };
        let mut left = self.send_those_that_reach(class, &planner.board, together, order, None)?;
        while let Some(&(_, first)) = left.first().filter(|_| order.closest) {
            let Some(end) = planner.closest(first, &target, self.scratch) else { break };
            let goal = Goal::Cell(ground.frame().cell(end));
            let nearer = Shared::new(Order { goal, within: None, ..Order::clone(order) });
            left = self.send_those_that_reach(class, &planner.board, left, &nearer, Some(cause))?;
        }
        let refused = |(id, _)| GroupMember { id, status: Status::Unreachable, cause: Some(cause) };
        self.results.extend(left.into_iter().map(refused));
        Ok(())
    }

    /// Gives back the units that have no route. `shortfall` is why the order's goal is not the caller's.
    fn send_those_that_reach(
        &mut self,
        class: Class,
        board: &Board,
        members: Vec<Member>,
        order: &Shared<Order>,
        shortfall: Option<Cause>,
    ) -> Result<Vec<Member>, Refusal> {
        let target = self.world.target(order, class)?;
        let places: Vec<_> = members.iter().map(|&(_, at)| at).collect();
        let field =
            self.scratch.sweeper.flood(board, &target.seeds(board), Until::Reached(&places));
        let (mut going, cut_off): (Vec<_>, Vec<_>) =
            members.into_iter().partition(|&(_, at)| field.cost(at).is_some());
        going.sort_by_cached_key(|&(id, at)| (field.cost(at), id));
        let Some(&(_, lead)) = going.first() else { return Ok(cut_off) };

        let is_solid = self.world.ground.base.profile(class).solid;
        // Where any place near the goal will do, a unit that is on one stays there.
        let stays = |at: Square| order.within.is_some_and(|it| it >= 1.0) && target.contains(at);
        let (staying, going): (Vec<_>, Vec<_>) = going.into_iter().partition(|&(_, at)| stays(at));
        for square in staying.iter().flat_map(|(_, at)| at.body(board.size).squares()) {
            self.taken.set(square, true);
        }
        let count = if is_solid { going.len() } else { 0 };
        let lead = going.first().map_or(lead, |&(_, at)| at);
        let (centre, reach, posts) = choose_posts(board, field, lead, count, &mut self.taken);
        let posts = Shared::new(posts);
        let mut group = Group { order: order.clone(), class, centre, reach, posts, taken: 0 };

        let key = self.world.state.groups.last_key().map_or(1, |last| last.wrapping_add(1));
        let (shares_field, mut is_used) = (going.len() >= LEAST_FOR_A_FIELD && !order.book, false);
        for (id, at) in staying {
            self.send_one(id, order, Some(at), shortfall)?;
        }
        for (id, at) in going {
            if order.book {
                self.send_one(id, order, group.take_post(), shortfall)?;
                continue;
            }
            let unit = self.world.take_unit(id)?;
            // It keeps what it has gained, or an order that is given anew each tick would hold it still.
            let progress = unit.progress;
            let unit = if shares_field && !group.is_near(at) {
                is_used = true;
                Unit {
                    task: Task::InGroup,
                    order: None,
                    group: key,
                    ..self.world.ordered(&unit, order, None)
                }
            } else {
                self.world.ordered(&unit, order, group.take_post())
            };
            self.world.put_unit(id, Unit { progress, ..unit });
            self.report(id, shortfall);
        }
        if is_used {
            self.world.state.groups.insert(key, group);
        }
        Ok(cut_off)
    }

    fn send_one(
        &mut self,
        id: u64,
        order: &Shared<Order>,
        post: Option<Square>,
        shortfall: Option<Cause>,
    ) -> Result<(), Refusal> {
        match self.world.send(id, order, post, self.scratch)? {
            Outcome::Found(journey) | Outcome::Partial(journey) => {
                self.report(id, shortfall.or(journey.obstruction.map(|it| it.cause())));
            }
            Outcome::Unreachable(why) => {
                self.results.push(GroupMember {
                    id,
                    status: Status::Unreachable,
                    cause: Some(why.cause()),
                });
            }
        }
        Ok(())
    }

    fn report(&mut self, id: u64, cause: Option<Cause>) {
        let status = if cause.is_some() { Status::Partial } else { Status::Found };
        self.results.push(GroupMember { id, status, cause });
    }
}

/// Where the route from `lead` ends, the square of a radius that holds every post, and up to `count`
/// posts round that end, from the furthest to the nearest as that route comes.
fn choose_posts(
    board: &Board,
    field: &Field,
    lead: Square,
    count: usize,
    taken: &mut Layer<bool>,
) -> (Square, i64, Vec<Square>) {
    let route: Vec<_> = field.descent(board, lead).collect();
    let centre = route.last().copied().unwrap_or(lead);
    let mut nearest = Dijkstra::new(board, &[centre]).map(|(place, _)| place);
    let (mut posts, area) = (Vec::new(), (board.size * board.size) as usize);
    while posts.len() < count {
        // Of a generous batch, those that the order itself would accept come first.
        let mut batch: Vec<_> = nearest.by_ref().take(3 * count * area).collect();
        if batch.is_empty() {
            break;
        }
        batch.sort_by_cached_key(|&place| field.cost(place) != Some(0));
        for body in batch.into_iter().map(|place| place.body(board.size)) {
            if posts.len() < count && !body.squares().any(|square| taken.get(square)) {
                body.squares().for_each(|square| _ = taken.set(square, true));
                posts.push(body.min);
            }
        }
    }
    let furthest = posts.iter().map(|post| post.distance_squared(centre)).max().unwrap_or(0);
    let reach = (furthest.isqrt() + 3).pow(2);
    let entry =
        route.into_iter().find(|place| place.distance_squared(centre) <= reach).unwrap_or(centre);
    posts.sort_by_key(|post| Reverse(post.distance_squared(entry)));
    (centre, reach, posts)
}
