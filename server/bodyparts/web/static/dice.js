// Answers a roll: tap the faces, type them, or let software roll.

import { h } from "./dom.js";
import { die } from "./widgets.js";

const MOST_KEYS = 20;

/** @param {Prompt} prompt */
const named = ({ count, sides }) => (count > 1 ? `${count}d${sides}` : `a d${sides}`);

/** @param {Ui} ui @param {Prompt} prompt @param {"roll" | "correct"} verb @param {string} roll Tells one roll from the next. */
export function facePad(ui, prompt, verb, roll) {
  const { sides, count } = prompt;
  const memory = ui.recall(`faces ${verb}`, { roll, text: "" });
  const text = memory.roll === roll ? memory.text : "";
  const faces = (text.match(/-?\d+/g) ?? []).map(Number);
  const write = (/** @type {string} */ text) => ui.keep(`faces ${verb}`, text ? { roll, text } : null);
  const send = async (/** @type {number[]} */ faces) => (await ui.send({ do: verb, faces })) && write("");
  const tap = (/** @type {number} */ face) => {
    const all = count === 1 ? [face] : [...faces, face];
    return all.length >= count ? send(all) : write(all.join(" "));
  };
  const word = verb === "roll" ? "Rolled" : "Correct to";
  const key = (/** @type {number} */ face) =>
    h(
      "button",
      { key: face, type: "button", class: "button", "aria-label": `${word} ${face}`, onclick: () => tap(face) },
      sides === 6 ? die(face) : face,
    );
  const keys = sides <= MOST_KEYS && Array.from({ length: sides }, (_, n) => key(n + 1));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    send(faces);
  };
  const typing = h(
    "form",
    { class: "typed-faces", onsubmit },
    h("input", {
      id: `${verb}-faces`,
      value: text,
      required: true,
      autocomplete: "off",
      inputmode: count === 1 ? "numeric" : "text",
      placeholder: count > 1 ? `Tap or type ${count} faces` : "Or type the face",
      "aria-label": verb === "roll" ? "Faces rolled" : "Corrected faces",
      oninput: (event) => write(event.currentTarget.value),
    }),
    h("button", { class: "button small" }, "Enter"),
  );
  return [
    keys && h("div", { class: "face-pad", style: { "--across": sides % 6 ? Math.min(sides, 5) : 6 } }, keys),
    (!keys || count > 1 || ui.mode === "console") && typing,
  ];
}

/** @param {View} view @param {Ui} ui */
export function promptPanel(view, ui) {
  const { prompt } = view;
  if (!prompt || ui.mode === "print") return null;
  const who = (prompt.owner && view.players[prompt.owner]) || "The GM";
  const why = h("p", { class: "dim" }, prompt.why);
  if (!view.choices.some((choice) => choice.command.do === "roll")) {
    return h("section", { class: "card waiting spread" }, h("h2", {}, `${who} rolls ${named(prompt)}`), why);
  }
  const heading = ui.player ? `Roll ${named(prompt)}` : `${who}: roll ${named(prompt)}`;
  return h(
    "section",
    { class: "card alert stack prompt" },
    h("div", { class: "spread" }, h("h2", {}, heading), why),
    facePad(ui, prompt, "roll", JSON.stringify([prompt.owner, prompt.count, prompt.sides])),
    ui.place([...ui.choices({ do: "roll" }), ...ui.choices({ do: "cancel" })], {
      small: true,
      look: (choice) => (choice.command.do === "roll" ? "primary" : ""),
    }),
  );
}
