// Switches between the map and the 3D view, whose code is fetched only when it is wanted.

import { find, notify } from "../dom.js";
import { Queue } from "../throttle.js";

/** @import { AgentLayer } from "../agent-layer.js" */
/** @import { App } from "../main.js" */
/** @import { Route } from "../route.js" */
/** @import { Tiles } from "../tiles.js" */
/** @import { Scene } from "./scene.js" */

/** @param {App} app @param {Tiles} tiles @param {Route} route @param {AgentLayer} [agentLayer] */
export function addSceneSwitch(app, tiles, route, agentLayer) {
  const [control, presses] = [find("#three-d", HTMLElement), new Queue()];
  /** @type {Scene | undefined} */
  let scene;
  const toggle = async () => {
    if (!scene) {
      const context = document.createElement("canvas").getContext("webgl2", { antialias: true });
      if (!context) return notify("The 3D view needs WebGL 2, which this browser does not offer.");
      const { Scene } = await import("./scene.js");
      scene = new Scene(app, context, route, agentLayer);
    }
    const isOn = control.ariaPressed !== "true";
    control.ariaPressed = String(isOn);
    if (isOn) tiles.remove();
    else tiles.addTo(app.viewport.map);
    scene.show(isOn);
  };
  Object.assign(control, { hidden: false, ariaPressed: "false" });
  control.onclick = () => presses.add(toggle);
  app.viewport.element.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "v" && !ctrlKey && !metaKey) control.click();
  });
  if (app.link.get("orbit")) control.click();
}
