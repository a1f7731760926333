// The shell's control for one choice: a button, a button to hold, or a form.

import { byId, h } from "./dom.js";
import { input } from "./fields.js";
import { holdButton } from "./hold.js";
import { house } from "./widgets.js";

/** @import { Offers } from "./offers.js" */

/** @type {Record<NonNullable<Choice["tone"]>, Look>} */
const LOOKS = { plain: "", good: "primary", risky: "warn", danger: "danger" };

/** With a warning, the hold comes after it has been read. @param {Choice} choice @param {string} warning */
const needsHold = (choice, warning) => !warning && (Boolean(choice.confirm) || choice.gesture === "chord");

/** A gamble is never rounded to a certainty. @param {number} chance */
const percent = (chance) => `${chance % 1 ? Math.min(99, Math.max(1, Math.round(chance * 100))) : chance * 100}%`;

/** @param {Offers} offers @param {Choice} choice @param {Placing} options */
export function control(offers, choice, options) {
  const id = offers.id(choice);
  const own = typeof options.label === "function" ? options.label(choice) : options.label;
  const toned = LOOKS[choice.tone ?? "plain"];
  const look = (typeof options.look === "function" ? options.look(choice) : options.look) || toned;
  const chance = options.cost === false ? null : (choice.chance ?? null);
  const cost = options.cost !== false && (choice.cost || (chance !== null && percent(chance)));
  const contents = [
    h("span", { class: "words" }, own ?? choice.label, own != null && fullLabel(own, choice)),
    cost && h("span", { class: "cost" }, cost),
    options.house !== false && choice.house && house(),
  ];
  /** @type {Attributes} */
  const attributes = {
    id,
    class: ["button choice", look, options.small && "small", chance !== null && "gamble"],
    style: chance === null ? undefined : { "--chance": chance },
    "data-do": choice.command.do,
    "data-subject": choice.subject,
  };
  if (!choice.fields?.length) {
    const onclick = () => offers.send(choice);
    if (needsHold(choice, choice.warning ?? "")) return holdButton(attributes, onclick, contents);
    const asks = choice.warning ? "dialog" : null;
    return h("button", { ...attributes, type: "button", "aria-haspopup": asks, onclick }, contents);
  }
  if (options.open) return form(offers, choice, look || "primary", contents);
  const open = offers.isOpen(choice);
  const onclick = () => offers.setOpen(choice, !open);
  return h(
    "div",
    { key: id, class: ["drawer", open && "open"] },
    h("button", { ...attributes, type: "button", "aria-expanded": open, onclick }, contents),
    open && form(offers, choice, toned || "primary", [h("span", { class: "words" }, "Do it")]),
  );
}

/** For screen readers, where a sheet has shortened it. @param {string} shown @param {Choice} choice */
function fullLabel(shown, { label }) {
  return shown !== label && h("span", { class: "unseen" }, ` ${label}`);
}

/** @param {Offers} offers @param {Choice} choice @param {Look} look @param {Child} contents */
function form(offers, choice, look, contents) {
  const id = `${offers.id(choice)}-form`;
  const { filled, warning } = offers.form(choice);
  const inputs = filled.map(({ field, value, gone }) => [
    input(`${id}-${field.name}`, field, value, (typed) => offers.edit(choice, { [field.name]: typed })),
    gone && h("p", { key: field.name, class: "mistake" }, "The one that you picked is no longer there. Pick again."),
  ]);
  const hold = needsHold(choice, warning);
  const submit = () => /** @type {HTMLFormElement} */ (byId(id)).reportValidity() && offers.send(choice);
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (!hold) submit();
  };
  const attributes = { id: `${id}-send`, class: ["button choice", look] };
  const button = hold ? holdButton(attributes, submit, contents) : h("button", attributes, contents);
  return h("form", { id, class: "stack", "data-do": choice.command.do, onsubmit }, inputs, button);
}
