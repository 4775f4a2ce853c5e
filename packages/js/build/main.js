// Builds dist/, with a folder for each OpenRPC document: node build/main.js [--profile NAME] [WORLD...]
//
// It needs Rust with the target wasm32-unknown-unknown.

import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { parseArgs } from "node:util";

import { declarations, source } from "./classes.js";

/** The engine's features for a world, where they are more than its name. */
const FEATURES = new Map([
  ["grid", ["grid", "tiled"]],
  ["hex", ["hex", "tiled"]],
  ["map", ["standard-of-iron"]],
  ["space", ["galactic-empire"]],
]);
const TARGET = "wasm32-unknown-unknown";
const DOCUMENTS = "../../api/openrpc";

/**
 * @param {string} program
 * @param {string[]} words
 */
function run(program, ...words) {
  execFileSync(program, words, { stdio: "inherit" });
}

/**
 * @param {string} world
 * @param {string} profile
 */
function build(world, profile) {
  const features = (FEATURES.get(world) ?? [world]).map((name) => `underfoot-engine/${name}`);
  const settings = ["--target", TARGET, "--profile", profile, "--features", features.join()];
  run("cargo", "build", "--quiet", "--locked", "--package", "underfoot-js", ...settings);
  const output = [TARGET, profile === "dev" ? "debug" : profile, "underfoot_js.wasm"];
  const module = resolve(process.env.CARGO_TARGET_DIR ?? "../target", ...output);
  const folder = `dist/${world}`;
  run("cargo", "run", "--quiet", "--locked", "--package", "underfoot-bindgen", module, folder);

  const document = JSON.parse(readFileSync(`${DOCUMENTS}/${world}.json`, "utf8"));
  writeFileSync(`${folder}/index.js`, source(world, document));
  writeFileSync(`${folder}/index.d.ts`, declarations(world, document));
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { profile: { type: "string", default: "wasm" } },
});
process.chdir(resolve(import.meta.dirname, ".."));

const all = readdirSync(DOCUMENTS).map((file) => basename(file, ".json"));
for (const world of positionals.length > 0 ? positionals : all) build(world, values.profile);

cpSync("src", "dist", { recursive: true });
const emit = ["--allowJs", "--declaration", "--emitDeclarationOnly", "--declarationDir", "dist"];
const language = ["--strict", "--stripInternal", "--target", "es2023", "--module", "nodenext"];
run(process.execPath, "node_modules/typescript/bin/tsc", ...emit, ...language, "src/index.js");
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(`../../${licence}`, licence);
