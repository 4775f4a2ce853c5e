// Where the tiles of each layout lie on the plane.

/** @import { Point } from "../viewport.js" */

const ROW = Math.sqrt(3) / 2;

/**
 * The middle of a tile.
 * @param {string} layout
 * @param {number[]} place
 * @returns {Point}
 */
export function middleOf(layout, [x = 0, y = 0]) {
  if (layout === "axial") return { x: x + y / 2, y: y * ROW };
  const shift = (/** @type {number} */ line) =>
    (line & 1) * (layout.startsWith("odd") ? 0.5 : -0.5);
  return layout.endsWith("r") ? { x: x + shift(y), y: y * ROW } : { x: x * ROW, y: y + shift(x) };
}

/**
 * The corners of a tile.
 * @param {string} layout
 * @param {number[]} place
 */
export function cornersOf(layout, place) {
  const [{ x, y }, turn] = [middleOf(layout, place), layout.endsWith("q") ? 0.5 : 0];
  return Array.from({ length: 6 }, (_, corner) => {
    const angle = ((corner + turn) * Math.PI) / 3;
    return { x: x + Math.sin(angle) / 2 / ROW, y: y + Math.cos(angle) / 2 / ROW };
  });
}
