// What the tiles should show, and the switches for its layers.

import { checkbox, element, section } from "./dom.js";
import { Signal } from "./throttle.js";

/** @import { Link } from "./link.js" */
/** @typedef {{ name: string, shown: boolean }} Layer */

export class View {
  /** @type {Signal} */
  changed = new Signal();
  /** @type {Signal} The tiles no longer show the world as it is. */
  outdated = new Signal();
  /** @type {string | undefined} Who travels. */
  profile;
  /** @type {number[] | undefined} Where from, if the picture depends on that. */
  from;
  /** @type {string | undefined} Who starts there, if that is not `profile`. */
  #fromProfile;
  /** @type {Record<string, string>} */
  options = {};
  #link;
  #names;
  #shown;
  #liveLayer;
  #switches = element("div", { className: "switches" });

  /**
   * @param {Link} link
   * @param {Layer[]} layers
   * @param {{ liveLayer: string, liveLayers: string[], extraLayers: string[] }} world
   */
  constructor(link, layers, { liveLayer, liveLayers, extraLayers }) {
    const usual = [...layers.filter(({ shown }) => shown).map(({ name }) => name), ...liveLayers];
    this.#link = link;
    this.#names = new Set([...layers.map(({ name }) => name), ...liveLayers, ...extraLayers]);
    this.#shown = new Set(link.get("layers")?.split(",") ?? usual);
    this.#liveLayer = liveLayer;
    this.profile = link.get("profile");
  }

  /** @param {string} layer */
  has(layer) {
    return this.#names.has(layer);
  }

  /** @param {string} layer */
  shows(layer) {
    return this.#shown.has(layer);
  }

  /** @param {string} layer @param {boolean} isShown */
  show(layer, isShown) {
    if (isShown) this.#shown.add(layer);
    else this.#shown.delete(layer);
    this.#link.set("layers", [...this.#shown]);
    this.changed.send();
  }

  /** @param {string | undefined} profile */
  travelAs(profile) {
    this.profile = profile;
    this.#link.set("profile", profile);
    this.changed.send();
  }

  /**
   * Shows the world as someone sees it who starts in a place.
   * @param {number[] | undefined} from
   * @param {string | undefined} profile
   */
  lookFrom(from, profile) {
    if (String(from) === String(this.from) && profile === this.#fromProfile) return;
    [this.from, this.#fromProfile] = [from, profile];
    this.changed.send();
  }

  addPanel() {
    for (const name of this.#names) {
      const toggle = checkbox(name, this.shows(name), (isOn) => this.show(name, isOn));
      this.changed.listen(() => Object.assign(toggle.control ?? {}, { checked: this.shows(name) }));
      this.#switches.append(toggle);
    }
    return section("Layers", this.#switches);
  }

  /**
   * Greys out the switches of all other layers, since they would do nothing.
   * @param {string[] | undefined} layers Nothing for all.
   */
  offerOnly(layers) {
    for (const box of this.#switches.querySelectorAll("input")) {
      box.disabled = layers?.includes(box.parentElement?.textContent ?? "") === false;
    }
  }

  toJSON() {
    const layers = [...this.#shown].filter((name) => name !== this.#liveLayer);
    const profile = this.#fromProfile ?? this.profile;
    return { layers, profile, from: this.from, options: this.options };
  }
}
