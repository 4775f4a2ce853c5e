// Sends a crowd from one side of a field to the other and back, while you draw walls in its way.

import { CallError, fromTerrain } from "../dist/grid/index.js";
import { COLUMNS, draw, element, onPaint, ROWS } from "./board.js";

const TICK_MS = 50;
const TICKS_EACH_WAY = 260;
const GOALS = [
  [COLUMNS - 14, ROWS / 2],
  [13, ROWS / 2],
];

const world = await fromTerrain({ size: [COLUMNS, ROWS], cells: new Uint16Array(COLUMNS * ROWS) });
/** @type {Set<number>} */
const walls = new Set();

/**
 * @param {[number, number]} cell
 * @param {boolean} isWall
 */
function setWall([x, y], isWall) {
  try {
    world.fill({ from: [x, y], to: [x, y], terrain: isWall ? "blocked" : "open" });
    walls[isWall ? "add" : "delete"](y * COLUMNS + x);
  } catch (error) {
    // No wall goes up where a unit stands.
    if (!(error instanceof CallError)) throw error;
  }
}

for (let y = 0; y < ROWS; y++) setWall([COLUMNS / 2, y], y % 27 < 10 || y % 27 > 15);
const ids = Array.from({ length: 400 }, (_, id) => id);
for (const id of ids) world.spawn({ id, at: [3 + (id % 20), 17 + Math.floor(id / 20)] });
onPaint((cell, event) => setWall(cell, !event.shiftKey));

setInterval(() => {
  if (world.tick % TICKS_EACH_WAY === 0) {
    world.goto({ ids, to: GOALS[(world.tick / TICKS_EACH_WAY) % 2], closest: true });
  }
  world.step();
  draw(walls, world.positions().coordinates);
  element("tick").textContent = String(world.tick);
  element("walls").textContent = String(walls.size);
}, TICK_MS);
