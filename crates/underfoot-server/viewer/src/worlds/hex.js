// Hex maps: factions and their vehicles, and a route's waypoints to copy.

import { copyButton, element, field, formatNumber, fillSelect, row, section } from "../dom.js";
import { INK } from "../overlay.js";
import { cornersOf, middleOf } from "./hex-plane.js";
import { HexTurn } from "./hex-turn.js";
import { World } from "./world.js";

/** @import { Change } from "../connection.js" */
/** @import { AgentLayer } from "../agent-layer.js" */
/** @import { App } from "../main.js" */
/** @import { Route } from "../route.js" */

/**
 * @typedef {object} Inspection
 * @property {string} [terrain]
 * @property {number} [cost]
 * @property {{ faction?: string }} [zone]
 * @property {{ id: number, type: string }} [building]
 * @property {number[]} vehicles
 * @property {{ edge: string }[]} [edges]
 *
 * @typedef {{ factions: string[], vehicles: string[], layout: string, turns: object | null }} Summary
 */

/** By a faction's index, as its zones are drawn. */
const COLOURS = ["#d63c3c", "#2e9e4f", "#2f6fde", "#9b45c9", "#129fa8", "#8a5a2b"];
/** The writes that change nothing that the tiles show. */
const UNSEEN = ["setpathdata", "move", "undo", "setoverlay"];

/** @param {number | null} faction */
const colourOf = (faction) => (faction === null ? INK : (COLOURS[faction % COLOURS.length] ?? INK));

export class HexWorld extends World {
  /** @override */
  agentsMethod = "getpositions";
  /** @override */
  routine = ["blocked"];
  #summary;

  /** @param {Set<string>} methods @param {Summary} summary */
  constructor(methods, summary) {
    super(methods);
    this.#summary = summary;
  }

  /** @override @param {number[]} place */
  project(place) {
    return middleOf(this.#summary.layout, place);
  }

  /** @override @param {number[]} position */
  locate(position) {
    return this.project(position);
  }

  /** @override @param {number[]} place */
  outline(place) {
    return cornersOf(this.#summary.layout, place);
  }

  /** @override @param {Inspection} inspection */
  describe({ terrain, cost, zone, building, vehicles, edges = [] }) {
    return {
      terrain,
      step: cost === undefined ? "impassable" : formatNumber(cost),
      edges: [...new Set(edges.map(({ edge }) => edge))].join(", "),
      zone: zone && (zone.faction ?? "safe"),
      building: building && `${building.id} ${building.type}`,
      vehicles: vehicles
        .slice(0, 8)
        .map((id) => `#${id}`)
        .join(" "),
    };
  }

  /** @override @param {{ ids: number[], positions: number[][], factions: (number | null)[] }} answer */
  agents({ ids, positions, factions }) {
    return ids.map((id, index) => {
      const [position, faction] = [positions[index] ?? [], factions[index] ?? null];
      const note = this.#summary.factions[faction ?? -1] ?? "";
      return { id, position, at: this.project(position), colour: colourOf(faction), note };
    });
  }

  /** @override @param {number} scale */
  agentRadius(scale) {
    return Math.max(Math.min(scale * 0.36, 40), Math.min(3 + scale * 2, 5.5));
  }

  /** @override @param {Change} change */
  altersPicture(change) {
    return !UNSEEN.includes(change.method ?? "") && this.altersGround(change);
  }

  /** Vehicles may block or slow one another, so any order or tick can change a cost. @override */
  altersRoutes() {
    return true;
  }

  /** @override @param {App} app */
  addTraveller({ view }) {
    const { factions, vehicles } = this.#summary;
    const linked = view.profile?.split("/") ?? [];
    const faction = fillSelect(element("select"), factions, linked[0]);
    const vehicle = fillSelect(element("select"), vehicles, linked.at(-1));
    if (factions.length > 0) {
      vehicle.prepend(new Option("its usual", ""));
      if (!vehicles.includes(linked[1] ?? "")) vehicle.value = "";
    }
    const profile = () => [faction.value, vehicle.value].filter(Boolean).join("/") || undefined;
    view.profile = profile();
    const fields = [
      ...(factions.length > 0 ? [field("Faction", faction)] : []),
      ...(vehicles.length > 0 ? [field("Vehicle", vehicle)] : []),
    ];
    if (fields.length === 0) return;
    const panel = section("Traveller", row(...fields));
    panel.onchange = () => view.travelAs(profile());
  }

  /** @override @param {App} app @param {Route} route @param {AgentLayer} [agentLayer] */
  addPanels(app, route, agentLayer) {
    const entry = (/** @type {string} */ name, /** @type {number} */ index) => ({
      colour: colourOf(index),
      text: `vehicle of ${name}`,
    });
    app.legend.set("agents", this.#summary.factions.map(entry));
    this.#addWaypoints(app, route);
    if (agentLayer) new HexTurn(app, route, agentLayer, Boolean(this.#summary.turns));
    super.addPanels(app, route, agentLayer);
  }

  /** @param {App} app @param {Route} route */
  #addWaypoints({ connection }, route) {
    const isEncoded = this.methods.has("encodewaypoints");
    const text = element("input", { type: "text", readOnly: true, className: "code" });
    const copy = copyButton(
      element("button", { ariaLabel: "Copy waypoints" }, "Copy"),
      () => text.value,
    );
    const line = row(field(isEncoded ? "Encoded waypoints" : "Waypoints", text), copy);
    line.style.alignItems = "end";
    route.panel.append(line);
    /** @type {number[][] | undefined} */
    let shown;
    route.answered.listen(async (answer) => {
      const path = (shown = answer?.path);
      line.hidden = !path;
      if (!path) return void (text.value = "");
      const wp = path.map(([x, y]) => ({ x, y }));
      const value = isEncoded
        ? await connection.call("encodewaypoints", { wp })
        : JSON.stringify(path);
      if (path === shown) text.value = value;
    });
  }
}
