// The Saves tab: resume, export and import.

import { h } from "../dom.js";
import { attempt, toast } from "../feedback.js";
import { button, fileButton } from "./shared.js";

/** @typedef {{game: string, name: string, last: string}} Listed */

export class Saves {
  #desk;

  /** @param {import("./shared.js").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
  }

  /** @param {string} title @param {Command} command */
  async #open(title, command) {
    const desk = this.#desk;
    if ((await desk.mayLeave(title, "Yes, switch to it")) && (await desk.manage(command))) desk.show("play");
  }

  /** @param {Listed} save @param {boolean} playing */
  #row({ game, name, last }, playing) {
    const desk = this.#desk;
    const resume = () => this.#open(`Resume “${name}” of ${desk.titleOf(game)}?`, { do: "open-save", game, name });
    const download = () => attempt(desk.download(`${name}.json`, `/api/export?${new URLSearchParams({ game, name })}`));
    return h(
      "li",
      { key: name, class: "entry" },
      h("div", {}, h("h3", {}, name), h("p", { class: "dim" }, last)),
      playing
        ? h("span", { class: "tag good" }, "Playing")
        : button("Resume", resume, { "aria-label": `Resume ${name}` }),
      button("Export", download, { "aria-label": `Export ${name}` }),
    );
  }

  /** @param {File} file */
  async #import(file) {
    const name = this.#desk.memory.recall("import-name", "").trim();
    const added = await attempt(this.#desk.api.post(`/api/saves?${new URLSearchParams(name ? { name } : {})}`, file));
    if (!added) return;
    this.#desk.memory.keep("import-name", null);
    toast(`Imported as ${added.name}.`, "good");
    this.#desk.show("saves");
  }

  /** @param {import("../shell.js").Frame} frame */
  draw({ view }) {
    const desk = this.#desk;
    /** @type {Listed[]} */
    const saves = desk.latest("saves", `${desk.visit} ${view.revision}`, () => desk.api.get("/api/saves"))?.saves ?? [];
    const savesOf = (/** @type {import("./shared.js").Game} */ { name: game, title }) => {
      const own = saves.filter((save) => save.game === game);
      const begin = () => this.#open(`Play a ready-made table of ${title}?`, { do: "open-save", game });
      const rows = own.map((save) => this.#row(save, game === view.game && save.name === view.host?.save));
      return h(
        "section",
        { key: game, class: "card stack" },
        h("h2", {}, title),
        rows.length ? h("ul", { class: "entries" }, rows) : h("div", {}, button("Play a ready-made table", begin)),
      );
    };
    return [
      h("h1", {}, "Saves"),
      h("p", { class: "dim" }, "Every step is saved as it happens. An export leaves out the notes' text."),
      h(
        "div",
        { class: "halves" },
        desk.games.map(savesOf),
        h(
          "section",
          { key: "import", class: "card stack" },
          h("h2", {}, "Import"),
          desk.saveName("import-name", "Another name for it (optional)"),
          h(
            "div",
            {},
            fileButton("Choose an exported save", ".json", (file) => this.#import(file)),
          ),
        ),
      ),
    ];
  }
}
