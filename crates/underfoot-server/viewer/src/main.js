// Puts the viewer together.

import { Agents } from "./agents.js";
import { Viewport } from "./viewport.js";
import { Clock } from "./clock.js";
import { Connection, Offline, Refusal } from "./connection.js";
import { followCursor } from "./cursor.js";
import { copyButton, find, messageOf, notify } from "./dom.js";
import { AgentLayer } from "./agent-layer.js";
import { Legend } from "./legend.js";
import { Link } from "./link.js";
import { Depth, Overlay } from "./overlay.js";
import { Route } from "./route.js";
import { addSceneSwitch } from "./scene/switch.js";
import { slicer } from "./slice.js";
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
 * @property {Viewport} viewport
 * @property {Overlay} overlay
 * @property {Legend} legend
 * @property {Tools} tools
 */

/** @param {Connection} connection */
async function start(connection) {
  await connection.open();
  const [{ summary, plane, shape }, { methods }] = await Promise.all([
    describeWorld(connection),
    connection.call("rpc.discover"),
  ]);
  document.title = `Underfoot: ${summary.kind}`;
  find("#kind", HTMLElement).textContent = summary.kind;

  const names = methods.map((/** @type {{ name: string }} */ { name }) => name);
  const world = worldOf(summary, new Set(names));
  const link = new Link();
  const view = new View(link, plane.layers, world);
  const viewport = new Viewport(link, plane.bounds, world.closest);
  const [overlay, legend] = [new Overlay(viewport), new Legend()];
  const tools = new Tools(connection, viewport, view);
  const app = { connection, world, link, view, viewport, overlay, legend, tools };

  world.addTraveller(app);
  const route = new Route(app);
  const agentLayer = world.runs ? new AgentLayer(app) : undefined;
  const layers = view.addPanel();
  if (world.heights) layers.append(slicer(app, world.heights));
  if (agentLayer) new Agents(app, agentLayer, route);
  world.addPanels(app, route, agentLayer);
  const tiles = new Tiles(connection, viewport, view, plane.tile_side);
  refreshOnChange(app, tiles, route);
  followCursor(app);
  bindKeys(app, route, world.runs ? new Clock(app) : undefined);
  copyButton(find("#copy-link", HTMLButtonElement), () => link.toString());

  // Every part is listening by now, so this makes each of them read the world.
  await connection.subscribe();
  /** @param {string} key */
  const place = (key) => [link.numbers(key)].find((it) => it?.length === world.axes.length);
  const from = place("from");
  const id = link.numbers("agent")?.find((it) => Number.isInteger(it) && it >= 0);
  route.ask({ from, to: place("to"), id: from ? undefined : id });
  tiles.addTo(viewport.map);
  if (world.heights) addSceneSwitch(app, tiles, route, agentLayer);
  const reloadIfChanged = async () => {
    if ((await describeWorld(connection)).shape !== shape) link.reload();
  };
  connection.changed.listen(({ change }) => change === "restarted" && reloadIfChanged());
  await reloadIfChanged();
}

/**
 * Reads the world. The page is built for one `shape`, which covers the map and the rules, and starts
 * afresh if the world gets another.
 * @param {Connection} connection
 */
async function describeWorld(connection) {
  const [summary, plane] = await Promise.all([
    connection.call("getworld"),
    connection.ask("plane"),
  ]);
  const { kind, fingerprint, heights } = summary;
  return { summary, plane, shape: JSON.stringify([kind, fingerprint, heights, plane]) };
}

/**
 * Refreshes the tiles and the route when the world changes.
 * @param {App} app
 * @param {Tiles} tiles
 * @param {Route} route
 */
function refreshOnChange({ viewport, connection, legend, overlay, view, world }, tiles, route) {
  const annotate = () => {
    // The fullest legend sets the order, which keeps it steady as tiles come and go.
    const legends = tiles.current().map((tile) => tile.legend);
    legend.set("tiles", legends.sort((a, b) => b.length - a.length).flat());
    overlay.repaint();
  };
  tiles.loaded.listen(annotate);
  viewport.map.on("moveend", annotate);
  overlay.add(Depth.LABELS, (painter) => {
    for (const { labels } of tiles.current()) labels.forEach((label) => painter.label(label));
  });
  let { profile } = view;
  view.changed.listen(() => {
    tiles.refresh.now();
    overlay.repaint();
    if (profile !== view.profile) route.replan.now();
    ({ profile } = view);
  });
  view.outdated.listen(tiles.refresh);
  connection.changed.listen((change) => {
    if (world.altersPicture(change)) view.outdated.send();
    if (route.query.id !== undefined || world.altersRoutes(change)) route.replan();
  });
}

/** @param {App} app @param {Route} route @param {Clock | undefined} clock */
function bindKeys({ viewport, tools }, route, clock) {
  /** @type {Record<string, (() => unknown) | undefined>} */
  const keys = {
    Enter: () => tools.use(tools.middle()),
    Escape: () => route.ask({}),
    Home: () => viewport.showAll(),
    " ": () => clock?.toggle(),
    ".": () => clock?.step(),
    ",": () => clock?.rewind(),
    z: () => clock?.undo(),
  };
  viewport.element.addEventListener("keydown", (event) => {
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
connection.reached.listen((state) => {
  for (const id of ["offline", "denied"]) find(`#${id}`, HTMLElement).hidden = state !== id;
});
find("#log-in", HTMLElement).onclick = () => {
  // With no token in the address, the browser asks for one.
  history.replaceState(null, "", location.pathname + location.hash);
  location.reload();
};
void start(connection);
