// What the GM has put before the table: the scene, narration, tracks and whispers.

import { h } from "./dom.js";
import { pips } from "./widgets.js";

/** @param {string} text */
export const paragraphs = (text) => text.split(/\n\s*\n/).map((words) => words && h("p", { dir: "auto" }, words));

/** A seat's notes and the GM's whispers to it, oldest first. @param {View} view @returns {Note[]} */
export function letters({ notes = [], whispers = [], player }) {
  if (!player) return notes;
  const fromGm = whispers.map((each) => ({ ...each, sender: "gm", sender_name: "the GM", cost: 0, sent: false }));
  return [...notes, ...fromGm].sort((a, b) => a.id - b.id);
}

/** The GM's latest line, unless a scene or so many steps have followed it. @param {View} view @param {number} steps */
export function narration({ story }, steps) {
  const line = story
    .slice(-steps)
    .filter(({ kind }) => kind === "narration" || kind === "scene")
    .at(-1);
  return line?.kind === "narration" && h("p", { key: line.revision, class: "narration", dir: "auto" }, line.label);
}

/** @param {Wire.ShownScene} scene */
export function sceneHeading({ chapter, title, ending }) {
  const above = [chapter, ending && "An ending"].filter(Boolean).join(" · ");
  return [above && h("span", { class: "eyebrow" }, above), h("h2", { dir: "auto" }, title)];
}

/** @param {Wire.ShownScene} scene */
export function sceneBody({ text, revealed, cast }) {
  const present = cast.map(({ name, about }) => h("li", { dir: "auto" }, h("b", {}, name), " ", about));
  return [
    text && h("div", { class: "aloud" }, paragraphs(text)),
    revealed.map((secret) =>
      h("div", { key: secret, class: "revealed" }, h("span", { class: "eyebrow" }, "Revealed"), paragraphs(secret)),
    ),
    present.length > 0 && h("ul", { class: "present", "aria-label": "Who is here" }, present),
  ];
}

/** @param {View} view */
export function shownTracks({ stage: { tracks } }) {
  const track = (/** @type {Wire.Track} */ { name, at, steps }) =>
    h("p", { key: name, class: ["progress", at === steps && "full"] }, h("b", {}, name), pips(at, steps, name));
  return tracks.length > 0 && h("div", { class: "progresses" }, tracks.map(track));
}

/** For a phone. A scene can be folded away, and opens again when there is more to read. @param {View} view */
export function stageCard(view) {
  const { scene } = view.stage;
  return [
    scene &&
      h(
        "details",
        { key: `${scene.id} ${scene.revealed.length}`, class: "group card scene", open: true },
        h("summary", {}, h("div", { class: "scene-heading" }, sceneHeading(scene))),
        h("div", { class: "stack" }, sceneBody(scene)),
      ),
    narration(view, view.story.length),
    shownTracks(view),
  ];
}
