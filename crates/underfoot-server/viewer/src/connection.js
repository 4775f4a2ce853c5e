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

/** The protocol's error for a missing or wrong token. */
const DENIED = -32007;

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
  /** @type {Signal<"online" | "offline" | "denied">} */
  reached = new Signal();
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, (answer: Message | undefined) => void>} */
  #waiting = new Map();
  #lastId = 0;

  /**
   * Connects, and stays connected. It resolves when it first is.
   * @param {boolean} [wantsToken] Whether the server is known to be up, and to want a token.
   */
  open(wantsToken = false) {
    const url = addressOf(".");
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    return new Promise((resolve) => {
      socket.onopen = () => {
        wantsToken = false;
        this.reached.send("online");
        resolve(this.subscribe());
      };
      socket.onclose = () => {
        this.reached.send(wantsToken ? "denied" : "offline");
        this.#waiting.forEach((settle) => settle(undefined));
        this.#waiting.clear();
        resolve(sleep(1000).then(async () => this.open(await isGuarded())));
      };
    });
  }

  /** The socket. While there is none, nothing is asked over HTTP either. */
  #requireSocket() {
    if (this.#socket?.readyState !== WebSocket.OPEN) throw new Offline();
    return this.#socket;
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
    const id = ++this.#lastId;
    this.#requireSocket().send(JSON.stringify({ jsonrpc: "2.0", id, method, params, state: true }));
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
    this.#requireSocket();
    const { body, headers } = await post(".", { jsonrpc: "2.0", id: 0, method, params });
    const milliseconds = Number(headers.get("server-timing")?.split("dur=")[1]);
    return { result: body.result, milliseconds };
  }

  /**
   * Asks one of the routes under `/viewer/`.
   * @param {"plane" | "tile" | "place" | "route" | "trip" | "triangles" | "reload"} route
   * @param {object} [params]
   */
  async ask(route, params = {}) {
    this.#requireSocket();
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

/**
 * An address on the server, with the page's own `?token=`.
 * @param {string} path
 */
function addressOf(path) {
  // `fetch` refuses an address with a password in it, which the page's own may have.
  return new URL(path + location.search, location.origin + location.pathname);
}

/**
 * Whether the server is up and wants a token, since a WebSocket does not say why it failed. It is
 * asked with no password, or the browser would prompt for one at each try.
 */
async function isGuarded() {
  const asked = fetch(addressOf("viewer/plane"), {
    method: "POST",
    credentials: "omit",
    body: "{}",
  });
  const body = await asked.then((response) => response.json()).catch(() => undefined);
  return body?.error?.code === DENIED;
}

/** @param {string} path @param {object} params */
async function post(path, params) {
  const headers = { "content-type": "application/json" };
  const lost = () => Promise.reject(new Offline());
  const sent = fetch(addressOf(path), { method: "POST", headers, body: JSON.stringify(params) });
  const response = await sent.catch(lost);
  if (response.status === 413) throw new Refusal("that is too large to be drawn");
  const body = await response.json().catch(lost);
  if (body?.error) throw new Refusal(body.error.message);
  return { body, headers: response.headers };
}
