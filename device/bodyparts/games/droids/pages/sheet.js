// The crew's sheet: the droids, the choice after a failed save, the salvage heap and the scene.

import { card } from "./card.js";
import { figure } from "./figure.js";
import { action, claim, loose } from "./parts.js";

/** @import { Table } from "./types.d.ts" */
/** @import { GameState, GameStation } from "./view.d.ts" */

/**
 * @param {Table} view
 * @param {Ui} ui
 */
function decision({ state: { attempt, droids }, stations }, ui) {
  const droid = attempt && droids[attempt.player];
  if (!droid || !["failed", "weighing"].includes(attempt.stage) || ui.mode === "print") return null;
  const { h } = ui;
  const against = `${attempt.attribute.toUpperCase()} ${droid.scores[attempt.attribute]?.now}`;
  const heading = h("h2", { class: "droids-failed" }, ui.die(attempt.face, 20), `${droid.name} fails ${against}`);
  const offers = ui.choices({ do: ["retry", "weigh", "blow-out", "no-retry"] });
  if (ui.mode === "tv") {
    const keys = stations.filter(({ face, die }) => face === "slot" && die);
    const options = keys.map(({ title, value, detail }) =>
      h("p", {}, h("b", {}, `${title} ${value}`), h("span", { class: "dim" }, ` ${detail}`)),
    );
    return h("section", { key: "stakes", class: "card alert droids-stakes" }, heading, options);
  }
  if (!offers.length) return null;
  return ui.dock(h("div", { class: "droids-decision" }, heading, ui.place(offers)));
}

/**
 * @param {Table} view
 * @param {Ui} ui
 * @param {Choice | undefined} fit
 */
function heap({ state }, ui, fit) {
  const { h } = ui;
  const tools = ui.place(ui.choices({ do: ["salvage", "add-salvage", "clear-heap"] }), { small: true, house: false });
  if (!tools && !Object.keys(state.heap).length) return null;
  const take = ui.player ? claim(ui, "take", ui.player) : undefined;
  const fitIds = state.droids[ui.player ?? ""]?.fit_ids;
  return h(
    "section",
    { key: "heap", class: "card droids-card droids-heap" },
    h("h2", {}, "Salvage heap ", ui.house()),
    loose(ui, state.heap, (part, id) => [
      action(ui, "Fit", fit, part, fitIds?.[id]),
      action(ui, "Take", take, part, id),
    ]),
    tools,
  );
}

/**
 * @param {Table} view
 * @param {Ui} ui
 */
function story({ state: { scene, week } }, ui) {
  const { h } = ui;
  return h(
    "section",
    { key: "story", class: "card droids-card" },
    h("h2", {}, `Week ${week} `, ui.house()),
    scene && h("p", {}, h("b", {}, `${scene.place}. `), `${scene.trouble}. The prize: ${scene.prize}.`),
    ui.place(ui.choices({ do: ["roll-scene", "short-rest", "rest-week"] }), { small: true, house: false, cost: false }),
  );
}

/** @param {Ui} ui */
function workshop(ui) {
  const tools = ui.place(ui.choices({ do: ["remove", "name-droid", "new-droid"] }), { small: true });
  return tools && ui.h("section", { key: "workshop", class: "card droids-card" }, ui.h("h2", {}, "Workshop"), tools);
}

/**
 * @param {Table} view
 * @param {Ui} ui
 */
function crewmates({ state }, ui) {
  const { h } = ui;
  const rows = Object.entries(state.droids)
    .filter(([player]) => player !== ui.player)
    .map(([player, droid]) => {
      const scores = Object.entries(droid.scores).map(([name, { now }]) => `${name.toUpperCase()} ${now}`);
      const status = droid.status !== "working" && h("span", { class: "tag warn" }, droid.status);
      const words = h("div", {}, h("b", {}, droid.name), " ", status, h("div", { class: "dim" }, scores.join(" · ")));
      return h("li", { key: player }, figure(ui, droid), words);
    });
  return (
    rows.length > 0 &&
    h(
      "section",
      { key: "crew", class: "card droids-card" },
      h("h2", {}, "Crew"),
      h("ul", { class: "droids-crew" }, rows),
    )
  );
}

/**
 * @param {Table} view
 * @param {Ui} ui
 */
function reminder({ state }, { h }) {
  return h(
    "p",
    { class: "dim" },
    `To save, roll a d20 ${state.options.strictly_under ? "under" : "at or under"} the attribute; a 20 always fails. `,
    "After a failure you may roll one part's die instead. A pass moves that part a box to the right, and ✕ is Scrap.",
  );
}

/** @type {Sheet<GameState, GameStation>} */
export default function sheet(view, ui) {
  const { h, player } = ui;
  const own = player && view.state.droids[player];
  const stakes = decision(view, ui);
  if (own) {
    const fit = claim(ui, "fit", player);
    return h(
      "div",
      { class: "stack" },
      card(view, ui, player, own, fit),
      heap(view, ui, fit),
      workshop(ui),
      crewmates(view, ui),
    );
  }
  const cards = Object.entries(view.state.droids).map(([key, droid]) => card(view, ui, key, droid));
  const salvage = heap(view, ui, undefined);
  const across = Math.max(cards.length, 3);
  return h(
    "div",
    { class: "stack" },
    stakes,
    ui.mode === "console" && h("div", { key: "tools", class: "grid droids-tools" }, story(view, ui), salvage),
    h("div", { key: "crew", class: "grid droids-table", style: { "--across": across } }, cards),
    ui.mode !== "console" && salvage,
    ui.mode === "print" && reminder(view, ui),
  );
}
