// The game's rules in brief: all on one screen, and each once more when it first matters.

import { store, stored } from "../api.js";
import { h } from "../dom.js";

// A rule that goes on mattering, such as a burnt-out part, is shown for so many changes.
const TIP_LASTS = 6;

export class Teacher {
  /** @type {Wire.HowToPlay} */
  #brief = { title: "", rules: [], tips: {} };
  #game = "";
  /** @type {{id: string, since: number} | null} */
  #showing = null;
  #shell;

  /** @param {import("../shell.js").Shell} shell */
  constructor(shell) {
    this.#shell = shell;
  }

  /** Resolves once the rules are here. If they could not be fetched, the next view tries again. @param {View} view */
  async follow(view) {
    const showing = this.#showing;
    if (showing && !(view.tips.includes(showing.id) && view.revision < showing.since + TIP_LASTS)) this.#putAway();
    if (view.game !== this.#game) {
      [this.#game, this.#showing, this.#brief] = [view.game, null, { title: "", rules: [], tips: {} }];
      const brief = await this.#shell.api.get("/api/how-to-play", 6000).catch(() => null);
      if (view.game !== this.#game) return;
      if (brief) this.#brief = brief;
      else this.#game = "";
    }
  }

  /** Each kind of page has its own, since a TV may share a browser with the console. */
  get #key() {
    return `told.${document.documentElement.dataset.mode}.${this.#game}`;
  }

  /** @returns {string[]} */
  get #told() {
    return JSON.parse(stored(this.#key) ?? "[]");
  }

  #putAway() {
    store(this.#key, JSON.stringify([...this.#told, this.#showing?.id]));
    this.#showing = null;
  }

  /** @param {View} view @param {Ui} ui */
  tip(view, ui) {
    const id = this.#showing?.id ?? view.tips.find((id) => id in this.#brief.tips && !this.#told.includes(id));
    if (!id) return null;
    this.#showing ??= { id, since: view.revision };
    const { title, text } = this.#brief.tips[id];
    const onclick = () => {
      this.#putAway();
      this.#shell.redraw();
    };
    return h(
      "aside",
      { key: id, class: "tip card", "aria-label": "A rule" },
      h("p", {}, h("b", {}, title), " ", text),
      ui.mode !== "tv" && h("button", { class: "button small quiet", onclick }, "Thanks"),
    );
  }

  /** The one that nobody may miss. @param {"gist" | "title"} heading */
  firstRule(heading = "gist") {
    const [rule] = this.#brief.rules;
    return rule && h("section", { class: "first-rule card" }, h("h2", {}, rule[heading]), h("p", {}, rule.text));
  }

  /** @param {"gist" | "title"} [heading] The first rule's title, where the banner has its gist. */
  rules(heading) {
    const rest = this.#brief.rules.slice(1).map(({ title, text }) => h("li", {}, h("b", {}, title), " ", text));
    return (
      this.#brief.rules.length > 0 && h("div", { class: "rules stack" }, this.firstRule(heading), h("ol", {}, rest))
    );
  }

  folded() {
    const rules = this.rules();
    return rules && h("details", { class: "how-to-play group" }, h("summary", {}, "How to play"), rules);
  }

  paper() {
    const rules = this.rules();
    return rules && h("section", { class: "how-to-play stack" }, h("h2", {}, "How to play"), rules);
  }
}
