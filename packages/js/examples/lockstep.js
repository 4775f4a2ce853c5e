// Mirrors a running server. With this folder's parent served at http://127.0.0.1:8000, start one with:
//
//   underfoot serve examples/field.map --tick-rate 20 --allow-origin http://127.0.0.1:8000

import { Mirror, open } from "../dist/grid/index.js";
import { COLUMNS, draw, element, onPaint } from "./board.js";

const server = new URLSearchParams(location.search).get("server") ?? "ws://127.0.0.1:7411";
const map = await (await fetch("field.map")).text();
const world = await open("field.map", { files: { "field.map": map } });
const cells = [...map.split(/\r?\n/).slice(4).join("")];
const walls = cells.flatMap((cell, index) => (cell === "@" ? [index] : []));

/** @param {unknown} status */
function say(status) {
  element("status").textContent = String(status);
}

function show() {
  element("tick").textContent = String(world.tick);
  element("theirs").textContent = mirror.state?.hash ?? "";
  element("ours").textContent = world.hash;
  draw(walls, world.positions().coordinates);
}

const mirror = new Mirror(world, server, {
  onChange: show,
  onLoad: (reason) => (say(`loaded the server’s state: ${reason}`), show()),
  onConnection: (isConnected) => say(isConnected ? "connected" : "no connection; trying again"),
  onError: say,
});
show();

onPaint(([x, y], event) => {
  if (event.type !== "pointerdown") return;
  const id = Date.now();
  const send = () => mirror.call("goto", { id, to: [COLUMNS - 1 - x, y], closest: true });
  mirror
    .call("spawn", { id, at: [x, y] })
    .then(send)
    .catch(say);
});
element("rewind").onclick = () => {
  mirror.call("rewind", { tick: Math.max(0, world.tick - 40) }).catch(say);
};
