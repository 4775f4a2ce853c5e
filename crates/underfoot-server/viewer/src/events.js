// The latest events that still stand.

import { element, formatCode, formatNumber } from "./dom.js";

/** @import { WorldEvent } from "./connection.js" */
/** @import { App } from "./main.js" */

const LISTED = 3;
/** Older events are kept, to be listed again after a rewind. */
const KEPT = 10_000;

/** @param {App} app */
export function eventList({ connection, world }) {
  const list = element("ul", { id: "events", className: "quiet", ariaLabel: "Latest events" });
  /** @type {WorldEvent[]} */
  let kept = [];
  connection.changed.listen(({ change, tick: now, events = [] }) => {
    const news = events.filter(({ type }) => !world.routine.includes(type));
    if (change === "restarted") kept = [];
    else if (change === "rewound") kept = kept.filter(({ tick }) => tick <= now);
    else if (news.length > 0) kept = [...kept, ...news].slice(-KEPT);
    else return;
    const lines = kept.slice(-LISTED).map(({ tick, id, type }) => {
      return element("li", {}, `tick ${formatNumber(tick)}: #${id} ${formatCode(type)}`);
    });
    list.replaceChildren(...lines.reverse());
  });
  return list;
}
