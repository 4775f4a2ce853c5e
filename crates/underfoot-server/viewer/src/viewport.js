// Pan and zoom over a world's plane, whose x runs right and whose y runs down.

import { find } from "./dom.js";

/** @import { Link } from "./link.js" */
/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ min: Point, max: Point }} Rect */

/** @param {Point} point */
const toLatLng = ({ x, y }) => L.latLng(y, x);

/** @param {L.LatLng} latLng */
export const toPoint = ({ lat, lng }) => ({ x: lng, y: lat });

export class Viewport {
  element = find("#map", HTMLElement);
  #firstScale;

  /**
   * @param {Link} link
   * @param {Rect} bounds
   * @param {number} closest The most pixels to a unit of the plane.
   */
  constructor(link, bounds, closest) {
    const { min, max } = bounds;
    const [width, height] = [this.element.clientWidth, this.element.clientHeight];
    const fit = Math.min(width / (max.x - min.x), height / (max.y - min.y));
    const whole = fit > 0 && fit < Infinity ? fit * 0.94 : 1;
    const [least, most] = [whole / 4, Math.max(closest, whole * 4)];
    // Zoom 0 is the first view, whatever its scale, so that its tiles are not resampled.
    const scale = Math.min(Math.max(link.numbers("scale")?.[0] ?? whole, least), most);
    this.#firstScale = scale;
    this.bounds = L.latLngBounds(toLatLng(min), toLatLng(max));
    const isCalm = matchMedia("(prefers-reduced-motion)").matches;
    this.map = L.map(this.element, {
      crs: L.extend({}, L.CRS.Simple, { transformation: new L.Transformation(scale, 0, scale, 0) }),
      minZoom: Math.floor(Math.log2(least / scale)),
      maxZoom: Math.ceil(Math.log2(most / scale)),
      zoomSnap: 0.25,
      keyboardPanDelta: 40,
      zoomAnimation: !isCalm,
      attributionControl: false,
      zoomControl: false,
      doubleClickZoom: false,
      boxZoom: false,
    });
    const [x, y] = link.numbers("at") ?? [];
    this.map.setView(x === undefined || y === undefined ? this.bounds.getCenter() : [y, x], 0);
    this.map.on("moveend", () => {
      const digits = Math.max(0, Math.ceil(Math.log10(this.scale())) + 1);
      const { x, y } = this.middle();
      link.set("at", [x.toFixed(digits), y.toFixed(digits)]);
      link.set("scale", Number(this.scale().toPrecision(5)));
    });
    find("#zoom-in", HTMLElement).onclick = () => this.map.zoomIn();
    find("#zoom-out", HTMLElement).onclick = () => this.map.zoomOut();
    find("#zoom-home", HTMLElement).onclick = () => this.showAll();
  }

  /** Pixels to a unit of the plane. */
  scale(zoom = this.map.getZoom()) {
    return this.#firstScale * 2 ** zoom;
  }

  /** @param {Point} point @param {number} scale */
  jumpTo(point, scale) {
    this.map.setView(toLatLng(point), Math.log2(scale / this.#firstScale), { animate: false });
  }

  middle() {
    return toPoint(this.map.getCenter());
  }

  showAll() {
    this.map.fitBounds(this.bounds);
  }

  /**
   * Brings a point to the middle, zooming in if need be.
   * @param {Point} point
   * @param {number} leastScale
   */
  visit(point, leastScale) {
    const zoom = Math.max(this.map.getZoom(), Math.ceil(Math.log2(leastScale / this.#firstScale)));
    this.map.setView(toLatLng(point), zoom);
    this.#reveal();
  }

  /**
   * Shows all of some points, as closely as it can.
   * @param {Point[]} points
   */
  frame(points) {
    const maxZoom = this.map.getMaxZoom() - 2;
    this.map.fitBounds(L.latLngBounds(points.map(toLatLng)), { padding: [70, 70], maxZoom });
    this.#reveal();
  }

  /** In a narrow window the map is above the panel, and may have scrolled away. */
  #reveal() {
    this.element.scrollIntoView({ block: "nearest" });
  }
}
