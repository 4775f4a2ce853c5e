import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { crowd, onPlane } from "./crowd.js";
import { AXIAL, Viewer, eventually, folder, launch, serve, written } from "./harness.js";

const [REDS, GREENS] = ["#d63c3c", "#2e9e4f"];
const browser = await launch();
after(() => browser.close());

test("zones and buildings are shown, and the faction decides the route", async (t) => {
  const server = await serve(t, AXIAL);
  const viewer = await Viewer.open(browser, server, "at=0,0&scale=8");
  await viewer.says("#legend", /zone of reds \(own\).*zone of greens \(closed\)/);
  await viewer.hover(onPlane([32, 12]));
  await viewer.says("#cursor", /32, 12 .*zone greens building 2 keep/);

  const [from, to] = [
    [-20, 0],
    [32, 7],
  ];
  await viewer.click(onPlane(from));
  await viewer.click(onPlane(to));
  const { message } = await server.call("route", { from, to, profile: "reds" });
  await viewer.says("#answer", /No route/);
  const shown = await viewer.page.locator("#answer p").last().innerText();
  assert.equal(shown.toLowerCase().replace(/[“”]/g, "`"), `${message}.`);

  await viewer.control("Faction").selectOption("greens");
  await viewer.control("Vehicle").selectOption("wagon");
  const profile = "greens/wagon";
  const { cost, ticks, path } = await server.call("route", { from, to, profile, timed: true });
  await viewer.says("#answer", new RegExp(`Route found cost ${written(cost)} ticks ${ticks} `));
  await viewer.says("#legend", /zone of greens \(own\)/);
  await viewer.shows("overlay", onPlane([-10, 0]), "#f26b1d");
  await viewer.press("Copy waypoints");
  await eventually(async () => assert.deepEqual(JSON.parse(await viewer.clipboard()), path));
  await viewer.close();
});

test("under Taurion's rules the waypoints are copied encoded", async (t) => {
  const game = new URL("../../../underfoot-taurion/tests/fixtures", import.meta.url);
  const server = await serve(t, fileURLToPath(game));
  const viewer = await Viewer.open(browser, server, "from=0,0&to=4,1");
  await viewer.says("#answer", /Route found/);
  const { path } = await server.call("route", { from: [0, 0], to: [4, 1], profile: "r" });
  await eventually(async () => {
    await viewer.press("Copy waypoints");
    const waypoints = await server.call("decodewaypoints", { encoded: await viewer.clipboard() });
    assert.deepEqual(
      waypoints.map(({ x, y }) => [x, y]),
      path,
    );
  });
  await viewer.close();
});

test("a vehicle is picked and sent, and arrives in the ticks that were shown", async (t) => {
  const server = await serve(t, AXIAL);
  await server.call("spawn", { id: 5, at: [-10, 0], profile: "greens" });
  const viewer = await Viewer.open(browser, server, "at=0,0&scale=20");
  await viewer.shows("overlay", onPlane([-10, 0]), GREENS);
  await viewer.tool("Send");
  await viewer.click(onPlane([-10, 0]));
  await viewer.click(onPlane([15, 0]));
  const [, ticks] = await viewer.says("#answer", /arrives in tick (\d+)/);
  await viewer.control("Ticks to step or rewind").selectOption("10");
  await viewer.press("Step");
  await viewer.says("#events", new RegExp(`tick ${ticks}: #5 arrived`));
  await viewer.press("Clear");
  await viewer.shows("overlay", onPlane([15, 0]), GREENS);

  await viewer.tool("Add agent");
  await viewer.click(onPlane([3, 0]));
  await viewer.shows("overlay", onPlane([3, 0]), REDS);
  await viewer.press("Remove");
  await viewer.says("#population", /^1 agent$/);
  await server.call("settile", { at: [3, 0], terrain: "water" });
  await viewer.shows("tiles", onPlane([3, 0]), "#8fbcd9");
  await viewer.click(onPlane([3, 0]));
  await viewer.says("#notice", /^3,0 is on an obstacle\.$/);
  await viewer.close();
});

test("a turn is played: reach, sight, rivers, a move, its undoing and a barrier", async (t) => {
  const server = await serve(t, folder(t, "hex"));
  const oddRow = ([x, y]) => [x + (y & 1) / 2, (y * Math.sqrt(3)) / 2];
  const { layout } = await server.call("getworld", {});
  assert.equal(layout, "odd-r");
  await server.call("spawn", { id: 5, at: [9, 1], profile: "reds" });
  const viewer = await Viewer.open(browser, server, "at=9,0&scale=24");
  await viewer.shows("overlay", oddRow([9, 1]), REDS);
  await viewer.says("#legend", /river/);

  await viewer.tool("Move");
  await viewer.click(oddRow([9, 1]));
  const { tiles } = await server.call("reachable", { id: 5 });
  await viewer.says("#turn", new RegExp(`: ${tiles.length - 1}$`));
  await viewer.shows("overlay", oddRow([8, -1]), "none", false);
  await viewer.control("sight").check();
  await viewer.says("#legend", /in sight/);
  await viewer.click(oddRow([8, -1]));
  await viewer.shows("overlay", oddRow([8, -1]), REDS);
  await viewer.press("Undo move");
  await viewer.shows("overlay", oddRow([9, 1]), REDS);

  await viewer.type("To", "-9, 0");
  await viewer.says("#legend", /where a turn ends/);
  await server.call("settile", { at: [-9, 0], terrain: "water" });
  await viewer.says("#legend", /can be reached.*barrier/);
  await viewer.close();
});

test("a name that looks like markup stays text", async (t) => {
  const copy = folder(t);
  cpSync(AXIAL, copy, { recursive: true });
  const manifest = `${copy}/world.toml`;
  const text = readFileSync(manifest, "utf8");
  writeFileSync(manifest, text.replace(/"(reds|road|keep)"/g, '"<script>$1"'));
  const server = await serve(t, manifest);
  await server.call("spawn", { id: 1, at: [0, 0], profile: "<script>reds" });
  const viewer = await Viewer.open(browser, server, "at=0,0&scale=8");
  await viewer.hover(onPlane([-34, -10]));
  await viewer.says("#cursor", /zone <script>reds building 1 <script>keep/);
  await viewer.says("#legend", /<script>road/);
  await viewer.says("#roster", /<script>reds/);
  assert.equal(await viewer.control("Faction").inputValue(), "<script>reds");
  assert.equal(await viewer.page.locator("body script").count(), 0);
  await viewer.close();
});

test("10,000 moving vehicles on the full map add no elements and fetch no tiles", async (t) => {
  const server = await serve(t, "demo:hex");
  await crowd(server, 10_000);
  const viewer = await Viewer.open(browser, server);
  await viewer.says("#population", /^10,000 agents/);
  await viewer.page.waitForLoadState("networkidle");
  await viewer.drawn();
  let tiles = 0;
  viewer.page.on("request", (request) => (tiles += request.url().endsWith("/tile")));
  const picture = () => viewer.page.locator("#map canvas").evaluate((it) => it.toDataURL());
  const before = await picture();
  await viewer.press("Play");
  await viewer.says("#tick", /\d\d/);
  await eventually(async () => assert.ok((await picture()) !== before));
  await viewer.press("Pause");
  assert.equal(tiles, 0);
  assert.ok((await viewer.page.locator("*").count()) < 1000);

  // From the whole map down to one tile.
  await viewer.control("Find by id").fill("9999");
  await viewer.says("#roster", /^#9999/);
  await viewer.page.locator("#roster button").click();
  await eventually(async () => {
    await viewer.press("Zoom in");
    assert.ok(viewer.link().get("scale") >= 128);
  });
  await viewer.page.locator("#map").hover();
  await viewer.says("#cursor", /vehicles .*#9999/);
  await viewer.close();
});
