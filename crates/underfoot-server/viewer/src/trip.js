// What an agent will do under the order that it has.

import { element, figureList, formatPlace, sentence } from "./dom.js";
import { PAPER } from "./overlay.js";

/** @import { Sketch } from "./route.js" */
/** @import { World } from "./worlds/world.js" */

/**
 * @typedef {object} Trip
 * @property {number[] | null} goal
 * @property {number[][][]} legs Positions, in runs that the agent leaps between.
 * @property {"no_order" | "arrives" | "fails" | "failed" | "open" | "untold"} outlook
 * @property {number} [tick] In which it arrives or fails.
 * @property {string} [reason] Why it has failed.
 * @property {boolean} ignores_others
 */

export const TRIP = { colour: "#0b8fa6", text: "the agent's trip" };

/** @param {Trip} trip @param {World} world @returns {Sketch} */
export function sketchTrip({ legs }, world) {
  const lines = legs
    .filter((leg) => leg.length > 1)
    .map((leg) => leg.map((it) => world.locate(it)));
  const shapes = [
    ...lines.map((points) => ({ points, stroke: PAPER, width: 6 })),
    ...lines.map((points) => ({ points, stroke: TRIP.colour, width: 3 })),
  ];
  return { shapes, labels: [], legend: lines.length > 0 ? [TRIP] : [] };
}

/** @param {Trip} trip @param {number} id */
export function reportTrip({ goal, outlook, tick, reason = "", ignores_others: isAlone }, id) {
  /** @type {Record<Trip["outlook"], [string, string, string]>} */
  const verdicts = {
    no_order: ["", "has no goal", "Choose Send, and click where it should go."],
    arrives: ["good", "is on its way", isAlone ? "Other agents may still delay it." : ""],
    fails: ["warning", "will not arrive", "It will give up on its way."],
    failed: ["error", "has given up", sentence(reason)],
    open: ["warning", "has an order", "No arrival can be foreseen."],
    untold: ["", "is chosen", "This world does not tell where its agents go."],
  };
  const [className, verdict, note] = verdicts[outlook];
  return [
    element("b", { className }, `Agent ${id} ${verdict}`),
    element("p", {}, note),
    figureList([
      ["goal", goal ? formatPlace(goal) : undefined],
      [outlook === "fails" ? "gives up in tick" : "arrives in tick", tick],
    ]),
  ];
}
