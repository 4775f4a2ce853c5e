// The page follows edited files, a restarted server and a new token.

import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { AXIAL, Viewer, folder, launch, run, serve } from "./harness.js";

const browser = await launch();
after(() => browser.close());

const portOf = (server) => new URL(server.url).port;

test("after a restart on edited rules, the factions and the legend are the new ones", async (t) => {
  const world = folder(t);
  cpSync(AXIAL, world, { recursive: true });
  const first = await serve(t, world);
  const viewer = await Viewer.open(browser, first, "at=0,0&scale=8");
  await viewer.says("#legend", /vehicle of reds/);
  await first.stop();
  const manifest = `${world}/world.toml`;
  writeFileSync(manifest, readFileSync(manifest, "utf8").replaceAll('"reds"', '"ambers"'));
  await serve(t, world, { port: portOf(first) });
  await viewer.says("#legend", /zone of ambers.*vehicle of ambers/);
  await viewer.says("[aria-label=Traveller]", /ambers/);
  await viewer.close(/ERR_CONNECTION/);
});

test("a map is loaded anew after a repair, and a broken edit is explained", async (t) => {
  const map = `${folder(t)}/map.json`;
  const structures = [10, 11].map((x) => ({ type: "home", x, z: 10 }));
  writeFileSync(map, JSON.stringify({ grid: { width: 30, height: 30, tile_size: 1 }, structures }));
  const server = await serve(t, map);
  const viewer = await Viewer.open(browser, server);
  await viewer.says("[aria-label=Defects]", /1 defect,/);
  await viewer.says("#legend", /overlap/);

  run("repair", map);
  await viewer.says("[aria-label=Defects]", /The edited map is loaded\..* 0 defects/);
  await viewer.says("#legend", /^(?!.*overlap)Legend ./i);
  const { fingerprint } = await server.call("getworld");
  writeFileSync(map, "{\n  oops");
  await viewer.says("[aria-label=Defects]", /The edit is not loaded.*map\.json:2/);
  assert.equal((await server.call("getworld")).fingerprint, fingerprint);
  await assert.rejects(server.call("rpc.reopen"), /no method|not a method/);
  await viewer.close();
});

test("a token in the address opens the page, and a new token is asked for", async (t) => {
  const first = await serve(t, "demo:space", { token: "sesame" });
  const viewer = await Viewer.open(browser, first, "from=0,0&to=2,0", { search: "?token=sesame" });
  const { page } = viewer;
  await viewer.says("#answer", /Route found/);
  await viewer.press("Copy link");
  await viewer.says("#copy-link", /Copied/);
  assert.doesNotMatch(await viewer.clipboard(), /sesame/);

  // The page's cookie opens its files, and nothing of the world.
  const [{ name, value }] = await page.context().cookies();
  const statusOf = async (path, method, cookie = `${name}=${value}`) =>
    (await fetch(first.url + path, { method, headers: { cookie } })).status;
  assert.equal(await statusOf("/viewer/viewer.css", "GET"), 200);
  assert.equal(await statusOf("/viewer/viewer.css", "GET", "underfoot-0=1"), 401);
  assert.equal(await statusOf("/viewer/plane", "POST"), 401);
  assert.equal(await statusOf("/", "GET"), 401);

  await first.stop();
  await serve(t, "demo:space", { port: portOf(first), token: "barley" });
  await viewer.says("#denied", /token has changed/);
  await page.context().setHTTPCredentials({ username: "", password: "barley" });
  await viewer.press("Log in again");
  await page.waitForURL((url) => url.search === "");
  await viewer.drawn();
  await viewer.says("#answer", /Route found/);
  await viewer.says("#denied", /^$/);
  await viewer.close(/ERR_CONNECTION|401|Authentication failed/);
});
