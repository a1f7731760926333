// A player's choice to let one of their notes into the recap.

import { h } from "./dom.js";
import { attempt } from "./feedback.js";

/** @param {Note} note */
function standing({ sent, sender_name, to_name, you_reveal, they_reveal }) {
  const other = sent ? to_name : sender_name;
  if (you_reveal)
    return they_reveal ? "It is in the recap, for anyone to read." : `It stays secret until ${other} agrees.`;
  return they_reveal && `${other} would like it in the recap.`;
}

/** A whisper has no such choice. @param {Note} note @param {import("./api.js").Api} api */
export function revealing(note, api) {
  if (note.you_reveal === undefined) return null;
  const onclick = () => attempt(api.post("/api/recap/notes", { note: note.id, reveal: !note.you_reveal }));
  const words = standing(note);
  return h(
    "p",
    { style: { display: "grid", "justify-items": "start", gap: "0.3rem", "margin-top": "0.5rem" } },
    h("button", { class: "button small", onclick }, note.you_reveal ? "Keep it secret" : "Show it in the recap"),
    words && h("small", { dir: "auto" }, words),
  );
}
