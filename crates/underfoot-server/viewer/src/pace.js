// Keeps the page from asking for more than the server and the browser can do.

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/**
 * A trigger for a job that never overlaps itself: any number of pulls during a run give one more.
 * After a run it rests for as long as the run took, so it takes at most half of the time.
 * @param {() => Promise<unknown> | void} job
 * @param {number} leastRest In milliseconds.
 */
export function paced(job, leastRest) {
  let [isRunning, isWanted] = [false, false];
  const pull = async () => {
    isWanted = isRunning;
    if (isRunning) return;
    isRunning = true;
    const started = performance.now();
    try {
      await job();
    } finally {
      void sleep(Math.max(leastRest, performance.now() - started)).then(() => {
        isRunning = false;
        if (isWanted) void pull();
      });
    }
  };
  return () => void pull();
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
