// Where ships have been since the page was opened, and where they hit the edge, wrapped or fell
// through a wormhole.

import { Depth } from "../overlay.js";

/** @import { Point } from "../chart.js" */
/** @import { Change } from "../connection.js" */
/** @import { Fleet } from "../fleet.js" */
/** @import { App } from "../main.js" */
/** @import { Brush } from "../overlay.js" */

/**
 * @typedef {Point & { tick: number }} Sighting
 * @typedef {{ at: Point, tick: number, colour: string, text: string }} Leap Where it came out.
 * @typedef {{ sightings: Sighting[], leaps: Leap[] }} Trail
 */

const TRAIL = { colour: "#ffd84d99", text: "trail" };
/** @type {Record<string, { colour: string, text: string } | undefined>} */
const LEAPS = {
  impact: { colour: "#ff6b61", text: "impact" },
  wrapped: { colour: "#4fd2ff", text: "wrap" },
  wormhole: { colour: "#d9a6ff", text: "wormhole exit" },
};
const MOST_TRAILS = 200;
const MOST_SIGHTINGS = 400;
const MOST_LEAPS = 8;

export class Trails {
  /** @type {Map<number, Trail>} */
  #trails = new Map();
  #app;
  #fleet;

  /** @param {App} app @param {Fleet} fleet */
  constructor(app, fleet) {
    this.#app = app;
    this.#fleet = fleet;
    fleet.moved.listen(() => this.#extend());
    app.connection.changed.listen((change) => this.#note(change));
    app.overlay.add(Depth.TRAILS, (brush) => {
      if (app.view.shows("trails"))
        this.#trails.forEach((trail, id) => this.#paint(brush, id, trail));
    });
  }

  #extend() {
    const { agents, chosen, tick } = this.#fleet;
    for (const id of this.#trails.keys()) if (!agents.has(id)) this.#trails.delete(id);
    for (const { id, at } of agents.values()) {
      if (!this.#trails.has(id) && (this.#trails.size < MOST_TRAILS || id === chosen)) {
        this.#trails.set(id, { sightings: [], leaps: [] });
      }
      const sightings = this.#trails.get(id)?.sightings;
      if (!sightings) continue;
      // A reading can come in after the news of a rewind that followed it.
      while ((sightings.at(-1)?.tick ?? -1) > tick) sightings.pop();
      const last = sightings.at(-1);
      if (last && last.x === at.x && last.y === at.y) continue;
      if (sightings.push({ ...at, tick }) > MOST_SIGHTINGS) sightings.shift();
    }
    const trails = [...this.#trails.values()];
    const drawn = trails.some(({ sightings }) => sightings.length > 1) ? [TRAIL] : [];
    this.#app.legend.set("trails", [...drawn, ...trails.flatMap(({ leaps }) => leaps)]);
  }

  /** @param {Change} change */
  #note({ change, tick: now, events = [] }) {
    if (change === "restarted") this.#trails.clear();
    for (const trail of change === "rewound" ? this.#trails.values() : []) {
      trail.leaps = trail.leaps.filter(({ tick }) => tick <= now);
    }
    for (const { type, id, tick, sector } of events) {
      const [look, trail] = [LEAPS[type], this.#trails.get(id)];
      if (!look || !trail || !sector) continue;
      if (trail.leaps.push({ ...look, at: this.#app.world.project(sector), tick }) > MOST_LEAPS) {
        // Without the oldest leap, the trail before it would be joined across the gap.
        const forgotten = trail.leaps.shift()?.tick ?? 0;
        trail.sightings = trail.sightings.filter((sighting) => sighting.tick >= forgotten);
      }
    }
  }

  /** @param {Brush} brush @param {number} id @param {Trail} trail */
  #paint(brush, id, { sightings, leaps }) {
    const ship = this.#fleet.agents.get(id);
    let since = -1;
    for (const leap of [...leaps, undefined]) {
      const until = leap?.tick ?? Infinity;
      /** @type {Point[]} */
      const points = sightings.filter(({ tick }) => tick >= since && tick < until);
      if (ship && !leap) points.splice(-1, 1, this.#fleet.shownAt(ship));
      brush.shape({ points, stroke: TRAIL.colour, width: 2 });
      since = until;
      if (!leap) continue;
      const { at, colour, text } = leap;
      brush.shape({ points: [...points.slice(-1), at], stroke: `${colour}88`, dash: [3, 6] });
      brush.shape({ points: [at], radius: 9, fill: `${colour}33`, stroke: colour, width: 2 });
      if (leap === leaps.at(-1)) brush.label({ at, text }, -22);
    }
  }
}
