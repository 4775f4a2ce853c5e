// What lies under the cursor, or at the middle of the map when the keyboard moves it.

import { toPoint } from "./chart.js";
import { element, find, written } from "./dom.js";
import { Depth, INK, PAPER } from "./overlay.js";
import { paced } from "./pace.js";

/** @import { Point } from "./chart.js" */
/** @import { App } from "./main.js" */

/** From this many pixels to a unit, the place is outlined. */
const OUTLINE_SCALE = 6;

/** @param {App} app */
export function followCursor({ chart, connection, overlay, view, world }) {
  const card = find("#cursor", HTMLElement);
  /** @type {Point | undefined} */
  let point;
  /** @type {Point[]} */
  let outline = [];

  const inspect = paced(async () => {
    /** @type {number[] | null} */
    const at = point ? await connection.ask("place", { at: [point.x, point.y], view }) : null;
    const facts = at ? world.describe(await connection.call("inspect", { at })) : {};
    const rows = Object.entries(facts).flatMap(([name, value]) =>
      value ? [element("dt", {}, name), element("dd", {}, value)] : [],
    );
    card.replaceChildren(element("b", {}, written(at ?? [])), element("dl", {}, ...rows));
    card.hidden = !at;
    outline = at ? world.outline(at) : [];
    if (chart.scale() >= OUTLINE_SCALE) overlay.repaint();
  }, 40);

  /** @param {Point | undefined} to @param {boolean} isKeyed */
  const move = (to, isKeyed) => {
    point = to;
    chart.element.classList.toggle("keyed", isKeyed);
    inspect();
  };
  const isKeyed = () => chart.element.matches(".keyed:focus");
  chart.map.on("mousemove click", (event) => {
    move(toPoint(/** @type {L.LeafletMouseEvent} */ (event).latlng), false);
  });
  chart.map.on("mouseout", () => isKeyed() || move(undefined, false));
  chart.map.on("keyup", () => move(chart.middle(), true));
  chart.map.on("moveend", () => isKeyed() && move(chart.middle(), true));
  connection.changed.listen(() => point && inspect());
  view.changed.listen(() => point && inspect());

  overlay.add(Depth.MARKS, (brush) => {
    if (brush.scale < OUTLINE_SCALE) return;
    brush.shape({ points: outline, closed: true, stroke: INK, width: 3 });
    brush.shape({ points: outline, closed: true, stroke: PAPER, width: 1.5 });
  });
}
