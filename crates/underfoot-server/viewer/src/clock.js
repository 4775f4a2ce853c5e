// Play, pause, step and rewind. They act on the server's world, and so for every caller.

import { formatNumber, find } from "./dom.js";
import { throttled } from "./throttle.js";

/** @import { App } from "./main.js" */

const RATES = [1, 5, 20, 60, 200, 1000];

export class Clock {
  #connection;
  #tick = 0;
  #isPlaying = false;
  #rate = find("#rate", HTMLSelectElement);
  #stride = find("#stride", HTMLSelectElement);

  /** @param {App} app */
  constructor({ connection }) {
    this.#connection = connection;
    find("#clock", HTMLElement).hidden = false;
    find("#play", HTMLElement).onclick = () => this.toggle();
    find("#step", HTMLElement).onclick = () => this.step();
    find("#rewind", HTMLElement).onclick = () => this.rewind();
    this.#rate.onchange = () => this.#isPlaying && this.#run(Number(this.#rate.value));
    this.#offerRate(20);

    const [readout, rewind] = [find("#tick", HTMLElement), find("#rewind", HTMLButtonElement)];
    const showTick = throttled(() => {
      readout.textContent = formatNumber(this.#tick);
      rewind.disabled = this.#tick === 0;
    }, 30);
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
    return this.#run(this.#isPlaying ? 0 : Number(this.#rate.value));
  }

  async step() {
    await this.#run(0);
    await this.#connection.call("step", { ticks: Number(this.#stride.value) });
  }

  async rewind() {
    const now = await this.#run(0);
    const tick = Math.max(0, now - Number(this.#stride.value));
    if (tick < now) await this.#connection.call("rewind", { tick });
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
