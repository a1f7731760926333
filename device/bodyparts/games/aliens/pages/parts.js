// A power's card: its target, its odds and how it is faring.

/** @import { Part, Table, Unit } from "./types.d.ts" */

/** @param {Table} view @returns {Unit[]} */
export function units({ state }) {
  const all = Object.entries(state.parts).map(([key, part]) => ({ ...part, key, title: part.joined ?? part.name }));
  return all.filter((unit) => !unit.joined || all.find((other) => other.joined === unit.joined) === unit);
}

/** @param {Part} part */
export function wear({ online, target }) {
  return online ? `wear-${target}` : "wear-down";
}

/** @param {Table} view @param {Part} part */
function stationOf(view, part) {
  return view.stations.find((station) => station.n === part.station);
}

/** @param {Table} view @param {Part} part */
export function isBusy(view, part) {
  return ["slow", "fast"].includes(stationOf(view, part)?.light ?? "");
}

/** The words that the part's own screen shows. @param {Table} view @param {Ui} ui @param {Unit} unit */
function status(view, { h }, unit) {
  const { note = "", doing = "", face = 0 } = stationOf(view, unit) ?? {};
  const words = note || { rolling: "ROLLING", asleep: "RESTING" }[String(doing)];
  const tone = ["down", "overload"].includes(doing) ? "bad" : doing ? "warn" : "";
  return words && h("span", { class: ["tag", tone] }, face ? `Rolled ${face}: ` : "", words);
}

/** The six faces, with those that succeed lit. @param {Ui} ui @param {Unit} unit */
function odds(ui, { hits: good }) {
  const sides = 6;
  const faces = Array.from({ length: sides }, (_, n) =>
    ui.h("span", { class: n >= sides - good && "hit" }, ui.die(n + 1)),
  );
  return ui.h(
    "div",
    { class: "aliens-odds" },
    ui.h("div", { "aria-hidden": true }, faces),
    ui.h("p", {}, `${good} in ${sides}`),
  );
}

/** @param {Ui} ui @param {Unit} unit */
function target({ h }, unit) {
  const figure = h("span", { key: unit.target, class: "numeral" }, unit.target);
  return h("p", { class: "aliens-target well" }, h("span", { class: "eyebrow" }, "Target"), figure);
}

/** @param {Table} view @param {Ui} ui @param {string} player */
export function scraps({ state }, ui, player) {
  const left = state.players[player].scraps;
  const bar = ui.h("span", { class: "aliens-scraps", style: { "--left": left, "--of": state.house.scraps } });
  return ui.h("span", { class: "aliens-stock dim" }, bar, left ? `${left} scrap${left > 1 ? "s" : ""}` : "No card");
}

/** @param {Table} view @param {Ui} ui @param {Unit} unit @param {Child[]} controls */
export function partCard(view, ui, unit, ...controls) {
  const { h } = ui;
  return h(
    "section",
    { key: unit.key, class: ["card aliens-part", wear(unit), !unit.online && "down", isBusy(view, unit) && "alert"] },
    h(
      "div",
      { class: "aliens-name" },
      h("h2", {}, unit.title),
      h("p", { class: "aliens-power" }, unit.power),
      ui.mode === "console" && unit.whereabouts && h("p", { class: "dim" }, `It is ${unit.whereabouts}.`),
      status(view, ui, unit),
    ),
    target(ui, unit),
    odds(ui, unit),
    !ui.player && h("p", { class: "spread aliens-owner" }, view.players[unit.player], scraps(view, ui, unit.player)),
    controls,
  );
}

/** Someone else's power, at a glance. @param {Table} view @param {Ui} ui @param {Unit} unit */
export function partRow(view, ui, unit) {
  const { h } = ui;
  return h(
    "li",
    { key: unit.key, class: wear(unit) },
    h("span", { class: "numeral well" }, h("span", { class: "unseen" }, "Target "), unit.target),
    h(
      "div",
      {},
      h("div", { class: "row" }, h("h3", {}, unit.title), status(view, ui, unit)),
      h("p", { class: "dim" }, [view.players[unit.player], unit.power].filter(Boolean).join(" · ")),
    ),
    scraps(view, ui, unit.player),
  );
}
