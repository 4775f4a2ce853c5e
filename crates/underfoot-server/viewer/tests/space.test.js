import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { Viewer, eventually, folder, launch, serve, written } from "./harness.js";

const [ROUTE, SHIP] = ["#f26b1d", "#ffd84d"];
const browser = await launch();
after(() => browser.close());

function galaxy(t, settings) {
  const world = folder(t);
  writeFileSync(`${world}/world.toml`, `kind = "space"\nunivmax = 8\nplanet_odds = 0\n${settings}`);
  return serve(t, world);
}

test("two clicks give a route, and a sector is described", async (t) => {
  const server = await galaxy(t, "");
  const viewer = await Viewer.open(browser, server, "at=0,0&scale=32");
  await viewer.says("#legend", /edge, which repels/);
  await viewer.hover([2.5, -3.5]);
  await viewer.says("#cursor", /2, -4 sector unvisited bodies none/);

  await viewer.click([-4.2, 1.7]);
  await viewer.click([5.3, 1.1]);
  const { cost, ticks } = await server.call("route", {
    from: [-4.5, 1.5],
    to: [5, 1],
    timed: true,
  });
  const figures = `sectors ${written(cost)} ticks ${ticks} search, ms [\\d.]+`;
  await viewer.says("#answer", new RegExp(`Route found ${figures}`));
  await viewer.shows("overlay", [0.5, 1.5], ROUTE);
  await viewer.type("To", "99, 0");
  await viewer.says("#answer", /Refused Goal: .*8/);
  await viewer.shows("overlay", [0.5, 1.5], "none");
  await viewer.close();
});

test("a ship is added, sent, played, paused, stepped and rewound", async (t) => {
  const server = await galaxy(t, "");
  const viewer = await Viewer.open(browser, server, "at=0,0&scale=32");
  await viewer.tool("Add agent");
  await viewer.click([-4.5, 0.5]);
  await viewer.says("#roster", /#1 idle -4.5, 0.5/);
  await viewer.shows("overlay", [-4.5, 0.5], SHIP);
  await viewer.tool("Send");
  await viewer.click([4.5, 0.5]);
  const [, ticks] = await viewer.says("#answer", /arrives in tick (\d+)/);

  await viewer.press("Step");
  await viewer.says("#tick", /^1$/);
  await viewer.control("Ticks a second").selectOption("60");
  await viewer.press("Play");
  await viewer.says("#events", new RegExp(`tick ${ticks}: #1 arrived`));
  await viewer.press("Pause");
  await eventually(async () => assert.equal((await server.call("getserver")).tick_rate, 0));
  await viewer.says("#legend", /entered or scanned.*trail/);
  await viewer.shows("tiles", [0.5, 0.8], "#263a63");
  await viewer.press("Clear");
  await viewer.shows("overlay", [0, 0.5], "none", false);

  await viewer.control("Ticks to step or rewind").selectOption("1000");
  for (let { tick } = await server.call("getworld"); tick > 0;) {
    await viewer.press("Rewind");
    tick = Math.max(0, tick - 1000);
    await viewer.says("#tick", new RegExp(`^${written(tick)}$`));
  }
  await viewer.says("#roster", /#1 moving -4.5, 0.5/);
  await viewer.shows("tiles", [0.5, 0.8], "#12172b");
  await viewer.shows("overlay", [0, 0.5], "none");
  await viewer.close();
});

for (const [event, wrap, meaning] of [
  ["impact", false, "impact"],
  ["wrapped", true, "wrap"],
]) {
  test(`the ${meaning} at the edge is marked, and a rewind unmarks it`, async (t) => {
    const server = await galaxy(t, `wrap = ${wrap}`);
    await server.call("spawn", { id: 7, at: [5.5, 2.5], acceleration: 10000 });
    const viewer = await Viewer.open(browser, server, "at=0,0&scale=32");
    await viewer.says("#roster", /#7/);
    await viewer.tool("Send");
    await viewer.click([5.5, 2.5]);
    await viewer.tool("Steer");
    await viewer.click([12, 2.5]);
    await viewer.says("#roster", /#7 moving/);
    const { events } = await server.call("step", { ticks: 30 });
    const { tick, sector } = events.find(({ type }) => type === event);
    await viewer.says("#events", new RegExp(`tick ${tick}: #7 ${event}`));
    await viewer.says("#legend", new RegExp(` ${meaning}$`));
    const onRing = [sector[0] + 0.5, sector[1] + 0.5 - 9 / 32];
    await viewer.shows("overlay", onRing, "none", false);
    await server.call("rewind", { tick: 1 });
    await viewer.says("#legend", /trail$|ship$/);
    await viewer.shows("overlay", onRing, "none");
    await viewer.close();
  });
}

test("one long step draws the trail up to the edge, and a start is where its route is", async (t) => {
  const server = await galaxy(t, "wrap = true");
  await server.call("spawn", { id: 1, at: [-4.5, 2.5], heading: 80, speed: 30_000 });
  const viewer = await Viewer.open(browser, server, "at=0,0&scale=32&from=-3,-4&to=2.1,-4.9");
  await viewer.says("#roster", /#1/);
  await viewer.shows("overlay", [-3, -4], "#14a88a");
  await viewer.shows("overlay", [2.5, -4.5], "#c2257c");
  await server.call("step", { ticks: 33 });
  await viewer.says("#legend", /trail wrap$/);
  const onCourse = (x) => [x, 2.5 - (x + 4.5) * Math.tan(Math.PI / 18)];
  for (const x of [-2, 3, 8.8]) {
    // Between readings only sectors are known, so the trail is within one of the true course.
    const across = Array.from({ length: 32 }, (_, step) => [x, onCourse(x)[1] + (step - 16) / 24]);
    await eventually(async () => {
      const colours = await Promise.all(across.map((point) => viewer.colour("overlay", point)));
      assert.ok(
        colours.some((colour) => /^#ffd[789]4/.test(colour)),
        `no trail at x = ${x}`,
      );
    });
  }
  await viewer.close();
});
