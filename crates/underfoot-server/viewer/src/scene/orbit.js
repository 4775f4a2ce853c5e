// The camera of the 3D view. It looks at the middle of the map, from as far as the map's scale says,
// so whatever moves the map moves it too.

import { OrbitControls, PerspectiveCamera, Spherical } from "../../vendor/three/three.js";
import { Signal, throttled } from "../throttle.js";

/** @import { App } from "../main.js" */

const FIELD_OF_VIEW = 40;
const DEGREE = Math.PI / 180;
/** Where the camera is at first: degrees round from the south, and degrees down from the zenith. */
const [FIRST_TURN, FIRST_TILT] = [25, 52];

export class Orbit {
  camera = new PerspectiveCamera(FIELD_OF_VIEW);
  /** @type {Signal} */
  moved = new Signal();
  #app;
  #controls;
  #isOn = false;
  #isMovingMap = false;
  #followMap = throttled(() => this.#lookAtMiddle(), 0);

  /** @param {App} app @param {HTMLElement} element */
  constructor(app, element) {
    this.#app = app;
    this.#controls = new OrbitControls(this.camera, element);
    this.#controls.screenSpacePanning = false;
    this.#controls.addEventListener("change", () => this.#clip());
    this.#controls.addEventListener("end", () => this.#moveMap());
    app.viewport.map.on("moveend", () => this.#isOn && !this.#isMovingMap && this.#followMap());
  }

  get target() {
    return this.#controls.target;
  }

  /** @param {boolean} isOn */
  show(isOn) {
    const { link, world } = this.#app;
    this.#isOn = isOn;
    if (!isOn) return link.set("orbit", undefined);
    const [turn = FIRST_TURN, tilt = FIRST_TILT, height] = link.numbers("orbit") ?? [];
    this.#place(turn * DEGREE, tilt * DEGREE, height ?? world.heights?.[0] ?? 0);
    if (height === undefined) this.#followMap();
  }

  /** @param {number} degrees */
  turn(degrees) {
    const turn = this.#controls.getAzimuthalAngle() + degrees * DEGREE;
    this.#place(turn, this.#controls.getPolarAngle(), this.target.y);
  }

  /** The camera's distance, times the pixels to a unit at that distance. */
  #focalLength() {
    return this.#app.viewport.element.clientHeight / 2 / Math.tan((FIELD_OF_VIEW / 2) * DEGREE);
  }

  async #lookAtMiddle() {
    const place = await this.#app.tools.shownAt(this.#app.viewport.middle());
    if (!this.#isOn) return;
    const [turn, tilt] = [this.#controls.getAzimuthalAngle(), this.#controls.getPolarAngle()];
    this.#place(turn, tilt, place?.[1] ?? this.target.y);
  }

  /** @param {number} turn @param {number} tilt @param {number} height */
  #place(turn, tilt, height) {
    const { viewport, world } = this.#app;
    const [{ x, y }, focalLength] = [viewport.middle(), this.#focalLength()];
    this.#controls.minDistance = focalLength / world.closest / 2;
    this.#controls.maxDistance = focalLength / viewport.scale(viewport.map.getMinZoom());
    this.target.set(x, height, y);
    const offset = new Spherical(focalLength / viewport.scale(), tilt, turn);
    this.camera.position.setFromSpherical(offset).add(this.target);
    this.#controls.update();
    this.#clip();
    this.#saveLink();
  }

  #clip() {
    const distance = this.#controls.getDistance();
    Object.assign(this.camera, { near: distance / 50, far: distance * 10 + 1000 });
    this.camera.updateProjectionMatrix();
    this.camera.updateMatrixWorld();
    this.moved.send();
  }

  #moveMap() {
    const scale = this.#focalLength() / this.#controls.getDistance();
    this.#isMovingMap = true;
    this.#app.viewport.jumpTo({ x: this.target.x, y: this.target.z }, scale);
    this.#isMovingMap = false;
    this.#saveLink();
  }

  #saveLink() {
    const angles = [this.#controls.getAzimuthalAngle(), this.#controls.getPolarAngle()];
    const values = [...angles.map((angle) => angle / DEGREE), this.target.y];
    this.#app.link.set(
      "orbit",
      values.map((value) => Math.round(value)),
    );
  }
}
