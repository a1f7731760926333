// What the console's tabs share.

import { h } from "../dom.js";
import { attempt } from "../feedback.js";
import { labelled, limit } from "../fields.js";
import { Memory } from "../memory.js";
import { ask } from "../question.js";
import { once } from "../sending.js";
import { lengthOf } from "../text.js";

const LONGEST_SAVE_NAME = 48;

/** @typedef {{name: string, title: string, credit: string, players: number[]}} Game */

export class Desk {
  /** What outlasts a change of game, such as a half-filled Set up. */
  memory = new Memory("desk");
  /** A reload comes back to it, and a new window opens on Play. */
  tab = String(history.state?.tab ?? "play");
  /** Counts changes of tab, so that a tab knows to fetch afresh. */
  visit = 0;
  /** @type {Map<string, {stamp: unknown, value?: unknown}>} */
  #fetched = new Map();

  #shell;

  /** @param {import("../shell.js").Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    this.api = shell.api;
    this.redraw = () => shell.redraw();
  }

  /** @param {string} tab */
  show(tab) {
    this.tab = tab;
    history.replaceState({ tab }, "");
    this.visit++;
    this.redraw();
    scrollTo(0, 0);
  }

  /**
   * The latest that `load` gave, and undefined at first. It loads again whenever the stamp changes.
   * @template T @param {string} name @param {unknown} stamp @param {() => Promise<T>} load @returns {T | undefined}
   */
  latest(name, stamp, load) {
    const known = this.#fetched.get(name);
    if (!known || known.stamp !== stamp) {
      const entry = { stamp, value: known?.value };
      this.#fetched.set(name, entry);
      attempt(load()).then((value) => {
        entry.value = value ?? entry.value;
        this.redraw();
      });
    }
    return /** @type {T | undefined} */ (known?.value);
  }

  /** @returns {{links: {label: string, path: string}[], panels: {title: string, module: string}[], power_off: boolean}} */
  get extras() {
    const none = { links: [], panels: [], power_off: false };
    return this.latest("extras", this.visit, () => this.api.get("/api/console")) ?? none;
  }

  /** @returns {Game[]} */
  get games() {
    return this.latest("games", this.visit, () => this.api.get("/api/games"))?.games ?? [];
  }

  /** @param {string} game */
  titleOf(game) {
    return this.games.find(({ name }) => name === game)?.title ?? game;
  }

  /** Asks before the game in play is put away, unless nothing has happened in it. @param {string} title @param {string} yes */
  async mayLeave(title, yes) {
    const { view } = this.#shell;
    if (!view || view.story.length < 2) return true;
    const warning = `“${view.host?.save}” of ${view.title} stops here for everyone. It is kept, to resume from Saves.`;
    return ask({ title, warning, yes });
  }

  /** A box for a save's name, which `memory` keeps under that id. @param {string} id @param {string} label */
  saveName(id, label) {
    const value = this.memory.recall(id, "");
    const oninput = (/** @type {{currentTarget: HTMLInputElement}} */ event) => {
      this.memory.keep(id, event.currentTarget.value || null);
      this.redraw();
    };
    const [marks, count] = limit(id, lengthOf(value), LONGEST_SAVE_NAME);
    return labelled(id, label, h("input", { id, value, autocomplete: "off", oninput, ...marks }), count);
  }

  /** Send a command to the host. It rejects with the reason. @param {Command} command */
  command(command) {
    return once(command, () => this.api.post("/api/host?explain", command));
  }

  /** The same, with a refusal shown. @param {Command} command */
  manage(command) {
    return attempt(this.command(command));
  }

  /** The same, once the GM has agreed. @param {Command} command @param {import("../question.js").Question} question */
  async manageIf(command, question) {
    return (await ask(question)) && this.manage(command);
  }

  /** A plain link could not carry the token. @param {string} name @param {string} path @param {unknown} [body] */
  async download(name, path, body) {
    const href = URL.createObjectURL(await this.api.blob(path, body));
    h("a", { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

/** @param {string} words @param {() => unknown} onclick @param {Attributes} [attributes] */
export function button(words, onclick, attributes = {}) {
  return h("button", { type: "button", class: "button small", onclick, ...attributes }, words);
}

/** @param {string} words @param {string} accept @param {(file: File) => Promise<unknown>} use */
export function fileButton(words, accept, use) {
  const onchange = async (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: input }) => {
    if (input.files?.[0]) await use(input.files[0]);
    input.value = "";
  };
  return h("label", { class: "button small" }, words, h("input", { class: "unseen", type: "file", accept, onchange }));
}
