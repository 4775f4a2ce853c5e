// What a click on the map does.

import { toPoint } from "./viewport.js";
import { element, find, notify } from "./dom.js";
import { Queue, Signal } from "./throttle.js";

/** @import { Viewport, Point } from "./viewport.js" */
/** @import { Agent } from "./agent-layer.js" */
/** @import { Connection } from "./connection.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Hit What a point of the 3D view shows, which the plane cannot tell.
 * @property {number[]} [place]
 * @property {number[]} [inside] A position just under the surface.
 * @property {Agent} [agent]
 *
 * @typedef {Point & { hit?: Hit, shiftKey?: boolean }} Spot Where the user points.
 *
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} hint
 * @property {(spot: Spot) => unknown} use
 * @property {(from: Point, to: Point) => unknown} [useOnBox] If given, a drag marks a box and does not pan.
 */

export class Tools {
  /** @type {{ tool: Tool, radio: HTMLInputElement }[]} */
  #tools = [];
  /** What the user does to the world, so that quick clicks and keys take effect in their order. */
  actions = new Queue();
  /** @type {Signal<Spot | undefined>} Where the pointer is in the 3D view. */
  pointed = new Signal();
  /** @type {Signal<[Point, Point] | undefined>} The corners of the box that is being dragged. */
  boxed = new Signal();
  /** @type {(() => Spot) | undefined} Takes the place of the map's middle, in the 3D view. */
  aim;
  #connection;
  #viewport;
  #view;

  /** @param {Connection} connection @param {Viewport} viewport @param {View} view */
  constructor(connection, viewport, view) {
    this.#connection = connection;
    this.#viewport = viewport;
    this.#view = view;
    viewport.map.on("click", ({ latlng, originalEvent: { shiftKey } }) => {
      if (!this.#chosen()?.useOnBox) this.use({ ...toPoint(latlng), shiftKey });
    });
    this.#followDrags();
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
    this.#viewport.map.dragging[chosen.tool.useOnBox ? "disable" : "enable"]();
  }

  /**
   * Where the keyboard points.
   * @returns {Spot}
   */
  middle() {
    return this.aim?.() ?? this.#viewport.middle();
  }

  /**
   * Uses the chosen tool.
   * @param {Spot} spot
   */
  use(spot) {
    const tool = this.#chosen();
    this.actions.add(() => tool?.use(spot));
  }

  /**
   * The place that is shown at a spot. The cursor's card names it, and every tool acts on it.
   * @param {Spot} spot
   * @param {object} [unlike] What to change in the view.
   * @returns {Promise<number[] | null>}
   */
  async shownAt({ x, y, hit }, unlike) {
    if (hit) return hit.place ?? null;
    const view = { ...this.#view.toJSON(), ...unlike };
    return this.#connection.ask("place", { at: [x, y], view });
  }

  /**
   * As `shownAt`. If there is no place, it tells the user so.
   * @param {Spot} spot
   * @param {object} [unlike]
   */
  async placeAt(spot, unlike) {
    const place = await this.shownAt(spot, unlike);
    if (!place) notify("That is outside the world.");
    return place;
  }

  #chosen() {
    return this.#tools.find(({ radio }) => radio.checked)?.tool;
  }

  #followDrags() {
    const { element, map } = this.#viewport;
    const pointOf = (/** @type {MouseEvent} */ event) => toPoint(map.mouseEventToLatLng(event));
    /** @type {Point | undefined} */
    let start;
    element.addEventListener("pointerdown", (event) => {
      // A second finger makes it a pinch.
      const isDrag = this.#chosen()?.useOnBox && event.isPrimary && event.button === 0;
      start = isDrag ? pointOf(event) : undefined;
    });
    addEventListener("pointermove", (event) => start && this.boxed.send([start, pointOf(event)]));
    addEventListener("pointerup", (event) => {
      const [from, to, tool] = [start, pointOf(event), this.#chosen()];
      start = undefined;
      this.boxed.send(undefined);
      if (from) this.actions.add(() => tool?.useOnBox?.(from, to));
    });
  }
}
