import { CallError } from "./errors.js";
import { encode } from "./world.js";

const UNKNOWN_METHOD = -32601;
const FIRST_RETRY_MS = 250;
const LAST_RETRY_MS = 8000;
/** A connection that died with no word is found by a call that gets no answer. */
const HEARTBEAT_MS = 15_000;

/**
 * @typedef {{sequence: number, tick: number, hash: string}} State
 * @typedef {State & {
 *   change: string, method: string, events: import("./world.js").WorldEvent[], params_json?: string,
 * }} Change
 * @typedef {{result?: unknown, error?: ConstructorParameters<typeof CallError>[0], state?: State}} Reply
 * @typedef {"joined" | "lapsed" | "restarted" | "rewound" | "diverged"} LoadReason
 */

/**
 * @typedef {object} Listeners
 * @property {(change: Change) => void} [onChange] A change was replayed, to the server's hash.
 * @property {(reason: LoadReason) => void} [onLoad] The whole state was loaded. Events were missed.
 * @property {(isConnected: boolean) => void} [onConnection] The connection came or went.
 * @property {(error: unknown) => void} [onError] The mirror has ended: the server has another world.
 */

/** Keeps a local world in the state of a server's, by repeating the server's changes. */
export class Mirror {
  #world;
  #url;
  #listeners;
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {Map<number, {resolve: (reply: Reply) => void, reject: (error: Error) => void}>} */
  #pending = new Map();
  /**
   * What each answered call waits for: the sequence number that the world has yet to reach.
   * @type {Map<() => void, number>}
   */
  #awaited = new Map();
  #lastId = 0;
  #isLoading = false;
  #hasHeard = false;
  #retryMs = FIRST_RETRY_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;
  /**
   * The server's state that the world is in, once it has joined.
   * @type {State | undefined}
   */
  state;

  /**
   * @param {import("./world.js").World} world Opened from the same files as the server's. Only read it.
   * @param {string | URL} url Such as "ws://127.0.0.1:7411", with `?token=…` if the server has one.
   * @param {Listeners} [listeners]
   */
  constructor(world, url, listeners = {}) {
    this.#world = world;
    this.#url = url;
    this.#listeners = listeners;
    this.#connect();
  }

  /**
   * Makes a call on the server, and answers once the world has caught up with it. It waits for a
   * connection that is being made. If that is lost before the answer, a write may or may not be made.
   * @param {string} method
   * @param {object} [params]
   * @returns {Promise<unknown>}
   */
  async call(method, params = {}) {
    const { result, state } = await this.#request(method, params);
    if (state && this.#socket && state.sequence > (this.state?.sequence ?? -1)) {
      await new Promise((resolve) => this.#awaited.set(() => resolve(undefined), state.sequence));
    }
    return result;
  }

  /** Stops mirroring. The world stays as it is. */
  close() {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    this.#socket = undefined;
    socket?.close();
    for (const { reject } of this.#pending.values()) reject(new Error("the connection is closed"));
    this.#pending.clear();
    this.#release(Infinity);
  }

  /** @param {number} reached */
  #release(reached) {
    for (const [resolve, sequence] of this.#awaited) {
      if (sequence <= reached && this.#awaited.delete(resolve)) resolve();
    }
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    this.#socket = socket;
    this.#hasHeard = false;
    this.#timer = setTimeout(() => this.#watch(), HEARTBEAT_MS);
    socket.onopen = () => {
      this.#hasHeard = true;
      this.#attempt(() => this.#resume());
      this.#listeners.onConnection?.(true);
    };
    socket.onmessage = ({ data }) => this.#socket === socket && this.#receive(JSON.parse(data));
    socket.onclose = () => this.#socket === socket && this.#reconnect();
  }

  #reconnect() {
    this.close();
    this.#timer = setTimeout(() => this.#connect(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LAST_RETRY_MS);
    this.#listeners.onConnection?.(false);
  }

  #watch() {
    // A large state may take longer than a heartbeat to arrive.
    if (!this.#hasHeard && !this.#isLoading) return this.#reconnect();
    this.#hasHeard = false;
    this.#request("getserver", {}).catch(() => {});
    this.#timer = setTimeout(() => this.#watch(), HEARTBEAT_MS);
  }

  /**
   * If a step of joining fails on the server or on the way, a new connection starts again. That
   * cannot help where the server's world has no state to save.
   * @param {() => Promise<void>} step
   */
  #attempt(step) {
    const socket = this.#socket;
    step().catch((error) => {
      if (this.#socket !== socket) return;
      if (error instanceof CallError && error.code === UNKNOWN_METHOD) this.#fail(error);
      else this.#reconnect();
    });
  }

  /** @param {unknown} error */
  #fail(error) {
    this.close();
    (this.#listeners.onError ?? console.error)(error);
  }

  /**
   * @param {string} method
   * @param {object} params
   * @returns {Promise<Reply>}
   */
  #request(method, params) {
    return new Promise((resolve, reject) => {
      const [socket, id] = [this.#socket, ++this.#lastId];
      const request = encode({ jsonrpc: "2.0", id, method, params, state: true });
      if (socket?.readyState === WebSocket.OPEN) socket.send(request);
      else if (socket?.readyState !== WebSocket.CONNECTING)
        throw new Error("there is no connection");
      else socket.addEventListener("open", () => socket.send(request));
      this.#pending.set(id, { resolve, reject });
    });
  }

  /** @param {Reply & {id?: number, method?: string, params: Change}} message */
  #receive(message) {
    this.#hasHeard = true;
    if (message.method === "change") return this.#replay(message.params);
    if (message.method === "lapsed") return this.#attempt(() => this.#load("lapsed"));
    const waiting = this.#pending.get(message.id ?? 0);
    this.#pending.delete(message.id ?? 0);
    if (message.error) waiting?.reject(new CallError(message.error));
    else waiting?.resolve(message);
  }

  async #resume() {
    const before = this.state;
    if (!before) return this.#load("joined");
    try {
      const present = await this.#subscribe(before);
      // A server with no store counts its changes anew when it restarts.
      const isOther = present.sequence === before.sequence && present.hash !== before.hash;
      if (isOther) await this.#load("restarted");
    } catch (error) {
      if (!(error instanceof CallError)) throw error;
      await this.#load("lapsed");
    }
  }

  /** @param {State} state */
  async #subscribe({ sequence }) {
    const { result } = await this.#request("subscribe", { after: sequence, mirror: true });
    this.#retryMs = FIRST_RETRY_MS;
    return /** @type {State} */ (result);
  }

  /** @param {LoadReason} reason */
  async #load(reason) {
    if (this.#isLoading) return;
    this.#isLoading = true;
    const saving = this.#request("save", {}).finally(() => (this.#isLoading = false));
    const { result, state } = await saving;
    try {
      this.#world.call("load", { snapshot: /** @type {{snapshot: string}} */ (result).snapshot });
    } catch (error) {
      return this.#fail(error);
    }
    this.state = /** @type {State} */ (state);
    this.#release(this.state.sequence);
    // Apart from this step, so that a listener's own error is not taken for the connection's.
    queueMicrotask(() => this.#listeners.onLoad?.(reason));
    await this.#subscribe(this.state);
  }

  /** @param {Change} change */
  #replay(change) {
    const { sequence, tick, hash } = change;
    // Anything but the next change is from a subscription that a load has replaced.
    if (this.#isLoading || sequence - 1 !== this.state?.sequence) return;
    if (this.#repeat(change) && this.#world.hash === hash) {
      this.state = { sequence, tick, hash };
      this.#release(sequence);
      return this.#listeners.onChange?.(change);
    }
    // The world's state is now none of the server's, so it cannot be resumed.
    this.state = undefined;
    const reason = change.params_json === undefined ? "restarted" : "diverged";
    this.#attempt(() => this.#load(change.change === "rewound" ? "rewound" : reason));
  }

  /**
   * A rewind fails if it goes back past the last load.
   * @param {Change} change
   */
  #repeat({ method, params_json }) {
    try {
      return params_json !== undefined && Boolean(this.#world.callJson(method, params_json));
    } catch {
      return false;
    }
  }
}
