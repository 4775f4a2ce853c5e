import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { Viewer, eventually, folder, launch, serve, written } from "./harness.js";

const browser = await launch();
after(() => browser.close());

test("each defect is listed, and a click zooms to it", async (t) => {
  const server = await serve(t, "demo:map");
  const { defects } = await server.call("check");
  const viewer = await Viewer.open(browser, server);
  await viewer.says("[aria-label=Defects]", new RegExp(`${defects.length} defects`));
  await viewer.says("#legend", /defect: overlap/);
  for (const { number, at, message } of [defects[0], defects.at(-1)]) {
    const entry = viewer.page.getByRole("button", { name: new RegExp(`^${number} · `) });
    assert.ok((await entry.innerText()).includes(message));
    await entry.click();
    await eventually(() => {
      const [x, y] = viewer.link().get("at").split(",");
      assert.ok(Math.hypot(x - at[0], y - at[1]) < 0.2 && viewer.link().get("scale") > 12);
    });
  }
  assert.equal(await viewer.page.locator("#clock").isVisible(), false);
  await viewer.close();
});

test("the repair is previewed as arrows, and changes nothing", async (t) => {
  const server = await serve(t, "demo:map");
  const [{ moves, left }, { hash }] = await server.batch([["getrepair"], ["getworld"]]);
  const { from, to } = moves.toSorted((a, b) => b.metres - a.metres)[0];
  const middle = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
  const viewer = await Viewer.open(browser, server, `at=${middle}&scale=32`);
  const ground = await viewer.colour("tiles", middle);
  await viewer.control("Preview the repair").check();
  await viewer.says("#repair", new RegExp(`^${moves.length} moves.* leave ${left} defect`));
  await viewer.says("#legend", /moved by the repair/);
  await viewer.shows("tiles", middle, ground, false);
  assert.equal((await server.call("getworld")).hash, hash);
  await viewer.close();
});

test("two clicks give a route in metres, or the reason why there is none", async (t) => {
  const server = await serve(t, "demo:map");
  const viewer = await Viewer.open(browser, server, "at=70,50&scale=6");
  await viewer.click([55, 30]);
  await viewer.click([75, 80]);
  const { cost } = await server.call("route", { from: [55, 30], to: [75, 80] });
  await viewer.says("#answer", new RegExp(`Route found metres ${written(cost)} search`));
  await viewer.click([55, 30]);
  await viewer.click([116, 84]);
  await viewer.says("#answer", /No route: goal blocked/);
  await viewer.says("#cursor", /not walkable, water/);
  await viewer.close();
});

test("a name that looks like markup stays text", async (t) => {
  const name = "<script>alert(1)</script><img src=x onerror=alert(2)>";
  const structures = [10, 11].map((x) => ({ type: "home", id: name, name, x, z: 10 }));
  const world = `${folder(t)}/<b>.json`;
  const grid = { width: 20, height: 20, tile_size: 1 };
  writeFileSync(world, JSON.stringify({ name, grid, structures }));
  const viewer = await Viewer.open(browser, await serve(t, world), "at=10,10&scale=20");
  await viewer.says("[aria-label=Defects]", /<script>alert\(1\)<\/script>.*<b>\.json/);
  await viewer.hover([10.5, 10]);
  await viewer.says("#cursor", /<script>alert\(1\)<\/script>/);
  assert.equal(await viewer.page.locator("body script, img[src=x]").count(), 0);
  await viewer.close();
});

test("the preview draws a road's trim, and says what is left and why", async (t) => {
  const map = `${folder(t)}/map.json`;
  const structures = [
    { type: "barracks", x: 10, z: 10 },
    { type: "home", x: 30, z: 30, pinned: true },
    { type: "home", x: 31, z: 30, pinned: true },
  ];
  const roads = [{ start: [10, 10], end: [35, 10], width: 2 }];
  const grid = { width: 40, height: 40, tile_size: 1 };
  writeFileSync(map, JSON.stringify({ grid, structures, roads }));
  const server = await serve(t, map);
  const { trims, held } = await server.call("getrepair");
  const viewer = await Viewer.open(browser, server, "at=20,20&scale=16");
  await viewer.control("Preview the repair").check();
  await viewer.says("#repair", /1 road trim leave 1 defect: .*pinned/);
  assert.equal(await viewer.page.locator("#repair li").count(), held.length);
  await viewer.shows("tiles", trims[0].points[0], "#006b6b");
  await viewer.close();
});
