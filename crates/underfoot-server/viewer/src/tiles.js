// The world's picture. A tile is drawn anew in place, so that a change never blanks the map.

import { element } from "./dom.js";
import { Signal, throttled } from "./throttle.js";

/** @import { Viewport } from "./viewport.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Entry } from "./legend.js" */
/** @import { Label } from "./overlay.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Tile
 * @property {HTMLImageElement} image
 * @property {L.Coords} coords
 * @property {Label[]} labels
 * @property {Entry[]} legend
 */

/** Fewer than the reads that a server runs at once, so that tiles never hold up a route. */
const LOADERS = 3;

export class Tiles extends L.GridLayer {
  /** @type {Signal} */
  loaded = new Signal();
  /** Draws every tile anew. */
  refresh = throttled(() => this.#load(this.current()), 150);
  /** @type {Map<HTMLElement, Tile>} */
  #tiles = new Map();
  /** @type {Set<Tile>} */
  #queue = new Set();
  /** @type {Map<Tile, Promise<void>>} */
  #loading = new Map();
  #connection;
  #viewport;
  #view;

  /**
   * @param {Connection} connection
   * @param {Viewport} viewport
   * @param {View} view
   * @param {number} tileSize
   */
  constructor(connection, viewport, view, tileSize) {
    const { bounds, map } = viewport;
    const minZoom = map.getMinZoom();
    super({ tileSize, bounds, minZoom, keepBuffer: 1, updateWhenZooming: false });
    this.#connection = connection;
    this.#viewport = viewport;
    this.#view = view;
    viewport.element.style.setProperty("--tile-side", `${tileSize}px`);
    map.on("zoom", () => viewport.element.classList.toggle("stretched", map.getZoom() % 1 !== 0));
    this.on("tileunload", (/** @type {L.TileEvent} */ { tile: image }) => {
      const tile = this.#tiles.get(image);
      if (tile) this.#queue.delete(tile);
      this.#tiles.delete(image);
    });
  }

  /** The tiles of the present zoom. Others stay only until these cover them. */
  current() {
    const zoom = Math.round(this.#viewport.map.getZoom());
    return [...this.#tiles.values()].filter(({ coords }) => coords.z === zoom);
  }

  /**
   * @override
   * @param {L.Coords} coords
   * @param {L.DoneCallback} done
   */
  createTile(coords, done) {
    const image = element("img", { alt: "" });
    image.addEventListener("load", () => this.#tiles.has(image) && done(undefined, image), {
      once: true,
    });
    const tile = { image, coords, labels: [], legend: [] };
    this.#tiles.set(image, tile);
    void this.#load([tile]);
    return image;
  }

  /** @param {Tile[]} tiles */
  async #load(tiles) {
    for (const tile of tiles) this.#queue.add(tile);
    this.#serveQueue();
    while (tiles.some((tile) => this.#queue.has(tile) || this.#loading.has(tile))) {
      await Promise.race(this.#loading.values());
    }
  }

  #serveQueue() {
    for (const tile of this.#queue) {
      if (this.#loading.size === LOADERS) break;
      // Two answers for one tile could come in the wrong order.
      if (this.#loading.has(tile)) continue;
      this.#queue.delete(tile);
      const finish = () => {
        this.#loading.delete(tile);
        this.#serveQueue();
      };
      this.#loading.set(tile, this.#draw(tile).finally(finish));
    }
    this.#viewport.element.ariaBusy = String(this.#loading.size > 0);
  }

  /** @param {Tile} tile */
  async #draw(tile) {
    const { x, y, z } = tile.coords;
    const density = Math.min(Math.ceil(devicePixelRatio - 0.2), 2) || 1;
    const params = { at: [x, y], scale: this.#viewport.scale(z), density, view: this.#view };
    const { image, labels, legend } = await this.#connection.ask("tile", params);
    if (tile.image.src !== image) tile.image.src = image;
    Object.assign(tile, { labels, legend });
    this.loaded.send();
  }
}
