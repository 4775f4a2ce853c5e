// Authored maps: their defects, and the repair before it is made.

import { checkbox, formatCount, element, formatNumber, section } from "../dom.js";
import { Findings } from "../findings.js";
import { watchFiles } from "../watch.js";
import { World } from "./world.js";

/** @import { App } from "../main.js" */

/**
 * @typedef {object} Inspection A plain grid has only the first.
 * @property {boolean} walkable
 * @property {number} [height]
 * @property {boolean} [ramp]
 * @property {boolean} [water]
 * @property {{ name: string, subject: string }[]} [bodies]
 * @property {string[]} [features]
 */

export class MapWorld extends World {
  /** @override */
  costName = "metres";
  /** A map does not run, so its routes are not timed. @override */
  thorough = {};

  /** @override */
  outline() {
    return [];
  }

  /** @override @param {Inspection} inspection */
  describe({ walkable, height, ramp, water, bodies, features }) {
    const ground = [walkable ? "walkable" : "not walkable", water && "water", ramp && "ramp"];
    return {
      ground: ground.filter(Boolean).join(", "),
      height: height !== undefined && `${formatNumber(height)} m`,
      bodies: bodies?.map(({ name, subject }) => `${name} (${subject})`).join(", "),
      features: features?.join(", "),
    };
  }

  /** @override @param {App} app */
  addPanels(app) {
    const findings = new Findings(app);
    section("Defects", ...watchFiles(app, "map is"), ...previewRepair(app), ...findings.parts);
    void findings.check();
  }
}

/**
 * The switch for the repair's layer, with what the repair does and what it leaves.
 * @param {App} app
 */
function previewRepair(app) {
  const { connection, view } = app;
  const left = new Findings(app);
  const outcome = element("div", { id: "repair" }, ...left.parts);
  const preview = checkbox("Preview the repair", false, (isOn) => view.show("repair", isOn));
  let isKnown = false;
  const update = async () => {
    const isOn = view.shows("repair");
    Object.assign(preview.control ?? {}, { checked: isOn });
    outcome.hidden = !isOn;
    if (!isOn || isKnown) return;
    isKnown = true;
    left.show("Working out the repair…", []);
    const { moves, drops, trims, held, left: count } = await connection.call("getrepair");
    const changes = `${formatCount(moves.length, "move")}, ${formatCount(drops.length, "drop")} and ${formatCount(trims.length, "road trim")}`;
    left.show(
      `${changes} leave ${formatCount(count, "defect")}${held.length > 0 ? ":" : "."}`,
      held,
    );
  };
  preview.hidden = !view.has("repair");
  view.changed.listen(update);
  connection.changed.listen(() => {
    isKnown = false;
    void update();
  });
  return [preview, outcome];
}
