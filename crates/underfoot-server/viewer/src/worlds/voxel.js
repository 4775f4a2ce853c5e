// Voxel worlds: profiles, a height slice, and blocks to place and remove.

import { checkbox, element, field, fillSelect, row, section } from "../dom.js";
import { Findings } from "../findings.js";
import { throttled } from "../throttle.js";
import { World } from "./world.js";

/** @import { Point } from "../viewport.js" */
/** @import { AgentLayer } from "../agent-layer.js" */
/** @import { App } from "../main.js" */
/** @import { Route } from "../route.js" */

/**
 * @typedef {object} Inspection
 * @property {string} [block]
 * @property {{ block?: string }} below
 * @property {Record<string, { type: string }>} classes
 *
 * @typedef {object} Creature
 * @property {number} id
 * @property {number[]} position
 * @property {string} profile
 * @property {keyof typeof COLOURS} state
 * @property {number} heading
 */

const COLOURS = { moving: "#ffd84d", idle: "#ffffff", arrived: "#ffffff", failed: "#ff5c5c" };
const AIR = "minecraft:air";
const BLOCKS = ["stone", "oak_fence", "oak_slab", "ladder", "water", "lava", "fire"];
const LOOK_FOR_EDITS_MS = 700;

/** @param {string} id */
const unqualified = (id) => id.slice(id.indexOf(":") + 1);

export class VoxelWorld extends World {
  /** @override */
  axes = ["x", "y", "z"];
  /** @override */
  thorough = { timed: true, explain: true };
  /** @override */
  edits = ["dug", "opened"];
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
  }

  /** @override @param {number[]} place */
  project([x = 0, , z = 0]) {
    return { x: x + 0.5, y: z + 0.5 };
  }

  /** @override */
  orders() {
    return { unlimited: this.#isUnlimited };
  }

  /** @override @param {{ agents: Creature[] }} answer */
  agents({ agents }) {
    return agents.map(({ id, position, profile, state, heading }) => {
      const colour = COLOURS[state];
      const note = unqualified(profile);
      return {
        id,
        position,
        at: this.locate(position),
        colour,
        note: `${note}, ${state}`,
        heading,
      };
    });
  }

  /** @override @param {Inspection} inspection */
  describe({ block, below, classes }) {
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
    return { in: block ?? "unloaded", on: below.block ?? "unloaded", ...Object.fromEntries(types) };
  }

  /** @override @param {App} app */
  addTraveller({ view }) {
    view.profile = this.#offerProfiles(this.#summary.profiles, view.profile);
    this.#profiles.onchange = () => view.travelAs(this.#profiles.value);
    section("Traveller", field("Profile", this.#profiles)).id = "traveller";
  }

  /** @override @param {App} app @param {Route} route @param {AgentLayer} [agentLayer] */
  addPanels(app, route, agentLayer) {
    const { link, view } = app;
    this.#isUnlimited = link.get("limited") === undefined;
    const limits = checkbox("Keep to its search limits", !this.#isUnlimited, (isOn) => {
      this.#isUnlimited = !isOn;
      link.set("limited", isOn ? 1 : undefined);
      route.replan.now();
    });
    document.getElementById("traveller")?.append(limits, ...this.#watchProfiles(app));
    // The `reach` layer shades what the route's start cannot reach.
    route.asked.listen(() => {
      if (view.from === route.query.from) return;
      view.from = route.query.from;
      view.changed.send();
    });
    app.legend.set("agents", [
      { colour: COLOURS.moving, text: "agent under way" },
      { colour: COLOURS.idle, text: "agent at rest" },
      { colour: COLOURS.failed, text: "agent with no route" },
    ]);
    route.panel.after(section("Blocks", row(this.#slicer(app), this.#addBlockTools(app))));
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
    const findings = new Findings(app);
    let shown = 0;
    const look = throttled(async () => {
      const payload = await connection.ask("reload");
      if (!payload) return clearInterval(timer);
      if (payload.revision === shown || !payload.outcome) return;
      shown = payload.revision;
      const { ok, diagnostics } = payload.outcome;
      const summary = ok ? "The edited profiles are loaded." : "The edit is not loaded:";
      findings.show(summary, diagnostics);
    }, 0);
    const timer = setInterval(() => document.hidden || look(), LOOK_FOR_EDITS_MS);
    connection.changed.listen(async ({ change, method }) => {
      if (method !== "loadprofiles" && change !== "rewound" && change !== "restarted") return;
      const { profiles } = await connection.call("getworld");
      const profile = this.#offerProfiles(profiles, view.profile);
      if (profile !== view.profile) view.travelAs(profile);
    });
    return findings.parts;
  }

  /** @param {App} app */
  #slicer({ link, view }) {
    const [lowest, highest] = this.#summary.heights;
    // One notch above the highest layer cuts nothing away.
    const range = { min: String(lowest), max: String(highest + 1) };
    const slider = element("input", { type: "range", ...range });
    const slicer = field("Height slice", slider);
    const apply = () => {
      const height = slider.value === slider.max ? undefined : slider.value;
      view.options = height === undefined ? {} : { height };
      slicer.firstElementChild?.replaceChildren(
        `Height slice: ${height ? `y ≤ ${height}` : "none"}`,
      );
      return height;
    };
    slider.value = String(link.numbers("height")?.[0] ?? slider.max);
    slider.oninput = () => {
      link.set("height", apply());
      view.changed.send();
    };
    apply();
    return slicer;
  }

  /** @param {App} app */
  #addBlockTools({ connection, tools, view }) {
    const block = element("input", { type: "text", value: "stone", spellcheck: false });
    block.setAttribute("list", "blocks");
    /**
     * The highest block that is seen at a point.
     * @param {Point} point
     */
    const topAt = async (point) => {
      const plain = { ...view.toJSON(), profile: undefined, from: undefined };
      /** @type {number[] | null} */
      const place = await connection.ask("place", { at: [point.x, point.y], view: plain });
      const [lowest, highest] = this.#summary.heights;
      const [x, z] = [Math.floor(point.x), Math.floor(point.y)];
      for (let y = place?.[1] ?? Number(view.options.height ?? highest); y >= lowest; y -= 1) {
        const { loaded, name } = await connection.call("getblock", { at: [x, y, z] });
        if (loaded && !/:(cave_|void_)?air$/.test(name)) return { x, y, z };
      }
      return { x, y: lowest - 1, z };
    };
    tools.add({
      name: "Place block",
      hint: "Click to stack a block on the highest one",
      use: async (point) => {
        const { x, y, z } = await topAt(point);
        await connection.call("setblock", { at: [x, y + 1, z], block: block.value.trim() });
      },
    });
    tools.add({
      name: "Remove block",
      hint: "Click to take away the highest block",
      use: async (point) => {
        const { x, y, z } = await topAt(point);
        await connection.call("setblock", { at: [x, y, z], block: AIR });
      },
    });
    const known = element("datalist", { id: "blocks" }, ...BLOCKS.map((name) => new Option(name)));
    const chooser = field("Block to place", block);
    chooser.append(known);
    return chooser;
  }
}
