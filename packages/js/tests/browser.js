// Serves this package's folder on loopback, and opens its pages in a real Chromium.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname } from "node:path";

import { chromium } from "playwright-core";

const TYPES = { ".css": "text/css", ".js": "text/javascript", ".wasm": "application/wasm" };

export async function browse() {
  const files = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://127.0.0.1");
    const body = await readFile(new URL(`..${pathname}`, import.meta.url)).catch(() => "");
    response.setHeader("Content-Type", TYPES[extname(pathname)] ?? "text/html").end(body);
  });
  await once(files.listen(0, "127.0.0.1"), "listening");
  const onPath = () => execFileSync("sh", ["-c", "command -v chromium"]).toString().trim();
  const executablePath = process.env.CHROMIUM ?? onPath();
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu"] });
  const page = await browser.newPage({ viewport: { width: 1000, height: 900 } });
  page.setDefaultTimeout(90_000);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  const origin = `http://127.0.0.1:${files.address().port}`;
  return { page, origin, errors, close: () => browser.close().then(() => files.close()) };
}
