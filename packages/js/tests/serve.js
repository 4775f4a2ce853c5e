// Stands in for `underfoot serve --stdio WORLD`, so that the recorded runs can be made in Node.
// Parameters and results pass through as text where JavaScript would write their numbers anew.

import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";

import { CallError, LoadError } from "../dist/index.js";

const path = process.argv.at(-1);
const files = {};

function add(path, name) {
  if (!statSync(path).isDirectory()) files[name] = readFileSync(path);
  else for (const entry of readdirSync(path)) add(join(path, entry), `${name}/${entry}`);
}

async function openInAnyModule() {
  const dist = readdirSync(new URL("../dist", import.meta.url), { withFileTypes: true });
  const errors = [];
  // In reverse, so that Taurion's module comes before the plain hex one.
  for (const { name } of dist.filter((entry) => entry.isDirectory()).reverse()) {
    try {
      return await (await import(`../dist/${name}/index.js`)).open(basename(path), { files });
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      errors.push(error);
    }
  }
  throw new AggregateError(errors);
}

add(path, basename(path));
const world = await openInAnyModule();
for await (const request of createInterface({ input: process.stdin })) {
  const [, method, params] = request.match(/"method":"([^"]+)","params":(.*)\}$/);
  try {
    console.log(`{"result":${world.callJson(method, params)}}`);
  } catch (error) {
    if (!(error instanceof CallError)) throw error;
    console.log(JSON.stringify({ error: { message: error.message } }));
  }
}
