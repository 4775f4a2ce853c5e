// Builds the page. Strings only ever become text nodes, so a name in a user's file stays text.

/** @typedef {Node | string} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {Child[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/**
 * An element of `index.html`.
 * @template {HTMLElement} Type
 * @param {string} selector
 * @param {new () => Type} type
 */
export function find(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * Adds a section to the side panel.
 * @param {string} title
 * @param {Child[]} children
 */
export function section(title, ...children) {
  const made = element("section", { ariaLabel: title }, element("h2", {}, title), ...children);
  find("#panel", HTMLElement).append(made);
  return made;
}

/** @param {Child[]} children */
export function row(...children) {
  return element("div", { className: "row" }, ...children);
}

/** @param {string} name @param {HTMLElement} control */
export function field(name, control) {
  control.ariaLabel = name;
  return element("label", { className: "field" }, element("span", {}, name), control);
}

/** @param {string} name @param {() => unknown} act */
export function button(name, act) {
  return element("button", { onclick: act }, name);
}

/** @param {string} name @param {boolean} checked @param {(isOn: boolean) => void} act */
export function checkbox(name, checked, act) {
  const box = element("input", { type: "checkbox", checked });
  box.onchange = () => act(box.checked);
  return element("label", { className: "switch" }, box, name);
}

/**
 * Fills a menu, and chooses `wanted` if that is in it.
 * @param {HTMLSelectElement} menu
 * @param {string[]} names
 * @param {string | undefined} wanted
 */
export function fillSelect(menu, names, wanted) {
  menu.replaceChildren(...names.map((name) => new Option(name, name, false, name === wanted)));
  return menu;
}

/** @param {string} colour */
export function swatch(colour) {
  const made = element("span", { className: "swatch" });
  made.style.background = colour;
  return made;
}

/**
 * A button that copies a text.
 * @param {HTMLButtonElement} control
 * @param {() => string} text
 */
export function copyButton(control, text) {
  const name = control.textContent;
  control.onclick = async () => {
    // Browsers keep the clipboard from pages that came over plain HTTP from another machine.
    if (!isSecureContext) return void prompt("Copy this:", text());
    await navigator.clipboard.writeText(text());
    control.textContent = "Copied";
    setTimeout(() => (control.textContent = name), 1200);
  };
  return control;
}

/** @param {number} value */
export function formatNumber(value) {
  return value.toLocaleString("en", { maximumFractionDigits: 2 });
}

/** @param {number} count @param {string} noun */
export function formatCount(count, noun) {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number[]} place */
export function formatPlace(place) {
  return place.map((along) => Number(along.toFixed(2))).join(", ");
}

/**
 * One of the protocol's words, such as `cut_off`, as it is read.
 * @param {string} code
 */
export function formatCode(code) {
  return code.replaceAll("_", " ");
}

/** What a message's leading parameter is called on the page. Most need no name. */
const PARAMETERS = new Map([
  ["from", "start: "],
  ["to", "goal: "],
  ...["at", "id", "params", "tick"].map((name) => /** @type {const} */ ([name, ""])),
]);

/**
 * A message of the server, which is written for a terminal, with quotes and a full stop.
 * @param {string} message
 */
export function punctuated(message) {
  return message.replace(/`([^`]*)`/g, "“$1”").replace(/[^.?!…]$/, "$&.");
}

/**
 * The same as a sentence. A first word such as `oak_1` is a name, and keeps its spelling.
 * @param {string} message
 */
export function sentence(message) {
  return punctuated(message)
    .replace(/^(\w+): /, (prefix, name) => PARAMETERS.get(name) ?? prefix)
    .replace(/^[a-z](?=[a-z]*[:,]? )/, (first) => first.toUpperCase());
}

/**
 * Numbers in boxes, each over its name. Those that are not known are left out.
 * @param {[string, number | string | undefined][]} figures
 */
export function figureList(figures) {
  const boxes = figures.flatMap(([name, value]) => {
    if (value === undefined || Number.isNaN(value)) return [];
    const text = typeof value === "number" ? formatNumber(value) : value;
    return element("div", {}, element("dt", {}, name), element("dd", {}, text));
  });
  return element("dl", { className: "figures" }, ...boxes);
}

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

let noticeTimer = 0;

/**
 * Shows for a while why something was refused.
 * @param {string} message
 */
export function notify(message) {
  const notice = find("#notice", HTMLElement);
  Object.assign(notice, { textContent: sentence(message), hidden: false });
  clearTimeout(noticeTimer);
  noticeTimer = window.setTimeout(() => (notice.hidden = true), 6000);
}
