// Private notes: a seat's own, and for the GM only the fact that one went.

import { h } from "./dom.js";
import { revealing } from "./revealing.js";
import { letters } from "./stage.js";

/** Its names are those of when it was written, whoever has the seats now. @param {Note} note @param {Child[]} extra */
export function slip(note, ...extra) {
  return h(
    "div",
    { key: note.id, class: ["slip", note.sent && "sent"] },
    h("p", { class: "eyebrow" }, note.sent ? `To ${note.to_name}` : `From ${note.sender_name}`),
    h("p", { class: "writing", dir: "auto" }, note.text),
    extra,
  );
}

/** Lines for this viewer's eyes alone. They can be folded away from a neighbour's. @param {View} view */
export function briefing({ briefing = [] }) {
  if (!briefing.length) return null;
  return h(
    "details",
    // New lines make a new element, which opens.
    { key: JSON.stringify(briefing), class: "group card briefing", open: true },
    h("summary", {}, "For your eyes only"),
    briefing.map((line) => h("p", { dir: "auto" }, line)),
  );
}

/** @param {View} view @param {import("./api.js").Api} api */
export function inbox(view, api) {
  const notes = [...letters(view)].reverse();
  if (!notes.length) return null;
  const fact = (/** @type {Note} */ note) =>
    h(
      "p",
      { key: note.id, class: "spread" },
      `${note.sender_name} to ${note.to_name}`,
      h("span", { class: "dim" }, `cost ${note.cost}`),
    );
  const list = notes.map((note) => (view.player ? slip(note, revealing(note, api)) : fact(note)));
  const scrolling = view.player ? {} : { tabindex: 0, role: "group", "aria-label": "Notes that went" };
  return h(
    "section",
    { class: "inbox card stack" },
    h("h2", {}, "Notes"),
    h("div", { class: ["stack", !view.player && "scrolling"], ...scrolling }, list),
  );
}
