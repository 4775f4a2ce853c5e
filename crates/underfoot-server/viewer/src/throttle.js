// Throttling, so that the page asks no more than the server and the browser can do; queues and signals.

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * A trigger for a job that never overlaps itself: any number of calls during a run give one more.
 * After a run it rests for as long as the run took, up to a second, to leave time for others. Its
 * `now` skips the rest, for what a user waits for.
 * @param {() => Promise<unknown> | void} job
 * @param {number} minPause In milliseconds.
 */
export function throttled(job, minPause) {
  /** @type {"idle" | "running" | "resting"} */
  let phase = "idle";
  let [isWanted, isUrgent, timer] = [false, false, 0];
  const run = async () => {
    [phase, isWanted, isUrgent] = ["running", false, false];
    const started = performance.now();
    try {
      await job();
    } finally {
      phase = "resting";
      const rest = isUrgent ? 0 : Math.max(minPause, Math.min(performance.now() - started, 1000));
      timer = window.setTimeout(wake, rest);
    }
  };
  const wake = () => {
    clearTimeout(timer);
    phase = "idle";
    if (isWanted) void run();
  };
  const trigger = () => {
    isWanted = true;
    if (phase === "idle") wake();
  };
  const now = () => {
    isWanted = isUrgent = true;
    if (phase !== "running") wake();
  };
  return Object.assign(trigger, { now });
}

/** Runs jobs one at a time, in their order. A job that fails does not hold up the next. */
export class Queue {
  /** @type {Promise<unknown>} */
  #last = Promise.resolve();

  /** @param {() => unknown} job */
  add(job) {
    this.#last = this.#last.then(job).catch((error) => void Promise.reject(error));
  }
}

/**
 * Tells its listeners that something has happened.
 * @template [Payload=void]
 */
export class Signal {
  /** @type {((payload: Payload) => void)[]} */
  #listeners = [];

  /** @param {(payload: Payload) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {Payload} payload */
  send(payload) {
    for (const listener of this.#listeners) listener(payload);
  }
}
