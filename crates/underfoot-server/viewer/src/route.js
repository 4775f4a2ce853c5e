// The route that is shown: between two places, or an agent's.

import { Offline, Refusal } from "./connection.js";
import { button, element, field, formatNumber, row, section, formatPlace } from "./dom.js";
import { parseNumbers } from "./link.js";
import { Depth, PAPER } from "./overlay.js";
import { Signal, throttled } from "./throttle.js";

/** @import { Point } from "./viewport.js" */
/** @import { Entry } from "./legend.js" */
/** @import { App } from "./main.js" */
/** @import { Painter, Label, Shape } from "./overlay.js" */

/**
 * @typedef {{ from?: number[], to?: number[], id?: number }} Query
 * @typedef {{ shapes: Shape[], labels: Label[], legend: Entry[] }} Sketch
 *
 * @typedef {object} Answer
 * @property {"found" | "partial" | "unreachable" | "refused"} status
 * @property {number} [cost]
 * @property {number} [ticks]
 * @property {number[][]} [path]
 * @property {string} [limit]
 * @property {string} [reason]
 * @property {string} [message]
 */

const ENDS = /** @type {const} */ ([
  { end: "from", name: "From", text: "start", colour: "#14a88a" },
  { end: "to", name: "To", text: "goal", colour: "#c2257c" },
]);
/** @type {Sketch} */
const BLANK = { shapes: [], labels: [], legend: [] };

export class Route {
  /** @type {Query} */
  query = {};
  /** @type {Signal} */
  asked = new Signal();
  /** @type {Signal<Answer | undefined>} */
  answered = new Signal();
  /** Asks for the route again, as the world or the traveller has changed. */
  replan = throttled(() => this.#plan(), 100);
  #app;
  #sketch = BLANK;
  #inputs = { from: this.#input("from"), to: this.#input("to") };
  #report = element("div", { id: "answer", role: "status" });
  #actions = row(
    button("Zoom to route", () => this.#frame()),
    button("Clear", () => this.ask({})),
  );

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const fields = ENDS.map(({ end, name }) => field(name, this.#inputs[end]));
    this.panel = section("Route", row(...fields), this.#report, this.#actions);
    const hint = "Click a start, then a goal";
    app.tools.add({ name: "Route", hint, use: (point) => this.#pick(point) });
    app.overlay.add(Depth.ROUTE, (painter) => this.#paint(painter));
  }

  /** @param {Query} query */
  ask(query) {
    const { link } = this.#app;
    this.query = query;
    for (const { end } of ENDS) {
      this.#inputs[end].value = formatPlace(query[end] ?? []);
      this.#inputs[end].setCustomValidity("");
      link.set(end, query[end]);
    }
    link.set("agent", query.id);
    this.#inputs.from.placeholder = query.id === undefined ? "" : `agent ${query.id}`;
    this.#actions.hidden = !query.from && !query.to;
    this.#show(undefined, BLANK);
    this.asked.send();
    this.replan.now();
  }

  /** @param {"from" | "to"} end */
  #input(end) {
    const input = element("input", { type: "text", spellcheck: false, autocomplete: "off" });
    input.onchange = () => {
      const [place, { axes }] = [parseNumbers(input.value), this.#app.world];
      const isValid = place?.length === axes.length || !input.value.trim();
      input.setCustomValidity(isValid ? "" : `Write ${axes.join(", ")}`);
      if (!input.reportValidity()) return;
      this.ask(end === "to" ? { ...this.query, to: place } : { from: place, to: this.query.to });
    };
    return input;
  }

  /** @param {Point} point */
  async #pick(point) {
    const { from, to } = this.query;
    const isGoal = from && !to;
    const place = await this.#app.tools.placeAt(point, { from: isGoal ? from : undefined });
    if (place) this.ask(isGoal ? { from, to: place } : { from: this.#app.world.start(place) });
  }

  async #plan() {
    const [{ connection, world, view }, query] = [this.#app, this.query];
    if (!query.to || (!query.from && query.id === undefined)) return;
    const params = { ...world.orders(query), ...query, profile: query.from && view.profile };
    try {
      // Walking a route to count its ticks can take longer than finding it, so that is not timed.
      const { milliseconds } = await connection.callTimed("route", params);
      const answer = await connection.call("route", { ...params, ...world.thorough });
      const sketch = await connection.ask("route", answer);
      if (query === this.query) this.#show(answer, sketch, milliseconds);
    } catch (error) {
      if (!(error instanceof Refusal || error instanceof Offline)) throw error;
      if (query === this.query) this.#show({ status: "refused", message: error.message }, BLANK);
    }
  }

  /** @param {Answer | undefined} answer @param {Sketch} sketch @param {number} [milliseconds] */
  #show(answer, sketch, milliseconds) {
    const { legend, overlay, world } = this.#app;
    this.#sketch = sketch;
    this.#report.hidden = !answer;
    this.#report.replaceChildren(...(answer ? report(answer, world.costName, milliseconds) : []));
    legend.set("route", sketch.legend);
    overlay.repaint();
    this.answered.send(answer);
  }

  #frame() {
    const { viewport, world } = this.#app;
    const ends = [this.query.from, this.query.to].flatMap((end) => (end ? world.project(end) : []));
    viewport.frame([...ends, ...this.#sketch.shapes.flatMap(({ points }) => points)]);
  }

  /** @param {Painter} painter */
  #paint(painter) {
    for (const shape of this.#sketch.shapes) painter.shape(shape);
    for (const { end, text, colour } of ENDS) {
      const place = this.query[end];
      if (!place) continue;
      const at = this.#app.world.project(place);
      painter.shape({ points: [at], radius: 7, fill: colour, stroke: PAPER, width: 2.5 });
      painter.label({ at, text });
    }
    for (const label of this.#sketch.labels) painter.label(label);
  }
}

/** @param {Answer} answer @param {string} costName @param {number} [milliseconds] */
function report({ status, cost, ticks, limit, reason, message }, costName, milliseconds) {
  /** @type {Record<Answer["status"], [string, string]>} */
  const verdicts = {
    found: ["good", "Route found"],
    partial: ["warning", `Partial route, ended by the limit on ${limit}`],
    unreachable: ["error", `No route: ${reason?.replaceAll("_", " ")}`],
    refused: ["error", "Refused"],
  };
  const [className, verdict] = verdicts[status];
  /** @type {[string, number | undefined][]} */
  const figures = [
    [costName, cost],
    ["ticks", ticks],
    ["search, ms", milliseconds && Number(milliseconds.toPrecision(3))],
  ];
  const boxes = figures.flatMap(([name, value]) =>
    value === undefined || Number.isNaN(value)
      ? []
      : element("div", {}, element("dt", {}, name), element("dd", {}, formatNumber(value))),
  );
  return [
    element("b", { className }, verdict),
    element("p", {}, message ?? ""),
    element("dl", { className: "figures" }, ...boxes),
  ];
}
