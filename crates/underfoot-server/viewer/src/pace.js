// Keeps the page from asking for more than the server and the browser can do.

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * A trigger for a job that never overlaps itself: any number of pulls during a run give one more.
 * After a run it rests for as long as the run took, up to a second, to leave time for others. Its
 * `now` skips the rest, for what a user waits for.
 * @param {() => Promise<unknown> | void} job
 * @param {number} leastRest In milliseconds.
 */
export function paced(job, leastRest) {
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
      const rest = isUrgent ? 0 : Math.max(leastRest, Math.min(performance.now() - started, 1000));
      timer = window.setTimeout(wake, rest);
    }
  };
  const wake = () => {
    clearTimeout(timer);
    phase = "idle";
    if (isWanted) void run();
  };
  const pull = () => {
    isWanted = true;
    if (phase === "idle") wake();
  };
  const now = () => {
    isWanted = isUrgent = true;
    if (phase !== "running") wake();
  };
  return Object.assign(pull, { now });
}

/**
 * Tells its listeners that something has happened.
 * @template [News=void]
 */
export class Signal {
  /** @type {((news: News) => void)[]} */
  #listeners = [];

  /** @param {(news: News) => void} listener */
  listen(listener) {
    this.#listeners.push(listener);
  }

  /** @param {News} news */
  send(news) {
    for (const listener of this.#listeners) listener(news);
  }
}
