// What the chosen traveller on a hex map can reach and see, and the tools that play a turn.

import { Offline, Refusal } from "../connection.js";
import { button, element, notify, row, section } from "../dom.js";
import { Depth } from "../overlay.js";
import { throttled } from "../throttle.js";

/** @import { AgentLayer } from "../agent-layer.js" */
/** @import { App } from "../main.js" */
/** @import { Painter } from "../overlay.js" */
/** @import { Route } from "../route.js" */
/** @import { Point } from "../viewport.js" */

const SIGHT_RADIUS = 10;
const REACH = { colour: "#14a88a", text: "within this turn" };
const SIGHT = { colour: "#ffd84d", text: `in sight, within ${SIGHT_RADIUS} steps` };

export class HexTurn {
  #app;
  #route;
  #agentLayer;
  #hasTurns;
  /** @type {number[][]} */
  #reach = [];
  /** @type {number[][]} */
  #seen = [];
  #report = element("p", { id: "turn" });

  /** @param {App} app @param {Route} route @param {AgentLayer} agentLayer @param {boolean} hasTurns */
  constructor(app, route, agentLayer, hasTurns) {
    this.#app = app;
    this.#route = route;
    this.#agentLayer = agentLayer;
    this.#hasTurns = hasTurns;
    const refresh = throttled(() => this.#read(), 100);
    for (const signal of [route.asked, agentLayer.moved, app.view.changed]) signal.listen(refresh);
    // The route is drawn over these tints.
    app.overlay.add(Depth.ROUTE - 1, (painter) => this.#paint(painter));
    if (!hasTurns) return;
    const hint = "Click an agent, then a tile within its turn";
    app.tools.add({ name: "Move", hint, use: (point) => this.#move(point) });
    const undo = button("Undo move", () => app.connection.call("undo"));
    const end = button("End turn", () => app.connection.call("step"));
    section("Turn", this.#report, row(undo, end));
  }

  /** @param {Point} point */
  async #move(point) {
    const picked = this.#agentLayer.pick(point);
    if (picked) return this.#route.ask({ id: picked.id });
    const chosen = this.#agentLayer.chosenAgent();
    if (!chosen) return notify("Choose an agent first.");
    const to = await this.#app.tools.placeAt(point);
    if (to) await this.#app.connection.call("move", { id: chosen.id, to });
  }

  async #read() {
    const [{ legend, overlay, view }, { from, id }] = [this.#app, this.#route.query];
    const eye = from ?? this.#agentLayer.chosenAgent()?.position;
    const traveller = from ? { from, profile: view.profile } : { id };
    const showsReach = eye && this.#hasTurns && view.shows("reach");
    const showsSight = eye && view.shows("sight");
    [this.#reach, this.#seen] = await Promise.all([
      showsReach ? this.#tiles("reachable", traveller) : [],
      showsSight ? this.#tiles("visible", { from: eye, radius: SIGHT_RADIUS }) : [],
    ]);
    const others = Math.max(this.#reach.length - 1, 0);
    this.#report.textContent = showsReach ? `Tiles to move to: ${others}` : "Choose an agent.";
    legend.set("turn", [...(showsReach ? [REACH] : []), ...(showsSight ? [SIGHT] : [])]);
    overlay.repaint();
  }

  /**
   * The tiles of an answer, or none if the call is refused.
   * @param {string} method
   * @param {object} params
   * @returns {Promise<number[][]>}
   */
  async #tiles(method, params) {
    try {
      return (await this.#app.connection.call(method, params)).tiles;
    } catch (error) {
      if (error instanceof Refusal || error instanceof Offline) return [];
      throw error;
    }
  }

  /** @param {Painter} painter */
  #paint(painter) {
    const outline = (/** @type {number[]} */ tile) => ({
      points: this.#app.world.outline(tile),
      closed: true,
    });
    for (const tile of this.#seen) painter.shape({ ...outline(tile), fill: `${SIGHT.colour}66` });
    for (const tile of this.#reach) {
      painter.shape({ ...outline(tile), fill: `${REACH.colour}55`, stroke: REACH.colour });
    }
  }
}
