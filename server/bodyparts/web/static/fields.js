// The inputs for what a choice still has to fill in.

import { h } from "./dom.js";
import { lengthOf } from "./text.js";

// Up to this many values lie side by side, one tap each.
const CHIPS = 7;
const CHIP_LETTERS = 80;
const ONE_LINE = 120;

/** @typedef {(value: Value) => void} Change */

/** @param {string} id @param {string} label @param {{value: Value, label: string}[]} options @param {Value} value @param {Change} change */
export function chips(id, label, options, value, change) {
  const chip = (/** @type {(typeof options)[0]} */ option) =>
    h(
      "label",
      { key: String(option.value), class: "chip" },
      h("input", {
        type: "radio",
        id: `${id}-${encodeURIComponent(option.value)}`,
        name: id,
        checked: option.value === value,
        onchange: () => change(option.value),
      }),
      h("span", {}, option.label),
    );
  return h(
    "fieldset",
    { key: id, class: "field" },
    h("legend", {}, label),
    h("div", { class: "chips" }, options.map(chip)),
  );
}

/** @param {Attributes} attributes @param {{value: Value, label: string}[]} options @param {Change} change */
export function select(attributes, options, change) {
  return h(
    "select",
    { ...attributes, onchange: (event) => change(options[event.currentTarget.selectedIndex].value) },
    options.map(({ value, label }) => h("option", { key: String(value), value }, label)),
  );
}

/** @param {string} id @param {Child} label @param {boolean} checked @param {Change} change */
export function toggle(id, label, checked, change) {
  const box = h("input", { id, type: "checkbox", checked, onchange: (event) => change(event.currentTarget.checked) });
  return h("label", { key: id, class: "toggle" }, box, h("span", {}, label));
}

/** @param {string} id @param {string} label @param {Child[]} control */
export function labelled(id, label, ...control) {
  return h("div", { key: id, class: "field" }, h("label", { for: id }, label), control);
}

/** @param {string} id @param {Field} field @param {Value} value @param {Change} change */
function integer(id, field, value, change) {
  const [label, min, max] = [field.label, field.min ?? 0, field.max ?? 0];
  if (max - min < CHIPS) {
    const options = Array.from({ length: max - min + 1 }, (_, n) => ({ value: min + n, label: String(min + n) }));
    return chips(id, label, options, value, change);
  }
  const step = (/** @type {number} */ by, /** @type {string} */ sign, /** @type {string} */ word) => {
    const onclick = () => change(Math.min(max, Math.max(min, Number(value) + by)));
    return h("button", { type: "button", class: "button", "aria-label": word, tabindex: -1, onclick }, sign);
  };
  const oninput = (/** @type {{currentTarget: HTMLInputElement}} */ event) => change(event.currentTarget.value);
  const box = h("input", { id, type: "number", min, max, value, required: true, oninput });
  return labelled(id, label, h("div", { class: "stepper" }, step(-1, "−", "Less"), box, step(1, "+", "More")));
}

/** Text is never cut: past its limit it stays, and says by how much. @param {string} id The box's.
 * @param {number} length @param {number | null | undefined} most @returns {[Attributes, Child]} For the box, and after it. */
export function limit(id, length, most) {
  if (!most) return [{}, null];
  const over = length > most;
  const words = over ? `${length - most} too many: the most is ${most}` : `${length} of ${most}`;
  return [
    { "aria-describedby": `${id}-limit`, "aria-invalid": over || null },
    h("p", { id: `${id}-limit`, class: ["limit", over && "over"] }, words),
  ];
}

/** @param {string} id @param {Field} field @param {Value} value @param {Change} change */
function text(id, { label, min, max, multiline, options = [] }, value, change) {
  const [marks, count] = limit(id, lengthOf(String(value), multiline), max);
  const box = h(multiline || (max ?? 0) > ONE_LINE ? "textarea" : "input", {
    id,
    value,
    dir: "auto",
    required: Boolean(min),
    ...marks,
    autocomplete: "off",
    oninput: (event) => change(event.currentTarget.value),
  });
  // Not a datalist, which hides every suggestion that differs from the text already there.
  const ideas = [{ value: "", label: "Or pick one…" }, ...options];
  const pick = options.length > 0 && select({ "aria-label": "Suggestions", value: "" }, ideas, change);
  return labelled(id, label, box, count, pick);
}

/** @param {string} id @param {Field} field @param {Value} value @param {Change} change */
export function input(id, field, value, change) {
  const { type, label, options = [] } = field;
  if (type === "integer") return integer(id, field, value, change);
  if (type === "text") return text(id, field, value, change);
  if (type === "boolean") return toggle(id, label, Boolean(value), change);
  const fits = options.length <= CHIPS && options.map((option) => option.label).join("").length <= CHIP_LETTERS;
  if (fits) return chips(id, label, options, value, change);
  const blank = options.some((option) => option.value === value) ? [] : [{ value: "", label: "Pick one…" }];
  return labelled(id, label, select({ id, value }, [...blank, ...options], change));
}
