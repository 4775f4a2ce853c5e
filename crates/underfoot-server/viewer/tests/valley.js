// A scene for the voxel screenshot: hills, woods, a river, and a tower with a ladder.

const [WIDTH, DEPTH, LAYERS, WATER_LEVEL] = [96, 72, 20, 4];
const TOWER = [76, 20];

/** The y of the lowest cell above the ground. */
function ground(x, z) {
  const hill = (middleX, middleZ, size) =>
    Math.exp(-((x - middleX) ** 2 + (z - middleZ) ** 2) / size);
  const fromRiver = Math.abs(x - 44 - 8 * Math.sin(z / 9) - 3 * Math.sin(z / 4.1));
  const ripple = 0.5 * Math.sin(x / 5 + Math.sin(z / 6) * 2) + 0.4 * Math.cos(z / 4 + x / 11);
  const land = 5.4 + 7 * hill(...TOWER, 260) + 4 * hill(12, 16, 200) + 3 * hill(22, 52, 120);
  return Math.floor(Math.min(land + ripple, 1 + fromRiver * 0.62));
}

export const standing = ([x, z]) => [x, ground(x, z), z];
export const TOWER_TOP = [TOWER[0], 17, TOWER[1]];

export function valley() {
  const cells = Array.from({ length: LAYERS }, () =>
    Array.from({ length: DEPTH }, () => Array(WIDTH).fill(".")),
  );
  const fill = (block, [x0, x1], [y0, y1], [z0, z1]) => {
    for (let y = y0; y <= y1; y++)
      for (let z = z0; z <= z1; z++) cells[y][z].fill(block, x0, x1 + 1);
  };
  for (let z = 0; z < DEPTH; z++) {
    for (let x = 0; x < WIDTH; x++) {
      const top = ground(x, z);
      fill("~", [x, x], [0, WATER_LEVEL - 1], [z, z]);
      fill(top <= WATER_LEVEL ? "s" : top > 10 ? "#" : "g", [x, x], [0, top - 1], [z, z]);
    }
  }
  let seed = 11;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  for (let tree = 0; tree < 90; tree++) {
    const [x, y, z] = standing([3 + below(WIDTH - 6), 3 + below(DEPTH - 6)]);
    if (y <= WATER_LEVEL || y > 8 || Math.sin(x / 9) + Math.cos(z / 7) < 0.3) continue;
    fill("l", [x - 2, x + 2], [y + 4, y + 4], [z - 1, z + 1]);
    fill("l", [x - 1, x + 1], [y + 4, y + 4], [z - 2, z + 2]);
    fill("l", [x - 1, x + 1], [y + 5, y + 5], [z - 1, z + 1]);
    fill("w", [x, x], [y, y + 4], [z, z]);
  }
  const [x, top, z] = TOWER_TOP;
  fill("w", [x - 2, x + 2], [8, top - 1], [z - 2, z + 2]);
  fill("H", [x - 3, x - 3], [ground(x - 3, z), top - 1], [z, z]);
  fill("w", [30, 47], [WATER_LEVEL, WATER_LEVEL], [46, 48]);
  const scene = cells.map((rows) => rows.map((row) => row.join("")).join("\n")).join("\n\n");
  return { scene, legend: { s: "sand", g: "grass_block", l: "oak_leaves", w: "oak_planks" } };
}
