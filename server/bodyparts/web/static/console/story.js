// The Story tab: every step that stands.

import { h } from "../dom.js";
import { attempt } from "../feedback.js";
import { button } from "./shared.js";

const STEPS_SHOWN = 500;

/** The recap's list, with Markdown's escapes taken off again. @param {string} markdown */
function steps(markdown) {
  const items = markdown.split("\n").filter((line) => line.startsWith("- "));
  return items.map((line) => line.slice(2).replace(/\\(.)/g, "$1"));
}

export class Story {
  #desk;

  /** @param {import("./shared.js").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
  }

  /** @param {import("../shell.js").Frame} frame */
  draw({ view }) {
    const desk = this.#desk;
    const all = desk.latest("story", view.revision, async () =>
      steps(await (await desk.api.blob("/api/recap")).text()),
    );
    const shown = (all ?? []).slice(-STEPS_SHOWN).reverse();
    const download = (/** @type {string} */ ending, /** @type {string} */ path) => () =>
      attempt(desk.download(`${view.host?.save}.${ending}`, path));
    const downloads = [
      button("Download the recap", download("html", "/api/recap.html"), { class: "button small primary" }),
      button("As Markdown", download("md", "/api/recap")),
    ];
    return [
      h("div", { class: "spread" }, h("h1", {}, "The story so far"), h("div", { class: "row" }, downloads)),
      h(
        "div",
        { class: "spread" },
        h("p", { class: "dim" }, "This is the log of what has happened. Adventures and their scenes are on the Desk."),
        button("Open the adventures", () => desk.show("desk")),
      ),
      h(
        "section",
        { class: "card stack" },
        h(
          "ol",
          { class: "story", reversed: true, start: all?.length },
          shown.map((label) => h("li", {}, label)),
        ),
        all && all.length > STEPS_SHOWN && h("p", { class: "dim" }, "The recap has the earlier steps."),
      ),
    ];
  }
}
