// The Desk tab: the scene, what is at hand, and all that the GM keeps.

import { countdownPanel } from "../countdown.js";
import { h } from "../dom.js";
import { grouped } from "../groups.js";
import { tools } from "./at-hand.js";
import { Editor } from "./editor.js";
import { cast, notes, tracks } from "./papers.js";
import { history } from "./play.js";
import { adventure, scene } from "./scenes.js";

// The groups that hold these are where a game keeps its house rules, and changes to players and their parts.
const CHANGES = ["switch-rule", "set-rule", "sit-out", "rename-part", "remove-part", "rename"];

/** @param {View} view @param {Ui} ui */
function changes({ choices }, ui) {
  const own = choices.filter((choice) => choice.owner === null && choice.group);
  const groups = new Set(own.filter((choice) => CHANGES.includes(choice.command.do)).map((choice) => choice.group));
  const members = own.filter((choice) => groups.has(choice.group));
  return (
    members.length > 0 &&
    h("section", { class: "card stack" }, h("h2", {}, "Change the table"), grouped(ui, members, { small: true }))
  );
}

export class GmDesk {
  #desk;
  #editor;

  /** @param {import("./shared.js").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
    this.#editor = new Editor(desk);
  }

  /** @param {import("../shell.js").Frame} frame */
  draw({ view, ui, left }) {
    const [desk, kept] = [this.#desk, view.desk];
    if (!kept) return null;
    const stamp = `${desk.visit} ${view.game} ${kept.edition}`;
    const latest = desk.latest("adventure", stamp, async () => ({ ...(await desk.api.get("/api/adventure")), stamp }));
    // An earlier edition will do to read while the next is on its way, but must not be edited or downloaded.
    /** @type {import("./editor.js").Shelf | undefined} */
    const shelf = latest?.stamp === stamp ? latest : undefined;
    if (latest && this.#editor.isOpen(view)) return this.#editor.draw(view, latest);
    return [
      h("h1", { class: "unseen" }, "The GM's desk"),
      h(
        "div",
        { class: "gm-desk" },
        h(
          "div",
          { class: "stack column" },
          h("div", { class: "leading" }, scene(view, ui, shelf)),
          h(
            "div",
            { key: "adventure", class: !view.stage.adventure && "leading" },
            adventure(view, ui, shelf, desk, this.#editor),
          ),
        ),
        h(
          "div",
          { class: "stack column" },
          h("section", { class: "card stack at-hand", "aria-label": "At hand" }, tools(view, ui, view.choices)),
          h("div", { class: "now stack" }, countdownPanel(view, ui, left), ui.prompt()),
          h("div", { class: "stack leading" }, history(view, ui), tracks(kept, ui), notes(kept, ui)),
          cast(kept, ui, shelf?.adventure?.cast ?? []),
          changes(view, ui),
        ),
      ),
    ];
  }
}
