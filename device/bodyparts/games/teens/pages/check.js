/** @import { Result, School, Side, Table } from "./types.js" */
import { statName } from "./words.js";

const VERDICTS = { pass: "Yes!", fail: "Nope", win: "Wins!", lose: "Loses", tie: "Tie" };

/**
 * @param {School} school
 * @param {Side} side
 */
const who = (school, side) => (side.player && school.teens[side.player]?.name) || "The GM";

/** @param {Side} side */
function score(side) {
  const base = side.player ? `${statName(side.stat)} ${side.base}` : side.base;
  return side.knack ? `${base} + ${side.knack}\u00a0${side.bonus}` : `${base}`;
}

/**
 * The check under way. Whoever must decide gets it under the thumb, and the rest see how it stands.
 * @param {Table} view
 * @param {Ui} ui
 */
export function checking({ state }, ui) {
  const { h } = ui;
  if (!state.check) return null;
  const { sides, difficulty } = state.check;
  const summary = sides.map((side) =>
    h(
      "div",
      { class: "spread" },
      h("span", {}, h("strong", {}, who(state, side)), " ", score(side)),
      h(
        "span",
        { class: "numeral teens-score" },
        side.face ? `= ${side.base + side.bonus + side.face}` : `d6+${side.base + side.bonus}`,
      ),
    ),
  );
  if (ui.choices({ do: "call-off" }).length) {
    return ui.dock(h("div", { class: "stack teens-check" }, summary, decisions(ui)));
  }
  return h(
    "section",
    { key: "check", class: "card alert stack" },
    h("h2", { class: "eyebrow" }, difficulty ? `Check against ${difficulty}` : sides[1] ? "Opposed check" : "Check"),
    summary,
  );
}

/** @param {Ui} ui */
function decisions(ui) {
  const { h } = ui;
  const levels = ui.choices({ do: "against" });
  ui.take(levels);
  const plain = { small: true, house: false };
  return [
    ui.place(ui.choices({ do: "use-knack" }), { ...plain, cost: false }),
    levels.length > 0 &&
      h(
        "div",
        { class: "teens-four" },
        levels.map((choice) =>
          h(
            "button",
            { class: "button teens-level", "data-tone": choice.tone, onclick: () => ui.send(choice) },
            h("strong", {}, choice.label),
            h("small", {}, choice.cost),
          ),
        ),
      ),
    ui.place(ui.choices({ do: ["oppose", "oppose-gm"] }), plain),
    ui.place(ui.choices({ do: "accept" }), { house: false }),
    h(
      "div",
      { class: "row" },
      ui.place(ui.choices({ do: ["contest", "answer"] }), { ...plain, cost: false }),
      ui.place(ui.choices({ do: "call-off" }), { small: true, look: "quiet" }),
      ui.house(),
    ),
  ];
}

/**
 * The scene's last check. A roller's phone keeps it under the thumb until they put it away or move on.
 * @param {Table} view
 * @param {Ui} ui
 */
export function results({ state }, ui) {
  const { h } = ui;
  const rollingAgain = ui.player && state.check?.sides.some((side) => side.player === ui.player);
  if (!state.results.length || rollingAgain) return null;
  const key = JSON.stringify([state.checks_made, state.results]);
  const docked = !state.check && state.reading.includes(ui.player ?? "") && ui.recall("result put away", "") !== key;
  const card = h(
    "section",
    { key, class: "card stack teens-results", "aria-label": "The last check" },
    state.results.map((each) => result(state, ui, each)),
    docked && h("button", { class: "button small quiet", onclick: () => ui.keep("result put away", key) }, "Got it"),
  );
  return docked ? ui.dock(card) : card;
}

/**
 * @param {School} school
 * @param {Ui} ui
 * @param {Result} result
 */
function result(school, ui, { side, against, verdict, backfire }) {
  const { h } = ui;
  return h(
    "div",
    { class: "teens-result" },
    ui.die(side.face),
    h(
      "div",
      {},
      h("strong", {}, `${who(school, side)}: ${side.base + side.bonus + side.face} against ${against}`),
      h("div", { class: "dim" }, `${side.face} + ${score(side)}`),
    ),
    h("span", { class: "teens-verdict", "data-verdict": verdict }, VERDICTS[verdict]),
    backfire &&
      h("p", { class: "teens-idea" }, h("strong", {}, "Backfire!"), " ", h("em", {}, backfire), " ", ui.house()),
  );
}
