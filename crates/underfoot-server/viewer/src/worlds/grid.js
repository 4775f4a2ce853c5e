// Square tiles: profiles, routes by cells or at any angle, and tools that build and paint.

import { checkbox, element, field, fillSelect, formatNumber, row, section } from "../dom.js";
import { World } from "./world.js";

/** @import { AgentLayer } from "../agent-layer.js" */
/** @import { App } from "../main.js" */
/** @import { Route } from "../route.js" */
/** @import { Point } from "../viewport.js" */

/**
 * @typedef {object} Summary
 * @property {string[]} profiles
 * @property {string[]} terrains
 * @property {"odd_rows" | "even_rows" | "odd_columns" | "even_columns"} [stagger]
 *
 * @typedef {object} Inspection
 * @property {string} terrain
 * @property {number} [cost]
 * @property {number[]} [tiles]
 * @property {{ id: number, gate?: number }} [building]
 * @property {number[]} units
 *
 * @typedef {object} Unit
 * @property {number} id
 * @property {number[]} position
 * @property {number[]} point
 * @property {string} state
 * @property {string} profile
 * @property {number} team
 */

/** By team, as its gates are drawn. */
const COLOURS = ["#2f6fde", "#d63c3c", "#2e9e4f", "#e09b1a", "#129fa8", "#8a5a2b"];

export class GridWorld extends World {
  /** @override */
  routine = ["blocked"];
  #summary;
  #isAnyAngle = false;

  /** @param {Set<string>} methods @param {Summary} summary */
  constructor(methods, summary) {
    super(methods);
    this.#summary = summary;
  }

  /**
   * A staggered map is a square grid turned by 45°, so its lines are half a diagonal apart.
   * @override
   * @param {number[]} place
   */
  project([x = 0, y = 0]) {
    const { stagger } = this.#summary;
    if (!stagger) return { x, y };
    const even = Number(stagger.startsWith("even"));
    /** @type {(along: number, line: number) => number} */
    const halves = (along, line) => 2 * along + ((Math.round(line) + even) & 1) - even;
    const [across, down] = stagger.endsWith("rows") ? [halves(x, y), y] : [x, halves(y, x)];
    return { x: across * Math.SQRT1_2, y: down * Math.SQRT1_2 };
  }

  /** @override @param {number[]} place */
  outline(place) {
    if (!this.#summary.stagger) return super.outline(place);
    const [{ x, y }, reach] = [this.project(place), Math.SQRT1_2];
    return [
      { x, y: y - reach },
      { x: x + reach, y },
      { x, y: y + reach },
      { x: x - reach, y },
    ];
  }

  /**
   * Units walk by cells, so only a route between two places is at any angle.
   * @override
   * @param {{ from?: number[] }} [query]
   */
  orders(query) {
    return query?.from && this.#isAnyAngle ? { any_angle: true } : {};
  }

  /** @override @param {Inspection} inspection */
  describe({ terrain, cost, tiles, building, units }) {
    const gate = building?.gate === undefined ? "" : `, gate of team ${building.gate}`;
    return {
      terrain,
      cost: cost === undefined ? "impassable" : formatNumber(cost),
      tiles: tiles?.join(" "),
      building: building && `${building.id}${gate}`,
      units: units
        .slice(0, 8)
        .map((id) => `#${id}`)
        .join(" "),
    };
  }

  /** @override @param {{ agents: Unit[] }} answer */
  agents({ agents }) {
    return agents.map(({ id, position, point: [x = 0, y = 0], state, profile, team }) => {
      const colour = COLOURS[team % COLOURS.length] ?? "";
      return { id, position, at: { x, y }, colour, note: `${profile}, ${state}` };
    });
  }

  /** @override @param {number} scale */
  agentRadius(scale) {
    return Math.min(Math.max(scale * 0.4, 3), 40);
  }

  /** @override @param {App} app */
  addTraveller({ view }) {
    const profile = fillSelect(element("select"), this.#summary.profiles, view.profile);
    view.profile = profile.value;
    if (this.#summary.profiles.length < 2) return;
    section("Traveller", row(field("Profile", profile)));
    profile.onchange = () => view.travelAs(profile.value);
  }

  /** @override @param {App} app @param {Route} route @param {AgentLayer} [agentLayer] */
  addPanels(app, route, agentLayer) {
    this.#isAnyAngle = app.link.numbers("any_angle")?.[0] === 1;
    const anyAngle = checkbox("Any angle", this.#isAnyAngle, (isOn) => {
      this.#isAnyAngle = isOn;
      app.link.set("any_angle", isOn ? 1 : undefined);
      route.replan.now();
    });
    route.panel.append(anyAngle);

    const terrain = fillSelect(element("select"), this.#summary.terrains, "blocked");
    section("Edits", row(field("Terrain to paint", terrain)));
    app.tools.add({
      name: "Build",
      hint: "Click a cell to build on it, or a building to remove it",
      use: (point) => build(app, point),
    });
    app.tools.add({
      name: "Paint",
      hint: "Click a cell to give it the chosen terrain",
      use: async (point) => {
        const at = await app.tools.placeAt(point);
        if (at) await app.connection.call("settile", { at, terrain: terrain.value });
      },
    });
    super.addPanels(app, route, agentLayer);
  }
}

/** @param {App} app @param {Point} point */
async function build({ connection, tools }, point) {
  const at = await tools.placeAt(point);
  if (!at) return;
  const { building } = await connection.call("inspect", { at });
  if (building) return connection.call("removebuilding", { id: building.id });
  /** @type {{ buildings: { id: number }[] }} */
  const { buildings } = await connection.call("getbuildings");
  let id = 1;
  for (const other of buildings) if (other.id === id) id += 1;
  return connection.call("setbuilding", { id, at });
}
