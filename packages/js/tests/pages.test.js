import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { browse } from "./browser.js";

const { UNDERFOOT = "underfoot", SCREENSHOTS } = process.env;

async function serve(t, origin, world = `${import.meta.dirname}/../examples/field.map`) {
  const flags = ["serve", world, "--listen", "0", "--allow-origin", origin];
  const env = { ...process.env, UNDERFOOT_LOG: "warn" };
  const child = spawn(UNDERFOOT, flags, { env, stdio: ["ignore", "pipe", "inherit"] });
  t.after(() => child.kill());
  const [url] = await once(createInterface(child.stdout), "line");
  const call = async (method, params) => {
    const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method, params });
    const { result, error } = await (await fetch(url, { method: "POST", body })).json();
    return result ?? assert.fail(error.message);
  };
  return { port: new URL(url).port, call };
}

/** A relay to a server, whose connections can be cut and led to another server. */
async function relay(t, port) {
  const sockets = [];
  const server = createServer((client) => {
    if (!port) return client.destroy();
    const far = connect(port, "127.0.0.1");
    for (const socket of [client, far]) sockets.push(socket.on("error", () => {}));
    client.pipe(far).pipe(client);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const leadTo = (next) => ((port = next), sockets.splice(0).forEach((it) => it.destroy()));
  t.after(() => (leadTo(), server.close()));
  return { url: `ws://127.0.0.1:${server.address().port}`, leadTo };
}

test("the lockstep page follows its server through rewinds, a lost connection and a restart", async (t) => {
  const { page, origin, errors, close } = await browse();
  t.after(close);
  let server = await serve(t, origin);
  const link = await relay(t, server.port);
  const shows = (id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();
  const agrees = async (status) => {
    const { hash } = await server.call("getworld");
    await Promise.all([shows("ours", hash), shows("theirs", hash)]);
    assert.match(await page.textContent("#status"), status);
  };
  const walk = async (id) => {
    await server.call("spawn", { id, at: [2, id] });
    await server.call("goto", { id, to: [90, 40] });
    await server.call("step", { ticks: 20 });
  };

  await walk(1);
  await page.goto(`${origin}/examples/lockstep.html?server=${link.url}`);
  await agrees(/joined/);
  await walk(2);
  await server.call("rewind", { tick: 30 });
  await agrees(/joined/);
  await server.call("rewind", { tick: 5 });
  await agrees(/rewound/);

  link.leadTo(undefined);
  await shows("status", "no connection");
  await walk(3);
  link.leadTo(server.port);
  await agrees(/^connected$/);
  if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/lockstep.png` });

  server = await serve(t, origin);
  await walk(4);
  link.leadTo(server.port);
  await agrees(/lapsed/);

  link.leadTo((await serve(t, origin, "demo:grid")).port);
  await shows("status", "the world has changed");
  assert.deepEqual(errors, []);
});

test("the crowd page takes a drawn wall, and runs on", async (t) => {
  const { page, origin, errors, close } = await browse();
  t.after(close);
  await page.goto(`${origin}/examples/crowd.html`);
  const passes = (tick) =>
    page.waitForFunction((tick) => document.getElementById("tick").textContent > tick, tick);
  await passes(1);
  const before = Number(await page.textContent("#walls"));
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  await page.mouse.move(x + 0.7 * width, y + 0.26 * height);
  await page.mouse.down();
  await page.mouse.move(x + 0.7 * width, y + 0.76 * height);
  await page.mouse.up();
  await passes(Number(await page.textContent("#tick")) + 50);
  assert.equal(Number(await page.textContent("#walls")) - before, 28);
  if (SCREENSHOTS) await page.screenshot({ path: `${SCREENSHOTS}/crowd.png` });
  assert.deepEqual(errors, []);
});
