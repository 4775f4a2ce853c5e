// The world's triangles, fetched in square patches round what the camera looks at.

import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Group,
  Mesh,
  MeshLambertMaterial,
} from "../../vendor/three/three.js";
import { notify } from "../dom.js";
import { Signal, throttled } from "../throttle.js";

/** @import { Plane, Vector3 } from "../../vendor/three/three.js" */
/** @import { Entry } from "../legend.js" */
/** @import { App } from "../main.js" */

/**
 * @typedef {object} Triangles
 * @property {string} corners In base64: nine 32-bit floats each, counted from the area's corner.
 * @property {string} colours In base64: red, green, blue and opacity for each.
 * @property {Entry[]} legend
 * @property {boolean} is_full
 *
 * @typedef {{ min: [number, number], max: [number, number] }} Area
 * @typedef {{ meshes: Mesh[], legend: Entry[], isStale: boolean }} Patch
 */

/** So many patches are shown on each side of the one that is looked at. */
const REACH = 3;
/** The light of each value of a colour's channel. */
const LINEAR = Array.from({ length: 256 }, (_, value) => new Color(value).b);

export class Patches {
  group = new Group();
  /** @type {Signal<boolean>} A patch has changed. It says whether more are to come. */
  changed = new Signal();
  /** Fetches the patches that are missing or stale. */
  load = throttled(() => this.#load(), 100);
  /** @type {Map<string, Patch>} */
  #patches = new Map();
  #app;
  #target;
  #materials;

  /** @param {App} app @param {Vector3} target @param {Plane} slice */
  constructor(app, target, slice) {
    this.#app = app;
    this.#target = target;
    this.#materials = [false, true].map(
      (transparent) =>
        new MeshLambertMaterial({
          vertexColors: true,
          flatShading: true,
          clippingPlanes: [slice],
          transparent,
          depthWrite: !transparent,
        }),
    );
  }

  outdate() {
    for (const patch of this.#patches.values()) patch.isStale = true;
  }

  legend() {
    return [...this.#patches.values()].flatMap(({ legend }) => legend);
  }

  /**
   * The areas to show, nearest first.
   * @returns {Area[]}
   */
  #areas() {
    const [{ bounds }, side] = [this.#app.viewport, this.#app.world.patchSide];
    const [west, north] = [bounds.getWest(), bounds.getSouth()];
    const [east, south] = [bounds.getEast(), bounds.getNorth()];
    if (side === Infinity) return [{ min: [west, north], max: [east, south] }];
    const steps = Array.from({ length: 2 * REACH + 1 }, (_, index) => index - REACH);
    const offsets = steps.flatMap((dx) => steps.map((dz) => ({ dx, dz })));
    offsets.sort((a, b) => Math.hypot(a.dx, a.dz) - Math.hypot(b.dx, b.dz));
    return offsets.flatMap(({ dx, dz }) => {
      const x = (Math.floor(this.#target.x / side) + dx) * side;
      const z = (Math.floor(this.#target.z / side) + dz) * side;
      const isInside = x < east && x + side > west && z < south && z + side > north;
      return isInside ? { min: [x, z], max: [x + side, z + side] } : [];
    });
  }

  async #load() {
    const areas = new Map(this.#areas().map((area) => [String(area.min), area]));
    for (const key of this.#patches.keys()) if (!areas.has(key)) this.#drop(key);
    for (const [key, area] of areas) {
      const old = this.#patches.get(key);
      if (old && !old.isStale) continue;
      // An edit that is made while it is fetched makes it stale again.
      const patch = old ?? { meshes: [], legend: [], isStale: false };
      this.#patches.set(key, Object.assign(patch, { isStale: false }));
      this.changed.send(true);
      await this.#fetch(area, patch).catch((error) => {
        patch.isStale = true;
        throw error;
      });
    }
    this.changed.send(false);
  }

  /** @param {Area} area @param {Patch} patch */
  async #fetch(area, patch) {
    /** @type {Triangles} */
    const triangles = await this.#app.connection.ask("triangles", {
      ...area,
      view: this.#app.view,
    });
    if (triangles.is_full) notify("There are too many triangles here, so some are left out.");
    const [corners, colours] = [
      new Float32Array(decode(triangles.corners).buffer),
      decode(triangles.colours),
    ];
    this.#clear(patch);
    patch.legend = triangles.legend;
    patch.meshes = this.#materials.map((material) => {
      const mesh = new Mesh(geometryOf(corners, colours, material.transparent), material);
      mesh.position.set(area.min[0], 0, area.min[1]);
      mesh.updateMatrixWorld();
      return mesh;
    });
    this.group.add(...patch.meshes);
  }

  /** @param {string} key */
  #drop(key) {
    const patch = this.#patches.get(key);
    if (patch) this.#clear(patch);
    this.#patches.delete(key);
  }

  /** @param {Patch} patch */
  #clear({ meshes }) {
    for (const mesh of meshes) mesh.removeFromParent().geometry.dispose();
  }
}

/** @param {string} base64 */
function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

/**
 * The triangles that can be seen through, or else the others.
 * @param {Float32Array} corners
 * @param {Uint8Array} colours
 * @param {boolean} isTranslucent
 */
function geometryOf(corners, colours, isTranslucent) {
  const all = Array.from({ length: colours.length / 4 }, (_, triangle) => triangle);
  const chosen = all.filter((triangle) => (colours[4 * triangle + 3] !== 255) === isTranslucent);
  const [positions, tints] = [
    new Float32Array(chosen.length * 9),
    new Uint8Array(chosen.length * 12),
  ];
  chosen.forEach((triangle, index) => {
    positions.set(corners.subarray(9 * triangle, 9 * triangle + 9), 9 * index);
    for (let channel = 0; channel < 12; channel++) {
      const value = colours[4 * triangle + (channel % 4)] ?? 0;
      tints[12 * index + channel] = channel % 4 === 3 ? value : 255 * (LINEAR[value] ?? 0) + 0.5;
    }
  });
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new BufferAttribute(positions, 3));
  return geometry.setAttribute("color", new BufferAttribute(tints, 4, true));
}
