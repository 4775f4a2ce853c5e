// The page's address, which always restores what is shown.

import { throttled } from "./throttle.js";

export class Link {
  #values = new URLSearchParams(location.hash.slice(1));
  // Browsers refuse to rewrite the address many times a second.
  #save = throttled(() => history.replaceState(null, "", this.#fragment()), 300);

  constructor() {
    addEventListener("hashchange", () => location.reload());
  }

  /** @param {string} key */
  get(key) {
    return this.#values.get(key) ?? undefined;
  }

  /** @param {string} key */
  numbers(key) {
    return parseNumbers(this.get(key) ?? "");
  }

  /** @param {string} key @param {string | number | (string | number)[] | undefined} value */
  set(key, value) {
    if (value === undefined) this.#values.delete(key);
    else this.#values.set(key, String(value));
    this.#save();
  }

  /** Loads the page again, as it is shown now. */
  reload() {
    history.replaceState(null, "", this.#fragment());
    location.reload();
  }

  /** The whole address, without any token. */
  toString() {
    return location.origin + location.pathname + this.#fragment();
  }

  #fragment() {
    return `#${this.#values.toString().replace(/%2C|%2F|%3A/g, decodeURIComponent)}`;
  }
}

/**
 * Numbers parted by commas or spaces; `undefined` if the text is anything else.
 * @param {string} text
 */
export function parseNumbers(text) {
  const numbers = text.match(/[^\s,[\]]+/g)?.map(Number);
  return numbers?.every((number) => Math.abs(number) <= 1e9) ? numbers : undefined;
}
