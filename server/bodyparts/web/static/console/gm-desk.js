// The Desk tab: the scene, what is at hand, and all that the GM keeps.

import { countdownPanel } from "../countdown.js";
import { h } from "../dom.js";
import { grouped } from "../groups.js";
import { isBeforeGame } from "../lobby/evening.js";
import { distinct } from "../offers.js";
import { tools } from "./at-hand.js";
import { Editor } from "./editor.js";
import { cast, notes, tracks } from "./papers.js";
import { history } from "./play.js";
import { adventure, scene } from "./scenes.js";
import { button } from "./shared.js";

// The groups that hold these are where a game keeps its house rules, and changes to players and their parts.
const CHANGES = ["switch-rule", "set-rule", "sit-out", "rename-part", "remove-part", "rename"];

// These have places of their own on the desk.
const PLACED = ["undo", "redo", "roll", "narrate", "ask-roll", "show-scene", "hide-scene", "reveal-secret"];

/** The GM's choices in the game: those that change the table, and those that play it. @param {View} view */
function sorted({ choices, stage }) {
  const placed = stage.free_roll ? [...PLACED, "cancel"] : PLACED;
  const own = distinct(choices).filter(({ owner, command }) => owner === null && !placed.includes(command.do));
  const groups = new Set(own.filter(({ command }) => CHANGES.includes(command.do)).map(({ group }) => group));
  const isChange = (/** @type {Choice} */ { group }) => group && groups.has(group);
  return { changing: own.filter(isChange), playing: own.filter((choice) => !isChange(choice)) };
}

/** What a scene's notes ask the GM to press. Forms, and moves that concern one player, are folded away.
 * @param {View} view @param {Ui} ui */
function moves(view, ui) {
  const { playing } = sorted(view);
  if (isBeforeGame(view) || !playing.length) return null;
  const isQuick = (/** @type {Choice} */ { group, fields, subject }) =>
    !group || !(fields?.length || (subject ?? "") in view.players);
  const rest = playing.filter((choice) => !isQuick(choice));
  // Each subject has a row, so that a track's "+1" stays put when another's "-1" appears.
  const rowOf = (/** @type {Choice} */ { group, subject }) => (group ? `${group} ${subject}` : "");
  const quick = playing.filter(isQuick);
  const rows = [...new Set(["", ...quick.map(rowOf)])].map((row) => quick.filter((choice) => rowOf(choice) === row));
  const { title, detail } = view.banner;
  return h(
    "section",
    { class: "card stack game-moves", "aria-label": "In the game" },
    h("div", { class: "spread" }, h("h2", {}, title), h("p", { class: "dim" }, detail)),
    rows.map((row) => ui.place(row, { small: true, house: false })),
    rest.length > 0 &&
      h("details", { class: "group" }, h("summary", {}, "More moves"), grouped(ui, rest, { small: true })),
  );
}

/** @param {View} view @param {import("./shared.js").Desk} desk */
function notBegun(view, desk) {
  if (!isBeforeGame(view)) return null;
  return h(
    "section",
    { class: "card alert stack" },
    h("h2", {}, "The game has not begun"),
    h("p", {}, "You can pick an adventure and read ahead. Its scenes can be shown once you begin the game, on Play."),
    button("Back to the lobby", () => desk.show("play")),
  );
}

/** @param {View} view @param {Ui} ui */
function changes(view, ui) {
  const members = sorted(view).changing;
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
      notBegun(view, desk),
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
          h("div", { class: "stack leading" }, moves(view, ui), history(view, ui), tracks(kept, ui), notes(kept, ui)),
          cast(kept, ui, shelf?.adventure?.cast ?? []),
          changes(view, ui),
        ),
      ),
    ];
  }
}
