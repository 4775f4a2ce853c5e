// Lists of defects and warnings. One that has a place zooms to it.

import { button, formatCode, formatCount, element, punctuated, sentence } from "./dom.js";
import { Depth } from "./overlay.js";

/** @import { Point } from "./viewport.js" */
/** @import { App } from "./main.js" */

/**
 * @typedef {object} Finding
 * @property {string} [class]
 * @property {string} [code] What a profile's diagnostic has in place of `class`.
 * @property {"error" | "warning"} severity
 * @property {string} message
 * @property {string} [remedy]
 * @property {number} [number]
 * @property {number[]} [at]
 * @property {string} [file]
 * @property {number} [line]
 * @property {number} [column]
 */

const PAGE = 100;

export class Findings {
  #summary = element("p", { role: "status" });
  #list = element("ul", { className: "list" });
  #more = button("Show more", () => this.#extend());
  parts = [this.#summary, this.#list, this.#more];
  #app;
  /** @type {Finding[]} */
  #findings = [];
  /** @type {Point | undefined} */
  #marked;
  #hasChecked = false;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#more.hidden = true;
    app.overlay.add(Depth.MARKS, (painter) => this.#marked && painter.ring(this.#marked, 34));
    app.connection.changed.listen((change) => {
      if (!this.#hasChecked) return;
      if (change.change === "restarted") void this.check();
      else if (app.world.altersGround(change))
        this.show("The world has changed. Check it again.", []);
    });
  }

  /** Lists what `check` finds. */
  async check() {
    this.#summary.textContent = "Checking…";
    this.#hasChecked = true;
    const { defects, warnings } = await this.#app.connection.call("check");
    const summary = `${formatCount(defects.length, "defect")}, ${formatCount(warnings.length, "warning")}`;
    this.show(summary, [...defects, ...warnings]);
  }

  /** @param {string} summary @param {Finding[]} findings */
  show(summary, findings) {
    this.#summary.textContent = summary;
    [this.#findings, this.#marked] = [findings, undefined];
    this.#list.replaceChildren();
    this.#extend();
    this.#app.overlay.repaint();
  }

  #extend() {
    const listed = this.#list.children.length;
    const page = this.#findings.slice(listed, listed + PAGE);
    this.#list.append(...page.map((finding) => element("li", {}, this.#entry(finding))));
    this.#more.hidden = listed + PAGE >= this.#findings.length;
  }

  /** @param {Finding} finding */
  #entry({ at, number, severity, message, remedy, file, line, column, ...finding }) {
    const title = [number, formatCode(finding.class ?? finding.code ?? "")]
      .filter(Boolean)
      .join(" · ");
    const source = [file?.split(/[/\\]/).at(-1), line, column].filter(Boolean).join(":");
    const entry = element(
      at ? "button" : "div",
      {},
      element("b", { className: severity }, title),
      ` ${punctuated(message)}`,
      element("small", { className: "remedy" }, sentence(remedy ?? "")),
      element("small", { title: file ?? "" }, source),
    );
    if (at) entry.onclick = () => this.#visit(at, entry);
    return entry;
  }

  /** @param {number[]} place @param {HTMLElement} entry */
  #visit(place, entry) {
    const { viewport, overlay, world } = this.#app;
    this.#list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    entry.ariaCurrent = "true";
    this.#marked = world.project(place);
    viewport.visit(this.#marked, world.closest / 8);
    overlay.repaint();
  }
}
