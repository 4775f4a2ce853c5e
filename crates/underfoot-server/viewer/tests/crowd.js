// Fills `demo:hex` with vehicles that are under way.

export const onPlane = ([x, y]) => [x + y / 2, (y * Math.sqrt(3)) / 2];

export async function crowd(server, count) {
  const { factions } = await server.call("getworld");
  let seed = 1;
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  let { length } = (await server.call("getpositions")).ids;
  for (let id = 100; length < count;) {
    const tiles = Array.from({ length: 500 }, () => {
      const y = below(7600) - 3800;
      return [below(7600) - 3800 - (y >> 1), y];
    });
    const facts = await server.batch(tiles.map((at) => ["inspect", { at }]));
    const free = facts.filter(({ passable, zone }) => passable && !zone).slice(0, count - length);
    const orders = free.flatMap(({ at }) => {
      const [dx, dy] = [
        [1, 0],
        [0, 1],
        [-1, 1],
        [-1, 0],
        [0, -1],
        [1, -1],
      ][below(6)];
      const path = [[at[0] + 250 * dx, at[1] + 250 * dy], at];
      id += 1;
      return [
        ["spawn", { id, at, profile: factions[id % factions.length] }],
        ["follow", { id, path: [...path, ...path, ...path, ...path] }],
      ];
    });
    await server.batch(orders);
    length += free.length;
  }
}
