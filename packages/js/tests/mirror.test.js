import assert from "node:assert/strict";
import { test } from "node:test";

import { Mirror } from "underfoot";

/** Replaces `WebSocket` with a server that answers with `reply`. Gives a way to notify. */
function serve(reply) {
  const sockets = [];
  globalThis.WebSocket = class extends EventTarget {
    static CONNECTING = 0;
    static OPEN = 1;
    readyState = 0;

    constructor() {
      super();
      sockets.push(this);
      setImmediate(() => {
        this.readyState = 1;
        this.onopen();
        this.dispatchEvent(new Event("open"));
      });
    }

    send(request) {
      const { id, method } = JSON.parse(request);
      setImmediate(() => this.onmessage({ data: JSON.stringify({ id, ...reply(method) }) }));
    }

    close() {}
  };
  return (message) => sockets.at(-1).onmessage({ data: JSON.stringify(message) });
}

test("a call waits for the connection that is being made", async (t) => {
  serve((method) => ({ result: { method }, state: { sequence: 0 } }));
  const mirror = new Mirror({ call() {} }, "");
  t.after(() => mirror.close());
  assert.deepEqual(await mirror.call("goto"), { method: "goto" });
});

test("a server whose world cannot be saved ends the mirror", async (t) => {
  serve(() => ({ error: { code: -32601, message: "no method `save`" } }));
  const outcome = await new Promise((resolve) => {
    const onConnection = (isConnected) => isConnected || resolve("tries again");
    const mirror = new Mirror({}, "", { onError: resolve, onConnection });
    t.after(() => mirror.close());
  });
  assert.equal(outcome.code, -32601);
});

test("a write is answered only when the world has repeated it", async (t) => {
  const change = { sequence: 1, hash: "after", method: "step", params_json: "{}" };
  const notify = serve((method) => {
    if (method === "step") setImmediate(() => notify({ method: "change", params: change }));
    return { result: {}, state: { sequence: method === "step" ? 1 : 0 } };
  });
  const world = { hash: "before", call() {}, callJson: () => (world.hash = "after") };
  const mirror = new Mirror(world, "");
  t.after(() => mirror.close());
  await mirror.call("step");
  assert.equal(world.hash, "after");
});
