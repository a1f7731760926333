// The shared screen: the public view, big. Its only controls are for its own sound.

import { countdownPanel } from "./countdown.js";
import { byId, h } from "./dom.js";
import { previously } from "./previously.js";
import { Shell } from "./shell.js";
import { Speakers } from "./speakers.js";
import { narration, sceneBody, sceneHeading, shownTracks } from "./stage.js";
import { banner, face } from "./widgets.js";

const STEPS_SHOWN = 3;

/** The scene and the GM's latest line, or where a resumed story stopped, which stand beside the sheet. @param {View} view */
function telling(view) {
  const { scene } = view.stage;
  const line = narration(view, scene ? view.story.length : STEPS_SHOWN);
  const reminder = previously(view, shell);
  if (!scene && !line && !reminder) return null;
  const words = reminder ?? [
    scene && [h("div", { class: "scene-heading" }, sceneHeading(scene)), sceneBody(scene)],
    line,
  ];
  // It has the larger share until the game moves on.
  const leading = reminder !== null || ["scene", "reveal", "narration"].includes(view.story.at(-1)?.kind ?? "");
  return h(
    "section",
    { id: "telling", class: ["card scene", leading && "leading"] },
    h("div", { id: "told", class: "stack" }, words),
  );
}

/** @param {import("./shell.js").Frame} frame */
function draw({ view, ui, sheet, docked, left }) {
  document.title = view.title;
  const story = view.story
    .filter(({ kind }) => kind !== "narration" && kind !== "reveal")
    .slice(-STEPS_SHOWN)
    .reverse();
  return [
    h(
      "header",
      { class: "top" },
      banner(view),
      countdownPanel(view, ui, left) ?? (!view.stage.free_roll && ui.prompt()),
    ),
    h(
      "main",
      {},
      telling(view),
      h("div", { id: "stage" }, h("div", { id: "sheet", class: "sheet stack" }, docked, sheet)),
    ),
    shownTracks(view),
    h(
      "footer",
      {},
      h("div", { class: "mood", role: "img", "aria-label": `The robot is ${view.mood}` }, face(view.mood)),
      h(
        "div",
        { class: "steps" },
        story.map((line) => h("p", { key: line.revision }, line.label)),
      ),
      speakers.draw(view, left),
    ),
  ];
}

/** Nobody can scroll a TV, so whatever is too tall is laid out wider and shown smaller.
 * @param {HTMLElement | null} contents @param {number} [most] */
function shrink(contents, most = 1) {
  const box = contents?.parentElement;
  if (!contents || !box) return;
  const room = box.clientHeight - 2 * Number.parseFloat(getComputedStyle(box).paddingTop);
  for (let scale = most; scale > 0.2; scale -= 0.05) {
    contents.style.setProperty("--scale", String(scale));
    if (contents.offsetHeight * scale <= room + 1) break;
  }
}

function fit() {
  shrink(byId("told"));
  // Sheets are laid out for the whole width.
  const stage = byId("stage");
  if (stage) shrink(byId("sheet"), stage.clientWidth / (stage.parentElement ?? stage).clientWidth);
}

addEventListener("resize", fit);
document.fonts.addEventListener("loadingdone", fit);
const speakers = new Speakers(() => shell.redraw());
/** @type {Shell} */
const shell = new Shell(null, { draw, drawn: fit, changed: (view, before) => speakers.changed(view, before) });
