// The server: JSON-RPC over a WebSocket that reconnects, and the viewer's own routes.

import { Signal, sleep } from "./throttle.js";

/**
 * @typedef {object} WorldEvent
 * @property {string} type
 * @property {number} id
 * @property {number} tick
 * @property {number[]} [sector]
 *
 * @typedef {object} Change
 * @property {"edited" | "ticked" | "rewound" | "restarted"} change
 * @property {number} tick
 * @property {string} [method]
 * @property {WorldEvent[]} [events]
 *
 * @typedef {object} Message
 * @property {number} [id]
 * @property {unknown} [result]
 * @property {{ message: string }} [error]
 * @property {{ tick: number }} [state]
 * @property {string} [method]
 * @property {Change} [params]
 */

/** The server refused a call. */
export class Refusal extends Error {}

/** The server cannot be reached. */
export class Offline extends Error {
  /** @override */
  message = "the server does not answer";
}

export class Connection {
  /** @type {Signal<Change>} Changes that were missed are reported as one restart. */
  changed = new Signal();
  /** @type {Signal<boolean>} */
  reached = new Signal();
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, (answer: Message | undefined) => void>} */
  #waiting = new Map();
  #lastId = 0;

  /** Connects, and stays connected. It resolves when it first is. */
  open() {
    const url = new URL(".", location.origin + location.pathname);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    return new Promise((resolve) => {
      socket.onopen = () => {
        this.reached.send(true);
        resolve(this.subscribe());
      };
      socket.onclose = () => {
        this.reached.send(false);
        this.#waiting.forEach((settle) => settle(undefined));
        this.#waiting.clear();
        resolve(sleep(1000).then(() => this.open()));
      };
    });
  }

  /** Follows the changes from now on. */
  async subscribe() {
    const { tick } = await this.call("subscribe");
    this.changed.send({ change: "restarted", tick });
  }

  /**
   * @param {string} method
   * @param {object} [params]
   */
  async call(method, params) {
    return (await this.callAtTick(method, params)).result;
  }

  /**
   * A call's result, and the tick of the state that it is of.
   * @param {string} method
   * @param {object} [params]
   * @returns {Promise<{ result: any, tick: number }>}
   */
  async callAtTick(method, params = {}) {
    if (this.#socket?.readyState !== WebSocket.OPEN) throw new Offline();
    const id = ++this.#lastId;
    this.#socket.send(JSON.stringify({ jsonrpc: "2.0", id, method, params, state: true }));
    /** @type {Message | undefined} */
    const answer = await new Promise((settle) => this.#waiting.set(id, settle));
    if (!answer) throw new Offline();
    if (answer.error) throw new Refusal(answer.error.message);
    return { result: answer.result, tick: answer.state?.tick ?? 0 };
  }

  /**
   * A call's result, and how long the server took over it.
   * @param {string} method
   * @param {object} params
   */
  async callTimed(method, params) {
    const { body, headers } = await post(".", { jsonrpc: "2.0", id: 0, method, params });
    const milliseconds = Number(headers.get("server-timing")?.split("dur=")[1]);
    return { result: body.result, milliseconds };
  }

  /**
   * Asks one of the routes under `/viewer/`.
   * @param {"plane" | "tile" | "place" | "route" | "reload"} route
   * @param {object} [params]
   */
  async ask(route, params = {}) {
    return (await post(`viewer/${route}`, params)).body;
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.id !== undefined) {
      this.#waiting.get(message.id)?.(message);
      this.#waiting.delete(message.id);
    } else if (message.method === "lapsed") {
      void this.subscribe();
    } else if (message.method === "change" && message.params) {
      this.changed.send(message.params);
    }
  }
}

/** @param {string} path @param {object} params */
async function post(path, params) {
  // `fetch` refuses an address with a password in it, which the page's own may have.
  const url = new URL(path, location.origin + location.pathname);
  const headers = { "content-type": "application/json" };
  const lost = () => Promise.reject(new Offline());
  const sent = fetch(url, { method: "POST", headers, body: JSON.stringify(params) });
  const response = await sent.catch(lost);
  if (response.status === 413) throw new Refusal("that is too large to be drawn");
  const body = await response.json().catch(lost);
  if (body?.error) throw new Refusal(body.error.message);
  return { body, headers: response.headers };
}
