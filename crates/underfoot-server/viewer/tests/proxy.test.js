// The viewer behind nginx, with the settings that the manual shows.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";

import { Viewer, eventually, folder, launch, serve } from "./harness.js";

const NAME = "game.example";
const TOKEN = "open-sesame";

const browser = await launch([`--host-resolver-rules=MAP ${NAME} 127.0.0.1`]);
after(() => browser.close());

/** A server of one empty page, on a free port. */
async function blankSite() {
  const site = createServer((_, response) => response.end()).listen(0, "127.0.0.1");
  await once(site, "listening");
  return { port: site.address().port, close: () => (site.close(), site.closeAllConnections()) };
}

/** Starts nginx in front of a server, and gives the viewer's address and the path of the log. */
async function proxy(t, server) {
  const manual = readFileSync(new URL("../../../../docs/production.md", import.meta.url), "utf8");
  const [path, { port, close }] = [folder(t), await blankSite()];
  close();
  const settings = manual
    .match(/```nginx\n([^`]*)```/)[1]
    .replace(/listen \d+/, `listen 127.0.0.1:${port}`)
    .replace("http://127.0.0.1:7411", server.url)
    .replaceAll("/etc/ssl", path);
  const certify = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=${NAME}`;
  const files = ["-keyout", `${NAME}.key`, "-out", `${NAME}.pem`];
  execFileSync("openssl", [...certify.split(" "), ...files], { cwd: path, stdio: "pipe" });
  const own = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
    (it) => `${it}_temp_path .;`,
  );
  const http = `http { access_log access.log; ${own.join(" ")} ${settings} }`;
  const main = "daemon off; master_process off; pid nginx.pid; events {}";
  writeFileSync(join(path, "nginx.conf"), `${main} ${http}`);
  const nginx = spawn("nginx", ["-p", path, "-c", "nginx.conf", "-e", "stderr"], {
    stdio: "inherit",
  });
  t.after(() => nginx.kill("SIGKILL"));
  await eventually(() => readFileSync(join(path, "nginx.pid")));
  return { url: `https://${NAME}:${port}/underfoot`, log: join(path, "access.log") };
}

test("the viewer draws, routes and follows the world behind nginx", async (t) => {
  const server = await serve(t, "demo:space", { token: TOKEN, flags: ["--allow-host", NAME] });
  const options = { ignoreHTTPSErrors: true, httpCredentials: { username: "", password: TOKEN } };
  const viewer = await Viewer.open(browser, await proxy(t, server), "at=0,0&scale=16", options);
  await viewer.type("From", "1.5, 1.5");
  await viewer.type("To", "4 2");
  await viewer.says("#answer", /sectors \S+ ticks \d+/);
  await viewer.press("Step");
  await viewer.says("#tick", /^1$/);
  await viewer.close();
});

test("an allowed page sends long calls with any headers, after one preflight", async (t) => {
  const site = await blankSite();
  t.after(site.close);
  const origin = `http://127.0.0.1:${site.port}`;
  const flags = ["--allow-host", NAME, "--allow-origin", `${origin.toUpperCase()}/`];
  const { url, log } = await proxy(t, await serve(t, "demo:space", { token: TOKEN, flags }));
  const page = await browser.newPage({ ignoreHTTPSErrors: true });
  await page.goto(origin);
  const headers = { authorization: `Bearer ${TOKEN}`, "x-requested-with": "a", traceparent: "b" };
  const body = JSON.stringify({ jsonrpc: "2.0", id: 1, method: "step" }).padEnd(2 << 20);
  const tick = async ([to, call]) => (await fetch(to, call)).headers.get("underfoot-tick");
  for (const expected of ["1", "2"]) {
    assert.equal(
      await page.evaluate(tick, [`${url}/`, { method: "POST", headers, body }]),
      expected,
    );
  }
  const methods = () => readFileSync(log, "utf8").match(/OPTIONS|POST/g);
  await eventually(() => assert.deepEqual(methods(), ["OPTIONS", "POST", "POST"]));
});
