// A voxel world of solid rock with a meadow on top. A cave is under it, with a ladder up a shaft.

import { writeFileSync } from "node:fs";

import { folder, serve } from "./harness.js";

export const [CAVE_FLOOR, SURFACE] = [1, 12];

export async function cave(t) {
  const world = folder(t);
  const rock = Array(12).fill("#".repeat(16)).join("\n");
  writeFileSync(`${world}/rock.scene`, Array(SURFACE).fill(rock).join("\n\n"));
  writeFileSync(`${world}/world.toml`, 'kind = "voxel"\nterrain = "rock.scene"');
  const server = await serve(t, world);
  await server.batch([
    ["fill", { from: [0, 11, 0], to: [15, 11, 11], block: "grass_block" }],
    ["fill", { from: [2, 1, 3], to: [9, 3, 8], block: "air" }],
    ["fill", { from: [10, 1, 5], to: [10, 11, 5], block: "ladder" }],
  ]);
  return server;
}
