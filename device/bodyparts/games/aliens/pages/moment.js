// What the table waits on: a miss, an overload or a strenuous act.

import { units } from "./parts.js";

/** @import { Table } from "./types.d.ts" */

/** @param {Table} view @param {NonNullable<Table["state"]["attempt"]>} attempt */
function advice({ state, lobby, players }, { part, stage, uncovered }) {
  const { target, player } = state.parts[part];
  // The practice offers only the move that it is teaching.
  const otherwise = lobby?.lesson ? "" : ", or let it fail";
  if (stage === "missed") return `It needed ${target}. Force it and its target rises${otherwise}.`;
  if (!uncovered) return `Friends have taken it all. ${players[player]} can now settle: the part is saved at 6.`;
  return `A friend can save it: others must take ${uncovered} more point${uncovered > 1 ? "s" : ""} onto their own targets.`;
}

/** The one rule of a broadcast. @param {Table} view @param {Ui} ui */
export function silence({ countdown }, ui) {
  if (!countdown?.running) return null;
  const words = countdown.player === ui.player ? "Speak now. Nobody may answer." : "Stay silent. Nobody may answer.";
  return ui.h("p", { class: "tag warn" }, words);
}

/** @param {Table} view @param {Ui} ui @param {Record<string, number>} pledges */
function donors(view, ui, pledges) {
  const label = (/** @type {Choice} */ { command }) => (command.points ? `Take ${command.points}` : "Take none");
  return units(view).map(({ key, title }) => {
    const buttons = ui.place(ui.choices({ do: "pledge", part: key }), { small: true, label });
    const words = pledges[key] ? `${title} takes ${pledges[key]}` : buttons && `Take points onto ${title}`;
    return words && ui.h("div", { key, class: "aliens-donor" }, ui.h("h3", {}, words), buttons);
  });
}

/** @param {Table} view @param {Ui} ui */
export function moment(view, ui) {
  const { h } = ui;
  const { attempt, strain } = view.state;
  const open = ui.choices({ do: ["force", "fail", "settle", "clear-pledges", "join-strain", "call-off"] });
  if (!strain && (!attempt || attempt.stage === "rolling")) return null;
  return h(
    "section",
    { class: "card alert stack aliens-moment" },
    h(
      "div",
      { class: "aliens-verdict" },
      attempt?.face && ui.die(attempt.face),
      h(
        "div",
        {},
        h("h2", {}, view.banner.title),
        h("p", { class: "dim" }, attempt ? advice(view, attempt) : view.banner.detail),
      ),
    ),
    attempt?.stage === "overload" && donors(view, ui, attempt.pledges),
    ui.place(open),
  );
}
