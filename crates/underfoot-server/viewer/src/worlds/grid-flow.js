// The flow field to the goal that is shown: from each cell in view, the step to take.

import { Offline, Refusal } from "../connection.js";
import { formatNumber } from "../dom.js";
import { Depth, INK } from "../overlay.js";
import { throttled } from "../throttle.js";
import { toPoint } from "../viewport.js";

/** @import { AgentLayer } from "../agent-layer.js" */
/** @import { App } from "../main.js" */
/** @import { Painter } from "../overlay.js" */
/** @import { Route } from "../route.js" */
/** @import { Point } from "../viewport.js" */
/** @import { GridWorld } from "./grid.js" */

/**
 * @typedef {{ origin: number[], width: number, costs: (number | null)[], next: (number[] | null)[] }} Flow
 * @typedef {{ at: Point, toward: Point, colour: string }} Arrow
 */

/** With fewer pixels to a cell than this, arrows could not be told apart. */
const LEAST_SCALE = 10;

/** @param {number} share Of the highest cost in view. */
const colourOf = (share) => `hsl(${Math.round(170 + 130 * share)} 75% 32%)`;

/** @param {App} app @param {GridWorld} world @param {Route} route @param {AgentLayer} [agentLayer] */
export function showFlow(
  { connection, legend, overlay, view, viewport },
  world,
  route,
  agentLayer,
) {
  /** @type {Arrow[]} */
  let arrows = [];
  let asked = "";

  /** What to ask `flowfield`, or why there is nothing to show. */
  const question = () => {
    const [goal, agent] = [route.ends().to, agentLayer?.chosenAgent()];
    if (!goal) return "flow: choose a goal to see it";
    if (viewport.scale() < LEAST_SCALE) return "flow: zoom in to see it";
    const area = viewport.map.getBounds().pad(0.05);
    const [from, to] = [area.getSouthWest(), area.getNorthEast()].map((corner) =>
      world.cellNear(toPoint(corner)),
    );
    return { goals: [goal], from, to, profile: agent?.profile ?? view.profile, team: agent?.team };
  };

  const read = throttled(async () => {
    const params = view.shows("flow") ? question() : "";
    if (JSON.stringify(params) === asked) return;
    asked = JSON.stringify(params);
    /** @type {Flow | undefined} */
    const flow =
      typeof params === "string"
        ? undefined
        : await connection.call("flowfield", params).catch(ignoreRefusal);
    const highest = flow?.costs.reduce((a, b) => Math.max(a ?? 0, b ?? 0)) ?? 0;
    arrows = flow ? arrowsOf(flow, world, highest) : [];
    const scale = [
      { colour: colourOf(0), text: "flow, near the goal" },
      { colour: colourOf(1), text: `flow, at a cost of ${formatNumber(highest)}` },
    ];
    const note = typeof params === "string" && params ? [{ colour: INK, text: params }] : [];
    legend.set("flow", flow ? scale : note);
    overlay.repaint();
  }, 100);

  route.answered.listen(read);
  view.changed.listen(read);
  viewport.map.on("moveend", read);
  connection.changed.listen((change) => {
    if (!world.altersGround(change)) return;
    asked = "";
    read();
  });
  overlay.add(Depth.ROUTE - 1, (painter) => arrows.forEach((arrow) => paintArrow(painter, arrow)));
}

/** The route's panel says what is wrong with the goal. @param {unknown} error */
function ignoreRefusal(error) {
  if (!(error instanceof Refusal || error instanceof Offline)) throw error;
}

/** @param {Flow} flow @param {GridWorld} world @param {number} highest @returns {Arrow[]} */
function arrowsOf({ origin: [x = 0, y = 0], width, costs, next }, world, highest) {
  return next.flatMap((cell, index) => {
    if (!cell) return [];
    const at = world.project([x + (index % width), y + Math.floor(index / width)]);
    return { at, toward: world.project(cell), colour: colourOf((costs[index] ?? 0) / highest) };
  });
}

/** @param {Painter} painter @param {Arrow} arrow */
function paintArrow(painter, { at, toward, colour }) {
  const length = Math.hypot(toward.x - at.x, toward.y - at.y);
  const [dx, dy] = [(toward.x - at.x) / length, (toward.y - at.y) / length];
  /** @type {(ahead: number, aside: number) => Point} */
  const corner = (ahead, aside) => ({
    x: at.x + dx * ahead - dy * aside,
    y: at.y + dy * ahead + dx * aside,
  });
  const points = [corner(0.28, 0), corner(-0.2, 0.15), corner(-0.1, 0), corner(-0.2, -0.15)];
  painter.shape({ points, fill: colour });
}
