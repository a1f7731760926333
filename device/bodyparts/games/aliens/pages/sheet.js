// Body Parts on a phone, the console, a TV and paper.

import { noteCard } from "./card.js";
import { figure } from "./figure.js";
import { moment, silence } from "./moment.js";
import { partCard, partRow, units } from "./parts.js";

/** @import { Table } from "./types.d.ts" */

/** @param {string} word */
const capital = (word) => word.replace(/^./u, (first) => first.toUpperCase());

/** @param {Table} view @param {Ui} ui */
function tracks({ state }, ui) {
  const { h } = ui;
  const rows = Object.entries(state.tracks).map(([track, value]) => {
    const label = (/** @type {Choice} */ { command }) => (command.value > value ? "+1" : "−1");
    const look = (/** @type {Choice} */ { command }) => (command.value > value ? "" : "quiet");
    return h(
      "div",
      { key: track, class: ["aliens-track", track] },
      h("div", {}, h("h3", {}, capital(track)), ui.pips(value, state.house.track_length, capital(track))),
      ui.place(ui.choices({ do: "set-track", track }).reverse(), { small: true, house: false, label, look }),
    );
  });
  const hours = state.hours_in_hand;
  return h(
    "section",
    { class: "card stack aliens-tracks" },
    h("div", { class: "spread" }, h("h2", {}, `The ${capital(state.race) || "aliens"}`), rows.length > 0 && ui.house()),
    h("div", { class: "aliens-both" }, rows),
    state.ending && h("p", { class: "tag warn" }, `${state.ending}: time for an ending`),
    hours > 0 && h("p", { class: "dim" }, `${hours} h of rest in hand`),
  );
}

/** @param {Table} view @param {Ui} ui */
function challenge({ state: { challenge: card } }, ui) {
  const { h } = ui;
  const draw = ui.place(ui.choices({ do: ["reveal-complication", "draw-challenge"] }), { small: true, house: false });
  if (!card && !draw) return null;
  return h(
    "section",
    { class: "card stack aliens-challenge" },
    h("div", { class: "spread" }, h("h2", {}, card?.title ?? "Challenges"), ui.house()),
    h("p", {}, card?.scene ?? "Nothing prepared? The deck has an everyday ordeal."),
    card?.complication &&
      h("p", {}, h("b", {}, card.revealed ? "Complication: " : "For you alone: "), card.complication),
    draw,
  );
}

/** @param {Table} view @param {Ui} ui @param {string} player */
function phone(view, ui, player) {
  const { h } = ui;
  const all = units(view);
  const own = all.filter((unit) => unit.player === player);
  const others = all.filter((unit) => unit.player !== player);
  ui.dock(silence(view, ui), moment(view, ui), ui.place(ui.choices({ do: "use" }), { look: "primary" }));
  return [
    own.map((unit) => partCard(view, ui, unit)),
    !own.length && h("p", { class: "card" }, "You have no part yet. The GM can give you one."),
    h(
      "section",
      { class: "card aliens-crew" },
      h("h2", { class: "eyebrow" }, "The rest of the body"),
      h(
        "ul",
        {},
        others.map((unit) => partRow(view, ui, unit)),
      ),
    ),
    noteCard(view, ui, player),
    ui.inbox(),
    challenge(view, ui),
    tracks(view, ui),
  ];
}

/** @param {Table} view @param {Ui} ui */
function gm(view, ui) {
  const { h } = ui;
  const label = (/** @type {Choice} */ { command }) => capital(command.do);
  const look = (/** @type {Choice} */ { command }) => (command.do === "use" ? "primary" : "");
  const cards = units(view).map((unit) => {
    const choices = ui.choices({ do: ["use", "repair"], part: unit.key });
    return partCard(
      view,
      ui,
      unit,
      h("div", { class: "aliens-keys" }, ui.place(choices, { small: true, cost: false, label, look })),
    );
  });
  ui.dock(moment(view, ui));
  return [h("div", { class: "grid" }, cards), h("div", { class: "grid" }, tracks(view, ui), challenge(view, ui))];
}

/** @param {Table} view @param {Ui} ui */
function shared(view, ui) {
  const { h } = ui;
  const cards = units(view).map((unit) => partCard(view, ui, unit));
  const side = (/** @type {number} */ n) =>
    h(
      "div",
      { class: "stack" },
      cards.filter((_, at) => at % 2 === n),
    );
  return h(
    "div",
    { class: "aliens-stage" },
    side(0),
    figure(view, ui),
    side(1),
    h("div", { class: "stack" }, silence(view, ui), tracks(view, ui), challenge(view, ui)),
  );
}

/** A slip for each player to cut out, with a target to tick and a card to tear. @param {Table} view @param {Ui} ui */
function printed(view, ui) {
  const { h } = ui;
  const ladder = (/** @type {import("./types.d.ts").Unit} */ unit) =>
    h(
      "div",
      { key: unit.key, class: "stack" },
      h("div", {}, h("h3", {}, unit.title), h("p", {}, unit.power)),
      h(
        "p",
        { class: "aliens-ladder" },
        "Target",
        [3, 4, 5, 6, "Off"].map((step) =>
          h("b", { class: step === (unit.online ? unit.target : "Off") && "at" }, step),
        ),
      ),
    );
  const slips = Object.entries(view.state.players).map(([player, { name, meal }]) =>
    h(
      "section",
      { key: player, class: "card stack" },
      h("div", { class: "spread" }, h("h2", {}, name), meal && h("p", { class: "dim" }, `Last meal: ${meal}`)),
      units(view)
        .filter((unit) => unit.player === player)
        .map(ladder),
      h("p", { class: "aliens-blank eyebrow" }, "Note card: tear off a piece for each note"),
    ),
  );
  return [h("div", { class: "grid aliens-slips" }, slips), tracks(view, ui)];
}

/** @type {Sheet<Table["state"], Table["stations"][number]>} */
export default function sheet(view, ui) {
  if (ui.player) return phone(view, ui, ui.player);
  return (ui.mode === "console" ? gm : ui.mode === "tv" ? shared : printed)(view, ui);
}
