// The shared screen: the public view, big, with nothing to press.

import { countdownPanel } from "./countdown.js";
import { byId, h } from "./dom.js";
import { Shell } from "./shell.js";
import { banner } from "./widgets.js";

const STEPS_SHOWN = 3;

/** @param {import("./shell.js").Frame} frame */
function draw({ view, ui, sheet, docked, left }) {
  document.title = view.title;
  const story = view.story.slice(-STEPS_SHOWN).reverse();
  return [
    h("header", { class: "top" }, banner(view), countdownPanel(view, ui, left) ?? ui.prompt()),
    h("main", { id: "stage" }, h("div", { id: "sheet", class: "sheet stack" }, docked, sheet)),
    h(
      "footer",
      {},
      story.map((line) => h("p", { key: line.revision }, line.label)),
    ),
  ];
}

/** Nobody can scroll a TV, so a tall sheet is laid out wider and shown smaller. */
function fit() {
  const [stage, sheet] = [byId("stage"), byId("sheet")];
  for (let scale = 1; sheet && scale > 0.3; scale -= 0.05) {
    sheet.style.setProperty("--scale", String(scale));
    if (sheet.offsetHeight * scale <= stage.clientHeight) break;
  }
}

addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
new Shell(null, { draw, drawn: fit });
