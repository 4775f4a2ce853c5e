// The list of agents, and the tools that add and send them.

import {
  button,
  find,
  formatCount,
  element,
  notify,
  row,
  section,
  swatch,
  formatPlace,
} from "./dom.js";
import { eventList } from "./events.js";
import { throttled } from "./throttle.js";

/** @import { Agent, AgentLayer } from "./agent-layer.js" */
/** @import { App } from "./main.js" */
/** @import { Route } from "./route.js" */
/** @import { Spot } from "./tools.js" */

const MOST_LISTED = 50;

export class Agents {
  #app;
  #agentLayer;
  #route;
  #count = element("p", { id: "population" });
  #roster = element("ul", { id: "roster", className: "list" });
  /** @type {number | undefined} The agent that the list was last scrolled to. */
  #scrolledTo;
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
    section("Agents", row(this.#count, this.#search), this.#roster, this.#orders, eventList(app));
    app.tools.add({
      name: "Send",
      hint: "Click an agent, then where it should go. Shift sends it to another agent's place",
      use: (spot) => this.#send(spot),
    });
    app.tools.add({
      name: "Add agent",
      hint: "Click where it should stand",
      use: (spot) => this.#spawn(spot),
    });
    this.#search.oninput = () => this.#list();
    agentLayer.moved.listen(throttled(() => this.#list(), 250));
    route.asked.listen(() => {
      agentLayer.chosen = route.query.id;
      this.#list();
    });
  }

  /** @param {Spot} spot */
  async #send(spot) {
    const [{ connection, tools, world }, { id }] = [this.#app, this.#route.query];
    const picked = spot.shiftKey ? undefined : this.#agentLayer.pick(spot);
    if (picked) return this.#route.ask({ id: picked.id });
    if (id === undefined) return notify("Choose an agent first.");
    const to = await tools.placeAt(spot);
    if (!to) return;
    const { message } = await connection.call("goto", { ...world.orders(), id, to });
    if (message) notify(message);
    this.#route.ask({ id });
  }

  /** @param {Spot} spot */
  async #spawn(spot) {
    const { connection, tools, view, world } = this.#app;
    const place = await tools.placeAt(spot);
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
    // No element is replaced as agents move: that would lose the focus, and a click that has begun.
    const items = this.#roster.children;
    while (items.length > listed.length) items[listed.length]?.remove();
    while (items.length < listed.length) {
      this.#roster.append(element("li", {}, blankEntry()));
    }
    const buttons = this.#roster.querySelectorAll("button");
    listed.forEach((agent, index) => buttons[index] && this.#fill(buttons[index], agent));
    const entry = chosen && buttons[listed.indexOf(chosen)];
    if (entry && chosen.id !== this.#scrolledTo) this.#scrollTo(entry);
    this.#scrolledTo = chosen?.id;
  }

  /** @param {HTMLElement} entry */
  #scrollTo(entry) {
    const panel = find("#panel", HTMLElement);
    if (panel.scrollHeight > panel.clientHeight) return entry.scrollIntoView({ block: "nearest" });
    // In a narrow window the whole page scrolls, and the map must stay in view.
    const { scrollTop, clientHeight } = this.#roster;
    const least = entry.offsetTop + entry.offsetHeight - clientHeight;
    this.#roster.scrollTop = Math.min(Math.max(scrollTop, least), entry.offsetTop);
  }

  /** @param {HTMLButtonElement} entry @param {Agent} agent */
  #fill(entry, { id, colour, note, position }) {
    entry.ariaCurrent = String(id === this.#agentLayer.chosen);
    entry.onclick = () => this.#visit(id);
    const [mark, name, where] = entry.querySelectorAll("span");
    if (!mark || !name || !where) return;
    mark.style.background = colour;
    name.textContent = `#${id} ${note}`;
    where.textContent = formatPlace(position);
  }
}

function blankEntry() {
  const parts = [swatch(""), element("span"), element("span", { className: "quiet" })];
  return element("button", { className: "row" }, ...parts);
}
