// Only compiled. Every world's declarations must be sound, and must catch these mistakes.

import { fromTerrain } from "underfoot/grid";
import "underfoot/hex";
import "underfoot/map";
import "underfoot/mesh";
import "underfoot/space";
import "underfoot/taurion";
import "underfoot/voxel";

const world = await fromTerrain({ size: [1, 1], cells: [0] });
export const status: "found" | "partial" | "unreachable" = world.route({
  from: [0, 0],
  to: world.positions().coordinates.subarray(0, 2),
}).status;

// @ts-expect-error There is no such parameter.
world.step({ tick: 1 });
// @ts-expect-error An id is a number.
world.stop({ id: "one" });
// @ts-expect-error Only a server has this method.
world.subscribe();
