// The 3D view: a world's triangles, with the route and the agents among them. It lies over the map,
// which keeps the focus and the keys, and it hands its clicks to the same tools.

import * as three from "../../vendor/three/three.js";
import { find } from "../dom.js";
import { ACCENT } from "../overlay.js";
import { throttled } from "../throttle.js";
import { AgentMarks, RouteMarks } from "./marks.js";
import { Orbit } from "./orbit.js";
import { Patches } from "./patches.js";

/** @import { Agent, AgentLayer } from "../agent-layer.js" */
/** @import { App } from "../main.js" */
/** @import { Route } from "../route.js" */
/** @import { Spot } from "../tools.js" */

const SKY = "#dfe7ee";
/** Further than any world reaches. */
const NO_CEILING = 1e9;
/** How far from a surface its two sides are looked up. */
const SKIN = 0.004;
/** A press that moves further, in pixels, is a drag and no click. */
const CLICK_PIXELS = 4;
const LEAST_PICK_PIXELS = 8;
/** The keys that turn the camera, with their degrees. @type {Record<string, number | undefined>} */
const TURNS = { q: -15, e: 15 };

export class Scene {
  #element = find("#scene", HTMLElement);
  #scene = new three.Scene();
  #slice = new three.Plane(new three.Vector3(0, -1, 0), NO_CEILING);
  #routeMarks = new RouteMarks();
  #app;
  #agentLayer;
  #agentMarks;
  #renderer;
  #orbit;
  #patches;
  #isDue = false;

  /** @param {App} app @param {WebGL2RenderingContext} context @param {Route} route @param {AgentLayer} [agentLayer] */
  constructor(app, context, route, agentLayer) {
    const canvas = /** @type {HTMLCanvasElement} */ (context.canvas);
    this.#app = app;
    this.#agentLayer = agentLayer;
    this.#agentMarks = agentLayer && new AgentMarks(agentLayer);
    this.#renderer = new three.WebGLRenderer({ canvas, context });
    this.#renderer.localClippingEnabled = true;
    this.#element.append(canvas);
    this.#orbit = new Orbit(app, canvas);
    this.#patches = new Patches(app, this.#orbit.target, this.#slice);

    const sun = new three.DirectionalLight("#ffffff", 1.3);
    sun.position.set(-0.35, 1, 0.6);
    this.#scene.background = new three.Color(SKY);
    this.#scene.add(sun, new three.HemisphereLight("#ffffff", "#8a8a8a", 1.9));
    this.#scene.add(this.#patches.group, this.#routeMarks.group);
    if (this.#agentMarks) this.#scene.add(this.#agentMarks.group);

    this.#followChanges(route);
    this.#followInput(canvas);
    new ResizeObserver(() => this.#resize()).observe(this.#element);
  }

  /** @param {boolean} isOn */
  show(isOn) {
    const { legend, tools, view, world } = this.#app;
    this.#element.hidden = !isOn;
    tools.aim = isOn ? () => this.#spotAt(new three.Vector2()) : undefined;
    view.offerOnly(isOn ? [world.liveLayer] : undefined);
    legend.set("tiles", []);
    legend.set("scene", []);
    this.#orbit.show(isOn);
    this.#refresh();
  }

  /** @param {Route} route */
  #followChanges(route) {
    const { legend, view } = this.#app;
    const markRoute = () => {
      this.#routeMarks.update(route, this.#app.world);
      this.#repaint();
    };
    markRoute();
    route.answered.listen(markRoute);
    this.#agentLayer?.moved.listen(() => this.#repaint());
    this.#orbit.moved.listen(() => this.#refresh());
    this.#patches.changed.listen((isBusy) => {
      this.#element.ariaBusy = String(isBusy);
      const chosen = this.#agentLayer ? [{ colour: ACCENT, text: "the chosen agent" }] : [];
      if (!this.#element.hidden) legend.set("scene", [...this.#patches.legend(), ...chosen]);
      this.#repaint();
    });
    const lookOf = () => [view.options.height, view.profile].join();
    let look = lookOf();
    view.changed.listen(() => {
      if (look !== lookOf()) this.#patches.outdate();
      look = lookOf();
      this.#refresh();
    });
    view.outdated.listen(() => {
      this.#patches.outdate();
      this.#refresh();
    });
  }

  /** @param {HTMLCanvasElement} canvas */
  #followInput(canvas) {
    const { tools, viewport } = this.#app;
    /** @param {PointerEvent} event */
    const spotOf = ({ offsetX, offsetY, shiftKey }) => {
      const [x, y] = [offsetX / canvas.clientWidth, offsetY / canvas.clientHeight];
      return { ...this.#spotAt(new three.Vector2(2 * x - 1, 1 - 2 * y)), shiftKey };
    };
    /** @type {PointerEvent | undefined} */
    let press;
    /** @type {PointerEvent | undefined} */
    let hover;
    const point = throttled(() => tools.pointed.send(hover && spotOf(hover)), 40);
    canvas.addEventListener("pointerdown", (event) => {
      press = event.isPrimary && event.button === 0 ? event : undefined;
    });
    canvas.addEventListener("pointermove", (event) => {
      if (press && Math.hypot(event.x - press.x, event.y - press.y) > CLICK_PIXELS)
        press = undefined;
      hover = event.buttons ? undefined : event;
      point();
    });
    canvas.addEventListener("pointerup", (event) => {
      if (press) tools.use(spotOf(event));
      [press, hover] = [undefined, event];
      point();
    });
    canvas.addEventListener("mouseleave", () => {
      hover = undefined;
      point();
    });
    canvas.addEventListener("click", () => viewport.element.focus({ preventScroll: true }));
    // What is under a still pointer changes with an edit.
    this.#patches.changed.listen((isBusy) => hover && !isBusy && point());
    viewport.element.addEventListener("keydown", ({ key }) => {
      if (!this.#element.hidden && TURNS[key]) this.#orbit.turn(TURNS[key]);
    });
  }

  /**
   * What is seen at a point of the view, whose corners are at ±1.
   * @param {three.Vector2} point
   * @returns {Spot}
   */
  #spotAt(point) {
    const caster = new three.Raycaster();
    caster.setFromCamera(point, this.#orbit.camera);
    const hits = caster.intersectObject(this.#patches.group);
    const { face, point: at } = hits.find((hit) => hit.point.y <= this.#slice.constant) ?? {};
    const agent = this.#agentOn(caster.ray);
    if (!face || !at) return { x: 0, y: 0, hit: { agent } };
    const beside = (/** @type {number} */ step) =>
      at.clone().addScaledVector(face.normal, step).toArray();
    const place = this.#app.world.placeHolding(beside(SKIN));
    return { x: at.x, y: at.z, hit: { place, inside: beside(-SKIN), agent } };
  }

  /**
   * The nearest agent that a ray passes through. Agents show through the ground, so it hides none.
   * @param {three.Raycaster["ray"]} ray
   */
  #agentOn(ray) {
    if (!this.#agentLayer || !this.#agentMarks?.group.visible) return undefined;
    /** @type {Agent | undefined} */
    let nearest;
    let least = Infinity;
    for (const agent of this.#agentLayer.agents.values()) {
      const middle = this.#agentMarks.middleOf(agent);
      const reach = Math.max(
        (agent.width ?? 0) * 0.8,
        LEAST_PICK_PIXELS / this.#app.viewport.scale(),
      );
      const distance = middle.distanceTo(ray.origin);
      if (ray.distanceToPoint(middle) < reach && distance < least)
        [nearest, least] = [agent, distance];
    }
    return nearest;
  }

  #resize() {
    const { clientWidth: width, clientHeight: height } = this.#element;
    if (width === 0 || height === 0) return;
    this.#renderer.setPixelRatio(Math.min(devicePixelRatio, 2));
    this.#renderer.setSize(width, height);
    this.#orbit.camera.aspect = width / height;
    this.#orbit.camera.updateProjectionMatrix();
    this.#repaint();
  }

  #refresh() {
    if (this.#element.hidden) return;
    const { view, world } = this.#app;
    const { height } = view.options;
    this.#slice.constant = height ? world.ceiling(Number(height)) + SKIN : NO_CEILING;
    this.#patches.load();
    this.#repaint();
  }

  /** Paints before the next frame. A view in which nothing moves costs nothing. */
  #repaint() {
    if (this.#isDue || this.#element.hidden) return;
    this.#isDue = true;
    requestAnimationFrame(() => {
      const { view, viewport, world } = this.#app;
      this.#isDue = false;
      if (this.#agentMarks) this.#agentMarks.group.visible = view.shows(world.liveLayer);
      this.#routeMarks.resize(viewport.scale());
      this.#agentMarks?.update(this.#orbit.target);
      this.#renderer.render(this.#scene, this.#orbit.camera);
      if (this.#agentLayer?.isGliding()) this.#repaint();
    });
  }
}
