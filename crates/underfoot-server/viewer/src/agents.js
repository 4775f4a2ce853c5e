// The list of agents, and the tools that add and send them.

import { button, formatCount, element, notify, row, section, swatch, formatPlace } from "./dom.js";
import { throttled } from "./throttle.js";

/** @import { Point } from "./viewport.js" */
/** @import { Agent, AgentLayer } from "./agent-layer.js" */
/** @import { App } from "./main.js" */
/** @import { Route } from "./route.js" */

const MOST_LISTED = 50;
const LATEST_EVENTS = 3;

export class Agents {
  #app;
  #agentLayer;
  #route;
  #count = element("p", { id: "population" });
  #roster = element("ul", { id: "roster", className: "list" });
  #events = element("ul", { id: "events", className: "quiet", ariaLabel: "Latest events" });
  #search = element("input", { type: "text", placeholder: "Find by id", ariaLabel: "Find by id" });
  #orders = row(
    button("Stop", () => this.#order("stop")),
    button("Remove", () => this.#order("despawn")),
  );

  /** @param {App} app @param {AgentLayer} agentLayer @param {Route} route */
  constructor(app, agentLayer, route) {
    this.#app = app;
    this.#agentLayer = agentLayer;
    this.#route = route;
    section("Agents", row(this.#count, this.#search), this.#roster, this.#orders, this.#events);
    app.tools.add({
      name: "Send",
      hint: "Click an agent, then where it should go",
      use: (point) => this.#send(point),
    });
    app.tools.add({
      name: "Add agent",
      hint: "Click where it should stand",
      use: (point) => this.#spawn(point),
    });
    this.#search.oninput = () => this.#list();
    agentLayer.moved.listen(throttled(() => this.#list(), 250));
    route.asked.listen(() => {
      agentLayer.chosen = route.query.id;
      this.#list();
    });
    app.connection.changed.listen(({ change, events = [] }) => {
      if (change === "rewound" || change === "restarted") this.#events.replaceChildren();
      const latest = events.filter(({ type }) => !app.world.routine.includes(type));
      for (const { tick, id, type } of latest.slice(-LATEST_EVENTS)) {
        this.#events.prepend(element("li", {}, `tick ${tick}: #${id} ${type.replace("_", " ")}`));
        this.#events.children[LATEST_EVENTS]?.remove();
      }
    });
  }

  /** @param {Point} point */
  async #send(point) {
    const { connection, tools, world } = this.#app;
    const chosen = this.#agentLayer.chosenAgent();
    // The click after selecting an agent always sets its goal, or no goal could be set in a crowd.
    const picked = chosen && !this.#route.query.to ? undefined : this.#agentLayer.pick(point);
    if (picked) return this.#route.ask({ id: picked.id });
    if (!chosen) return notify("Choose an agent first.");
    const { id } = chosen;
    const to = await tools.placeAt(point, { from: chosen.position });
    if (!to) return;
    await connection.call("goto", { ...world.orders(), id, to });
    this.#route.ask({ id, to });
  }

  /** @param {Point} point */
  async #spawn(point) {
    const { connection, tools, view, world } = this.#app;
    const place = await tools.placeAt(point, { from: undefined });
    if (!place) return;
    /** @type {{ agents: { id: number }[] }} Those that are on no map have ids too. */
    const { agents } = await connection.call("getagents");
    let id = 1;
    for (const agent of agents) if (agent.id === id) id += 1;
    await connection.call("spawn", { id, at: world.start(place), profile: view.profile });
    this.#route.ask({ id });
  }

  /** @param {"stop" | "despawn"} method */
  async #order(method) {
    const id = this.#agentLayer.chosen;
    await this.#app.connection.call(method, { id });
    this.#route.ask(method === "stop" ? { id } : {});
  }

  /** @param {number} id */
  #visit(id) {
    const { viewport, tools, world } = this.#app;
    const agent = this.#agentLayer.agents.get(id);
    if (agent) viewport.visit(agent.at, world.closest / 16);
    tools.choose("Send");
    if (id !== this.#agentLayer.chosen) this.#route.ask({ id });
  }

  #list() {
    const [{ agents }, chosen] = [this.#agentLayer, this.#agentLayer.chosenAgent()];
    const sought = this.#search.value.replace("#", "").trim();
    const listed = [];
    for (const agent of agents.values()) {
      if (String(agent.id).startsWith(sought) && listed.push(agent) === MOST_LISTED) break;
    }
    if (chosen && !listed.includes(chosen)) listed.unshift(chosen);

    this.#count.textContent = formatCount(agents.size, "agent");
    this.#search.hidden = agents.size < 8 && !sought;
    this.#orders.hidden = !chosen;
    // Buttons are filled in again and not replaced, so that they keep the focus as agents move.
    const items = this.#roster.children;
    while (items.length > listed.length) items[listed.length]?.remove();
    while (items.length < listed.length) {
      this.#roster.append(element("li", {}, element("button", { className: "row" })));
    }
    const buttons = this.#roster.querySelectorAll("button");
    listed.forEach((agent, index) => buttons[index] && this.#fill(buttons[index], agent));
  }

  /** @param {HTMLButtonElement} entry @param {Agent} agent */
  #fill(entry, { id, colour, note, position }) {
    entry.ariaCurrent = String(id === this.#agentLayer.chosen);
    entry.onclick = () => this.#visit(id);
    const where = element("span", { className: "quiet" }, formatPlace(position));
    entry.replaceChildren(swatch(colour), `#${id} ${note} `, where);
  }
}
