// What a click on the map does.

import { toPoint } from "./viewport.js";
import { element, find, notify } from "./dom.js";

/** @import { Viewport, Point } from "./viewport.js" */
/** @import { Connection } from "./connection.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} hint
 * @property {(point: Point) => unknown} use
 */

export class Tools {
  /** @type {{ tool: Tool, radio: HTMLInputElement }[]} */
  #tools = [];
  /** @type {Promise<unknown>} */
  #lastUse = Promise.resolve();
  #connection;
  #view;

  /** @param {Connection} connection @param {Viewport} viewport @param {View} view */
  constructor(connection, viewport, view) {
    this.#connection = connection;
    this.#view = view;
    viewport.map.on("click", ({ latlng }) => this.use(toPoint(latlng)));
  }

  /** @param {Tool} tool */
  add(tool) {
    const radio = element("input", { type: "radio", name: "tool" });
    const key = this.#tools.push({ tool, radio });
    radio.onchange = () => this.choose(tool.name);
    const label = element("label", { title: `${tool.name} (${key})` }, radio, tool.name);
    find("#tools", HTMLElement).append(label);
    if (key === 1) this.choose(tool.name);
  }

  /** @param {string | number} which A tool's name, or its key. */
  choose(which) {
    const chosen = this.#tools.find(
      ({ tool }, index) => which === tool.name || which === index + 1,
    );
    if (!chosen) return;
    chosen.radio.checked = true;
    find("#hint", HTMLElement).textContent = chosen.tool.hint;
  }

  /**
   * Uses the chosen tool. Quick clicks take effect in their order.
   * @param {Point} point
   */
  use(point) {
    const tool = this.#tools.find(({ radio }) => radio.checked)?.tool;
    const use = async () => tool?.use(point);
    this.#lastUse = this.#lastUse.then(use).catch((error) => void Promise.reject(error));
  }

  /**
   * The place at a point. If there is none, it tells the user so.
   * @param {Point} point
   * @param {object} [unlike] What to change in the view.
   * @returns {Promise<number[] | null>}
   */
  async placeAt({ x, y }, unlike) {
    const view = { ...this.#view.toJSON(), ...unlike };
    const place = await this.#connection.ask("place", { at: [x, y], view });
    if (!place) notify("There is no place to be there.");
    return place;
  }
}
