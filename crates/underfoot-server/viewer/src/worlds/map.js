// Authored maps: their defects, and the repair before it is made.

import { checkbox, formatCount, element, formatNumber, section } from "../dom.js";
import { Findings } from "../findings.js";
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
    const { connection, view } = app;
    const findings = new Findings(app);
    const outcome = element("p", { id: "repair", className: "quiet" });
    const preview = checkbox("Preview the repair", false, (isOn) => view.show("repair", isOn));
    const update = async () => {
      const isOn = view.shows("repair");
      Object.assign(preview.control ?? {}, { checked: isOn });
      outcome.hidden = !isOn;
      if (!isOn || outcome.textContent) return;
      outcome.textContent = "Working out the repair…";
      const { moves, drops, trims, left } = await connection.call("getrepair");
      const changes = [formatCount(moves.length, "move"), formatCount(drops.length, "drop")];
      outcome.textContent = `${changes.join(", ")} and ${formatCount(trims.length, "road trim")} leave ${formatCount(left, "defect")}.`;
    };
    preview.hidden = !view.has("repair");
    view.changed.listen(update);
    section("Defects", preview, outcome, ...findings.parts);
    void update();
    void findings.check();
  }
}
