//! The properties that old files and Bedrock's leave to a block's neighbours: the arms of fences,
//! panes and walls, the corners of stairs, and what one half of a door or a plant knows of the other.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::State;
use crate::formats::fault::Fault;
use crate::formats::volume::{self, Volume};

/// Clockwise, seen from above.
const SIDES: [&str; 4] = ["north", "east", "south", "west"];

/// The steps to a block's neighbours: those of [`SIDES`], then [`ABOVE`] and [`BELOW`].
const STEPS: [[i64; 3]; 6] = [[0, 0, -1], [1, 0, 0], [0, 0, 1], [-1, 0, 0], [0, 1, 0], [0, -1, 0]];
const ABOVE: usize = 4;
const BELOW: usize = 5;

static STURDY: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
    let lines = super::lines(include_str!("../../../data/sturdy-blocks.txt"));
    lines.flat_map(|line| line.split(' ')).collect()
});

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    WoodenFence,
    BrickFence,
    Gate,
    Pane,
    Wall,
    Stairs,
    Door,
    TallPlant,
    Other,
}

struct Block {
    state: State,
    kind: Kind,
}

/// Completes every block of a volume. `beyond` gives the state of a cell just outside its sides.
pub(in crate::formats) fn complete(
    volume: &mut Volume,
    mut beyond: impl FnMut([i64; 3]) -> Option<String>,
) -> Result<(), Fault> {
    let mut blocks: Vec<_> = volume.states.iter().map(|text| Block::new(text)).collect();
    let is_incomplete: Vec<_> = blocks.iter().map(Block::is_incomplete).collect();
    if !is_incomplete.contains(&true) {
        return Ok(());
    }
    let mut completed = FxHashMap::default();
    for (offset, at) in volume::positions(volume.size).enumerate() {
        let own = volume.cells[offset];
        if !is_incomplete[usize::from(own)] {
            continue;
        }
        let mut around = [0; STEPS.len()];
        for (index, step) in around.iter_mut().zip(STEPS) {
            let next = [0, 1, 2].map(|axis| at[axis] + step[axis]);
            *index = match volume.get(next) {
                None if step[1] == 0 => beyond(next).map_or(Ok(0), |it| volume.index_of(&it))?,
                inside => inside.unwrap_or(0),
            };
        }
        // A completed neighbour is still what it was to this block, so cells change in place.
        volume.cells[offset] = if let Some(&known) = completed.get(&(own, around)) {
            known
        } else {
            blocks.extend(volume.states[blocks.len()..].iter().map(|text| Block::new(text)));
            let state = blocks[usize::from(own)].among(around.map(|it| &blocks[usize::from(it)]));
            *completed.entry((own, around)).or_insert(volume.index_of(&state.to_string())?)
        };
    }
    Ok(())
}

impl Block {
    fn new(text: &str) -> Self {
        let state = State::parse(text);
        let kind = match state.name.rsplit('_').next().filter(|_| !state.name.contains(':')) {
            Some("fence") if state.name == "nether_brick_fence" => Kind::BrickFence,
            Some("fence") => Kind::WoodenFence,
            Some("gate") => Kind::Gate,
            Some("pane" | "bars") => Kind::Pane,
            Some("wall") => Kind::Wall,
            Some("stairs") => Kind::Stairs,
            Some("door") => Kind::Door,
            Some(_) if matches!(state.get("half"), Some("lower" | "upper")) => Kind::TallPlant,
            _ => Kind::Other,
        };
        Self { state, kind }
    }

    fn is_incomplete(&self) -> bool {
        match self.kind {
            Kind::WoodenFence | Kind::BrickFence | Kind::Pane | Kind::Stairs | Kind::Door => true,
            // Bedrock stores the arms of walls.
            Kind::Wall => self.state.get("north").is_none(),
            Kind::TallPlant => self.is_upper(),
            Kind::Gate | Kind::Other => false,
        }
    }

    fn is_upper(&self) -> bool {
        self.state.get("half") == Some("upper")
    }

    /// An index into [`SIDES`].
    fn facing(&self) -> usize {
        SIDES.iter().position(|&side| self.state.get("facing") == Some(side)).unwrap_or(0)
    }

    /// Its state among these neighbours.
    fn among(&self, around: [&Self; STEPS.len()]) -> State {
        let mut state = self.state.clone();
        let other_half = Some(around[if self.is_upper() { BELOW } else { ABOVE }])
            .filter(|other| other.kind == self.kind && other.is_upper() != self.is_upper());
        let arms = [0, 1, 2, 3].map(|side| self.joins(around[side], side));
        match (self.kind, other_half) {
            (Kind::Stairs, _) => state.set("shape", self.stairs_shape(around)),
            (Kind::Door, Some(other)) => {
                let keys =
                    if self.is_upper() { &["facing", "open"][..] } else { &["hinge", "powered"] };
                for (key, value) in keys.iter().filter_map(|key| Some((key, other.state.get(key)?)))
                {
                    state.set(key, value);
                }
            }
            (Kind::TallPlant, Some(lower)) => state.name.clone_from(&lower.state.name),
            (Kind::WoodenFence | Kind::BrickFence | Kind::Pane, _) => {
                SIDES.iter().zip(arms).for_each(|(side, has_arm)| state.set(side, has_arm));
            }
            (Kind::Wall, _) => {
                for (side, has_arm) in SIDES.iter().zip(arms) {
                    state.set(side, if has_arm { "low" } else { "none" });
                }
                let is_straight = arms[0] != arms[1] && arms[..2] == arms[2..];
                state.set("up", !is_straight || around[ABOVE].state.name != "air");
            }
            _ => {}
        }
        state
    }

    /// Whether a fence, pane or wall has an arm toward its neighbour on a side.
    fn joins(&self, other: &Self, side: usize) -> bool {
        match other.kind {
            Kind::WoodenFence | Kind::BrickFence => other.kind == self.kind,
            Kind::Gate => self.kind != Kind::Pane && other.facing() % 2 != side % 2,
            Kind::Pane | Kind::Wall => matches!(self.kind, Kind::Pane | Kind::Wall),
            Kind::Stairs => other.facing() == (side + 2) % 4,
            Kind::Door | Kind::TallPlant => false,
            // A mod's block is a cube until a blocks file says otherwise.
            Kind::Other => {
                let State { name, .. } = &other.state;
                STURDY.contains(&**name)
                    || name.contains(':')
                    || other.state.get("type") == Some("double")
            }
        }
    }

    /// Stairs turn a corner toward crosswise stairs at their back or front, unless they run on
    /// straight at that end.
    fn stairs_shape(&self, around: [&Self; STEPS.len()]) -> &'static str {
        let facing = self.facing();
        let facing_at = |side: usize| {
            let other = around[side % 4];
            let is_alike =
                other.kind == Kind::Stairs && other.state.get("half") == self.state.get("half");
            is_alike.then(|| other.facing())
        };
        let corners =
            [(0, 2, ["outer_right", "outer_left"]), (2, 0, ["inner_right", "inner_left"])];
        let corner = corners.into_iter().find_map(|(turn, end, shapes)| {
            let other = facing_at(facing + turn).filter(|other| other % 2 != facing % 2)?;
            let is_left = other == (facing + 3) % 4;
            (facing_at(other + end) != Some(facing)).then_some(shapes[usize::from(is_left)])
        });
        corner.unwrap_or("straight")
    }
}
