// Starts the real command and a real Chromium, and fails a test on any error in the page.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { chromium } from "playwright-core";

const { UNDERFOOT = "underfoot", CHROMIUM, VIEWER_FROM_DISK } = process.env;
const PATIENCE_MS = 90_000;

/** An axial hex world with no turns. */
export const AXIAL = fileURLToPath(
  new URL("../../../underfoot/tests/stores/version-1/hex/world", import.meta.url),
);
/** The colour of the chosen agent's trip. */
export const TRIP = "#0b8fa6";

export const run = (...args) => execFileSync(UNDERFOOT, args, { stdio: "pipe" });

export function launch(flags = []) {
  const onPath = () => execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  const args = ["--disable-gpu", "--enable-unsafe-swiftshader", ...flags];
  return chromium.launch({ executablePath: CHROMIUM ?? onPath(), args });
}

/** A folder that lasts as long as the test; with a kind, it holds that kind's starter world. */
export function folder(t, kind) {
  const path = mkdtempSync(join(tmpdir(), "underfoot-viewer-"));
  t.after(() => rmSync(path, { recursive: true }));
  if (kind) run("init", kind, path);
  return path;
}

export async function serve(t, world, { port = 0, token, flags = [] } = {}) {
  const env = { ...process.env, UNDERFOOT_LOG: "warn", UNDERFOOT_TOKEN: token };
  const stdio = ["ignore", "pipe", "inherit"];
  const child = spawn(UNDERFOOT, ["serve", world, "--listen", port, ...flags], { env, stdio });
  const exited = once(child, "exit");
  const stop = () => (child.kill(), exited);
  t.after(stop);
  const ended = exited.then(() => []);
  const [url] = await Promise.race([once(createInterface(child.stdout), "line"), ended]);
  assert.ok(url, `${world} is not served`);
  const batch = async (calls) => {
    const requests = calls.map(([method, params], id) => ({ jsonrpc: "2.0", id, method, params }));
    const response = await fetch(url, { method: "POST", body: JSON.stringify(requests) });
    return (await response.json()).map(({ result, error }) => result ?? assert.fail(error.message));
  };
  const call = async (method, params) => (await batch([[method, params]]))[0];
  return { url, stop, call, batch };
}

/** Tries a check until it passes, and gives its result. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(100)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export class Viewer {
  problems = [];

  static async open(browser, server, fragment = "", { search = "", ...options } = {}) {
    const viewer = new Viewer();
    const context = await browser.newContext({
      viewport: { width: 1200, height: 800 },
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const page = (viewer.page = await context.newPage());
    page.setDefaultTimeout(PATIENCE_MS);
    page.on("pageerror", (error) => viewer.problems.push(error.stack));
    page.on("dialog", (dialog) => viewer.problems.push(`a dialog: ${dialog.message()}`));
    page.on("console", (entry) => entry.type() === "error" && viewer.problems.push(entry.text()));
    page.on("request", (request) => {
      const isLocal = [server.url, "data:"].some((start) => request.url().startsWith(start));
      if (!isLocal) viewer.problems.push(`a request for ${request.url()}`);
    });
    if (VIEWER_FROM_DISK) await serveFromDisk(page);
    await page.goto(`${server.url}/${search}#${fragment}`);
    await viewer.drawn().catch((error) => assert.fail([error, ...viewer.problems].join("\n")));
    return viewer;
  }

  /** Fails on any problem but those that are `expected`. */
  async close(expected) {
    const problems = this.problems.filter((problem) => !expected?.test(problem));
    await this.page.context().close();
    assert.deepEqual(problems, []);
  }

  async drawn() {
    const pictures = "#map[aria-busy=false] .leaflet-tile-loaded, #scene[aria-busy=false]";
    await this.page.locator(pictures).filter({ visible: true }).first().waitFor();
  }

  /** Waits until an element's text matches, and gives the match. */
  says(selector, pattern) {
    return eventually(async () => {
      const texts = await this.page.locator(selector).filter({ visible: true }).allInnerTexts();
      const text = texts.join(" ").replace(/\s+/g, " ");
      assert.match(text, pattern);
      return text.match(pattern);
    });
  }

  /** The values in the page's address. */
  link() {
    return new URLSearchParams(new URL(this.page.url()).hash.slice(1));
  }

  /** Where a point of the plane is in the window, by the view that the address gives. */
  async pixel([x, y]) {
    const box = await this.page.locator("#map").boundingBox();
    const [middle, scale] = [this.link().get("at").split(","), this.link().get("scale")];
    return [
      box.x + box.width / 2 + (x - middle[0]) * scale,
      box.y + box.height / 2 + (y - middle[1]) * scale,
    ];
  }

  async click(point) {
    await this.page.mouse.click(...(await this.pixel(point)));
  }

  async hover(point) {
    await this.page.mouse.move(...(await this.pixel(point)));
  }

  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  tool(name) {
    return this.page.locator("#tools").getByText(name, { exact: true }).click();
  }

  control(name) {
    return this.page.getByLabel(name, { exact: true });
  }

  async type(name, text) {
    await this.control(name).fill(text);
    await this.control(name).press("Enter");
  }

  /** Waits until the pixel at a point has a colour, or until it has not. */
  shows(layer, point, colour, isWanted = true) {
    return eventually(async () => {
      const found = await this.colour(layer, point);
      assert.equal(found === colour, isWanted, `${layer} at ${point}: ${found} against ${colour}`);
    });
  }

  /** The colour of the `tiles` or of the `overlay` at a point; `none` where that is clear. */
  async colour(layer, point) {
    const selector = { tiles: ".leaflet-tile-loaded", overlay: "#map canvas" }[layer];
    return this.page.locator(selector).evaluateAll(
      (pictures, [x, y]) => {
        const context = new OffscreenCanvas(1, 1).getContext("2d");
        for (const picture of pictures) {
          const box = picture.getBoundingClientRect();
          context.drawImage(
            picture,
            box.x - Math.round(x),
            box.y - Math.round(y),
            box.width,
            box.height,
          );
        }
        const [red, green, blue, alpha] = context.getImageData(0, 0, 1, 1).data;
        return alpha
          ? `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, "0")}`
          : "none";
      },
      await this.pixel(point),
    );
  }

  /** The red, green and blue on the screen at a point, and at the `count` − 1 pixels to its right. */
  async seen(point, count = 1) {
    const [x, y] = (await this.pixel(point)).map(Math.round);
    // A clipped screenshot is painted anew, and so is not what the screen shows.
    const png = (await this.page.screenshot()).toString("base64");
    const read = async ({ png, x, y, count }) => {
      const context = new OffscreenCanvas(count, 1).getContext("2d");
      const bytes = Uint8Array.from(atob(png), (character) => character.charCodeAt(0));
      context.drawImage(await createImageBitmap(new Blob([bytes])), -x, -y);
      return [...context.getImageData(0, 0, count, 1).data].filter((_, index) => index % 4 < 3);
    };
    return this.page.evaluate(read, { png, x, y, count });
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }
}

/** Lets scripts and styles be edited without building the command again. */
function serveFromDisk(page) {
  return page.route(/\/viewer\/.*\.(js|css)$/, (route, request) => {
    const file = new URL(`../${request.url().split("/viewer/")[1]}`, import.meta.url);
    return route.fulfill({ path: fileURLToPath(file) });
  });
}

export const written = (number) => number.toLocaleString("en", { maximumFractionDigits: 2 });
