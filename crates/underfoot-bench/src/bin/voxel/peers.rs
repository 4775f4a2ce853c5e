//! The two peers: mineflayer-pathfinder, and the `pathfinding` crate's A* over our own moves.

use std::path::Path;
use std::process::{Command, Stdio};

use serde::Deserialize;
use underfoot_voxel::{Cell, MoveAbilities, Rule, Terrain};

use crate::Fallible;

#[derive(Deserialize)]
pub(crate) struct Answer {
    pub(crate) outcome: String,
    pub(crate) seconds: f64,
}

/// Installs mineflayer-pathfinder if need be, and has it answer a file of queries.
pub(crate) fn mineflayer(queries: &Path) -> Fallible<Vec<Answer>> {
    let lines = if let Some(file) = std::env::var_os("MINEFLAYER_ANSWERS") {
        std::fs::read(file)?
    } else {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/bin/voxel/mineflayer");
        if !folder.join("node_modules").exists() {
            let install = ["install", "--omit=dev", "--ignore-scripts", "--no-package-lock"];
            output_of(Command::new("npm").args(install).current_dir(&folder))?;
        }
        eprintln!("running mineflayer-pathfinder, which takes a minute or two");
        output_of(Command::new("node").arg(folder.join("peer.js")).arg(queries))?
    };
    Ok(serde_json::Deserializer::from_slice(&lines).into_iter().collect::<Result<_, _>>()?)
}

fn output_of(command: &mut Command) -> Fallible<Vec<u8>> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.map_err(|error| format!("{command:?}: {error}"))?;
    if output.status.success() {
        Ok(output.stdout)
    } else {
        Err(format!("{command:?} failed").into())
    }
}

/// The least cost, by A* with our heuristic and our rule, which reads the blocks at every node.
pub(crate) fn plain_astar(
    terrain: &Terrain,
    abilities: &MoveAbilities,
    from: Cell,
    to: Cell,
) -> Option<u64> {
    let mut rule = Rule::new(terrain, abilities);
    let (from, to) = (rule.resolve(from), rule.resolve(to));
    let successors = |&cell: &Cell| {
        let mut moves = Vec::with_capacity(8);
        rule.moves(cell, |step| moves.push((step.to, step.cost)));
        moves
    };
    let octile = |cell: &Cell| {
        let (x, z) = (cell.x.abs_diff(to.x), cell.z.abs_diff(to.z));
        10 * x.max(z) + 4 * x.min(z)
    };
    let found = pathfinding::directed::astar::astar(&from, successors, octile, |&cell| cell == to);
    found.map(|(_, cost)| cost.into())
}
