//! What 1,000 followers of one moving player cost, beside 1,000 agents with fixed goals.

use std::sync::Arc;
use std::time::Duration;

use underfoot_bench::{Scorecard, Table, show, timed};
use underfoot_core::Simulation;
use underfoot_voxel::{AgentState, Amendment, Avoidance, Class, Order, Player, Profile, TargetId};

use crate::{Fallible, Landscape, WARM_TICKS, ground_level};

const AGENTS: u64 = 1000;

/// Fixed goals are far enough for so many ticks in which all agents move.
const FIXED_TICKS: u32 = 80;

/// The player walks round a square this wide, in metres, at the followers' own pace.
const LAP_SIDE: f64 = 60.0;
const PLAYER_STEP: f64 = 3.0 / 20.0;

/// The followers begin all over the land, and end as one pack.
const PHASES: [(&str, u32); 2] =
    [("following, as they gather", 400), ("following, as a pack", 800)];

impl Landscape {
    fn move_player(&mut self) -> Fallible<()> {
        let walked = self.world.tick() as f64 * PLAYER_STEP;
        let along = |lead: f64| {
            let lap = (walked / LAP_SIDE + lead) % 4.0;
            f64::from(self.side) / 2.0 + LAP_SIDE * ((lap.min(3.0 - lap)).clamp(0.0, 1.0) - 0.5)
        };
        let (x, z) = (along(0.0), along(1.0));
        let position = [x, ground_level(x as i32, z as i32).into(), z];
        Ok(self.world.set_players(&[Player::at(position).with_id(0)])?)
    }

    fn follow_player(&mut self) -> Fallible<()> {
        let mut profile = Profile::new("bench:follower", Class::Walker);
        profile.search.follow_range = 200;
        let mut amendment = Amendment::default();
        amendment.profile = Some(Arc::new(profile));
        self.move_player()?;
        for id in 0..AGENTS {
            self.world.amend(id, &amendment)?;
            let _ = self.world.goto(id, Order::pursue(TargetId::Player(0)), &mut self.scratch)?;
        }
        Ok(())
    }

    fn moving(&self) -> usize {
        self.world.agents().filter(|agent| agent.state == AgentState::Moving).count()
    }
}

fn mean(times: &[Duration]) -> Duration {
    times.iter().sum::<Duration>() / times.len() as u32
}

pub(crate) fn compare(scores: &mut Scorecard) -> Fallible<Table> {
    let mut table =
        Table::new(&["1,000 agents", "moving at the end", "mean tick", "longest tick", "ratio"]);
    let mut fixed = Landscape::new(AGENTS, Avoidance::Separation)?;
    let mut chase = Landscape::new(AGENTS, Avoidance::Separation)?;
    fixed.times(WARM_TICKS, Landscape::tick);
    chase.follow_player()?;
    let start = fixed.world.clone();
    for (name, ticks) in PHASES {
        let (mut own, mut usual) = (Vec::new(), Vec::new());
        // In turns, so that other load on the machine affects both alike.
        for _ in 0..ticks / FIXED_TICKS {
            fixed.world = start.clone();
            usual.extend(fixed.times(FIXED_TICKS, Landscape::tick));
            for _ in 0..FIXED_TICKS {
                let (moved, time) = timed(|| chase.move_player());
                moved?;
                own.push(time + chase.tick());
            }
        }
        let ratio = |times: &[Duration]| mean(times).div_duration_f64(mean(&usual));
        for (name, country, times) in [("with fixed goals", &fixed, &usual), (name, &chase, &own)] {
            let longest = times.iter().copied().max().unwrap_or_default();
            let figures = [country.moving().to_string(), show(mean(times)), show(longest)];
            let [moving, mean, longest] = figures;
            table.row([name.to_owned(), moving, mean, longest, format!("{:.2}", ratio(times))]);
        }
        scores.at_most(format!("1,000 agents {name} ÷ with fixed goals"), ratio(&own), 3.0);
    }
    Ok(table)
}
