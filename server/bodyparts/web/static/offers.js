// One drawing's choices: which are still to place, what has been typed into them, and sending them.

import { control } from "./controls.js";
import { h } from "./dom.js";
import { edited, formOf, unsent } from "./drafts.js";
import { toast } from "./feedback.js";
import { ask } from "./question.js";
import { hasArrived, newId } from "./sending.js";
import { lengthOf } from "./text.js";

/** @import { Draft, Filled } from "./drafts.js" */

/** @template T @param {T | readonly T[] | null | undefined} some @returns {T[]} */
const listOf = (some) => (some == null ? [] : Array.isArray(some) ? some.filter(Boolean) : [/** @type {T} */ (some)]);

/** @param {Choice} choice @param {Filter} filter */
function passes(choice, filter) {
  if (typeof filter === "function") return filter(choice);
  /** @type {Record<string, unknown>} */
  const facts = {
    subject: choice.subject,
    tone: choice.tone ?? "plain",
    ...choice.command,
    owner: choice.owner,
    group: choice.group ?? "",
  };
  return Object.entries(filter).every(([name, wanted]) => [wanted].flat().includes(facts[name]));
}

/** A game offers a command once for each gesture that sends it. @param {Choice[]} choices */
export function distinct(choices) {
  /** @type {Map<string, Choice>} */
  const found = new Map();
  for (const choice of choices) {
    const key = JSON.stringify([choice.owner, choice.command, choice.fields]);
    const first = found.get(key) ?? choice;
    const confirm = choice.confirm || choice.gesture === "chord";
    found.set(
      key,
      first !== choice && confirm ? { ...first, confirm, warning: first.warning || choice.warning } : first,
    );
  }
  return [...found.values()];
}

/** @param {Choice} choice */
const openIn = (choice) => (choice.fields ?? []).map((field) => field.name);

/** @param {Choice} choice */
const fixedIn = (choice) => Object.entries(choice.command).filter(([name]) => !openIn(choice).includes(name));

/** A name that lasts from view to view, though labels and defaults change. @param {Choice} choice */
export const nameOf = (choice) => JSON.stringify([choice.owner, fixedIn(choice), openIn(choice)]);

/** Whether the command is that choice with its fields, or a roll's faces, filled in.
 * @param {Command} command @param {Choice} choice */
function takes(command, choice) {
  const given = (/** @type {string} */ name) =>
    name in choice.command ||
    openIn(choice).includes(name) ||
    (name === "faces" && ["roll", "correct"].includes(command.do));
  const same = fixedIn(choice).every(([name, value]) => JSON.stringify(command[name]) === JSON.stringify(value));
  const listed = (/** @type {Field} */ { name, type, options }, /** @type {number} */ n) =>
    n > 0 || type !== "option" || !(name in command) || options?.some(({ value }) => value === command[name]);
  return same && Object.keys(command).every(given) && (choice.fields ?? []).every(listed);
}

/** Why the form cannot be sent yet. @param {Filled} filled */
function objection({ field: { label, type, max, multiline }, value, gone }) {
  if (gone) return `${label}: the one that you picked is no longer there. Pick again.`;
  const length = type === "text" ? lengthOf(String(value), multiline) : 0;
  return max && length > max ? `${label} may have at most ${max} characters, and has ${length}.` : "";
}

/** @typedef {{id: string, command: Command, key: string, draft: Draft}} Sending A form that is on its way. */

/** After a reload in mid-send: if the form did arrive, its box is emptied. @param {import("./shell.js").Shell} shell */
export async function recoverSending(shell) {
  const sending = shell.recall("sending", /** @type {Sending | null} */ (null));
  if (!sending || !(await hasArrived(shell.api, sending.command, sending.id))) return;
  if (JSON.stringify(shell.recall(sending.key, {})) === JSON.stringify(sending.draft)) shell.keep(sending.key, null);
  shell.keep("sending", null);
}

export class Offers {
  /** @type {Map<Choice, string>} */
  #ids = new Map();
  /** @type {Set<Choice>} */
  #placed = new Set();
  #shell;
  #view;

  /** @param {import("./shell.js").Shell} shell @param {View} view */
  constructor(shell, view) {
    this.#shell = shell;
    this.#view = view;
    /** @type {Map<string, number>} */
    const seen = new Map();
    for (const choice of distinct(view.choices)) {
      // By its owner's person, so that a draft stays with them when seats move.
      const name = encodeURIComponent(nameOf({ ...choice, owner: view.people[choice.owner ?? ""] ?? choice.owner }));
      seen.set(name, (seen.get(name) ?? 0) + 1);
      this.#ids.set(choice, `${name}-${seen.get(name)}`);
    }
  }

  /** @param {Choice} choice */
  id(choice) {
    return this.#ids.get(choice) ?? encodeURIComponent(JSON.stringify(choice.command));
  }

  /** @param {Choice} choice @returns {Draft} */
  #draft(choice) {
    return this.#shell.recall(`draft ${this.id(choice)}`, {});
  }

  /** @param {Choice} choice @param {Draft | null} draft */
  #keep(choice, draft) {
    this.#shell.keep(`draft ${this.id(choice)}`, draft);
  }

  /** @param {Choice} choice */
  form(choice) {
    return formOf(choice, this.#draft(choice), this.#view);
  }

  /** @param {Choice} choice */
  isOpen(choice) {
    return this.#shell.recall("open choice", "") === this.id(choice);
  }

  /** A form opens on the table's own values, unless words were left in it. @param {Choice} choice @param {boolean} open */
  setOpen(choice, open) {
    const draft = this.#draft(choice);
    const written = this.form(choice).filled.some(({ field, slot }) => field.type === "text" && draft[slot]?.value);
    if (open && !written) this.#keep(choice, null);
    this.#shell.keep("open choice", open ? this.id(choice) : null);
  }

  /** @type {Ui["choices"]} */
  choices = (filter = {}) => [...this.#ids.keys()].filter((each) => !this.#placed.has(each) && passes(each, filter));

  /** @type {Ui["take"]} */
  take = (choices) => {
    for (const choice of listOf(choices)) this.#placed.add(choice);
  };

  /** @type {Ui["draft"]} */
  draft = (choice) => this.form(choice).command;

  /** @type {Ui["fields"]} */
  fields = (choice) => this.form(choice).filled.map(({ field }) => field);

  /** @type {Ui["edit"]} */
  edit = (choice, values) => this.#keep(choice, edited(choice, this.#draft(choice), values, this.#view));

  /** @type {Ui["send"]} */
  send = (what) => ("do" in what ? this.#sendCommand(what) : this.#sendChoice(what));

  /** A sheet's own command gets the warning and the fingerprint of the choice that it takes. @param {Command} command */
  #sendCommand(command) {
    const [choice] = [...this.#ids.keys(), ...listOf(this.#view.correction)]
      .filter((each) => takes(command, each))
      .sort((a, b) => openIn(a).length - openIn(b).length);
    if (!choice) return this.#shell.send(command, { revision: this.#view.revision });
    const given = Object.fromEntries(Object.entries(command).filter(([name]) => openIn(choice).includes(name)));
    const { warning } = formOf(choice, edited(choice, {}, given, this.#view), this.#view);
    return this.#deliver(choice, command, warning);
  }

  /** @param {Choice} choice */
  async #sendChoice(choice) {
    const [draft, { filled, command, warning }] = [this.#draft(choice), this.form(choice)];
    const problem = filled.map(objection).find(Boolean);
    if (problem) toast(problem);
    if (problem) return false;
    if (!filled.length) return this.#deliver(choice, command, warning);
    const earlier = this.#shell.recall("sending", /** @type {Sending | null} */ (null));
    const id = earlier && JSON.stringify(earlier.command) === JSON.stringify(command) ? earlier.id : newId();
    this.#shell.keep("sending", { id, command, key: `draft ${this.id(choice)}`, draft });
    if (!(await this.#deliver(choice, command, warning, id))) return false;
    if (this.#shell.recall("sending", { id }).id === id) this.#shell.keep("sending", null);
    const left = unsent(this.#draft(choice), draft, filled);
    this.#keep(choice, left);
    if (!left && this.isOpen(choice)) this.setOpen(choice, false);
    return true;
  }

  /** @param {Choice} choice @param {Command} command @param {string} warning @param {string} [id] */
  async #deliver(choice, command, warning, id) {
    const { label, fingerprint } = choice;
    const stands = (/** @type {View} */ view) => view.choices.some((each) => nameOf(each) === nameOf(choice));
    if (warning && !(await ask({ title: label, warning, yes: "Yes, do it", grave: true, stands }))) return false;
    return this.#shell.send(command, { revision: this.#view.revision, fingerprint, id });
  }

  /** @type {Ui["place"]} */
  place = (choices, options = {}) => {
    const list = listOf(choices);
    this.take(list);
    const controls = list.map((choice) => control(this, choice, options));
    return list.length ? h("div", { class: ["choices", options.small && "compact"] }, controls) : null;
  };
}
