import assert from "node:assert/strict";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";

import { CAVE_FLOOR, SURFACE, cave } from "./cave.js";
import { Viewer, eventually, folder, launch, serve } from "./harness.js";

const VIEW = "at=5.5,2.5&scale=64";
// Over a floor of stone: a wall with two gaps, a pillar, and a step that takes a jump.
const WALLS = [".....#.....", "...........", ".....#....#", ".....#.....", "..........."];
const TOPS = [".....#.....", "...........", ".....#.....", ".....#.....", "..........."];
const browser = await launch();
after(() => browser.close());

const middle = ([x, , z]) => [x + 0.5, z + 0.5];

function writeProfile(world, name, fields) {
  const text = `(\n id: "yard:${name}",\n class: "manifold:walker",\n body: (width: 0.6, height: 1.8),\n ${fields})`;
  writeFileSync(`${world}/yard/data/locomotion/${name}.ron`, text);
}

async function yard(t) {
  const world = folder(t);
  const layers = [Array(5).fill("#".repeat(11)), WALLS, TOPS];
  writeFileSync(`${world}/yard.scene`, layers.map((rows) => rows.join("\n")).join("\n\n"));
  writeFileSync(`${world}/world.toml`, 'kind = "voxel"\nterrain = "yard.scene"\nmods = ["yard"]');
  mkdirSync(`${world}/yard/data/locomotion`, { recursive: true });
  writeProfile(world, "dog", "speed: (walk: 4.0),");
  return { world, server: await serve(t, world) };
}

test("a route is coloured by its moves, over path types and reach", async (t) => {
  const { server } = await yard(t);
  const viewer = await Viewer.open(browser, server, VIEW);
  await viewer.control("Profile").selectOption("yard:dog");
  const [from, to, wall] = [
    [1, 1, 1],
    [10, 2, 2],
    [5, 3, 2],
  ];
  const [floor, top] = [
    await viewer.colour("tiles", [1.5, 3.5]),
    await viewer.colour("tiles", middle(wall)),
  ];
  await viewer.click(middle(from));
  await viewer.click(middle(to));
  const { cost, ticks } = await server.call("route", {
    from,
    to,
    profile: "yard:dog",
    timed: true,
  });
  await viewer.says("#answer", new RegExp(`Route found cost ${cost} ticks ${ticks} `));
  await viewer.says("#legend", /walk.*jump/);
  await viewer.says("#cursor", /10, 2, 2 in minecraft:air on minecraft:stone/);
  await viewer.shows("tiles", middle(wall), top, false);
  await viewer.shows("tiles", [1.5, 3.5], floor);

  await viewer.control("types").check();
  await viewer.says("#legend", /Walkable/i);
  await viewer.shows("tiles", [1.5, 3.5], floor, false);
  await viewer.type("To", wall.join(" "));
  await viewer.says("#answer", /No route: cut off .*would open one/);
  await viewer.close();
});

test("a slice cuts away what is above it", async (t) => {
  const { server } = await yard(t);
  await server.call("setblock", { at: [2, 4, 2], block: "oak_planks" });
  const viewer = await Viewer.open(browser, server, VIEW);
  await viewer.hover([2.5, 2.5]);
  await viewer.says("#cursor", /2, 5, 2 .*on minecraft:oak_planks/);
  const roof = await viewer.colour("tiles", [2.5, 2.5]);
  await viewer.control("Height slice").fill("2");
  await viewer.says("#cursor", /2, 1, 2 .*on minecraft:stone/);
  await viewer.shows("tiles", [2.5, 2.5], roof, false);
  await eventually(() => assert.equal(viewer.link().get("height"), "2"));
  assert.equal(await viewer.control("Highest y shown").inputValue(), "2");
  await viewer.type("Highest y shown", "");
  await viewer.shows("tiles", [2.5, 2.5], roof);
  await viewer.close();
});

test("the page follows a scene that replaces the world", async (t) => {
  const { server } = await yard(t);
  const viewer = await Viewer.open(browser, server, "at=30,2&scale=16");
  await server.call("loadscene", { scene: Array(4).fill("~".repeat(60)).join("\n") });
  await viewer.shows("tiles", [50, 2], "none", false);
  await viewer.says("#legend", /water/);
  await viewer.close();
});

test("an agent plans again round a block that is placed, and back when it is removed", async (t) => {
  const { server } = await yard(t);
  const viewer = await Viewer.open(browser, server, `${VIEW}&profile=yard:dog`);
  await viewer.tool("Add agent");
  await viewer.click([1.5, 1.5]);
  await viewer.says("#roster", /#1 dog, idle/);
  await viewer.tool("Send");
  await viewer.click([9.5, 1.5]);
  await viewer.says("#answer", /on its way goal 9, 1, 1/);
  await viewer.type("To", "9 1 1");
  await viewer.says("#answer", /cost 80 /);
  await viewer.shows("overlay", [5.5, 4.5], "none");

  await viewer.tool("Place block");
  for (let count = 0; count < 2; count++) await viewer.click([5.5, 1.5]);
  await viewer.shows("overlay", [5.5, 4.5], "none", false);
  await viewer.tool("Remove block");
  for (let count = 0; count < 2; count++) await viewer.click([5.5, 1.5]);
  await viewer.says("#answer", /cost 80 /);

  await viewer.tool("Place block");
  for (let count = 0; count < 2; count++) await viewer.click([5.5, 1.5]);
  await viewer.shows("overlay", [5.5, 4.5], "none", false);
  await viewer.control("Ticks a second").selectOption("60");
  await viewer.press("Play");
  await viewer.says("#events", /#1 arrived/);
  await viewer.says("#roster", /#1 dog, arrived 9\.\d+, 1, 1\.\d+/);
  await viewer.close();
});

test("an edited profile is loaded, or its faults are shown as text", async (t) => {
  const { world, server } = await yard(t);
  const viewer = await Viewer.open(browser, server, `${VIEW}&profile=yard:dog&from=1,1,1&to=9,1,1`);
  const [, before] = await viewer.says("#answer", /ticks (\d+)/);

  writeProfile(world, "dog", 'speed: (walk: "<script>"),');
  await viewer.says("#traveller", /not loaded.*DATA004.*dog\.ron:5:16/);
  writeProfile(world, "<script>", "speed: (walk: 1.0),");
  await viewer.says("#traveller", /DATA005.*<script>\.ron/);
  assert.equal(await viewer.page.locator("body script").count(), 0);

  rmSync(`${world}/yard/data/locomotion/<script>.ron`);
  writeProfile(world, "dog", "speed: (walk: 1.0),");
  writeProfile(world, "cat", "speed: (walk: 5.0),");
  await viewer.says("#traveller", /yard:cat.*profiles are loaded/);
  await eventually(async () =>
    assert.ok((await viewer.says("#answer", /ticks (\d+)/))[1] > 3 * before),
  );
  await viewer.close();
});

test("in a cave the tools act on the cell in the card, and an agent is sent up", async (t) => {
  const server = await cave(t);
  await server.call("spawn", { id: 1, at: [3, CAVE_FLOOR, 4], profile: "minecraft:player" });
  const viewer = await Viewer.open(browser, server, "at=8,6&scale=40&agent=1");
  const blockAt = async (at) => (await server.call("getblock", { at })).name;
  await viewer.says("#legend", /solid at y/);
  await viewer.hover([5.5, 7.5]);
  await viewer.says("#cursor", new RegExp(`^5, ${CAVE_FLOOR}, 7 `));
  await viewer.tool("Place block");
  await viewer.type("Block to place", "stoen");
  await viewer.click([5.5, 7.5]);
  await viewer.says("#notice", /“stoen” is unknown/);
  assert.equal(await blockAt([5, CAVE_FLOOR, 7]), "minecraft:stoen");
  const [notice, card] = await Promise.all(
    ["#notice", "#cursor"].map((id) => viewer.page.locator(id).boundingBox()),
  );
  assert.ok(notice.y + notice.height <= card.y);
  await viewer.tool("Remove block");
  await viewer.click([5.5, 7.5]);
  await eventually(async () => assert.equal(await blockAt([5, CAVE_FLOOR, 7]), "minecraft:air"));

  await viewer.tool("Send");
  await viewer.click([13.5, 2.5]);
  const onItsWay = new RegExp(`on its way goal 13, ${SURFACE}, 2 arrives in tick (\\d+)`);
  const [, tick] = await viewer.says("#answer", onItsWay);
  await viewer.tool("Add agent");
  await viewer.click([8.5, 7.5]);
  await viewer.says("#roster", new RegExp(`#2 \\w+, idle 8.5, ${CAVE_FLOOR}, 7.5`));
  await viewer.tool("Route");
  await viewer.click([6.5, 7.5]);
  await eventually(() => assert.equal(viewer.link().get("from"), `6,${CAVE_FLOOR},7`));
  await server.call("step", { ticks: Number(tick) });
  await viewer.says("#events", new RegExp(`tick ${tick}: #1 arrived`));

  await server.call("goto", { id: 1, to: [0, 5, 0] });
  await viewer.page.locator("#roster button").first().click();
  await viewer.says("#answer", /^Agent 1 has given up It cannot be at the goal\.$/);
  await viewer.close();
});
