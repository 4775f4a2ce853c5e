// What the colours in view mean.

import { element, find, swatch } from "./dom.js";

/** @typedef {{ colour: string, text: string }} Entry */

export class Legend {
  /** @type {Map<string, Entry[]>} */
  #parts = new Map([["tiles", []]]);
  #listed = "";

  constructor() {
    find("#legend", HTMLDetailsElement).open = innerWidth >= 960;
  }

  /**
   * Replaces the entries of one part of the picture.
   * @param {string} part
   * @param {Entry[]} entries
   */
  set(part, entries) {
    this.#parts.set(part, entries);
    const all = [...this.#parts.values()].flat();
    const colours = [...new Map(all.map(({ colour, text }) => [text, colour]))];
    const listed = JSON.stringify(colours);
    if (listed === this.#listed) return;
    this.#listed = listed;
    const items = colours.map(([text, colour]) => element("li", {}, swatch(colour), text));
    find("#legend ul", HTMLElement).replaceChildren(...items);
  }
}
