// What the camera has learnt of the players' own dice, and the buttons that make it forget.

import { h, patch } from "../dom.js";
import { attempt } from "../feedback.js";

/** @typedef {{sides: number, face: number, entries: number, colour: string}} Learnt */

const ENOUGH = 2;
const REFRESH_MS = 3000;

/** @param {import("../api.js").Api} api */
export function learnt(api) {
  const root = h("div", { class: "stack camera-learnt" });
  let timer = 0;

  /** @param {string} what @param {{sides: number, face?: number}} which */
  function forget(what, which) {
    if (confirm(`Forget ${what}? The robot will ask again.`)) attempt(api.post("/api/camera/forget", which).then(show));
  }

  /** @param {Learnt} learnt */
  function chip({ sides, face, entries, colour }) {
    const state = entries < ENOUGH ? "entered once" : "learnt";
    return h(
      "button",
      {
        class: "button small",
        type: "button",
        key: face,
        "aria-label": `Forget the d${sides}'s ${face}, ${state}`,
        onclick: () => forget(`the d${sides}'s ${face}`, { sides, face }),
      },
      h("svg", { viewBox: "0 0 2 2", "aria-hidden": true }, h("circle", { cx: 1, cy: 1, r: 1, fill: colour })),
      h("b", {}, face),
      h("span", { class: "dim" }, state),
    );
  }

  /** @param {{faces: Learnt[]}} answer */
  function show({ faces }) {
    const rows = [...new Set(faces.map(({ sides }) => sides))].map((sides) => {
      const onclick = () => forget(`all that it has learnt of d${sides}s`, { sides });
      return h(
        "div",
        { class: "camera-faces", key: sides },
        h("b", {}, `d${sides}`),
        faces.filter((each) => each.sides === sides).map(chip),
        h("button", { class: "button small", type: "button", onclick }, `Forget d${sides}s`),
      );
    });
    const about = "A face that the camera cannot read is learnt once it has been entered twice.";
    const next = faces.length ? "Tap one to forget it." : "Nothing has been learnt yet.";
    patch(root, h("h3", {}, "Your dice"), h("p", { class: "dim" }, `${about} ${next}`), rows);
  }

  // The console already says when the robot cannot be reached.
  const refresh = () => document.hidden || api.get("/api/camera/learnt").then(show, () => {});
  new IntersectionObserver((changes) => {
    clearInterval(timer);
    if (!changes.at(-1)?.isIntersecting) return;
    timer = setInterval(refresh, REFRESH_MS);
    refresh();
  }).observe(root);
  show({ faces: [] });
  return root;
}
