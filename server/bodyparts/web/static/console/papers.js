// What the GM keeps on the desk: tracks, notes and a cast. Each has a list, and one form that adds or rewrites.

import { byId, h } from "../dom.js";
import { input } from "../fields.js";
import { ask } from "../question.js";
import { pips } from "../widgets.js";
import { button } from "./shared.js";

/**
 * @typedef {object} Kind
 * @property {"note" | "character" | "track"} noun It ends the commands' names.
 * @property {Field[]} fields
 * @property {string} naming The command's field that says which one is being rewritten.
 */

const NAME = /** @type {const} */ ({ name: "name", label: "Name", type: "text", min: 1, max: 60, default: "" });
const LONG = /** @type {const} */ ({ type: "text", max: 4000, multiline: true, default: "" });

/** @type {Kind} */
const NOTE = {
  noun: "note",
  naming: "note",
  fields: [{ ...LONG, name: "text", label: "A note for you alone", min: 1 }],
};
/** @type {Kind} */
const CHARACTER = {
  noun: "character",
  naming: "was",
  fields: [
    NAME,
    { name: "about", label: "What the players can see or know", type: "text", max: 200, default: "" },
    { ...LONG, name: "notes", label: "What only you know" },
  ],
};
/** @type {Kind} */
const TRACK = {
  noun: "track",
  naming: "was",
  fields: [
    NAME,
    { name: "steps", label: "Steps", type: "integer", min: 1, max: 20, default: 6 },
    { name: "shown", label: "Show it on the TV and the phones", type: "boolean", default: false },
  ],
};

/** One kind's forms. Each keeps its own draft, open or shut, until the table has taken it. */
class Forms {
  #ui;
  #kind;

  /** @param {Ui} ui @param {Kind} kind */
  constructor(ui, kind) {
    this.#ui = ui;
    this.#kind = kind;
  }

  /** @param {Value | null} which Null for a new one. */
  #key(which) {
    return encodeURIComponent(`${this.#kind.noun} ${JSON.stringify(which)}`);
  }

  /** @param {Value | null} which */
  isOpen(which) {
    return this.#ui.recall(`open ${this.#key(which)}`, false);
  }

  /** @param {Value | null} which @param {boolean} open */
  setOpen(which, open) {
    this.#ui.keep(`open ${this.#key(which)}`, open || null);
    if (open) byId(`${this.#key(which)}-${this.#kind.fields[0].name}`)?.focus();
  }

  /** @param {Value | null} which @param {Record<string, any>} saved @param {Child[]} extra More buttons. */
  form(which, saved, ...extra) {
    const [ui, key, { noun, fields, naming }] = [this.#ui, this.#key(which), this.#kind];
    const typed = () => ui.recall(key, /** @type {Record<string, Value>} */ ({}));
    const values = Object.fromEntries(
      fields.map(({ name, ...field }) => [name, typed()[name] ?? saved[name] ?? field.default]),
    );
    const onsubmit = async (/** @type {Event} */ event) => {
      event.preventDefault();
      const sent = JSON.stringify(typed());
      const numbers = fields.filter(({ type }) => type === "integer").map(({ name }) => [name, Number(values[name])]);
      const command = { do: `keep-${noun}`, ...values, ...Object.fromEntries(numbers), [naming]: which };
      // Whatever was typed while it was on its way stays in the form.
      if (!(await ui.send(command)) || sent !== JSON.stringify(typed())) return;
      ui.keep(key, null);
      this.setOpen(which, false);
    };
    const boxes = fields.map((field) =>
      input(`${key}-${field.name}`, field, values[field.name], (value) =>
        ui.keep(key, { ...typed(), [field.name]: value }),
      ),
    );
    const save = h("button", { class: "button small primary" }, which === null ? `Add the ${noun}` : "Save");
    return h("form", { key, class: "stack paper-form", onsubmit }, boxes, h("div", { class: "row" }, save, extra));
  }

  /** @param {Value | null} which */
  #close(which) {
    return button("Close", () => this.setOpen(which, false));
  }

  /** @param {Value} which @param {string} called */
  editButton(which, called) {
    return button("Edit", () => this.setOpen(which, true), {
      class: "button small quiet",
      "aria-label": `Edit ${called}`,
    });
  }

  /** The row, or its form while that is open.
   * @param {Value} which @param {Record<string, any>} saved @param {string} called @param {Child[]} shown */
  row(which, saved, called, ...shown) {
    const { noun, naming } = this.#kind;
    const remove = async () => {
      const warning = `${called} is removed for good. Undo does not bring it back.`;
      if (!(await ask({ title: `Remove this ${noun}?`, warning, yes: "Yes, remove it", grave: true }))) return;
      if (!(await this.#ui.send({ do: `drop-${noun}`, [naming === "was" ? "name" : naming]: which }))) return;
      this.#ui.keep(this.#key(which), null);
      this.setOpen(which, false);
    };
    const body = this.isOpen(which) ? this.form(which, saved, this.#close(which), button("Remove", remove)) : shown;
    return h("li", { key: String(which), class: "entry" }, body);
  }

  adding() {
    const open = () => this.setOpen(null, true);
    return this.isOpen(null)
      ? this.form(null, {}, this.#close(null))
      : h("div", { class: "row" }, button(`Add a ${this.#kind.noun}`, open));
  }
}

/** @param {string} title @param {string} empty @param {Child[]} rows @param {Child} adding */
function card(title, empty, rows, adding) {
  const list = rows.length ? h("ul", { class: "entries" }, rows) : h("p", { class: "dim" }, empty);
  return h("section", { key: title, class: "card stack" }, h("h2", {}, title), list, adding);
}

/** @param {Wire.DeskView} desk @param {Ui} ui */
export function tracks(desk, ui) {
  const forms = new Forms(ui, TRACK);
  const rows = desk.tracks.map((track) => {
    const { name, at, steps, shown } = track;
    const step = (/** @type {string} */ sign, /** @type {string} */ word, /** @type {number} */ to) =>
      button(sign, () => ui.send({ do: "move-track", name, at: to }), {
        "aria-label": `${name}: ${word}`,
        disabled: to < 0 || to > steps,
      });
    const seen = h("span", { class: ["tag", shown && "warn"] }, shown ? "Shown" : "Only you");
    return forms.row(
      name,
      track,
      `“${name}”`,
      h("div", {}, h("p", { class: "row" }, h("b", {}, name), seen), pips(at, steps, name)),
      h(
        "div",
        { class: "row" },
        step("−", "one less", at - 1),
        step("+", "one more", at + 1),
        forms.editButton(name, name),
      ),
    );
  });
  return card(
    "Progress tracks",
    "For something that the game does not count already, such as a coming storm.",
    rows,
    forms.adding(),
  );
}

/** @param {Wire.DeskView} desk @param {Ui} ui */
export function notes(desk, ui) {
  const forms = new Forms(ui, NOTE);
  const rows = desk.notes.map((note) => {
    const letters = ui.characters(note.text);
    const called = `“${letters.slice(0, 60).join("")}${letters.length > 60 ? "…" : ""}”`;
    const text = h("p", { class: "written", dir: "auto" }, note.text);
    return forms.row(note.id, note, called, text, forms.editButton(note.id, called));
  });
  const list = rows.length > 0 && h("ul", { class: "entries" }, rows.reverse());
  return h("section", { key: "notes", class: "card stack" }, h("h2", {}, "Your notes"), forms.form(null, {}), list);
}

/** @param {Wire.Character} character */
export function character({ name, about, notes }) {
  return h(
    "div",
    { key: name, dir: "auto" },
    h("p", {}, h("b", {}, name), " ", about),
    notes && h("p", { class: "written private" }, notes),
  );
}

/** @param {Wire.DeskView} desk @param {Ui} ui @param {Wire.Character[]} adventures The adventure's own. */
export function cast(desk, ui, adventures) {
  const forms = new Forms(ui, CHARACTER);
  const rows = desk.cast.map((each) =>
    forms.row(each.name, each, each.name, character(each), forms.editButton(each.name, each.name)),
  );
  const theirs =
    adventures.length > 0 &&
    h(
      "details",
      { class: "group" },
      h("summary", {}, "In the adventure", h("span", { class: "tag" }, adventures.length)),
      h("div", { class: "stack" }, adventures.map(character)),
    );
  return card("Cast", "Whoever you make up as you go. Only you see them.", rows, [forms.adding(), theirs]);
}
