import assert from "node:assert/strict";
import { after, test } from "node:test";

import { Viewer, folder, launch, serve } from "./harness.js";

const OBSTACLE = "#4a356b";
const browser = await launch();
after(() => browser.close());

test("an obstacle in the doorway refuses a route, and an agent arrives as shown", async (t) => {
  const server = await serve(t, folder(t, "mesh"));
  const viewer = await Viewer.open(browser, server, "at=10,7&scale=32");
  await viewer.hover([4.5, 7]);
  await viewer.says("#cursor", /cost 4/);
  await viewer.click([2, 2]);
  await viewer.click([12, 10]);
  await viewer.says("#answer", /Route found/);

  await viewer.tool("Obstacle");
  await viewer.click([8, 7]);
  await viewer.shows("tiles", [8, 7], OBSTACLE);
  const { message } = await server.call("route", { from: [2, 0, 2], to: [12, 0, 10] });
  const [, shown] = await viewer.says("#answer", /^No route: (.*) search/);
  assert.ok(shown.includes(message.slice(1)), shown);
  await viewer.click([8, 7]);
  await viewer.says("#answer", /Route found/);
  assert.deepEqual((await server.call("getobstacles", {})).obstacles, []);

  await viewer.press("Clear");
  await viewer.tool("Add agent");
  await viewer.click([2, 2]);
  await viewer.tool("Send");
  await viewer.click([3, 2]);
  const [, ticks] = await viewer.says("#answer", /arrives in tick (\d+)/);
  await viewer.control("Ticks to step or rewind").selectOption("10");
  await viewer.press("Step");
  await viewer.says("#events", new RegExp(`tick ${ticks}: #1 arrived`));
  await viewer.close();
});
