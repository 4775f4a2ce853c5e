// One canvas over the tiles, for all that moves or is text.

import { toPoint } from "./viewport.js";
import { element } from "./dom.js";
import { throttled } from "./throttle.js";

/** @import { Viewport, Point } from "./viewport.js" */

/**
 * @typedef {{ at: Point, text: string }} Label
 *
 * @typedef {object} Shape A line or a polygon on the plane, or a dot if it has a radius.
 * @property {Point[]} points
 * @property {boolean} [closed]
 * @property {number} [radius] In pixels.
 * @property {string} [fill]
 * @property {string} [stroke]
 * @property {number} [width] In pixels.
 * @property {number[]} [dash]
 */

export const INK = "#1c222b";
export const PAPER = "#faf8f3";
export const ACCENT = "#f26b1d";

/** The order of painting, from the bottom up. */
export const Depth = { ROUTE: 0, TRAILS: 1, AGENTS: 2, MARKS: 3, LABELS: 4 };

const COSTLY_PAINT_MS = 2;
const MOST_LABELS = 200;
const LABEL_HEIGHT = 17;

/** Paints one frame. */
export class Painter {
  /** @type {(Point & { half: number, text: string })[]} */
  #plates = [];

  /**
   * @param {CanvasRenderingContext2D} context
   * @param {Point} corner Where on the plane the canvas starts.
   * @param {Point} size In pixels.
   * @param {number} scale
   */
  constructor(context, corner, size, scale) {
    this.context = context;
    this.corner = corner;
    this.size = size;
    this.scale = scale;
    Object.assign(context, { lineCap: "round", lineJoin: "round", textAlign: "center" });
    context.font = "600 11px Inter, system-ui, sans-serif";
  }

  /** @param {Point} point */
  pixel({ x, y }) {
    return { x: (x - this.corner.x) * this.scale, y: (y - this.corner.y) * this.scale };
  }

  /** @param {Point} pixel */
  shows({ x, y }) {
    const margin = 40;
    return x > -margin && y > -margin && x < this.size.x + margin && y < this.size.y + margin;
  }

  /** @param {Shape} shape */
  shape({ points, closed, radius, fill, stroke, width = 1, dash = [] }) {
    const { context } = this;
    context.beginPath();
    for (const point of points) {
      const { x, y } = this.pixel(point);
      if (radius) context.arc(x, y, radius, 0, 2 * Math.PI);
      else context.lineTo(x, y);
    }
    if (closed) context.closePath();
    if (fill) Object.assign(context, { fillStyle: fill }).fill();
    context.setLineDash(dash);
    if (stroke) Object.assign(context, { strokeStyle: stroke, lineWidth: width }).stroke();
    context.setLineDash([]);
  }

  /**
   * A ring that shows on any ground.
   * @param {Point} point
   * @param {number} radius
   */
  ring(point, radius) {
    this.shape({ points: [point], radius, stroke: PAPER, width: 5 });
    this.shape({ points: [point], radius, stroke: ACCENT, width: 2.5 });
  }

  /**
   * Text on a backing box above a point. It is left out if it would cover an earlier label.
   * @param {Label} label
   */
  label({ at, text }, rise = 20) {
    const pixel = this.pixel(at);
    if (!this.shows(pixel) || this.#plates.length === MOST_LABELS) return;
    const [x, y] = [Math.round(pixel.x), Math.round(pixel.y - rise)];
    const half = Math.ceil(this.context.measureText(text).width / 2) + 5;
    const isCovered = this.#plates.some(
      (other) => Math.abs(other.x - x) < other.half + half && Math.abs(other.y - y) < LABEL_HEIGHT,
    );
    if (!isCovered) this.#plates.push({ x, y, half, text });
  }

  /** Draws the labels, on top of everything. */
  finish() {
    const { context } = this;
    for (const { x, y, half, text } of this.#plates) {
      context.beginPath();
      context.roundRect(x - half, y - 8, 2 * half, LABEL_HEIGHT, 5);
      Object.assign(context, { fillStyle: `${INK}e0` }).fill();
      Object.assign(context, { fillStyle: PAPER }).fillText(text, x, y + 4.5);
    }
  }
}

export class Overlay {
  #canvas = element("canvas", { className: "leaflet-zoom-animated" });
  /** @type {{ depth: number, paint: (painter: Painter) => void }[]} */
  #painters = [];
  #viewport;
  #painted = { corner: L.latLng(0, 0), zoom: 0 };
  #isDue = false;
  #isCostly = false;
  #isZooming = false;

  /** @param {Viewport} viewport */
  constructor(viewport) {
    this.#viewport = viewport;
    viewport.map.getPanes().overlayPane.append(this.#canvas);
    viewport.map.on("zoomanim", (event) => this.#stretch(event));
    viewport.map.on("zoomend", () => {
      this.#isZooming = false;
      this.#paint();
    });
    viewport.map.on("zoom moveend resize", () => this.repaint());
    // The canvas pans with the tiles, so a costly one need only have its edges filled now and then.
    const fillEdges = throttled(() => this.repaint(), 200);
    viewport.map.on("move", () => (this.#isCostly ? fillEdges() : this.repaint()));
  }

  /** @param {number} depth @param {(painter: Painter) => void} paint */
  add(depth, paint) {
    this.#painters.push({ depth, paint });
    this.#painters.sort((a, b) => a.depth - b.depth);
  }

  /** Paints anew before the next frame. */
  repaint() {
    if (this.#isDue) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      this.#isDue = false;
      if (!this.#isZooming) this.#paint();
    });
  }

  #paint() {
    const [{ map }, canvas] = [this.#viewport, this.#canvas];
    const context = canvas.getContext("2d");
    if (!context) return;
    const size = map.getSize();
    const { x: width, y: height } = size.multiplyBy(devicePixelRatio).round();
    if (canvas.width !== width || canvas.height !== height) {
      Object.assign(canvas, { width, height });
      Object.assign(canvas.style, { width: `${size.x}px`, height: `${size.y}px` });
    }
    this.#painted = { corner: map.containerPointToLatLng([0, 0]), zoom: map.getZoom() };
    L.DomUtil.setPosition(canvas, map.containerPointToLayerPoint([0, 0]));
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, size.x, size.y);
    const painter = new Painter(
      context,
      toPoint(this.#painted.corner),
      size,
      this.#viewport.scale(),
    );
    const started = performance.now();
    for (const { paint } of this.#painters) paint(painter);
    painter.finish();
    this.#isCostly = performance.now() - started > COSTLY_PAINT_MS;
  }

  /**
   * While a zoom plays, the last frame is stretched along with the tiles.
   * @param {L.ZoomAnimEvent} event
   */
  #stretch({ center, zoom }) {
    const { map } = this.#viewport;
    const middle = map.containerPointToLayerPoint(map.getSize().divideBy(2));
    const away = map.project(this.#painted.corner, zoom).subtract(map.project(center, zoom));
    L.DomUtil.setTransform(this.#canvas, middle.add(away), 2 ** (zoom - this.#painted.zoom));
    this.#isZooming = true;
  }
}
