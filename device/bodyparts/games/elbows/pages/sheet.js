// The fight: whose turn it is, both sides' fighters with what they can do, and what lies on the ground.

import { card, faces } from "./cards.js";

/** @import { DraftView, GameState as State, GameStation } from "./view.d.ts" */

const PHASES = ["Shooting", "Powers", "Tools"];
const MAIN = ["attack", "use-power"];
const OTHER = ["use-tool", "put-back", "pick-up", "move", "drop", "rebuild", "new-toa", "call"];

/**
 * @param {State} state
 * @param {Ui} ui
 */
function tracker(state, { h }) {
  const turn = state.team === "toa" ? "Toa" : "Enemies";
  return h(
    "ol",
    { class: "elbows-phases", "aria-label": `Round ${state.round}` },
    PHASES.map((name, at) => {
      const now = at + 1 === state.phase;
      return h(
        "li",
        { "aria-current": now ? "step" : "false", class: now && `elbows-${state.team}` },
        h("b", {}, `${at + 1} ${name}`),
        now && h("span", {}, turn),
      );
    }),
  );
}

/**
 * @param {Ui} ui
 * @param {string} key
 */
function actions(ui, key) {
  const own = (/** @type {string[]} */ verbs) =>
    ui.choices(({ command }) => verbs.includes(command.do) && (command.fighter ?? command.player) === key);
  const look = (/** @type {Choice} */ choice) => (choice.chance === 0 ? "" : "primary");
  const others = OTHER.flatMap((verb) => own([verb]));
  return [
    ui.place(own(MAIN), { look, small: ui.mode === "console" }),
    ui.place(others, { small: true, look: (choice) => (choice.warning ? "quiet" : "") }),
  ];
}

/**
 * What the GM alone can say of a fighter: that it has acted, or is defeated.
 * @param {State} state
 * @param {Ui} ui
 * @param {string} key
 */
function verdicts(state, ui, key) {
  const { name, player, defeated, helpless, draft } = state.fighters[key];
  if (!state.round || draft) return null;
  const side = Object.values(state.fighters).filter(
    (each) => !each.player === !player && !each.defeated && !each.draft,
  );
  const defeat = `Defeat ${name}${side.length === 1 ? ", and end the fight" : ""}`;
  /** @type {(words: string, command: Command, look?: Look) => Child} */
  const button = (words, command, look = "quiet") =>
    ui.h("button", { type: "button", class: ["button small", look], onclick: () => ui.send(command) }, words);
  return ui.h(
    "p",
    { class: "row elbows-verdicts" },
    state.waiting.includes(key) && button("Mark as acted", { do: "set-acted", fighter: key, acted: true }),
    defeated
      ? button(`Bring ${name} back`, { do: "defeat", fighter: key, defeated: false })
      : button(defeat, { do: "defeat", fighter: key, defeated: true }, helpless ? "danger" : "quiet"),
  );
}

/**
 * @param {Ui} ui
 * @param {string} key
 * @param {DraftView} draft
 */
function guide(ui, key, draft) {
  const { h } = ui;
  const answers = ui.choices({ do: "choose", owner: key });
  return h(
    "div",
    { key: `step-${draft.step}`, class: "stack elbows-guide" },
    h("h3", {}, draft.asks),
    h("p", { class: "dim" }, draft.help),
    ui.place(
      answers.filter((choice) => !choice.fields),
      { small: ui.mode === "console" || answers.every((choice) => !choice.cost) },
    ),
    ui.place(
      answers.filter((choice) => choice.fields),
      { open: draft.question === "name" },
    ),
    ui.place(ui.choices({ do: ["roll-toa", "step-back"], owner: key }), { small: true, look: "quiet" }),
  );
}

/**
 * @param {State} state
 * @param {Ui} ui
 */
function picks(state, ui) {
  const offered = ui.choices({ do: "pick" });
  if (!state.attack || offered.length === 0) return null;
  const target = state.fighters[state.attack.target].name;
  return ui.dock(ui.h("p", { class: "eyebrow" }, `Choose what happens to ${target}`), ui.place(offered));
}

/**
 * When the robot has run the enemies, one step holds all their turns, and the GM reads them out from here.
 * @param {State} state
 * @param {Ui} ui
 */
function report({ last, fighters }, { h, dock }) {
  if (last.length < 2) return null;
  const lines = last.map(({ fighter, target, face, words, pieces }) => {
    const blow = target && ` ${pieces.length > 0 ? "hit" : "missed"} ${fighters[target].name} with ${face}`;
    return h("li", { class: pieces.length === 0 && "dim" }, h("b", {}, fighters[fighter].name), blow, ": ", words);
  });
  const heading = h("h2", { class: "eyebrow" }, "The enemies' turn");
  return dock(h("section", { class: "card" }, heading, h("ol", { class: "elbows-report" }, lines)));
}

/**
 * @param {State} state
 * @param {Ui} ui
 */
function ground(state, { h }) {
  const shots = Object.entries(state.projectiles).map(
    ([kind, count]) => `${count} ${kind} shot${count > 1 ? "s" : ""}`,
  );
  const things = [...Object.values(state.dropped).map((item) => item.name), ...shots];
  return (
    things.length > 0 &&
    h("p", { class: "elbows-ground" }, h("span", { class: "eyebrow" }, "On the ground "), things.join(", "))
  );
}

/**
 * The fighter whose choices the console shows: the one that the GM picked during this turn, or else the next to act.
 * @param {State} state
 * @param {Ui} ui
 */
function selection(state, ui) {
  const keys = Object.keys(state.fighters);
  const turn = JSON.stringify([state.round, state.phase, state.waiting, keys]);
  const picked = ui.recall("picked", { turn: "", key: "" });
  const next = state.waiting[0] ?? keys.find((key) => state.fighters[key].draft) ?? keys[0];
  return {
    key: picked.turn === turn ? picked.key : next,
    pick: (/** @type {string} */ key) => ui.remember("picked", { turn, key }),
  };
}

/**
 * @param {State} state
 * @param {Ui} ui
 */
function panel(state, ui) {
  const { h } = ui;
  const { key } = selection(state, ui);
  const { name, player, draft } = state.fighters[key];
  const controls = draft ? guide(ui, key, draft) : actions(ui, key);
  const renaming = ui.choices({ do: "rename", subject: key });
  // The others' choices are one tap away, on their names.
  ui.take(ui.choices({ do: [...MAIN, ...OTHER, "choose", "roll-toa", "step-back"] }));
  ui.take(ui.choices((choice) => choice.command.do === "rename" && choice.subject));
  if (state.attack) return null;
  return h(
    "section",
    { class: "card elbows-panel", "aria-label": "Choices of the picked fighter" },
    h("h2", {}, draft && player ? state.players[player].name : name),
    h("div", { class: "stack" }, controls),
    h(
      "div",
      { class: "spread elbows-calls" },
      ui.place(renaming, { small: true, look: "quiet" }),
      verdicts(state, ui, key),
    ),
  );
}

/**
 * @param {View<State, GameStation>} view
 * @param {Ui} ui
 * @param {string} key
 */
function fighterCard(view, ui, key) {
  const { state } = view;
  const { h } = ui;
  const fighter = state.fighters[key];
  if (ui.mode === "console") {
    const { key: picked, pick } = selection(state, ui);
    const attributes = {
      type: "button",
      class: "elbows-pick",
      "aria-pressed": key === picked,
      onclick: () => pick(key),
    };
    return card(view, ui, key, h("button", attributes, fighter.name));
  }
  if (ui.mode === "print") return card(view, ui, key, fighter.name, faces(ui, fighter));
  if (key !== ui.player) return card(view, ui, key, fighter.name);
  if (fighter.draft) return card(view, ui, key, fighter.name, guide(ui, key, fighter.draft));
  const table = h("details", {}, h("summary", {}, "What a d20 does to you"), faces(ui, fighter));
  return card(view, ui, key, fighter.name, actions(ui, key), table);
}

/** @type {Sheet<State, GameStation>} */
export default function sheet(view, ui) {
  const { h } = ui;
  const { state } = view;
  const keys = Object.keys(state.fighters).filter((key) => key !== ui.player);
  const toa = keys.filter((key) => state.fighters[key].player);
  const enemies = keys.filter((key) => !state.fighters[key].player);
  /** @type {(title: string, members: string[]) => Child} */
  const side = (title, members) =>
    members.length > 0 &&
    h(
      "div",
      { key: title, class: "elbows-side" },
      h("h2", { class: "eyebrow" }, title),
      h(
        "div",
        { class: "grid" },
        members.map((key) => fighterCard(view, ui, key)),
      ),
    );
  const sides = [side(ui.player ? "The other Toa" : "The Toa", toa), side("Enemies", enemies)];
  ui.take(ui.choices({ do: "defeat" }));
  return h(
    "div",
    { class: "stack elbows" },
    picks(state, ui),
    state.round > 0 && ui.mode !== "print" && tracker(state, ui),
    ui.place(ui.choices({ do: ["run-enemies", "next", "start-fight"] }), {
      small: true,
      look: (choice) => (choice.warning ? "warn" : choice.command.do !== "next" && !choice.fields ? "primary" : ""),
    }),
    ui.mode === "console" && [panel(state, ui), report(state, ui)],
    ui.player &&
      ui.player in state.fighters && [h("h2", { class: "unseen" }, "Your Toa"), fighterCard(view, ui, ui.player)],
    ui.mode === "phone" ? sides.reverse() : sides,
    ui.mode !== "print" && ground(state, ui),
  );
}
