// What lies under the cursor, or at the middle of the map when the keyboard moves it.

import { toPoint } from "./viewport.js";
import { element, find, formatPlace } from "./dom.js";
import { Depth, INK, PAPER } from "./overlay.js";
import { throttled } from "./throttle.js";

/** @import { Point } from "./viewport.js" */
/** @import { Spot } from "./tools.js" */
/** @import { App } from "./main.js" */

/** From this many pixels to a unit, the place is outlined. */
const OUTLINE_SCALE = 6;

/** @param {App} app */
export function followCursor({ viewport, connection, overlay, tools, view, world }) {
  const card = find("#cursor", HTMLElement);
  /** @type {Spot | undefined} */
  let point;
  /** @type {Point[]} */
  let outline = [];

  const inspect = throttled(async () => {
    const at = point ? await tools.shownAt(point) : null;
    const facts = at ? world.describe(await connection.call("inspect", { at })) : {};
    const rows = Object.entries(facts).flatMap(([name, value]) =>
      value ? [element("dt", {}, name), element("dd", {}, value)] : [],
    );
    card.replaceChildren(element("b", {}, formatPlace(at ?? [])), element("dl", {}, ...rows));
    card.hidden = !at;
    outline = at ? world.outline(at) : [];
    if (viewport.scale() >= OUTLINE_SCALE) overlay.repaint();
  }, 40);

  /** @param {Spot | undefined} to @param {boolean} isKeyed */
  const move = (to, isKeyed) => {
    point = to;
    viewport.element.classList.toggle("keyed", isKeyed);
    inspect();
  };
  const isKeyed = () => viewport.element.matches(".keyed:focus");
  viewport.map.on("mousemove click", (event) => {
    move(toPoint(/** @type {L.LeafletMouseEvent} */ (event).latlng), false);
  });
  viewport.map.on("mouseout", () => isKeyed() || move(undefined, false));
  viewport.map.on("keyup", () => move(tools.middle(), true));
  viewport.map.on("moveend", () => isKeyed() && move(tools.middle(), true));
  tools.pointed.listen((spot) => move(spot, false));
  connection.changed.listen(() => point && inspect());
  view.changed.listen(() => point && inspect());

  overlay.add(Depth.MARKS, (painter) => {
    if (painter.scale < OUTLINE_SCALE) return;
    painter.shape({ points: outline, closed: true, stroke: INK, width: 3 });
    painter.shape({ points: outline, closed: true, stroke: PAPER, width: 1.5 });
  });
}
