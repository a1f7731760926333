// One fighter's card: its figure, build, gear and fallen pieces.

import { figure } from "./figure.js";

/** @import { FighterView as Fighter, GameState as State, GameStation, ItemView as Item } from "./view.d.ts" */

const COLOURS = /** @type {Record<string, string>} */ ({
  fire: "#f0643c",
  water: "#4a9df5",
  air: "#3fbf8f",
  stone: "#c9964f",
  ice: "#9fd8ec",
  earth: "#a184d6",
});

/** @param {string} words */
const capital = (words) => words[0].toUpperCase() + words.slice(1);

/** @param {Fighter} fighter */
function colour({ player, element }) {
  if (player && !element) return "#9aa0a8";
  const hue = [...element].reduce((sum, letter) => sum * 7 + letter.charCodeAt(0), 0) % 360;
  return player ? (COLOURS[element.toLowerCase()] ?? `hsl(${hue} 60% 62%)`) : "#c2566b";
}

/**
 * @param {Ui} ui
 * @param {Item} item
 */
function gearRow(ui, item) {
  const { h } = ui;
  const kind = item.holds && !item.name.toLowerCase().includes(item.kind) && item.kind;
  const notes = [kind, item.phases.length > 1 && "phases 1 and 3", item.power, item.moves && "+3 steps"];
  return h(
    "li",
    {},
    h("span", {}, item.name, " ", h("small", { class: "dim" }, notes.filter(Boolean).join(", "))),
    item.holds > 0 && ui.pips(item.shots, item.holds, `${item.name} shots`),
  );
}

/**
 * @param {Ui} ui
 * @param {Fighter} fighter
 * @param {boolean} explained
 */
function losses({ h }, fighter, explained) {
  const rows = Object.entries(fighter.fallen).map(([piece, { broken, phases, obstacle }]) => {
    const how = broken ? "snapped" : piece === "head" && fighter.facing ? `faces ${fighter.facing}` : "off";
    const when = obstacle || (phases.length > 2 ? "back in any phase" : `back in phase ${phases.join(" or ")}`);
    return h(
      "li",
      {},
      h("span", { class: ["tag", broken ? "bad" : "warn"] }, `${capital(piece.replace("-", " "))} ${how}`),
      explained && h("small", { class: "dim" }, when),
    );
  });
  const spares = Object.entries(fighter.spares).map(([joint, count]) =>
    h("li", {}, h("span", { class: "tag good" }, `Spare ${joint} × ${count}`)),
  );
  return rows.length + spares.length > 0 && h("ul", { class: "elbows-losses" }, rows, spares);
}

/**
 * @param {Ui} ui
 * @param {Fighter} fighter
 */
function facts(ui, fighter) {
  const { h } = ui;
  const moving = [h("b", {}, fighter.steps_moving), fighter.steps_moving === 1 ? " step" : " steps"];
  return [
    h("p", { class: "dim" }, `${capital(fighter.frame)}, ${fighter.articulation}`),
    h("p", {}, [fighter.element, fighter.mask && `${fighter.mask} mask`].filter(Boolean).join(", ")),
    h("p", {}, moving, ", or ", h("b", {}, fighter.steps_acting), " and act"),
    h(
      "ul",
      { class: "elbows-gear" },
      Object.values(fighter.gear).map((item) => gearRow(ui, item)),
    ),
  ];
}

/**
 * What each face of the d20 takes from this build.
 * @param {Ui} ui
 * @param {Fighter} fighter
 */
export function faces({ h }, fighter) {
  return h(
    "ol",
    { class: "elbows-faces", "aria-label": `What each face of a d20 takes from ${fighter.name}` },
    fighter.faces.map((piece, at) =>
      h("li", { class: !piece && "elbows-safe" }, h("b", {}, at + 1), " ", piece ?? "safe"),
    ),
  );
}

/**
 * @param {State} state
 * @param {string} key
 * @returns {[string, string] | null}
 */
function status(state, key) {
  const fighter = state.fighters[key];
  if (fighter.defeated) return ["Defeated", "bad"];
  if (fighter.draft) return [`Step ${fighter.draft.step} of ${fighter.draft.steps}`, "warn"];
  if (state.attack?.fighter === key) return ["Attacking", "good"];
  if (state.attack?.target === key) return ["Under attack", "warn"];
  if (fighter.helpless) return ["Helpless", "bad"];
  return state.waiting.includes(key) ? ["To act", "good"] : null;
}

/**
 * @param {View<State, GameStation>} view
 * @param {Ui} ui
 * @param {string} key
 * @param {Child} heading
 * @param {Child[]} children
 */
export function card({ state, revision }, ui, key, heading, ...children) {
  const { h } = ui;
  const fighter = state.fighters[key];
  const paper = ui.mode === "print";
  const own = paper || key === ui.player;
  const struck = paper ? [] : state.last.filter((deed) => deed.target === key).flatMap((deed) => deed.pieces);
  const tag = !paper && status(state, key);
  const acting = state.attack
    ? state.attack.fighter === key
    : state.waiting.slice(0, state.team === "toa" ? 6 : 1).includes(key);
  return h(
    "section",
    {
      key,
      class: [
        "card elbows-card",
        own && "elbows-own",
        !paper && (fighter.defeated ? "down" : acting ? "mine" : struck.length > 0 && "alert"),
      ],
      style: { "--plate": colour(fighter) },
      "aria-label": fighter.name,
    },
    h(
      "div",
      { class: "spread elbows-head" },
      h("h3", {}, heading),
      tag && h("span", { class: ["tag", tag[1]] }, tag[0]),
    ),
    figure(ui, fighter, struck, revision),
    h(
      "div",
      { class: "elbows-facts" },
      fighter.player &&
        (own || fighter.draft || ui.mode === "tv") &&
        h("p", { class: "dim" }, state.players[fighter.player].name),
      fighter.draft ? h("p", {}, fighter.draft.answers.join(", ")) : facts(ui, fighter),
    ),
    losses(ui, fighter, own),
    children,
  );
}
