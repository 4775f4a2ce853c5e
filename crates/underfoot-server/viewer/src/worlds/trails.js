// Where ships have been since the page was opened, and where they hit the edge, wrapped or fell
// through a wormhole.
//
// The page reads a ship's position only now and then. Between two readings, its trail goes through
// the sectors that events say it entered.

import { Depth } from "../overlay.js";

/** @import { Point } from "../viewport.js" */
/** @import { Change } from "../connection.js" */
/** @import { AgentLayer } from "../agent-layer.js" */
/** @import { Entry } from "../legend.js" */
/** @import { App } from "../main.js" */
/** @import { Painter } from "../overlay.js" */

/**
 * @typedef {object} Passage
 * @property {number} tick
 * @property {boolean} [isRough] Whether only its sector is known, and it may yet be smoothed away.
 * @property {Entry} [leap] How the ship got here, if it did not fly.
 *
 * @typedef {Point & Passage} Mark
 */

const TRAIL = { colour: "#ffd84d99", text: "trail" };
/** @type {Record<string, Entry | undefined>} */
const LEAPS = {
  impact: { colour: "#ff6b61", text: "impact" },
  wrapped: { colour: "#4fd2ff", text: "wrap" },
  wormhole: { colour: "#d9a6ff", text: "wormhole exit" },
};
const MAX_TRAILS = 200;
const MAX_MARKS = 400;
const MAX_LEAPS = 8;
/** A straight flight passes within this of the middle of each sector that it enters. */
const ROUGHNESS = 1;
/** No ship flies further in one tick. Both are in sectors. */
const FURTHEST_TICK = 4;

export class Trails {
  /** @type {Map<number, Mark[]>} Each in the order of its ticks. */
  #trails = new Map();
  #app;
  #agentLayer;
  #edges;

  /** @param {App} app @param {AgentLayer} agentLayer @param {number} sectorsPerAxis */
  constructor(app, agentLayer, sectorsPerAxis) {
    this.#app = app;
    this.#agentLayer = agentLayer;
    const least = -Math.floor(sectorsPerAxis / 2);
    this.#edges = { least, most: least + sectorsPerAxis };
    agentLayer.moved.listen(() => this.#extend());
    app.connection.changed.listen((change) => this.#note(change));
    app.overlay.add(Depth.TRAILS, (painter) => {
      if (!app.view.shows("trails")) return;
      this.#trails.forEach((marks, id) => this.#paint(painter, id, marks));
    });
  }

  /** @param {number} id */
  #trailOf(id) {
    const hasRoom = this.#trails.size < MAX_TRAILS || id === this.#agentLayer.chosen;
    if (hasRoom && !this.#trails.has(id)) this.#trails.set(id, []);
    return this.#trails.get(id);
  }

  #extend() {
    const { agents, tick } = this.#agentLayer;
    for (const [id, marks] of this.#trails) {
      if (!agents.has(id) && !marks.some((mark) => mark.tick > tick)) this.#trails.delete(id);
    }
    for (const { id, at } of agents.values()) {
      const marks = this.#trailOf(id);
      if (marks) insert(marks, { ...at, tick });
    }
    const trails = [...this.#trails.values()];
    const drawn = trails.some((marks) => marks.length > 1) ? [TRAIL] : [];
    const leaps = trails.flat().flatMap(({ leap }) => leap ?? []);
    this.#app.legend.set("trails", [...drawn, ...leaps]);
  }

  /** @param {Change} change */
  #note({ change, tick: now, events = [] }) {
    if (change === "restarted") this.#trails.clear();
    for (const marks of change === "rewound" ? this.#trails.values() : []) {
      marks.length = marks.findLastIndex(({ tick }) => tick <= now) + 1;
    }
    for (const { type, id, tick, sector } of events) {
      const [leap, marks] = [LEAPS[type], this.#trailOf(id)];
      if (!marks || !sector || (!leap && type !== "entered")) continue;
      // In a corner a ship hits two edges at once.
      if (leap && marks.at(-1)?.leap === leap && marks.at(-1)?.tick === tick) continue;
      if (leap && type !== "wormhole") {
        smooth(marks, marks.length - 1);
        const edge = this.#edgeAhead(marks, this.#agentLayer.agents.get(id)?.heading);
        if (edge) insert(marks, { ...edge, tick });
      }
      insert(marks, { ...this.#app.world.project(sector), tick, leap, isRough: !leap });
    }
  }

  /**
   * Where a ship meets the edge if it flies straight on from the end of its trail.
   * @param {Mark[]} marks
   * @param {number} [heading] For a last stretch that is too short to tell the direction.
   */
  #edgeAhead(marks, heading = 0) {
    const [last, before] = [marks.at(-1), marks.at(-2)];
    if (!last) return undefined;
    const angle = (heading * Math.PI) / 180;
    const [dx, dy] =
      before && !last.leap && Math.hypot(last.x - before.x, last.y - before.y) > 3 * ROUGHNESS
        ? [last.x - before.x, last.y - before.y]
        : [Math.sin(angle), -Math.cos(angle)];
    const { least, most } = this.#edges;
    /** @type {(from: number, step: number) => number} */
    const steps = (from, step) => (step ? ((step > 0 ? most : least) - from) / step : Infinity);
    const count = Math.min(steps(last.x, dx), steps(last.y, dy));
    const isNear = count * Math.hypot(dx, dy) <= FURTHEST_TICK + ROUGHNESS;
    return isNear ? { x: last.x + dx * count, y: last.y + dy * count } : undefined;
  }

  /** @param {Painter} painter @param {number} id @param {Mark[]} trail */
  #paint(painter, id, trail) {
    const ship = this.#agentLayer.agents.get(id);
    const marks = trail.filter(({ tick }) => tick <= this.#agentLayer.tick);
    const lastLeap = marks.findLast(({ leap }) => leap);
    /** @type {Point[]} */
    let points = [];
    for (const at of marks) {
      if (at.leap) {
        const { colour, text } = at.leap;
        painter.shape({ points, stroke: TRAIL.colour, width: 2 });
        painter.shape({ points: [...points.slice(-1), at], stroke: `${colour}88`, dash: [3, 6] });
        painter.shape({ points: [at], radius: 9, fill: `${colour}33`, stroke: colour, width: 2 });
        if (at === lastLeap) painter.label({ at, text }, -22);
        points = [];
      }
      points.push(at);
    }
    if (ship) points.splice(-1, 1, this.#agentLayer.shownAt(ship));
    painter.shape({ points, stroke: TRAIL.colour, width: 2 });
  }
}

/**
 * Adds a mark in its place. A reading can arrive after the events of later ticks.
 * @param {Mark[]} marks
 * @param {Mark} mark
 */
function insert(marks, mark) {
  const index = marks.findLastIndex(({ tick }) => tick <= mark.tick) + 1;
  const before = marks[index - 1];
  if (before?.x === mark.x && before.y === mark.y && !mark.leap) return;
  marks.splice(index, 0, mark);
  if (mark.isRough) return;
  smooth(marks, mark.leap ? index - 1 : index);
  const tooOld = marks.filter(({ leap }) => leap).at(-1 - MAX_LEAPS);
  marks.splice(0, Math.max(tooOld ? marks.indexOf(tooOld) + 1 : 0, marks.length - MAX_MARKS));
}

/**
 * Straightens the steps between the middles of sectors that lead up to a mark.
 * @param {Mark[]} marks
 * @param {number} end
 */
function smooth(marks, end) {
  let start = Math.max(end - 1, 0);
  while (start > 0 && marks[start]?.isRough) start -= 1;
  const run = new Map(marks.slice(start, end + 1).map((mark) => [L.point(mark.x, mark.y), mark]));
  const kept = L.LineUtil.simplify([...run.keys()], ROUGHNESS).flatMap((it) => run.get(it) ?? []);
  marks.splice(start, run.size, ...kept.map((mark) => ({ ...mark, isRough: false })));
}
