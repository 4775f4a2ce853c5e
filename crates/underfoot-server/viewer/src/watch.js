// Has the server load the world's files anew when they are edited.

import { Findings } from "./findings.js";
import { throttled } from "./throttle.js";

/** @import { App } from "./main.js" */

const LOOK_FOR_EDITS_MS = 700;

/**
 * Gives the elements that say how the last load went.
 * @param {App} app
 * @param {string} subject What is loaded, with its verb.
 */
export function watchFiles(app, subject) {
  const findings = new Findings(app);
  let shown = 0;
  const look = throttled(async () => {
    const payload = await app.connection.ask("reload");
    if (!payload) return clearInterval(timer);
    if (payload.revision === shown) return;
    shown = payload.revision;
    if (!payload.outcome) return findings.show("", []);
    const { ok, diagnostics } = payload.outcome;
    findings.show(ok ? `The edited ${subject} loaded.` : "The edit is not loaded:", diagnostics);
  }, 0);
  const timer = setInterval(() => document.hidden || look(), LOOK_FOR_EDITS_MS);
  return findings.parts;
}
