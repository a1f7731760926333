// Who this phone is: its player's name, which they may set, and the way out of a wrong seat.

import { store, stored } from "./api.js";
import { h } from "./dom.js";
import { input } from "./fields.js";
import { ask } from "./question.js";

/** @import { Shell } from "./shell.js" */

/** @param {View} view */
export const nameIn = ({ player, players, away }) => players[player ?? ""] ?? away[player ?? ""];

/** A tag in the header, and a card that is open on first sitting down.
 * @param {View} view @param {Ui} ui @param {Shell} shell @param {() => void} giveUp */
export function identity(view, ui, shell, giveUp) {
  const name = nameIn(view);
  const [introduce] = ui.choices({ do: "introduce" });
  ui.take(introduce);
  const open = Boolean(stored("greet"));
  const show = (/** @type {boolean} */ wanted) => {
    store("greet", wanted ? "yes" : null);
    shell.redraw();
  };
  const rename = async (/** @type {Choice} */ choice) => {
    const typed = ui.draft(choice).name.trim();
    if (!typed || typed === name || (await ui.send(choice))) show(false);
  };
  const leave = async () => {
    const warning = `This phone is signed out, and anyone may take the seat of ${name}. The character stays.`;
    if (await ask({ title: "Give up this seat?", warning, yes: "Yes, give it up" })) giveUp();
  };
  const tag = h(
    "button",
    { class: "button small who", "aria-expanded": open, onclick: () => show(!open) },
    h("span", { class: "unseen" }, "Your seat: "),
    h("span", { dir: "auto" }, name),
  );
  const card =
    open &&
    h(
      "section",
      { class: "card identity stack", "aria-label": "Your seat" },
      introduce ? nameForm(ui, introduce, () => rename(introduce)) : h("h2", { dir: "auto" }, `You are ${name}`),
      h(
        "div",
        { class: "spread" },
        h("button", { class: "button small quiet", onclick: leave }, "Wrong seat?"),
        h("button", { class: "button small quiet", onclick: () => show(false) }, "Close"),
      ),
    );
  return { tag, card };
}

/** @param {Ui} ui @param {Choice} choice @param {() => void} submit */
function nameForm(ui, choice, submit) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    submit();
  };
  const [field] = ui.fields(choice);
  const change = (/** @type {Value} */ name) => ui.edit(choice, { name });
  // The seat's name is there to be typed over.
  const onfocusin = (/** @type {{target: Partial<HTMLInputElement>}} */ { target }) =>
    target.value === field.default && target.select?.();
  return h(
    "form",
    { class: "introduce", "data-do": "introduce", onsubmit, onfocusin },
    input(
      "own-name",
      { ...field, label: "What do your friends call you?", options: [] },
      ui.draft(choice).name,
      change,
    ),
    h("button", { class: "button small primary" }, "That's me"),
  );
}
