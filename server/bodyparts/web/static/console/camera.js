// The camera's panel: a live preview, what to mend, the mark round the tray, and what it has learnt.

import { h, patch } from "../dom.js";
import { attempt } from "../feedback.js";
import { learnt } from "./camera-learnt.js";

/** @typedef {{left: number, top: number, right: number, bottom: number}} Area Fractions of the picture. */

const WHOLE = { left: 0, top: 0, right: 1, bottom: 1 };
const EDGES = /** @type {const} */ (["left", "top", "right", "bottom"]);

/** @param {HTMLElement} root @param {import("../api.js").Api} api */
export default function camera(root, api) {
  const image = /** @type {HTMLImageElement} */ (h("img", { alt: "What the camera sees", draggable: "false" }));
  const mark = h("div", { class: "camera-mark" });
  const frame = h("div", { class: "camera-frame", hidden: true }, image, mark);
  const words = h("div", { class: "stack", role: "status" });
  const button = h("button", { class: "button primary", type: "button", onclick: () => watch(!watching) });
  const fields = EDGES.map((name) => {
    const onchange = () => save({ ...area, [name]: input.valueAsNumber / 100 });
    const input = /** @type {HTMLInputElement} */ (h("input", { type: "number", min: 0, max: 100, onchange }));
    return { name, input };
  });
  const marking = h(
    "div",
    { class: "stack" },
    h("p", { class: "dim" }, "Drag across the picture to mark the tray. Dice outside the mark are ignored."),
    h(
      "div",
      { class: "camera-edges" },
      fields.map(({ name, input }) => h("label", {}, h("span", { class: "eyebrow" }, `${name} %`), input)),
    ),
    h("div", {}, h("button", { class: "button small", type: "button", onclick: () => save(WHOLE) }, "Clear the mark")),
  );
  let watching = false;
  let visits = 0;
  let area = WHOLE;
  /** @type {number[] | null} */
  let dragFrom = null;

  /** @param {Area} shown */
  function outline(shown) {
    const sides = [shown.top, 1 - shown.right, 1 - shown.bottom, shown.left];
    mark.style.inset = sides.map((side) => `${side * 100}%`).join(" ");
    for (const { name, input } of fields) {
      if (document.activeElement !== input) input.valueAsNumber = Math.round(shown[name] * 100);
    }
  }

  /** @param {Area} wanted */
  function save(wanted) {
    const saved = api.post("/api/camera/tray", wanted).then((answer) => {
      area = answer;
    });
    attempt(saved.finally(() => outline(area)));
  }

  /** @param {PointerEvent} event */
  function point(event) {
    const box = image.getBoundingClientRect();
    const fractions = [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
    return fractions.map((fraction) => Math.min(1, Math.max(0, fraction)));
  }

  /** @param {number[]} from @param {number[]} to */
  function between([x0, y0], [x1, y1]) {
    return { left: Math.min(x0, x1), top: Math.min(y0, y1), right: Math.max(x0, x1), bottom: Math.max(y0, y1) };
  }

  frame.onpointerdown = (event) => {
    dragFrom = point(event);
    frame.setPointerCapture(event.pointerId);
  };
  frame.onpointermove = (event) => dragFrom && outline(between(dragFrom, point(event)));
  frame.onpointerup = (event) => {
    const dragged = dragFrom && between(dragFrom, point(event));
    if (dragged && dragged.right - dragged.left > 0.02) save(dragged);
  };
  frame.onlostpointercapture = () => {
    dragFrom = null;
  };

  async function refresh() {
    const { jpeg, faces, reason, advice, tray } = await api.get("/api/camera");
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(new Blob([Uint8Array.from(atob(jpeg), (byte) => byte.charCodeAt(0))]));
    await image.decode();
    area = tray;
    if (!dragFrom) outline(area);
    return [
      h("h3", {}, faces ? `Reads ${faces.join(", ")}` : `No reading: ${reason}`),
      advice.length ? advice.map((/** @type {string} */ line) => h("p", {}, line)) : h("p", {}, "Nothing to mend."),
    ];
  }

  /** Pictures cross the network only while the GM has asked for them and is looking. @param {boolean} on */
  async function watch(on) {
    const visit = ++visits;
    watching = on;
    button.textContent = on ? "Stop the preview" : "Show the camera";
    frame.hidden = marking.hidden = true;
    patch(words, h("p", { class: "dim" }, "The preview lights the tray. No picture is stored."));
    while (on && visit === visits) {
      if (!root.isConnected || document.hidden) return watch(false);
      const news = await refresh().catch((error) => String(error.message));
      if (visit !== visits) return;
      frame.hidden = marking.hidden = typeof news === "string";
      patch(words, typeof news === "string" ? h("p", {}, news) : news);
      await new Promise((resolve) => setTimeout(resolve, frame.hidden ? 1000 : 200));
    }
  }

  document.head.append(h("link", { rel: "stylesheet", href: "/static/console/camera.css" }));
  root.append(h("div", { class: "camera" }, frame, h("div", { class: "stack" }, words, marking, h("div", {}, button))));
  root.append(learnt(api));
  watch(false);
}
