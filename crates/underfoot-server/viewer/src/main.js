// Puts the viewer together.

import { Agents } from "./agents.js";
import { Chart } from "./chart.js";
import { Clock } from "./clock.js";
import { Connection, Offline, Refusal } from "./connection.js";
import { followCursor } from "./cursor.js";
import { copier, find, messageOf, notify } from "./dom.js";
import { Fleet } from "./fleet.js";
import { Legend } from "./legend.js";
import { Link } from "./link.js";
import { Depth, Overlay } from "./overlay.js";
import { Route } from "./route.js";
import { Tiles } from "./tiles.js";
import { Tools } from "./tools.js";
import { View } from "./view.js";
import { worldOf } from "./worlds/index.js";

/** @import { World } from "./worlds/world.js" */

/**
 * @typedef {object} App What every part of the page may use.
 * @property {Connection} connection
 * @property {World} world
 * @property {Link} link
 * @property {View} view
 * @property {Chart} chart
 * @property {Overlay} overlay
 * @property {Legend} legend
 * @property {Tools} tools
 */

/** @param {Connection} connection */
async function start(connection) {
  await connection.open();
  const [{ summary, plane, shape }, { methods }] = await Promise.all([
    survey(connection),
    connection.call("rpc.discover"),
  ]);
  document.title = `Underfoot: ${summary.kind}`;
  find("#kind", HTMLElement).textContent = summary.kind;

  const names = methods.map((/** @type {{ name: string }} */ { name }) => name);
  const world = worldOf(summary, new Set(names));
  const link = new Link();
  const view = new View(link, plane.layers, world);
  const chart = new Chart(link, plane.bounds, world.closest);
  const [overlay, legend] = [new Overlay(chart), new Legend()];
  const tools = new Tools(connection, chart, view);
  const app = { connection, world, link, view, chart, overlay, legend, tools };

  world.addTraveller(app);
  const route = new Route(app);
  const fleet = world.runs ? new Fleet(app) : undefined;
  view.addPanel();
  if (fleet) new Agents(app, fleet, route);
  world.addPanels(app, route, fleet);
  const tiles = new Tiles(connection, chart, view, plane.tile_side);
  keepPicture(app, tiles, route);
  followCursor(app);
  bindKeys(app, route, world.runs ? new Clock(app) : undefined);
  copier(find("#copy-link", HTMLButtonElement), () => link.toString());

  // Now that all parts listen, this has each of them read the world.
  await connection.subscribe();
  /** @param {string} key */
  const place = (key) => [link.numbers(key)].find((it) => it?.length === world.axes.length);
  const from = place("from");
  route.ask({ from, to: place("to"), id: from ? undefined : link.numbers("agent")?.[0] });
  tiles.addTo(chart.map);
  connection.changed.listen(async ({ change }) => {
    if (change === "restarted" && (await survey(connection)).shape !== shape) location.reload();
  });
}

/**
 * Reads the world. The page is built for one `shape`, and starts afresh if the world gets another.
 * @param {Connection} connection
 */
async function survey(connection) {
  const [summary, plane] = await Promise.all([
    connection.call("getworld"),
    connection.ask("plane"),
  ]);
  return { summary, plane, shape: JSON.stringify([summary.kind, summary.heights, plane]) };
}

/**
 * Keeps the tiles and the route true to the world.
 * @param {App} app
 * @param {Tiles} tiles
 * @param {Route} route
 */
function keepPicture({ chart, connection, legend, overlay, view, world }, tiles, route) {
  const annotate = () => {
    // The fullest legend sets the order, which keeps it steady as tiles come and go.
    const legends = tiles.current().map((tile) => tile.legend);
    legend.set("tiles", legends.sort((a, b) => b.length - a.length).flat());
    overlay.repaint();
  };
  tiles.loaded.listen(annotate);
  chart.map.on("moveend", annotate);
  overlay.add(Depth.LABELS, (brush) => {
    for (const { labels } of tiles.current()) labels.forEach((label) => brush.label(label));
  });
  let { profile } = view;
  view.changed.listen(() => {
    tiles.refresh.now();
    overlay.repaint();
    if (profile !== view.profile) route.replan.now();
    ({ profile } = view);
  });
  connection.changed.listen((change) => {
    if (world.altersPicture(change)) tiles.refresh();
    if (world.altersRoutes(change)) route.replan();
  });
}

/** @param {App} app @param {Route} route @param {Clock | undefined} clock */
function bindKeys({ chart, tools }, route, clock) {
  /** @type {Record<string, (() => unknown) | undefined>} */
  const keys = {
    Enter: () => tools.use(chart.middle()),
    Escape: () => route.ask({}),
    Home: () => chart.showAll(),
    " ": () => clock?.toggle(),
    ".": () => clock?.step(),
    ",": () => clock?.rewind(),
  };
  chart.element.addEventListener("keydown", (event) => {
    const { key, ctrlKey, metaKey, altKey } = event;
    const act = /^[1-5]$/.test(key) ? () => tools.choose(Number(key)) : keys[key];
    if (!act || ctrlKey || metaKey || altKey) return;
    event.preventDefault();
    act();
  });
}

// A refusal ends whatever asked for it, and is shown here. Any other error is the page's own fault.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal || event.reason instanceof Offline) event.preventDefault();
  if (!(event.reason instanceof Offline)) notify(messageOf(event.reason));
});

const connection = new Connection();
connection.reached.listen((isReached) => (find("#offline", HTMLElement).hidden = isReached));
void start(connection);
