// The height slice, which cuts away everything above it.

import { element, field, row } from "./dom.js";

/** @import { App } from "./main.js" */

/** @param {App} app @param {number[]} heights */
export function slicer({ link, view, world }, [low = 0, high = 0]) {
  const [lowest, highest] = [Math.floor(low), Math.ceil(high)];
  const step = world.heightStep;
  const range = { min: `${lowest}`, max: `${highest}`, step: `${step}` };
  // One notch above the highest cuts nothing away.
  const slider = element("input", { type: "range", ...range, max: `${highest + step}` });
  const number = element("input", { type: "number", placeholder: "none", ...range });
  /** @param {number} wanted */
  const cutAt = (wanted) => {
    const height =
      wanted <= highest ? String(Math.max(Math.floor(wanted / step) * step, lowest)) : undefined;
    slider.value = height ?? slider.max;
    number.value = height ?? "";
    view.options = height === undefined ? {} : { height };
    link.set("height", height);
    view.changed.send();
  };
  slider.oninput = () => cutAt(slider.valueAsNumber);
  number.onchange = () => cutAt(number.valueAsNumber);
  cutAt(link.numbers("height")?.[0] ?? Infinity);
  return row(field("Height slice", slider), field("Highest y shown", number));
}
