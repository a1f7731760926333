// The Set up tab: a new table, from a ready-made one, the present one or a file.

import { Refused } from "../api.js";
import { h } from "../dom.js";
import { sentence } from "../feedback.js";
import { chips } from "../fields.js";
import { ask } from "../question.js";
import { Form } from "./form.js";
import { recount } from "./recount.js";
import { button, fileButton } from "./shared.js";

/** @import { Aside, Table } from "./recount.js" */
/** @typedef {{table: Table, aside: Aside, edited: boolean}} Draft */

/** @param {Table} table @param {boolean} [edited] @returns {Draft} */
const draftOf = (table, edited = false) => ({ table, aside: { players: {}, dealt: {} }, edited });

export class Setup {
  #desk;
  /** @type {{form: Form, draft: Draft} | null} */
  #open = null;
  /** The last load asked for, so that a slow earlier one cannot overwrite it. */
  #loads = 0;
  #problem = "";

  /** @param {import("./shared.js").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
  }

  /** Each game has a draft of its own, kept once it is edited. @param {Value} game @returns {Draft | null} */
  #kept(game) {
    return this.#desk.memory.recall(`setup ${game}`, null);
  }

  /** @param {Draft} draft */
  #keep(draft) {
    this.#desk.memory.keep(`setup ${draft.table.game}`, draft.edited ? draft : null);
    this.#desk.memory.keep("setup game", draft.table.game);
  }

  /** A refusal stays beside the buttons, and marks the field that it is about. @param {() => Promise<unknown>} work */
  async #try(work) {
    this.#problem = await work().then(() => "", sentence);
    this.#desk.redraw();
  }

  /** @param {Form} form @param {() => Promise<unknown>} send Sends the form's table. */
  async #submit(form, send) {
    await this.#try(() =>
      send().catch((error) => {
        const { path, problem } = error instanceof Refused ? error.details : {};
        throw new Error((path && form.markMistake(path, problem, sentence(error))) || sentence(error));
      }),
    );
    form.showMistake();
  }

  /** @param {() => Promise<Draft | null>} fetchDraft Gives null to leave the form as it is. */
  #load(fetchDraft) {
    const turn = ++this.#loads;
    return this.#try(async () => {
      const draft = await fetchDraft();
      if (!draft) return;
      const { schema } = await this.#desk.api.get(`/api/games/${draft.table.game}`);
      if (turn === this.#loads) this.#show(draft, schema);
    });
  }

  /** @param {Draft} draft @param {Record<string, any>} schema */
  #show(draft, schema) {
    const changed = () => {
      this.#keep(Object.assign(draft, { edited: true }));
      this.#problem = "";
      this.#desk.redraw();
    };
    this.#open = { form: new Form(schema, changed), draft };
    this.#keep(draft);
  }

  /** Asks first, if it would take the place of what was typed. @param {string} what @param {() => Promise<Table>} fetchTable */
  #replace(what, fetchTable) {
    return this.#load(async () => {
      const table = await fetchTable();
      const warning = `What you typed for ${this.#desk.titleOf(table.game)} gives way to ${what}.`;
      const question = { title: "Replace this form?", warning, yes: "Yes, replace it" };
      return this.#kept(table.game) && !(await ask(question)) ? null : draftOf(table);
    });
  }

  /** @param {Value} game @param {Value} [players] @returns {Promise<{schema: Record<string, any>, table: Table}>} */
  #readyMade(game, players) {
    return this.#desk.api.get(`/api/games/${game}${players ? `?players=${players}` : ""}`);
  }

  /** @param {Draft} draft @param {Value} count @param {number[]} counts */
  #recount(draft, count, counts) {
    const { game, players } = draft.table;
    const turn = ++this.#loads;
    return this.#try(async () => {
      const now = counts.includes(players?.length) ? players.length : undefined;
      const [ready, fresh] = await Promise.all([this.#readyMade(game, now), this.#readyMade(game, count)]);
      if (turn !== this.#loads) return;
      // Only now is the table read, so that what was typed meanwhile is in it.
      const table = recount(draft.table, ready.table, fresh.table, draft.aside);
      this.#show({ ...draft, table }, fresh.schema);
    });
  }

  /** @param {Table} table */
  async #start(table) {
    const desk = this.#desk;
    const name = desk.memory.recall("save-name", "").trim() || null;
    const title = `Start ${name ? `“${name}”, ` : ""}a new table of ${desk.titleOf(table.game)}?`;
    if (!(await desk.mayLeave(title, "Yes, start it"))) return;
    if (!(await desk.command({ do: "new-game", game: table.game, table, name }))) return;
    for (const key of ["save-name", "setup game", `setup ${table.game}`]) desk.memory.keep(key, null);
    [this.#open, this.#loads] = [null, 0];
    desk.show("play");
  }

  /** @param {Draft} draft */
  #source(draft) {
    const { games, api } = this.#desk;
    const { table } = draft;
    const game = games.find(({ name }) => name === table.game);
    const titles = games.map(({ name, title }) => ({ value: name, label: title }));
    const counts = game?.players ?? [];
    const count = table.players?.length;
    const pick = (/** @type {Value} */ name) =>
      this.#load(async () => this.#kept(name) ?? draftOf((await this.#readyMade(name)).table));
    const afresh = async () => (await this.#readyMade(table.game, counts.includes(count) && count)).table;
    return h(
      "section",
      { class: "card stack" },
      chips("setup-game", "Game", titles, table.game, pick),
      h("p", { class: "dim" }, game?.credit),
      h(
        "div",
        { class: "spread source" },
        chips(
          "setup-count",
          "How many play?",
          counts.map((value) => ({ value, label: String(value) })),
          count,
          (wanted) => this.#recount(draft, wanted, counts),
        ),
        h(
          "div",
          { class: "row" },
          button("Start afresh", () => this.#replace("a ready-made table", afresh)),
          button("Copy the table in play", () => this.#replace("the table in play", () => api.get("/api/table"))),
          fileButton("Open a table file", ".toml", (file) =>
            this.#replace(file.name, () => api.post("/api/table/from-toml", file)),
          ),
        ),
      ),
    );
  }

  /** @param {Form} form @param {Table} table */
  #finish(form, table) {
    const download = () => this.#desk.download(`${table.game}.toml`, "/api/table/to-toml?explain", table);
    return h(
      "section",
      { class: "card finish" },
      this.#problem && h("p", { class: "problem", role: "alert" }, this.#problem),
      this.#desk.saveName("save-name", "Name of the save (optional)"),
      button("Export as a table file", () => this.#submit(form, download), { class: "button" }),
      button("Start this table", () => this.#submit(form, () => this.#start(table)), { class: "button primary" }),
    );
  }

  #resume() {
    const { memory, api } = this.#desk;
    return this.#load(async () => {
      const table = await api.get("/api/table");
      const kept = this.#kept(memory.recall("setup game", "")) ?? this.#kept(table.game);
      const installed = (await api.get("/api/games")).games.map((/** @type {{name: string}} */ game) => game.name);
      return kept && installed.includes(kept.table.game) ? kept : draftOf(table);
    });
  }

  draw() {
    if (!this.#loads) this.#resume();
    const open = this.#open;
    return [
      h("h1", {}, "Set up a table"),
      h(
        "p",
        { class: "dim" },
        "A new table gets a save of its own. The game in play is kept, and each phone follows its player's name.",
      ),
      open
        ? [
            this.#source(open.draft),
            h("div", { class: "setup stack" }, open.form.draw(open.draft.table)),
            this.#finish(open.form, open.draft.table),
          ]
        : this.#problem && [
            h("p", { class: "problem", role: "alert" }, this.#problem),
            button("Try again", () => this.#resume()),
          ],
    ];
  }
}
