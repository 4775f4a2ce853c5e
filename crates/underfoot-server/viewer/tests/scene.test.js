// The 3D view.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { CAVE_FLOOR, SURFACE, cave } from "./cave.js";
import { Viewer, eventually, launch } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const SMALL = { viewport: { width: 980, height: 600 } };
const isGreen = ([red, green, blue]) => green > red + 15 && green > blue + 15;
const isOrange = ([red, green, blue]) => red > green + 50 && green > blue;

test("a cave is cut open, routed through and walked in 3D", async (t) => {
  const server = await cave(t);
  // From straight above, what is level with the camera's target lies where it does on the map.
  const link = `at=8,6&scale=30&orbit=0,0,${CAVE_FLOOR}`;
  const viewer = await Viewer.open(browser, server, link, SMALL);
  const sees = (point, check) => eventually(async () => assert.ok(check(await viewer.seen(point))));
  await sees([5.5, 7.5], isGreen);
  await viewer.hover([8.1, 6.1]);
  await viewer.says("#cursor", new RegExp(`^8, ${SURFACE}, 6\\D.*minecraft:grass_block`));

  await viewer.type("Highest y shown", "2");
  await viewer.says("#legend", /cut by the slice/);
  await viewer.click([3.5, 4.5]);
  await viewer.click([8.5, 4.5]);
  await viewer.says("#answer", /Route found cost 50 /);
  assert.equal(await viewer.control("From").inputValue(), `3, ${CAVE_FLOOR}, 4`);
  await sees([6, 4.47], isOrange);

  await viewer.tool("Add agent");
  await viewer.click([3.5, 7.5]);
  await sees([3.45, 7.55], isOrange);
  await viewer.tool("Send");
  await viewer.click([8.5, 7.5]);
  const [, ticks] = await viewer.says("#answer", /goal 8, 1, 7 arrives in tick (\d+)/);
  await server.call("step", { ticks: Number(ticks) });
  await sees([8.5, 7.55], isOrange);
  await sees([3.45, 7.55], (colour) => !isOrange(colour));

  await viewer.tool("Place block");
  await viewer.type("Block to place", "oak_leaves");
  await viewer.click([5.5, 5.5]);
  await sees([5.4, 5.5], isGreen);
  await viewer.tool("Remove block");
  await viewer.click([5.4, 5.5]);
  await sees([5.4, 5.5], (colour) => !isGreen(colour));
  await viewer.close();
});

test("a drag orbits and is no click, and the map comes back", async (t) => {
  const viewer = await Viewer.open(browser, await cave(t), "at=8,6&scale=24", SMALL);
  const { mouse } = viewer.page;
  await viewer.press("3D view");
  await eventually(() => assert.equal(viewer.link().get("orbit"), `25,52,${SURFACE}`));
  await viewer.hover([8, 6]);
  await mouse.down();
  await viewer.hover([3, 6]);
  await mouse.up();
  await eventually(() => assert.ok(parseInt(viewer.link().get("orbit")) > 60));
  assert.equal(await viewer.control("From").inputValue(), "");
  await viewer.press("3D view");
  await viewer.shows("tiles", [8, 6], "none", false);
  await eventually(() => assert.equal(viewer.link().get("orbit"), null));
  await viewer.close();
});
