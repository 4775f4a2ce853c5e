// Where ships have been since the page was opened, and where they hit the edge, wrapped or fell
// through a wormhole.

import { Depth } from "../overlay.js";

/** @import { Point } from "../viewport.js" */
/** @import { Change } from "../connection.js" */
/** @import { AgentLayer } from "../agent-layer.js" */
/** @import { App } from "../main.js" */
/** @import { Painter } from "../overlay.js" */

/**
 * @typedef {Point & { tick: number }} Sample
 * @typedef {{ at: Point, tick: number, colour: string, text: string }} Teleport Where it came out.
 * @typedef {{ samples: Sample[], teleports: Teleport[] }} Trail
 */

const TRAIL = { colour: "#ffd84d99", text: "trail" };
/** @type {Record<string, { colour: string, text: string } | undefined>} */
const TELEPORTS = {
  impact: { colour: "#ff6b61", text: "impact" },
  wrapped: { colour: "#4fd2ff", text: "wrap" },
  wormhole: { colour: "#d9a6ff", text: "wormhole exit" },
};
const MOST_TRAILS = 200;
const MOST_SIGHTINGS = 400;
const MAX_TELEPORTS = 8;

export class Trails {
  /** @type {Map<number, Trail>} */
  #trails = new Map();
  #app;
  #agentLayer;

  /** @param {App} app @param {AgentLayer} agentLayer */
  constructor(app, agentLayer) {
    this.#app = app;
    this.#agentLayer = agentLayer;
    agentLayer.moved.listen(() => this.#extend());
    app.connection.changed.listen((change) => this.#note(change));
    app.overlay.add(Depth.TRAILS, (painter) => {
      if (app.view.shows("trails"))
        this.#trails.forEach((trail, id) => this.#paint(painter, id, trail));
    });
  }

  #extend() {
    const { agents, chosen, tick } = this.#agentLayer;
    for (const id of this.#trails.keys()) if (!agents.has(id)) this.#trails.delete(id);
    for (const { id, at } of agents.values()) {
      if (!this.#trails.has(id) && (this.#trails.size < MOST_TRAILS || id === chosen)) {
        this.#trails.set(id, { samples: [], teleports: [] });
      }
      const samples = this.#trails.get(id)?.samples;
      if (!samples) continue;
      // A reading can arrive after the notification of a later rewind.
      while ((samples.at(-1)?.tick ?? -1) > tick) samples.pop();
      const last = samples.at(-1);
      if (last && last.x === at.x && last.y === at.y) continue;
      if (samples.push({ ...at, tick }) > MOST_SIGHTINGS) samples.shift();
    }
    const trails = [...this.#trails.values()];
    const drawn = trails.some(({ samples }) => samples.length > 1) ? [TRAIL] : [];
    this.#app.legend.set("trails", [...drawn, ...trails.flatMap(({ teleports }) => teleports)]);
  }

  /** @param {Change} change */
  #note({ change, tick: now, events = [] }) {
    if (change === "restarted") this.#trails.clear();
    for (const trail of change === "rewound" ? this.#trails.values() : []) {
      trail.teleports = trail.teleports.filter(({ tick }) => tick <= now);
    }
    for (const { type, id, tick, sector } of events) {
      const [look, trail] = [TELEPORTS[type], this.#trails.get(id)];
      if (!look || !trail || !sector) continue;
      if (
        trail.teleports.push({ ...look, at: this.#app.world.project(sector), tick }) > MAX_TELEPORTS
      ) {
        // Without the oldest teleport, the trail before it would be joined across the gap.
        const forgotten = trail.teleports.shift()?.tick ?? 0;
        trail.samples = trail.samples.filter((sighting) => sighting.tick >= forgotten);
      }
    }
  }

  /** @param {Painter} painter @param {number} id @param {Trail} trail */
  #paint(painter, id, { samples, teleports }) {
    const ship = this.#agentLayer.agents.get(id);
    let since = -1;
    for (const teleport of [...teleports, undefined]) {
      const until = teleport?.tick ?? Infinity;
      /** @type {Point[]} */
      const points = samples.filter(({ tick }) => tick >= since && tick < until);
      if (ship && !teleport) points.splice(-1, 1, this.#agentLayer.shownAt(ship));
      painter.shape({ points, stroke: TRAIL.colour, width: 2 });
      since = until;
      if (!teleport) continue;
      const { at, colour, text } = teleport;
      painter.shape({ points: [...points.slice(-1), at], stroke: `${colour}88`, dash: [3, 6] });
      painter.shape({ points: [at], radius: 9, fill: `${colour}33`, stroke: colour, width: 2 });
      if (teleport === teleports.at(-1)) painter.label({ at, text }, -22);
    }
  }
}
