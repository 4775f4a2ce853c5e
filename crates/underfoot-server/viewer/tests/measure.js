// How fluid the page is on the full hex map with 10,000 moving vehicles. It asserts nothing.

import { crowd } from "./crowd.js";
import { Viewer, launch, serve } from "./harness.js";

const SECONDS = 8;
const ends = [];
const server = await serve({ after: (end) => ends.push(end) }, "demo:hex");
const browser = await launch();
try {
  await crowd(server, 10_000);
  for (const [view, link] of Object.entries({ "whole map": "", close: "at=900,900&scale=4" })) {
    const viewer = await Viewer.open(browser, server, link);
    await viewer.says("#population", /10,000/);
    await server.call("settickrate", { rate: 20 });
    console.log(view, await measure(viewer.page));
    await server.call("settickrate", { rate: 0 });
    await viewer.close();
  }
} finally {
  await browser.close();
  await Promise.all(ends.map((end) => end()));
}

async function measure(page) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    const { metrics } = await tools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  };
  await page.mouse.move(700, 400);
  await page.mouse.down();
  const before = await busy();
  const gaps = await page.evaluate(drag, SECONDS * 1000);
  const milliseconds = (await busy()) - before;
  gaps.sort((a, b) => a - b);
  return {
    "frames a second": (gaps.length / SECONDS).toFixed(0),
    "95th percentile of a frame, ms": gaps[Math.floor(gaps.length * 0.95)].toFixed(0),
    "main thread's CPU a frame, ms": (milliseconds / gaps.length).toFixed(1),
  };
}

/** Drags the map in circles, and gives the time between frames. */
async function drag(milliseconds) {
  const [gaps, start] = [[], performance.now()];
  for (let last = start; last < start + milliseconds;) {
    const now = await new Promise(requestAnimationFrame);
    const [clientX, clientY] = [700 + 200 * Math.sin(now / 500), 400 + 200 * Math.cos(now / 500)];
    const move = new MouseEvent("mousemove", { clientX, clientY, bubbles: true });
    document.getElementById("map").dispatchEvent(move);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}
