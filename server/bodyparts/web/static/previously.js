// "Previously": where the story stopped, from when a save is resumed until the story moves on.

import { h } from "./dom.js";

/** @typedef {{title: string, place: string, lines: string[], standing: string[]}} Reminder */
/** @typedef {{api: import("./api.js").Api, redraw: () => void}} Page */

/** @type {Reminder | null} */
let reminder = null;
/** @type {View | null} */
let seen = null;
/** The story's last line when the reminder was asked for, and when it was put away. */
let [askedAt, putAwayAt] = ["", ""];

/** @param {View["story"][number] | undefined} line */
const mark = (line) => `${line?.revision} ${line?.label}`;

/** The page is new or was cut off, or this story does not go on from the last. @param {View} view */
function mayBeResumed(view) {
  if (!seen || document.documentElement.dataset.link !== "live") return true;
  return !view.story.map(mark).includes(mark(seen.story.at(-1)));
}

/** @param {Page} page @param {string} at */
async function ask(page, at) {
  [reminder, askedAt] = [null, at];
  // It is only a reminder, and the page already says when the table is lost.
  const answer = await page.api.get("/api/previously").catch(() => null);
  if (askedAt !== at || !answer?.previously) return;
  reminder = answer.previously;
  page.redraw();
}

/** Call it whenever the page is drawn. @param {View} view @param {Page} page */
export function previously(view, page) {
  const at = mark(view.story.at(-1));
  if (view !== seen && mayBeResumed(view)) ask(page, at);
  seen = view;
  if (!reminder || at !== askedAt || at === putAwayAt) return null;
  const onclick = () => {
    putAwayAt = at;
    page.redraw();
  };
  // The TV has a card for it already, and nobody to press anything.
  const tv = document.documentElement.dataset.mode === "tv";
  const { title, place, lines, standing } = reminder;
  return h(
    "section",
    { class: ["previously stack", !tv && "card"], "aria-label": "Previously" },
    h("h2", { dir: "auto" }, `Previously, in ${title}`),
    place && h("p", { class: "eyebrow", dir: "auto" }, place),
    lines.map((line) => h("p", { dir: "auto" }, line)),
    h("p", { class: "dim", dir: "auto" }, standing.join(" ")),
    !tv && h("button", { class: "button small", onclick }, "Play on"),
  );
}
