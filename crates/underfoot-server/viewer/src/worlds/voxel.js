// Voxel worlds: profiles, and blocks to place and remove.

import { checkbox, element, field, fillSelect, notify, section } from "../dom.js";
import { watchFiles } from "../watch.js";
import { World } from "./world.js";

/** @import { AgentLayer } from "../agent-layer.js" */
/** @import { App } from "../main.js" */
/** @import { Answer, Route } from "../route.js" */
/** @import { Spot } from "../tools.js" */

/**
 * @typedef {object} Inspection
 * @property {string} [block]
 * @property {boolean} [unknown]
 * @property {{ block?: string }} below
 * @property {Record<string, { type: string }>} classes
 *
 * @typedef {object} Creature
 * @property {number} id
 * @property {number[]} position
 * @property {string} profile
 * @property {keyof typeof COLOURS} state
 * @property {number} heading
 * @property {number} width
 */

const COLOURS = { moving: "#ffd84d", idle: "#ffffff", arrived: "#ffffff", failed: "#ff5c5c" };
const AIR = "minecraft:air";
const BLOCKS = ["stone", "oak_fence", "oak_slab", "ladder", "water", "lava", "fire"];
/** The moves that the legend has another name for. @type {Record<string, string | undefined>} */
const MOVES = { diagonal: "walk", step: "walk", leave: "jump", gap: "gap jump" };

/** @param {string} id */
const unqualified = (id) => id.slice(id.indexOf(":") + 1);

export class VoxelWorld extends World {
  /** @override */
  axes = ["x", "y", "z"];
  /** @override */
  thorough = { timed: true, explain: true };
  /** @override */
  edits = ["dug", "opened", "shut"];
  /** @override */
  patchSide = 32;
  #profiles = element("select");
  #isUnlimited = true;
  #summary;

  /**
   * @param {Set<string>} methods
   * @param {{ profiles: string[], default_profile: string, heights: [number, number] }} summary
   */
  constructor(methods, summary) {
    super(methods);
    this.#summary = summary;
    this.heights = summary.heights;
  }

  /** @override @param {number[]} place */
  project(place) {
    return this.locate(this.feet(place));
  }

  /**
   * Whole numbers name a cell, and any others a position.
   * @override
   * @param {number[]} place
   */
  feet(place) {
    const [x = 0, y = 0, z = 0] = place;
    return place.every(Number.isInteger) ? [x + 0.5, y, z + 0.5] : place;
  }

  /** @override @param {number[]} position */
  placeHolding(position) {
    return position.map(Math.floor);
  }

  /** @override @param {number} height */
  ceiling(height) {
    return height + 1;
  }

  /** @override @param {Answer} answer */
  moveNames({ moves = [] }) {
    return moves.map(({ move }) => MOVES[move] ?? move);
  }

  /** @override */
  orders() {
    return { unlimited: this.#isUnlimited };
  }

  /** @override @param {{ agents: Creature[] }} answer */
  agents({ agents }) {
    return agents.map(({ id, position, profile, state, heading, width }) => {
      const look = { colour: COLOURS[state], note: `${unqualified(profile)}, ${state}` };
      const [at, isMoving] = [this.locate(position), state === "moving"];
      return { id, position, at, ...look, heading, profile, width, isMoving };
    });
  }

  /** @override @param {Inspection} inspection */
  describe({ block, unknown, below, classes }) {
    /** @type {Map<string, string[]>} */
    const classesByType = new Map();
    for (const [name, { type }] of Object.entries(classes)) {
      classesByType.set(type, [...(classesByType.get(type) ?? []), unqualified(name)]);
    }
    const commonestFirst = [...classesByType].sort(([, a], [, b]) => b.length - a.length);
    const types = commonestFirst.map(([type, names], index) => {
      const most = classesByType.size === 1 ? "every class" : "most classes";
      return [type, `for ${index === 0 && names.length > 2 ? most : names.join(", ")}`];
    });
    const name = unknown ? `${block}, which is unknown` : block;
    return { in: name ?? "unloaded", on: below.block ?? "unloaded", ...Object.fromEntries(types) };
  }

  /** @override @param {App} app */
  addTraveller({ view }) {
    view.profile = this.#offerProfiles(this.#summary.profiles, view.profile);
    this.#profiles.onchange = () => view.travelAs(this.#profiles.value);
    section("Traveller", field("Profile", this.#profiles)).id = "traveller";
  }

  /** @override @param {App} app @param {Route} route @param {AgentLayer} [agentLayer] */
  addPanels(app, route, agentLayer) {
    const { link } = app;
    this.#isUnlimited = link.get("limited") === undefined;
    const limits = checkbox("Keep to its search limits", !this.#isUnlimited, (isOn) => {
      this.#isUnlimited = !isOn;
      link.set("limited", isOn ? 1 : undefined);
      route.replan.now();
    });
    document.getElementById("traveller")?.append(limits, ...this.#watchProfiles(app));
    lookFromStart(app, route, agentLayer);
    app.legend.set("agents", [
      { colour: COLOURS.moving, text: "agent under way" },
      { colour: COLOURS.idle, text: "agent at rest" },
      { colour: COLOURS.failed, text: "agent with no route" },
    ]);
    route.panel.after(section("Blocks", addBlockTools(app)));
    super.addPanels(app, route, agentLayer);
  }

  /** @param {string[]} names @param {string | undefined} wanted */
  #offerProfiles(names, wanted) {
    const chosen = names.includes(wanted ?? "") ? wanted : this.#summary.default_profile;
    return fillSelect(this.#profiles, names, chosen).value;
  }

  /** @param {App} app */
  #watchProfiles(app) {
    const { connection, view } = app;
    connection.changed.listen(async ({ change, method }) => {
      if (method !== "loadprofiles" && change !== "rewound" && change !== "restarted") return;
      const { profiles } = await connection.call("getworld");
      const profile = this.#offerProfiles(profiles, view.profile);
      if (profile !== view.profile) view.travelAs(profile);
    });
    return watchFiles(app, "profiles are");
  }
}

/**
 * The picture shows what can be reached from the route's start or from the chosen agent, even under
 * a tree or in a cave. While the agent is under way, the picture stays as it was.
 * @param {App} app
 * @param {Route} route
 * @param {AgentLayer} [agentLayer]
 */
function lookFromStart({ view }, route, agentLayer) {
  /** @type {number | undefined} */
  let followed;
  const look = () => {
    const agent = agentLayer?.chosenAgent();
    if (agent?.isMoving && agent.id === followed) return;
    followed = agent?.id;
    view.lookFrom(route.query.from ?? agent?.position.map(Math.floor), agent?.profile);
  };
  route.asked.listen(look);
  agentLayer?.moved.listen(look);
}

/** @param {App} app */
function addBlockTools({ connection, tools }) {
  const name = element("input", { type: "text", value: "stone", spellcheck: false });
  name.setAttribute("list", "blocks");
  /** @param {Spot} spot */
  const place = async (spot) => {
    const [at, block] = [await tools.placeAt(spot), name.value.trim()];
    if (!at) return;
    await connection.call("setblock", { at, block });
    if ((await connection.call("inspect", { at })).unknown) {
      notify(`The block “${block}” is unknown, so it is taken for a solid cube. Undo removes it.`);
    }
  };
  /** @param {Spot} spot */
  const remove = async (spot) => {
    const cell = spot.hit?.inside?.map(Math.floor) ?? (await tools.placeAt(spot));
    if (!cell) return;
    const [x, y = 0, z] = cell;
    const isEmpty = /:(cave_|void_)?air$/.test(
      (await connection.call("getblock", { at: cell })).name ?? AIR,
    );
    await connection.call("setblock", { at: [x, isEmpty ? y - 1 : y, z], block: AIR });
  };
  tools.add({ name: "Place block", hint: "Click to fill the cell under the cursor", use: place });
  const hint = "Click to take away the block under the cursor";
  tools.add({ name: "Remove block", hint, use: remove });
  const known = element("datalist", { id: "blocks" }, ...BLOCKS.map((block) => new Option(block)));
  const chooser = field("Block to place", name);
  chooser.append(known);
  return chooser;
}
