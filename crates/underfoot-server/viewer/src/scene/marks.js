// The route and the agents in the 3D view. What lies behind the ground shows through it, faintly.

import {
  BoxGeometry,
  Color,
  CylinderGeometry,
  GreaterDepth,
  Group,
  InstancedMesh,
  LineMaterial,
  LineSegments2,
  LineSegmentsGeometry,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  Object3D,
  Vector3,
  mergeGeometries,
} from "../../vendor/three/three.js";
import { ACCENT } from "../overlay.js";
import { ENDS } from "../route.js";
import { TRIP } from "../trip.js";

/** @import { Agent, AgentLayer } from "../agent-layer.js" */
/** @import { Route } from "../route.js" */
/** @import { World } from "../worlds/world.js" */

/** How a mark is drawn where the ground hides it. */
const HIDDEN = { transparent: true, opacity: 0.4, depthFunc: GreaterDepth, depthWrite: false };
/** A route is drawn this far above the feet, clear of the floor. */
const LIFT = 0.3;
const LEAST_POST_SCALE = 28;
const USUAL_WIDTH = 0.6;
/** An agent's marker is so many widths tall. The page does not know its real height. */
const SLENDERNESS = 1.6;

export class RouteMarks {
  group = new Group();
  #lines = [{}, HIDDEN].map(
    (style) =>
      new LineSegments2(
        undefined,
        new LineMaterial({ vertexColors: true, linewidth: 4, ...style }),
      ),
  );
  #posts = ENDS.map(({ end, colour: color }) => {
    const shape = new CylinderGeometry(0.3, 0.02, 1.2).translate(0, 0.6, 0);
    const parts = [new MeshBasicMaterial({ color }), new MeshBasicMaterial({ color, ...HIDDEN })];
    return { end, post: new Group().add(...parts.map((material) => new Mesh(shape, material))) };
  });

  constructor() {
    this.group.add(...this.#lines, ...this.#posts.map(({ post }) => post));
  }

  /**
   * Keeps the posts at the ends large enough to be seen from afar.
   * @param {number} scale In pixels to a unit.
   */
  resize(scale) {
    for (const { post } of this.#posts) post.scale.setScalar(Math.max(1, LEAST_POST_SCALE / scale));
  }

  /** @param {Route} route @param {World} world */
  update(route, world) {
    for (const { end, post } of this.#posts) {
      const place = route.ends()[end];
      post.visible = Boolean(place);
      if (place) post.position.fromArray(world.feet(place));
    }
    const steps = stepsOf(route, world);
    // Corners count from the first, so that they stay exact far from the origin.
    const origin = new Vector3().fromArray(steps[0]?.ends[0] ?? [0, 0, 0]);
    const corners = steps.flatMap(({ ends }) =>
      ends.flatMap((end) => new Vector3().fromArray(end).sub(origin).toArray()),
    );
    const colours = steps.flatMap(({ ends, colour }) =>
      ends.flatMap(() => new Color(colour).toArray()),
    );
    const geometry = new LineSegmentsGeometry().setPositions(corners).setColors(colours);
    for (const line of this.#lines) {
      line.geometry.dispose();
      Object.assign(line, { geometry, visible: steps.length > 0 });
      line.position.copy(origin).setY(origin.y + LIFT);
    }
  }
}

/**
 * The straight pieces of the plan or the trip that is shown, in the colours of its legend.
 * @param {Route} route
 * @param {World} world
 */
function stepsOf({ shown: { answer, trip, sketch } }, world) {
  const names = answer ? world.moveNames(answer) : [];
  const colours = new Map(sketch.legend.map(({ text, colour }) => [text, colour]));
  const legs = trip?.legs ?? [answer?.path?.map((place) => world.feet(place)) ?? []];
  return legs.flatMap((leg) =>
    leg.slice(1).map((end, index) => ({
      ends: [leg[index] ?? end, end],
      colour: colours.get(names[index] ?? "") ?? (trip ? TRIP.colour : ACCENT),
    })),
  );
}

export class AgentMarks {
  group = new Group();
  /** A body one unit wide, with a nose to the north. */
  #shape = mergeGeometries([
    new CylinderGeometry(0.5, 0.5, SLENDERNESS, 12).translate(0, SLENDERNESS / 2, 0),
    new BoxGeometry(0.3, 0.3, 0.5).translate(0, SLENDERNESS * 0.8, -0.6),
  ]);
  #materials = [new MeshLambertMaterial(), new MeshBasicMaterial(HIDDEN)];
  /** @type {InstancedMesh[]} */
  #meshes = [];
  #capacity = 0;
  #agentLayer;

  /** @param {AgentLayer} agentLayer */
  constructor(agentLayer) {
    this.#agentLayer = agentLayer;
  }

  /**
   * The middle of an agent's marker.
   * @param {Agent} agent
   */
  middleOf(agent) {
    const feet = this.#feetOf(agent);
    return feet.setY(feet.y + ((agent.width ?? USUAL_WIDTH) * SLENDERNESS) / 2);
  }

  /** @param {Vector3} origin Near the camera. Instances count from it, so that they stay exact. */
  update(origin) {
    const { agents, chosen } = this.#agentLayer;
    if (agents.size > this.#capacity) this.#grow(2 * agents.size);
    this.group.position.copy(origin);
    const [pose, tint] = [new Object3D(), new Color()];
    [...agents.values()].forEach((agent, index) => {
      pose.position.copy(this.#feetOf(agent)).sub(origin);
      pose.rotation.y = (-(agent.heading ?? 0) * Math.PI) / 180;
      pose.scale.setScalar(agent.width ?? USUAL_WIDTH);
      pose.updateMatrix();
      tint.set(agent.id === chosen ? ACCENT : agent.colour);
      for (const mesh of this.#meshes) {
        mesh.setMatrixAt(index, pose.matrix);
        mesh.setColorAt(index, tint);
      }
    });
    for (const mesh of this.#meshes) {
      mesh.count = agents.size;
      mesh.instanceMatrix.needsUpdate = true;
      if (mesh.instanceColor) mesh.instanceColor.needsUpdate = true;
    }
  }

  /** @param {Agent} agent */
  #feetOf(agent) {
    const { x, y } = this.#agentLayer.shownAt(agent);
    return new Vector3(x, this.#agentLayer.shownHeight(agent), y);
  }

  /** @param {number} capacity */
  #grow(capacity) {
    for (const mesh of this.#meshes) mesh.removeFromParent().dispose();
    this.#capacity = capacity;
    this.#meshes = this.#materials.map((material) =>
      Object.assign(new InstancedMesh(this.#shape, material, capacity), { frustumCulled: false }),
    );
    this.group.add(...this.#meshes);
  }
}
