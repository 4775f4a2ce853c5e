//! The median time of changing one tile, by the size of the map.

use std::time::Duration;

use underfoot_bench::{Table, median, show, timed};
use underfoot_core::Timeline;
use underfoot_core::sim::Random;
use underfoot_hex::{Command, HexWorld, Scratch, TerrainId, continent};

use crate::Result;
use crate::scenes::random_tile;

const BATCHES: usize = 101;
/// Edits are timed in batches of this many, since one is quicker than reading the clock.
const BATCH: u32 = 50;

pub(crate) fn measure() -> Result<()> {
    let mut table = Table::new(&["map", "an edit", "with history"]);
    for side in [512, 2048, 8192] {
        let mut world: HexWorld = continent(side, 7)?;
        let (mut timeline, mut scratch) = (Timeline::new(world.clone()), Scratch::default());
        let bare = each_edit(side, |tile| world.set_tile(tile, TerrainId::BLOCKED).is_ok())?;
        let recorded = each_edit(side, |at| {
            timeline
                .apply(
                    Command::SetTile { at, terrain: "blocked".to_owned() },
                    &mut scratch,
                    &mut Vec::new(),
                )
                .is_ok()
        })?;
        table.row([format!("{side} x {side}"), show(bare), show(recorded)]);
    }
    println!("{table}");
    Ok(())
}

fn each_edit(side: u16, mut edit: impl FnMut(underfoot_hex::Hex) -> bool) -> Result<Duration> {
    let (mut random, mut times) = (Random::new(1), Vec::new());
    for _ in 0..BATCHES {
        let (all_taken, took) =
            timed(|| (0..BATCH).all(|_| edit(random_tile(side as i16, &mut random))));
        times.push(all_taken.then_some(took / BATCH).ok_or("an edit was refused")?);
    }
    Ok(median(times))
}
