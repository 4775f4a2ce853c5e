// Stands in for `underfoot serve --stdio WORLD`, with the engine as WebAssembly:
//
//   node serve.js MODULE.wasm serve --stdio WORLD
//
// Requests and replies pass through as text, since JavaScript would write their numbers anew.

import { Buffer } from "node:buffer";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";

/**
 * The exports of crates/underfoot-engine/examples/wasm_module.rs.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {(length: number) => number} resize
 * @property {(pathLength: number) => void} add_file
 * @property {() => number} open_world
 * @property {() => number} call
 */

const [modulePath, , , world] = process.argv.slice(2);
if (modulePath === undefined || world === undefined) {
  throw new Error("usage: node serve.js MODULE.wasm serve --stdio WORLD");
}

// With no imports, the module can reach no file, clock or thread.
const { instance } = await WebAssembly.instantiate(readFileSync(modulePath), {});
const engine = /** @type {Exports} */ (instance.exports);

/**
 * The module's buffer, at a new length. The view is good until the next call into the module.
 * @param {number} length
 * @returns {Buffer}
 */
function buffer(length) {
  const address = engine.resize(length) >>> 0;
  return Buffer.from(engine.memory.buffer, address, length);
}

/** @param {Buffer} bytes */
function send(bytes) {
  bytes.copy(buffer(bytes.length));
}

/**
 * Copies a file, or all the files below a folder, into the module.
 * @param {string} path Where it is on disk.
 * @param {string} name What the module calls it.
 */
function add(path, name) {
  if (statSync(path).isDirectory()) {
    for (const entry of readdirSync(path)) add(join(path, entry), `${name}/${entry}`);
  } else {
    send(Buffer.concat([Buffer.from(name), readFileSync(path)]));
    engine.add_file(Buffer.byteLength(name));
  }
}

add(world, basename(world));
send(Buffer.from(basename(world)));
const error = buffer(engine.open_world()).toString();
if (error !== "") throw new Error(error);

for await (const request of createInterface({ input: process.stdin })) {
  send(Buffer.from(request));
  process.stdout.write(`${buffer(engine.call()).toString()}\n`);
}
