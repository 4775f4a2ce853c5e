// What the page does alike in every world.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { after, test } from "node:test";

import { Viewer, eventually, launch, serve } from "./harness.js";

const browser = await launch();
after(() => browser.close());

test("the command holds every script as it is on disk", async (t) => {
  const server = await serve(t, "demo:space");
  const source = new URL("../src/", import.meta.url);
  for (const name of readdirSync(source, { recursive: true }).filter((it) => it.endsWith(".js"))) {
    const response = await fetch(`${server.url}/viewer/src/${name}`);
    assert.ok((await response.text()) === readFileSync(new URL(name, source), "utf8"), name);
    assert.match(response.headers.get("content-security-policy"), /default-src 'self'/);
  }
});

test("a link restores the view, the layers and the route", async (t) => {
  const server = await serve(t, "demo:space");
  const first = await Viewer.open(browser, server, "at=0,0&scale=16");
  await first.page.mouse.move(700, 400);
  await first.page.mouse.wheel(0, -40);
  await eventually(() => assert.ok(first.link().get("scale") > 16));
  await first.type("From", "1.5, 1.5");
  await first.type("To", "4 2");
  await first.control("bodies").uncheck();
  const [figures] = await first.says("#answer", /sectors \S+ ticks \d+/);
  await first.press("Copy link");
  const link = await eventually(async () => new URL(await first.clipboard()));
  await first.close();

  const second = await Viewer.open(browser, server, link.hash.slice(1));
  await second.says("#answer", new RegExp(figures));
  await second.shows("overlay", [4.5, 2.5], "#c2257c");
  assert.equal(await second.control("bodies").isChecked(), false);
  assert.doesNotMatch(await second.page.locator("#legend").innerText(), /planet/);
  await second.close();
});

test("a mangled link still opens", async (t) => {
  const server = await serve(t, "demo:space");
  const link = "at=1e99,x&scale=-3&from=1&to=%3Cb%3E&agent=1.5&speed=&layers=sectors,,nothing";
  const viewer = await Viewer.open(browser, server, link);
  await viewer.says("#legend", /edge/);
  await viewer.close();
});

test("the keyboard alone pans, zooms, routes and steps", async (t) => {
  const server = await serve(t, "demo:space");
  const viewer = await Viewer.open(browser, server, "at=0.5,0.5&scale=40");
  const press = (key) => viewer.page.keyboard.press(key);
  await press("Tab");
  await viewer.says("#cursor", /^0, 0 /);
  await press("Enter");
  for (const sector of [1, 2, 3]) {
    await press("ArrowRight");
    await eventually(() => assert.equal(parseFloat(viewer.link().get("at")), sector + 0.5));
  }
  await viewer.says("#cursor", /^3, 0 /);
  await press("Enter");
  await viewer.says("#answer", /Route found sectors 3 /);
  await press("+");
  await eventually(() => assert.equal(viewer.link().get("scale"), "80"));
  await press(".");
  await viewer.says("#tick", /^1$/);
  await press(",");
  await viewer.says("#tick", /^0$/);
  await press("2");
  await viewer.says("#hint", /Click an agent/);
  await press("Escape");
  await viewer.says("#answer", /^$/);
  await press("Home");
  await eventually(() => assert.ok(viewer.link().get("scale") < 40));
  await viewer.close();
});

test("a narrow window holds every control, and none covers another", async (t) => {
  const server = await serve(t, "demo:voxel");
  const phone = { viewport: { width: 360, height: 700 }, deviceScaleFactor: 2, hasTouch: true };
  const viewer = await Viewer.open(browser, server, "", phone);
  const { page } = viewer;
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  for (const control of await page.locator("button, select, summary, #tools label").all()) {
    if (!(await control.isVisible()) || (await control.isDisabled())) continue;
    await control.tap({ trial: true });
    const { x, width } = await control.boundingBox();
    assert.ok(x >= 0 && x + width <= 360, await control.innerText());
  }
  await page.locator("#map").tap({ position: { x: 120, y: 217 } });
  await page.locator("#map").tap({ position: { x: 240, y: 217 } });
  await viewer.says("#answer", /search, ms/);
  await page.evaluate(() => scrollTo(0, 400));
  await viewer.press("Zoom to route");
  await eventually(async () => assert.ok((await page.locator("#map").boundingBox()).y >= 0));
  await viewer.close();
});

test("the page says when the server has gone, and follows the next one", async (t) => {
  const first = await serve(t, "demo:space");
  await first.call("step", { ticks: 5 });
  const viewer = await Viewer.open(browser, first);
  await viewer.says("#tick", /^5$/);
  await first.stop();
  await viewer.says("#offline", /does not answer/);
  const second = await serve(t, "demo:space", { port: new URL(first.url).port });
  await second.call("step", { ticks: 2 });
  await viewer.says("#tick", /^2$/);
  await viewer.says("#offline", /^$/);
  await viewer.close(/ERR_CONNECTION/);
});

test("a server's token is the page's password", async (t) => {
  const server = await serve(t, "demo:space", { token: "sesame" });
  assert.equal((await fetch(`${server.url}/viewer/plane`, { method: "POST" })).status, 401);
  const httpCredentials = { username: "", password: "sesame" };
  const viewer = await Viewer.open(browser, server, "from=0,0&to=2,0", { httpCredentials });
  await viewer.says("#answer", /Route found/);
  await viewer.close();
});

test("no seam shows between tiles that are stretched", async (t) => {
  const server = await serve(t, "demo:space");
  const viewer = await Viewer.open(browser, server, "at=0,0&scale=28&layers=ships");
  await viewer.page.mouse.move(700, 400);
  await viewer.page.mouse.wheel(0, -20);
  await eventually(() => assert.equal(viewer.link().get("scale"), "33.298"));
  await viewer.page.mouse.move(0, 0);
  await eventually(async () => {
    const brightest = Math.max(...(await viewer.seen([-8, -3], 600)));
    assert.ok(brightest < 55, `the void is #12172b, and the paper shows through it: ${brightest}`);
  });
  await viewer.close();
});
