// Parts in the author's notation, each with its wear and with what can be done to it.

/** @import { Droid, Part } from "./types.d.ts" */

const CONDITIONS = ["4", "6", "8", "10", "12", "20", "✕"];

/**
 * A button for one part, if the choice lists it in its first field.
 * @param {Ui} ui
 * @param {string} word
 * @param {Choice | undefined} choice
 * @param {Part} part
 * @param {string | undefined} id What the choice calls the part.
 */
export function action(ui, word, choice, part, id) {
  const field = choice?.fields?.[0];
  if (!choice || !field?.options?.some(({ value }) => value === id)) return null;
  const onclick = () => ui.send({ ...choice.command, [field.name]: id });
  return ui.h("button", { class: "button small quiet", "aria-label": `${word}: ${part.name}`, onclick }, word);
}

/**
 * Take one choice out of the shell's hands.
 * @param {Ui} ui
 * @param {string} verb
 * @param {string | null} player
 */
export function claim(ui, verb, player) {
  const [choice] = ui.choices({ do: verb, player });
  ui.take(choice);
  return choice;
}

/**
 * @param {Ui} ui
 * @param {Part | null} part None leaves a row for a pencil.
 */
function ladder({ h }, part) {
  const label = part ? `Condition: ${part.die ? `d${part.die}` : "Scrap"}` : "No part";
  const wear = part?.wear ?? -1;
  return h(
    "span",
    { class: "droids-ladder", role: "img", "aria-label": label },
    CONDITIONS.map((die, step) =>
      h("span", { class: [step < wear && "droids-past", step === wear && "droids-now"] }, die),
    ),
  );
}

/**
 * @param {Ui} ui
 * @param {string} key
 * @param {Part} part
 * @param {Child} buttons
 */
function row(ui, key, part, buttons) {
  const { h } = ui;
  const story = part.special && part.effect === "story" && h("span", { class: "tag" }, "story");
  return h(
    "li",
    { key, class: "droids-part", "data-wear": part.wear },
    h("span", { class: "droids-notation" }, h("b", {}, part.name), part.text.slice(part.name.length), " ", story),
    ladder(ui, part),
    h("span", { class: "droids-actions" }, buttons),
  );
}

/**
 * @param {Ui} ui
 * @param {Droid} droid
 * @param {Choice} [repair]
 */
export function installed(ui, droid, repair) {
  const { h } = ui;
  const rows = Object.entries(droid.parts).map(([slot, part]) => {
    if (part) return row(ui, slot, part, action(ui, "Repair", repair, part, slot));
    const blank = h("span", { class: "droids-notation dim" }, `(${slot[0]?.toUpperCase()}${slot.slice(1)})`);
    return ui.mode === "print" && h("li", { key: slot, class: "droids-part" }, blank, ladder(ui, null));
  });
  return h("ul", { class: "droids-parts" }, rows);
}

/**
 * @param {Ui} ui
 * @param {Record<string, Part>} parts
 * @param {(part: Part, id: string) => Child} buttons
 */
export function loose(ui, parts, buttons) {
  const rows = Object.entries(parts).map(([key, part]) => row(ui, key, part, buttons(part, key)));
  return ui.h("ul", { class: "droids-parts" }, rows);
}
