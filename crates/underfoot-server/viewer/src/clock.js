// Play, pause, step, rewind and undo. They act on the server's world, and so for every caller.

import { formatNumber, find } from "./dom.js";
import { throttled } from "./throttle.js";

/** @import { App } from "./main.js" */

const RATES = [1, 5, 20, 60, 200, 1000];

export class Clock {
  #connection;
  #actions;
  #tick = 0;
  #isPlaying = false;
  #rate = find("#rate", HTMLSelectElement);
  #stride = find("#stride", HTMLSelectElement);

  /** @param {App} app */
  constructor({ connection, tools }) {
    this.#connection = connection;
    this.#actions = tools.actions;
    find("#clock", HTMLElement).hidden = false;
    find("#play", HTMLElement).onclick = () => this.toggle();
    find("#step", HTMLElement).onclick = () => this.step();
    find("#rewind", HTMLElement).onclick = () => this.rewind();
    find("#undo", HTMLElement).onclick = () => this.undo();
    this.#rate.onchange = () => this.#isPlaying && this.#run(Number(this.#rate.value));
    this.#offerRate(20);

    const readout = find("#tick", HTMLElement);
    const showTick = throttled(() => void (readout.textContent = formatNumber(this.#tick)), 30);
    // No notification tells that another caller has paused the world.
    const follow = throttled(async () => this.#show(await connection.call("getserver")), 500);
    setInterval(() => this.#isPlaying && follow(), 1000);
    connection.changed.listen(({ tick }) => {
      this.#tick = tick;
      showTick();
      if (!this.#isPlaying) follow();
    });
  }

  toggle() {
    this.#actions.add(() => this.#run(this.#isPlaying ? 0 : Number(this.#rate.value)));
  }

  step() {
    const ticks = Number(this.#stride.value);
    this.#whenPaused(() => this.#connection.call("step", { ticks }));
  }

  rewind() {
    const ticks = Number(this.#stride.value);
    this.#whenPaused((now) => {
      const tick = Math.max(0, now - ticks);
      return tick < now && this.#connection.call("rewind", { tick, keep_edits: true });
    });
  }

  undo() {
    this.#whenPaused(() => this.#connection.call("undoedit"));
  }

  /**
   * Each press waits for the one before, since it counts from the tick that that one leaves.
   * @param {(tick: number) => unknown} act
   */
  #whenPaused(act) {
    this.#actions.add(async () => act(await this.#run(0)));
  }

  /** @param {number} rate */
  async #run(rate) {
    const { result, tick } = await this.#connection.callAtTick("settickrate", { rate });
    this.#show(result);
    return tick;
  }

  /** @param {{ tick_rate: number }} server */
  #show({ tick_rate: rate }) {
    this.#isPlaying = rate > 0;
    find("#play", HTMLElement).ariaLabel = this.#isPlaying ? "Pause" : "Play";
    if (this.#isPlaying && rate !== Number(this.#rate.value)) this.#offerRate(rate);
  }

  /** @param {number} chosen */
  #offerRate(chosen) {
    const rates = [...new Set([...RATES, chosen])].sort((a, b) => a - b);
    const option = (/** @type {number} */ rate) => new Option(`${rate}/s`, String(rate));
    this.#rate.replaceChildren(...rates.map(option));
    this.#rate.value = String(chosen);
  }
}
