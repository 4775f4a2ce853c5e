// Prints the hash after each script of calls: node hash.js node|chromium KIND.json...

import { readFileSync } from "node:fs";
import { basename } from "node:path";

import { browse } from "./browser.js";

async function play({ module, kind, calls }) {
  const world = await (await import(module)).open(`demo:${kind}`);
  for (const { method, params } of calls) world[method](params);
  return world.hash;
}

const [where, ...scripts] = process.argv.slice(2);
const browser = where === "chromium" ? await browse() : undefined;
try {
  await browser?.page.goto(browser.origin);
  for (const script of scripts) {
    const kind = basename(script, ".json");
    const calls = JSON.parse(readFileSync(script, "utf8"));
    const job = { module: `${browser?.origin ?? ".."}/dist/${kind}/index.js`, kind, calls };
    console.log(await (browser ? browser.page.evaluate(play, job) : play(job)));
  }
} finally {
  await browser?.close();
}
