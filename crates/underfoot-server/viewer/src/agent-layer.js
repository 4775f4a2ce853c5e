// The agents' positions, drawn with interpolation between one reading and the next.

import { Depth, INK, PAPER } from "./overlay.js";
import { Signal, throttled, sleep } from "./throttle.js";

/** @import { Point } from "./viewport.js" */
/** @import { App } from "./main.js" */
/** @import { Spot } from "./tools.js" */
/** @import { Painter } from "./overlay.js" */

/**
 * @typedef {object} Agent
 * @property {number} id
 * @property {number[]} position
 * @property {Point} at Its position on the plane.
 * @property {string} colour
 * @property {string} note What the list says of it.
 * @property {number} [heading] In degrees from north.
 * @property {string} [profile]
 * @property {number} [team]
 * @property {number} [arrival] The tick for which it has booked its arrival.
 * @property {number} [width] Of its body, in units of the plane.
 * @property {boolean} [isMoving]
 * @property {Point} [glidesFrom]
 * @property {number} [glidesFromHeight]
 *
 * @typedef {{ agent: Agent, pixel: Point }} VisibleAgent
 */

/** With more agents than this in view, each is a plain dot. */
const MAX_DETAILED = 600;
/** The more agents there are, the less often they are read. */
const AGENTS_A_MILLISECOND = 100;
const MAX_NAMED = 30;
const MAX_GLIDE_MS = 400;
/** A click so many pixels beside an agent still means it. */
const PICK_MARGIN = 2;

export class AgentLayer {
  /** @type {Map<number, Agent>} */
  agents = new Map();
  /** The tick that `agents` are of. */
  tick = 0;
  /** @type {Signal} */
  moved = new Signal();
  /** @type {number | undefined} */
  chosen;
  #app;
  #glide = { start: 0, length: 1 };
  /** For each agent that has teleported, the last tick in which it did. */
  #teleports = new Map();
  /** The radius that agents were last drawn with, in pixels. */
  #radius = 0;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    // A hidden page gets no frames, and so asks for nothing.
    const read = throttled(async () => {
      await sleep(this.agents.size / AGENTS_A_MILLISECOND);
      await new Promise(requestAnimationFrame);
      await this.#read();
    }, 50);
    app.connection.changed.listen(({ change, events = [] }) => {
      if (change === "rewound" || change === "restarted") this.#teleports.clear();
      for (const { type, id, tick } of events) {
        if (app.world.teleports.includes(type)) this.#teleports.set(id, tick);
      }
      read();
    });
    app.overlay.add(Depth.AGENTS, (painter) => this.#paint(painter));
  }

  chosenAgent() {
    return this.chosen === undefined ? undefined : this.agents.get(this.chosen);
  }

  /**
   * The agent that is drawn at a spot.
   * @param {Spot} spot
   */
  pick({ x, y, hit }) {
    const { view, viewport, world } = this.#app;
    if (hit || !view.shows(world.liveLayer)) return hit?.agent;
    /** @type {Agent | undefined} */
    let nearest;
    let reach = (this.#radius + PICK_MARGIN) / viewport.scale();
    for (const agent of this.agents.values()) {
      const at = this.shownAt(agent);
      const distance = Math.hypot(at.x - x, at.y - y);
      if (distance < reach) [nearest, reach] = [agent, distance];
    }
    return nearest;
  }

  /**
   * Where an agent is drawn.
   * @param {Agent} agent
   */
  shownAt({ at, glidesFrom: from }, share = this.#share()) {
    if (!from) return at;
    return { x: from.x + (at.x - from.x) * share, y: from.y + (at.y - from.y) * share };
  }

  /**
   * How high it is drawn, in a world that has heights.
   * @param {Agent} agent
   */
  shownHeight({ position: [, y = 0], glidesFromHeight: from = y }, share = this.#share()) {
    return from + (y - from) * share;
  }

  isGliding() {
    return this.#share() < 1;
  }

  #share() {
    return Math.min((performance.now() - this.#glide.start) / this.#glide.length, 1);
  }

  async #read() {
    const { connection, overlay, world } = this.#app;
    const { result, tick } = await connection.callAtTick(world.agentsMethod);
    const [agents, share, now] = [new Map(), this.#share(), performance.now()];
    for (const agent of world.agents(result)) {
      const before = tick > this.tick && this.agents.get(agent.id);
      const hasTeleported = this.#teleports.get(agent.id) > this.tick;
      if (before && !hasTeleported) {
        agent.glidesFrom = this.shownAt(before, share);
        if (world.heights) agent.glidesFromHeight = this.shownHeight(before, share);
      }
      agents.set(agent.id, agent);
    }
    this.#glide = { start: now, length: Math.min(now - this.#glide.start, MAX_GLIDE_MS) };
    [this.agents, this.tick] = [agents, tick];
    this.moved.send();
    overlay.repaint();
  }

  /** @param {Painter} painter */
  #paint(painter) {
    const { overlay, view, world } = this.#app;
    if (!view.shows(world.liveLayer)) return;
    const share = this.#share();
    /** @type {VisibleAgent[]} */
    const seen = [];
    let isGliding = false;
    for (const agent of this.agents.values()) {
      const pixel = painter.pixel(this.shownAt(agent, share));
      if (!painter.shows(pixel)) continue;
      seen.push({ agent, pixel });
      // When zoomed out, the movement is about a pixel and not worth a frame.
      const { at, glidesFrom: from = at } = agent;
      isGliding ||= (Math.abs(at.x - from.x) + Math.abs(at.y - from.y)) * painter.scale > 1.5;
    }
    const radius = world.agentRadius(painter.scale);
    this.#radius = seen.length > MAX_DETAILED ? 0 : radius;
    if (seen.length > MAX_DETAILED) paintDots(painter.context, seen, radius);
    else for (const visible of seen) paintBody(painter.context, visible, radius);

    const chosen = seen.filter(({ agent }) => agent.id === this.chosen);
    for (const { agent } of chosen) painter.ring(this.shownAt(agent, share), radius + 6);
    // In a crowd, names would hide the agents.
    const isAlone = (/** @type {Point} */ a) =>
      seen.every(({ pixel: b }) => a === b || Math.hypot(a.x - b.x, a.y - b.y) > radius + 28);
    const named = seen.length <= MAX_NAMED ? seen.filter(({ pixel }) => isAlone(pixel)) : [];
    for (const { agent } of [...chosen, ...named]) {
      painter.label({ at: this.shownAt(agent, share), text: `#${agent.id}` }, radius + 17);
    }
    if (isGliding && share < 1) overlay.repaint();
  }
}

/** @param {CanvasRenderingContext2D} context @param {VisibleAgent[]} seen @param {number} radius */
function paintDots(context, seen, radius) {
  const side = Math.max(2, Math.round(radius * 0.7));
  // Grouped by colour, since setting a colour takes longer than drawing a dot.
  for (const colour of new Set(seen.map(({ agent }) => agent.colour))) {
    context.fillStyle = colour;
    for (const { agent, pixel } of seen) {
      if (agent.colour !== colour) continue;
      context.fillRect(Math.round(pixel.x - side / 2), Math.round(pixel.y - side / 2), side, side);
    }
  }
}

/** An arrowhead's corners, each as a turn from its heading in degrees and a length in radii. */
const ARROWHEAD = /** @type {const} */ ([
  [0, 1.5],
  [138, 1.25],
  [180, 0.5],
  [222, 1.25],
]);

/** @param {CanvasRenderingContext2D} context @param {VisibleAgent} visible @param {number} radius */
function paintBody(context, { agent: { colour, heading }, pixel: { x, y } }, radius) {
  context.beginPath();
  if (heading === undefined) {
    context.arc(x, y, radius, 0, 2 * Math.PI);
  } else {
    for (const [turn, length] of ARROWHEAD) {
      const angle = ((heading + turn) * Math.PI) / 180;
      context.lineTo(x + Math.sin(angle) * length * radius, y - Math.cos(angle) * length * radius);
    }
    context.closePath();
  }
  context.fillStyle = colour;
  context.strokeStyle = heading === undefined ? PAPER : INK;
  context.lineWidth = 1.5;
  context.fill();
  context.stroke();
}
