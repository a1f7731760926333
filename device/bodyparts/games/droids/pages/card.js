// One droid: its scores, its parts, and the bench on which a new one is built.

import { figure } from "./figure.js";
import { action, claim, installed, loose } from "./parts.js";

/** @import { Droid, Table } from "./types.d.ts" */

const STATUS = { disabled: "Disabled", out: "Out of play", destroyed: "Destroyed", building: "", working: "" };
/** @type {Record<string, [string, string]>} */
const STEPS = {
  scores: ["Scores", "BODY, MIND and SPARK, your sense of self, are 2d6 each. You save by rolling a d20 under one."],
  parts: ["Parts", "A part gives a failed save a second roll, on its own die. Smaller dice are better."],
  name: ["Name", "Name your droid, or leave that to the dice."],
};

/**
 * The three attributes. Where a save is on offer, each is its button.
 * @param {Ui} ui
 * @param {string} player
 * @param {Droid} droid
 */
function attributes(ui, player, droid) {
  const { h } = ui;
  const tiles = ["body", "mind", "spark"].map((attribute) => {
    const { now, full } = droid.scores[attribute] ?? { now: 0, full: 0 };
    const chance = droid.chances[attribute];
    const [save] = ui.choices({ do: "save", player, attribute });
    ui.take(save);
    const face = [
      h("span", { class: "eyebrow" }, attribute),
      h("span", { class: "numeral" }, chance ? now : "\u00a0"),
      h("span", { class: "dim" }, now < full ? `of ${full}` : (chance ?? "2d6")),
    ];
    const look = ["droids-score", now < full && "droids-harmed"];
    if (!save) return h("div", { key: attribute, class: look }, face);
    const spoken = h("span", { class: "unseen" }, `${save.label} for ${droid.name}: ${save.cost}`);
    return h("button", { key: attribute, class: look, onclick: () => ui.send(save) }, spoken, face);
  });
  const hint = ui.mode === "phone" && tiles.some((tile) => tile.localName === "button");
  return [h("div", { class: "droids-scores" }, tiles), hint && h("small", { class: "dim" }, "Tap one to roll a save")];
}

/**
 * @param {Ui} ui
 * @param {Droid} droid
 */
function defences(ui, droid) {
  const { h } = ui;
  const { hp } = droid.scores;
  if (!hp) return null;
  return h(
    "div",
    { class: "droids-defences" },
    h("span", {}, h("b", {}, `HP ${hp.now}`), hp.now < hp.full && ` of ${hp.full}`),
    hp.full <= 12 && ui.pips(hp.now, hp.full, "HP"),
    droid.armor > 0 && h("span", { class: "tag" }, `Armor ${droid.armor}`),
    droid.firewall > 0 && h("span", { class: "tag" }, `Firewall ${droid.firewall}`),
  );
}

/**
 * A damage roll in one tap: a button for each of its dice.
 * @param {Table} view
 * @param {Ui} ui
 * @param {string} word
 * @param {Choice | undefined} choice
 * @param {Record<string, string>} [pastHp] By force.
 */
function damage({ state }, ui, word, choice, pastHp) {
  if (!choice) return null;
  const buttons = Object.entries(state.damage_dice).map(([force, sides]) => {
    const onclick = () => ui.send({ ...choice.command, force });
    const spoken = ui.h("span", { class: "unseen" }, `${choice.label}, ${force}, `);
    const shown = [`d${sides}`, ui.h("small", {}, pastHp?.[force])];
    return ui.h("button", { class: "button small", title: force, onclick }, spoken, shown);
  });
  return ui.h("div", { class: "droids-damage" }, ui.h("span", { class: "dim" }, word), buttons);
}

/**
 * Its latest roll. A phone pins it, so that it is in view however far the page has scrolled.
 * @param {Table} view
 * @param {Ui} ui
 * @param {string} player
 */
function outcome({ state: { droids, attempt } }, ui, player) {
  const result = droids[player]?.result;
  // The hit that called for a save is old news once that save has failed.
  const overtaken = attempt?.player === player && attempt.stage !== "save";
  if (!result || overtaken || ui.mode === "print") return null;
  const { h } = ui;
  const line = h(
    "p",
    { key: "result", class: "droids-result", "data-tone": result.tone },
    ui.die(result.face, result.die),
    h("b", {}, result.word),
    h("span", {}, result.note),
  );
  return ui.mode === "phone" ? ui.dock(line) : line;
}

/**
 * @param {Table} view
 * @param {Ui} ui
 * @param {string} player
 * @param {Droid} droid
 */
function bench(view, ui, player, droid) {
  const { h } = ui;
  if (ui.mode === "print") return installed(ui, droid);
  const step = droid.step ?? "name";
  const mine = (/** @type {string | string[]} */ verbs) => ui.choices({ do: verbs, player });
  const main = mine(["roll-scores", "roll-part"]).filter((choice) => !choice.fields);
  const naming = mine("finish").filter((choice) => choice.fields);
  const typing = mine(["roll-part", "write-parts"]).some((choice) => {
    const { name, parts } = ui.draft(choice);
    return name || parts;
  });
  // No button that leaves things to the dice stands beside typed words, which it would throw away.
  if (typing || naming.length) ui.take(mine("finish").filter((choice) => !choice.fields));
  return [
    h(
      "ol",
      { class: "droids-steps" },
      Object.entries(STEPS).map(([key, [title]]) => h("li", { "aria-current": key === step && "step" }, title)),
    ),
    ui.mode === "phone" && h("p", { class: "dim" }, STEPS[step]?.[1]),
    installed(ui, droid),
    ui.place(main, { look: "primary" }),
    ui.place(naming, { label: "Switch it on", open: true }),
    ui.place(mine(["enter-scores", "roll-part", "write-parts"])),
    ui.place(mine("finish")),
    ui.place(mine("new-droid"), { look: "quiet", small: true }),
    step === "parts" &&
      h("p", { class: "dim" }, ui.house(), ` A new droid has ${view.state.house.starting_parts} parts.`),
  ];
}

/**
 * @param {Table} view
 * @param {Ui} ui
 * @param {string} player
 * @param {Droid} droid
 * @param {Choice | undefined} fit
 */
function kit(view, ui, player, droid, fit) {
  const { h } = ui;
  const phone = ui.mode === "phone";
  const drop = phone ? claim(ui, "drop", player) : undefined;
  const harm = [
    damage(view, ui, "Hit", claim(ui, "hit", player), droid.past_hp.hit),
    damage(view, ui, "Hack", claim(ui, "hack", player), droid.past_hp.hack),
    phone && damage(view, ui, "Deal damage", claim(ui, "strike", player)),
  ].filter(Boolean);
  const heading = h("h3", { class: "eyebrow" }, phone ? "Harm " : "Chance past HP ", ui.house());
  const harming = harm.length > 0 && h("div", { class: "droids-harm" }, heading, harm);
  const rebuild =
    droid.status === "destroyed" && ui.place(ui.choices({ do: "new-droid", player }), { look: "primary" });
  const parts = [
    installed(ui, droid, claim(ui, "repair", player)),
    Object.keys(droid.spares).length > 0 && [
      h("h3", { class: "eyebrow" }, "Spares ", ui.house()),
      loose(ui, droid.spares, (part, id) => [action(ui, "Fit", fit, part, id), action(ui, "Drop", drop, part, id)]),
      phone && ui.place(ui.choices({ do: "give", player }), { small: true, house: false }),
    ],
  ];
  const rest = ui.mode === "console" && ui.place(ui.choices({ owner: player, player }), { small: true });
  return [
    rebuild,
    phone ? [parts, harming] : [harming, parts],
    rest && h("details", { key: "more" }, h("summary", {}, `More for ${droid.name}`), rest),
  ];
}

/**
 * @param {Table} view
 * @param {Ui} ui
 * @param {string} player
 * @param {Droid} droid
 * @param {Choice} [fit] On a phone the heap shares this choice.
 */
export function card(view, ui, player, droid, fit) {
  const { h } = ui;
  const status = STATUS[droid.status];
  const rolling = view.state.attempt?.player === player && ui.mode !== "print";
  return h(
    "section",
    { key: player, class: ["card droids-card", rolling && "alert", status && "down"], "aria-label": droid.name },
    h(
      "div",
      { class: "droids-top" },
      h("div", { class: "well droids-portrait" }, figure(ui, droid)),
      h(
        "div",
        { class: "droids-vitals" },
        h(
          "header",
          {},
          h("h2", {}, droid.name),
          status ? h("span", { class: "tag bad" }, status) : h("span", { class: "dim" }, view.players[player]),
        ),
        attributes(ui, player, droid),
        defences(ui, droid),
      ),
    ),
    outcome(view, ui, player),
    droid.status === "building" ? bench(view, ui, player, droid) : kit(view, ui, player, droid, fit),
  );
}
