// The Play tab: the sheet, the roll, undo, and every choice that the sheet left.

import { countdownPanel } from "../countdown.js";
import { facePad } from "../dice.js";
import { h } from "../dom.js";
import { folding, foldOf, grouped } from "../groups.js";
import { isBeforeGame } from "../lobby/evening.js";
import { briefing } from "../notes.js";
import { banner, storyLine } from "../widgets.js";
import { atHand } from "./at-hand.js";
import { button } from "./shared.js";

const STEPS_SHOWN = 3;

/** The latest steps in full, beside the buttons that take one back. @param {View} view @param {Ui} ui */
export function history(view, ui) {
  const [undo, redo] = Object.entries({ undo: "Undo", redo: "Redo" }).map(
    ([verb, label]) =>
      ui.place(ui.choices({ do: verb }), { small: true, label }) ??
      h("div", { class: "choices" }, h("button", { class: "button small", disabled: true }, label)),
  );
  const ahead = view.choices.find((choice) => choice.command.do === "redo");
  const lines = view.story.slice(-STEPS_SHOWN).reverse();
  return h(
    "section",
    { class: "history", "aria-label": "The latest steps" },
    h(
      "ol",
      { tabindex: 0 },
      ahead && h("li", { class: "ahead" }, ahead.label),
      lines.map((line, n) => h("li", { key: line.revision, class: !n && "last" }, storyLine(line))),
    ),
    h("div", { class: "travel" }, undo, redo),
  );
}

/** @param {View} view @param {Ui} ui */
function correction({ correctable, correction }, ui) {
  if (!correctable || !correction) return null;
  return h(
    "details",
    { class: "group correction" },
    h("summary", {}, "Correct the last roll"),
    h(
      "div",
      { class: "stack" },
      h("p", { class: "dim" }, correction.label),
      facePad(ui, correctable, "correct", JSON.stringify([correctable.owner, correctable.count, correctable.sides])),
    ),
  );
}

/** @param {View} view @param {Ui} ui @param {boolean} open */
function forPlayers(view, ui, open) {
  const owners = [...new Set(ui.choices().map((choice) => choice.owner))];
  if (!owners.length) return null;
  const list = owners.map((owner) => {
    const choices = ui.choices({ owner });
    return folding(
      foldOf([`${view.game} ${owner}`], open),
      { forced: choices.some((choice) => choice.gesture === "key") },
      h("summary", {}, view.players[owner ?? ""] ?? owner),
      h("div", { class: "stack" }, grouped(ui, choices, { small: true })),
    );
  });
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "For a player"),
    h("div", { class: "grid for-players" }, list),
  );
}

/** @param {View} view @param {import("./shared.js").Desk} desk */
function welcome(view, desk) {
  if (view.story.length > 1 || isBeforeGame(view) || view.host?.seats.some((seat) => seat.taken)) return null;
  return h(
    "section",
    { class: "card welcome spread" },
    h("p", {}, "This table is ready to play. Phones are optional."),
    h(
      "div",
      { class: "row" },
      button("Show the QR code", () => desk.show("seats")),
      button("Make your own table", () => desk.show("setup")),
    ),
  );
}

/** @param {import("../shell.js").Frame} frame @param {import("./shared.js").Desk} desk */
export function playTab({ view, ui, sheet, plain, docked, left }, desk) {
  const now = [countdownPanel(view, ui, left), docked, ui.prompt()];
  const steps = history(view, ui);
  const hand = atHand(view, ui, desk);
  const tools = grouped(ui, ui.choices({ owner: null }), { small: true });
  return [
    h("div", { class: "top" }, banner(view), steps),
    h(
      "div",
      { class: "desk" },
      h("div", { class: "now stack" }, now),
      h(
        "div",
        { class: "table stack" },
        welcome(view, desk),
        briefing(view),
        h("div", { class: "sheet stack" }, sheet),
        forPlayers(view, ui, plain),
      ),
      h(
        "div",
        { class: "side stack" },
        hand,
        correction(view, ui),
        h("section", { class: "card stack" }, h("h2", {}, "GM"), tools),
        ui.inbox(),
      ),
    ),
  ];
}
