// Galaxies: ships at a chosen speed, with their trails.

import { formatCount, element, field, notify, section, formatPlace } from "../dom.js";
import { Trails } from "./trails.js";
import { World } from "./world.js";

/** @import { Change } from "../connection.js" */
/** @import { AgentLayer } from "../agent-layer.js" */
/** @import { App } from "../main.js" */
/** @import { Route } from "../route.js" */

/**
 * @typedef {object} Inspection
 * @property {boolean} generated
 * @property {{ type: string, destination?: number[] }[]} bodies
 * @property {number[]} ships
 */

const USUAL_SPEED = 10_000;

export class SpaceWorld extends World {
  /** @override */
  closest = 512;
  /** @override */
  costName = "sectors";
  /** @override */
  liveLayer = "ships";
  /** @override */
  teleports = ["impact", "wrapped", "wormhole"];
  /** @override */
  routine = ["entered"];
  #speed = element("input", { type: "number", min: "1", max: "255000", step: "any" });
  #sectorsPerAxis;

  /** @param {Set<string>} methods @param {{ sectors_per_axis: number }} summary */
  constructor(methods, summary) {
    super(methods);
    this.#sectorsPerAxis = summary.sectors_per_axis;
  }

  /** @override */
  get liveLayers() {
    return [this.liveLayer, "trails"];
  }

  /**
   * The middle of the sector that holds a place.
   * @override
   * @param {number[]} place
   */
  project(place) {
    return this.locate(place.map((along) => Math.floor(along) + 0.5));
  }

  /**
   * A start is an exact position, even if its numbers are whole.
   * @override
   * @param {number[]} place
   */
  projectStart(place) {
    return this.locate(place);
  }

  /** @override @param {number[]} place */
  start(place) {
    return place.every(Number.isInteger) ? place.map((along) => along + 0.5) : place;
  }

  /** @override */
  orders() {
    return { speed: this.#speed.value ? this.#speed.valueAsNumber : USUAL_SPEED };
  }

  /** @override @param {Inspection} inspection */
  describe({ generated, bodies, ships }) {
    const exits = bodies.flatMap(({ destination }) => (destination ? [destination] : []));
    const names = exits.map((exit) => `wormhole to ${formatPlace(exit.map(Math.floor))}`);
    if (bodies.length > exits.length)
      names.unshift(formatCount(bodies.length - exits.length, "planet"));
    return {
      sector: generated ? "entered or scanned" : "unvisited",
      bodies: names.join("; ") || "none",
      ships: ships
        .slice(0, 8)
        .map((id) => `#${id}`)
        .join(" "),
    };
  }

  /** @override */
  agentRadius() {
    return 7;
  }

  /** No call changes a galaxy. @override @param {Change} change */
  altersGround({ change }) {
    return change === "restarted";
  }

  /**
   * Any sector that a ship comes into is drawn as visited.
   * @override
   * @param {Change} change
   */
  altersPicture({ change, events = [] }) {
    return change !== "ticked" || events.length > 0;
  }

  /** @override @param {App} app */
  addTraveller({ link }) {
    this.#speed.valueAsNumber = link.numbers("speed")?.[0] ?? USUAL_SPEED;
    section("Traveller", field("Cruising speed (warp 1 is 1,000)", this.#speed));
  }

  /** @override @param {App} app @param {Route} route @param {AgentLayer} [agentLayer] */
  addPanels(app, route, agentLayer) {
    this.#speed.onchange = () => {
      app.link.set("speed", this.#speed.value || undefined);
      route.replan.now();
    };
    app.legend.set("agents", [{ colour: "#ffd84d", text: "ship" }]);
    if (agentLayer) {
      new Trails(app, agentLayer, this.#sectorsPerAxis);
      app.tools.add({
        name: "Steer",
        hint: "Click the way that the chosen ship should fly, with no autopilot",
        use: async ({ x, y }) => {
          const ship = agentLayer.chosenAgent();
          if (!ship) return notify("Choose a ship first.");
          const heading = ((Math.atan2(x - ship.at.x, ship.at.y - y) * 180) / Math.PI + 360) % 360;
          await app.connection.call("helm", { id: ship.id, heading, ...this.orders() });
          route.ask({ id: ship.id });
        },
      });
    }
    super.addPanels(app, route, agentLayer);
  }
}
