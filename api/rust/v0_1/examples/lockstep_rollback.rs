//! Rollback in a lockstep game. Each peer plays on without waiting for the other's orders. When one
//! comes late, the peer rewinds to its tick and plays forward again, and the hashes agree.
//!
//! `cargo run --example lockstep_rollback`

use std::collections::BTreeMap;
use std::error::Error;

use underfoot::hex::{Command, Goal, Hex, HexWorld, Map, Rules, Scratch, TerrainId};
use underfoot::{Simulation, Timeline};

/// How many ticks an order takes to reach the other peer.
const LAG: u64 = 4;
const TICKS: u64 = 30;

/// When an order was given, and by which player. Every peer applies orders in this order.
type Stamp = (u64, u64);

struct Peer {
    timeline: Timeline<HexWorld>,
    orders: BTreeMap<Stamp, Command>,
    scratch: Scratch,
}

impl Peer {
    fn receive(&mut self, stamp: Stamp, order: Command) -> Result<(), Box<dyn Error>> {
        let now = self.timeline.world().tick();
        self.orders.insert(stamp, order);
        self.timeline.rewind(stamp.0, &mut self.scratch)?;
        self.play_until(now);
        Ok(())
    }

    fn play_until(&mut self, end: u64) {
        for tick in self.timeline.world().tick()..end {
            for (_, order) in self.orders.range((tick, 0)..(tick + 1, 0)) {
                // An order that is refused is refused on every peer.
                _ = self.timeline.apply(order.clone(), &mut self.scratch, &mut Vec::new());
            }
            self.timeline.step(1, &mut self.scratch, drop);
        }
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let is_wall = |tile: Hex| tile.x == 0 && tile.y.abs() < 4;
    let map =
        Map::from_fn(
            48,
            48,
            |tile| if is_wall(tile) { TerrainId::BLOCKED } else { TerrainId::OPEN },
        )?;
    let mut world = HexWorld::new(&map, Rules::default())?;
    world.spawn(0, Some(Hex::new(-9, 0)), "")?;
    world.spawn(1, Some(Hex::new(9, 0)), "")?;
    let join = |_| Peer {
        timeline: Timeline::new(world.clone()),
        orders: BTreeMap::new(),
        scratch: Scratch::default(),
    };
    let mut peers = [0, 1].map(join);
    let script = [((2, 0), Hex::new(9, -9)), ((3, 1), Hex::new(-9, 9)), ((15, 0), Hex::new(0, 9))];

    for tick in 0..TICKS {
        for (peer, player) in peers.iter_mut().zip(0..) {
            for (stamp @ (given, id), to) in script {
                if tick == given + if id == player { 0 } else { LAG } {
                    peer.receive(stamp, Command::Goto { id, goal: Goal::Tile(to) })?;
                }
            }
            peer.play_until(tick + 1);
        }
        let [one, other] = peers.each_ref().map(|peer| peer.timeline.world().hash());
        println!(
            "tick {:2}: {}",
            tick + 1,
            if one == other { "the peers agree" } else { "an order is on its way" }
        );
        assert!(one == other || tick + 1 < TICKS, "the peers have drifted apart");
    }
    Ok(())
}
