// Rewinding, an agent's trip, and choosing agents. They are alike in every world that runs.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { onPlane } from "./crowd.js";
import { AXIAL, TRIP, Viewer, eventually, folder, launch, serve } from "./harness.js";

const VIEW = "at=0,0&scale=20";
const browser = await launch();
after(() => browser.close());

test("a rewind keeps the set-up and the events that stand, and edits are undone", async (t) => {
  const server = await serve(t, AXIAL);
  await server.call("spawn", { id: 7, at: [-10, 0], profile: "reds" });
  const viewer = await Viewer.open(browser, server, `${VIEW}&agent=7`);
  await viewer.tool("Send");
  await viewer.click(onPlane([0, 0]));
  const [shown, arrival] = await viewer.says("#answer", /Agent 7 is on its way.* tick (\d+)/);
  const { hash } = await server.call("getworld");

  // All in one task, so that no answer comes between them.
  const pressQuickly = (id, count) =>
    viewer.page.locator(id).evaluate((button, count) => {
      for (let press = 0; press < count; press++) button.click();
    }, count);
  await pressQuickly("#step", Number(arrival) + 5);
  await pressQuickly("#rewind", 3);
  await viewer.says("#tick", new RegExp(`^${Number(arrival) + 2}$`));
  await viewer.says("#events", new RegExp(`^tick ${arrival}: #7 arrived$`));
  await pressQuickly("#rewind", Number(arrival) + 2);
  await viewer.says("#tick", /^0$/);
  await viewer.says("#answer", new RegExp(`^${shown}$`));
  await viewer.says("#events", /^$/);
  assert.equal((await server.call("getworld")).hash, hash);

  await viewer.press("Undo");
  await viewer.says("#answer", /Agent 7 has no goal/);
  await viewer.press("Undo");
  await viewer.says("#answer", /^There is no agent 7 now$/);
  await viewer.press("Undo");
  await viewer.says("#notice", /^There is no edit left to undo\.$/);
  await viewer.close();
});

test("the panel shows the trip that an agent is on, and marks a plan as one", async (t) => {
  const server = await serve(t, AXIAL);
  await server.call("spawn", { id: 1, at: [-10, 0], profile: "reds" });
  await server.call("goto", { id: 1, to: [15, 0] });
  const [{ arrival }] = (await server.call("getagents")).agents;
  const viewer = await Viewer.open(browser, server, VIEW);
  await viewer.page.locator("#roster button").click();
  const trip = new RegExp(`^Agent 1 is on its way goal 15, 0 arrives in tick ${arrival}$`);
  await viewer.says("#answer", trip);
  await viewer.says("#legend", /the agent's trip/);

  await viewer.type("To", "32, 12");
  await viewer.says("#answer", /^Only a plan: agent 1 has not been given this order\. No route/);
  await viewer.type("To", "20, 0");
  const [, before] = await viewer.says("#answer", /^Only a plan.*cost (\S+)/);
  await server.call("step", { ticks: 1 });
  await viewer.says("#answer", new RegExp(`cost (?!${before} )`));
  await viewer.type("To", "");
  await viewer.says("#answer", trip);

  await server.call("settile", { at: [15, 0], terrain: "water" });
  await viewer.says("#answer", /^Agent 1 has an order No arrival can be foreseen\. goal 15, 0$/);
  await server.call("stop", { id: 1 });
  await viewer.says("#answer", /^Agent 1 has no goal/);
  await viewer.close();
});

test("a unit of a group arrives in the tick that was shown, others and all", async (t) => {
  const server = await serve(t, folder(t, "grid"));
  const ids = Array.from({ length: 10 }, (_, index) => index + 1);
  await server.batch(ids.map((id) => ["spawn", { id, at: [id % 2, 4 + (id >> 1)] }]));
  await server.call("goto", { ids, to: [17, 7] });
  const viewer = await Viewer.open(browser, server, "at=12,5&scale=32&agent=10");
  const [, tick] = await viewer.says("#answer", /on its way goal 17, 7 arrives in tick (\d+)$/);
  await viewer.shows("overlay", [9, 2], TRIP);
  const { events } = await server.call("step", { ticks: 500 });
  assert.equal(events.find(({ id, type }) => id === 10 && type === "arrived").tick, Number(tick));
  await viewer.close();
});

test("a click chooses the agent that it is on, in the list and on the map", async (t) => {
  const world = folder(t);
  writeFileSync(`${world}/world.toml`, 'kind = "space"\nunivmax = 20\nplanet_odds = 0');
  const server = await serve(t, world);
  const ids = Array.from({ length: 30 }, (_, index) => index + 1);
  await server.batch(ids.map((id) => ["spawn", { id, at: [id - 15.5, 0.5], speed: 0 }]));
  await server.call("helm", { id: 2, heading: 180, speed: 20_000 });
  const viewer = await Viewer.open(browser, server, "at=0,0&scale=32");
  const { page } = viewer;

  // The list is filled in again between the press and the release.
  const position = page.locator("#roster .quiet").nth(1);
  await position.hover();
  await page.mouse.down();
  await server.call("step", { ticks: 3 });
  await viewer.says("#roster", /#2 moving -13\.5, (?!0\.5 )/);
  await page.mouse.up();
  await viewer.says("#answer", /^Agent 2 /);
  await eventually(() => assert.ok(viewer.link().get("at").startsWith("-13.5")));

  await viewer.click([-2.5, 0.5]);
  await viewer.says("#answer", /^Agent 13 has no goal/);
  assert.equal((await server.call("getagents")).agents[1].target, undefined);
  await eventually(async () => {
    const list = await page.locator("#roster").boundingBox();
    const { y, height } = await page.locator("#roster [aria-current=true]").boundingBox();
    assert.ok(y >= list.y && y + height <= list.y + list.height + 1);
  });
  await page.keyboard.down("Shift");
  await viewer.click([-5.5, 0.5]);
  await viewer.says("#answer", /^Agent 13 is on its way goal -6, 0 /);
  await viewer.close();
});
