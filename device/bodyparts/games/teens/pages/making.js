/** @import { Making, School, Table, Teen } from "./types.js" */
import { claim, optionsOf, photo, STATS, statName, TYPES } from "./words.js";

/** @typedef {{school: School, ui: Ui, player: string, teen: Teen, step: Making}} Maker */

/** @type {Record<string, string>} */
const HELP = {
  stats: "Eight dice give eight stats. You can move the points about afterwards.",
  arrange: "Take points off some stats and put them on others. Each stays from 1 to 6.",
  type: "Humans can Fake Out aliens about human culture. Aliens may have powers.",
  origin: "It is for the story, and changes no rule.",
  ability: "Pick one, or agree your own with the GM.",
  points: "A knack is something that you are oddly good at. One die says how many points you have for them.",
  knacks: "Each is +1 to +3, and adds to a check whenever it applies.",
  traits: "They give no numbers. They tell you how to play.",
  money: "Two dice set your allowance, and one more how many weeks of it you have saved.",
  name: "Pick a nickname or write a name. This is also the last chance to shift your stats.",
};

/**
 * One step of creation at a time.
 * @param {Table} view
 * @param {Ui} ui
 * @param {string} player
 * @param {Teen} teen
 * @param {Making} step
 */
export function making(view, ui, player, teen, step) {
  const { h } = ui;
  const maker = { school: view.state, ui, player, teen, step };
  const gifts =
    teen.type === "human"
      ? "You have Fake Out. Two dice decide whether you have a second ability."
      : "Roll for up to three powers, or agree them with the GM.";
  const unsent = written(maker);
  const live = ui.choices({ do: "surprise", player }).length > 0;
  return h(
    "section",
    { key: `${player} ${step.step}`, class: "card stack teens-card", "data-teen": player },
    h(
      "header",
      { class: "teens-head" },
      photo(ui, teen),
      h(
        "div",
        {},
        h("div", { class: "eyebrow" }, teen.name),
        h("h2", {}, step.task),
        ui.pips(step.done + 1, step.steps, "Step"),
      ),
    ),
    step.rolled && h("p", { class: "well teens-rolled" }, `Rolled ${step.rolled}`),
    live && [
      h("p", { class: "dim" }, HELP[step.step] ?? gifts),
      !unsent && ui.place(ui.choices({ do: "throw", player })),
      STEPS[step.step]?.(maker),
      onward(maker, unsent),
    ],
  );
}

/**
 * Words that the player has written at this step, and not yet put on the sheet.
 * @param {Maker} maker
 */
function written({ ui, player }) {
  for (const choice of ui.choices({ player, owner: player })) {
    const draft = ui.draft(choice);
    for (const { name, type } of ui.fields(choice)) {
      const words = type === "text" && draft[name] !== choice.command[name] && `${draft[name]}`.trim();
      if (words) return words;
    }
  }
  return "";
}

/**
 * The ways out of a step. They wait while there are words that they would leave behind.
 * @param {Maker} maker
 * @param {string} unsent
 */
function onward({ ui, player, step }, unsent) {
  if (!unsent) {
    return [
      ui.place(ui.choices({ do: "keep", player })),
      ui.place(ui.choices({ do: ["back", "surprise"], player }), { small: true, look: "quiet" }),
    ];
  }
  claim(ui, { do: ["throw", "keep", "back", "surprise"], player });
  const words = `To go on, add “${unsent}” or clear its box.`;
  return step.step !== "name" && ui.h("p", { key: "unsent", class: "dim" }, words);
}

/** @type {Record<string, (maker: Maker) => Child>} */
const STEPS = {
  arrange,
  type: ({ ui, player, teen }) => {
    const types = ui.choices({ do: "set-type", player });
    ui.take(types);
    const buttons = types.map((choice) =>
      ui.h(
        "button",
        { class: "button teens-type", onclick: () => ui.send(choice) },
        photo(ui, { type: choice.command.type, look: teen.look }),
        ui.h("strong", {}, TYPES[choice.command.type]),
        ui.h("small", {}, choice.cost),
      ),
    );
    return ui.h("div", { class: "teens-two" }, buttons);
  },
  origin: (maker) => picker(maker, "set-origin", "origin"),
  gifts: (maker) => [held(maker, maker.teen.powers), picker(maker, "add-power")],
  ability: (maker) => [maker.ui.house(), picker(maker, "set-ability")],
  knacks,
  traits: (maker) => [held(maker, maker.teen.traits), picker(maker, "add-trait")],
  name: naming,
};

/**
 * One form names the teen and joins the class, so that no name is left behind in its box.
 * @param {Maker} maker
 */
function naming(maker) {
  const { ui, player } = maker;
  const { h } = ui;
  const joins = ui.choices({ do: "keep", player });
  const form = joins.find((choice) => choice.fields?.length);
  const nicknames = optionsOf(claim(ui, { do: "set-name", player }));
  ui.take([...joins, ...ui.choices({ do: "set-vehicle", player })]);
  if (!form) return null;
  const buttons = nicknames.map((name) =>
    h(
      "button",
      {
        key: name,
        class: "button small",
        "aria-pressed": name === ui.draft(form).name,
        onclick: () => ui.edit(form, { name }),
      },
      name,
    ),
  );
  const inHand = pointsInHand(maker);
  return [
    h("details", { key: "stats" }, h("summary", {}, "Shift stats"), h("div", { class: "stack" }, arrange(maker))),
    h("div", { key: "nicknames", class: "row teens-list" }, buttons),
    inHand
      ? h("p", { class: "dim" }, "To go on, place your points under Shift stats.")
      : ui.place(form, { open: true }),
  ];
}

/**
 * Our list as buttons, and a field for words of the player's own.
 * @param {Maker} maker
 * @param {string} verb
 * @param {string} [field]
 */
function picker({ school, ui, player }, verb, field = "name") {
  const { h } = ui;
  const both = ui.choices({ do: verb, player });
  const pick = both.find((choice) => choice.fields?.[0]?.type === "option");
  if (!pick) return null;
  ui.take(pick);
  const names = optionsOf(pick);
  const explained = names.some((name) => Object.hasOwn(school.gifts, name));
  const buttons = names.map((name) =>
    h(
      "button",
      {
        key: name,
        class: explained ? "button teens-ware" : "button small",
        onclick: () => ui.send({ ...pick.command, [field]: name }),
      },
      explained ? [h("strong", {}, name), h("small", {}, school.gifts[name])] : name,
    ),
  );
  return [
    h("div", { key: verb, class: [explained ? "stack" : "row", "teens-list"] }, buttons),
    ui.place(
      both.filter((choice) => choice !== pick),
      { house: false },
    ),
  ];
}

/**
 * What is picked so far. A tap puts it back.
 * @param {Maker} maker
 * @param {string[]} names
 */
function held({ ui, player }, names) {
  const drop = claim(ui, { do: "drop", player });
  const buttons = names.map((name) =>
    ui.h(
      "button",
      {
        key: name,
        class: "button small primary",
        onclick: () => drop && ui.send({ ...drop.command, name }),
      },
      ui.h("span", { class: "unseen" }, "Drop "),
      `${name} ×`,
    ),
  );
  return names.length > 0 && ui.h("div", { key: "held", class: "row" }, buttons);
}

/**
 * @param {Ui} ui
 * @param {{name: string, about?: string, value: string | number, lower?: false | (() => unknown), raise?: false | (() => unknown)}} row
 */
function stepper({ h }, { name, about, value, lower, raise }) {
  /** @type {(verb: string, sign: string, act?: false | (() => unknown)) => Child} */
  const button = (verb, sign, act) =>
    h("button", { class: "button", disabled: !act, "aria-label": `${verb} ${name}`, onclick: act || undefined }, sign);
  return h(
    "div",
    { key: name, class: "teens-stepper" },
    h("div", {}, h("strong", {}, name), about && h("small", { class: "dim" }, about)),
    button("Lower", "−", lower),
    h("span", { class: "numeral" }, value),
    button("Raise", "+", raise),
  );
}

/** @param {Maker} maker */
function knacks(maker) {
  const { ui, player, teen, step } = maker;
  claim(ui, { do: "drop", player });
  /** @type {(name: string, bonus: number) => unknown} */
  const set = (name, bonus) => ui.send(bonus ? { do: "set-knack", player, name, bonus } : { do: "drop", player, name });
  const rows = Object.entries(teen.knacks).map(([name, bonus]) =>
    stepper(ui, {
      name,
      value: `+${bonus}`,
      lower: () => set(name, bonus - 1),
      raise: step.points_left > 0 && bonus < 3 && (() => set(name, bonus + 1)),
    }),
  );
  return [rows, spare(ui, step.points_left), picker(maker, "set-knack")];
}

/**
 * @param {Ui} ui
 * @param {number} points
 */
function spare({ h }, points) {
  const words = points ? `${points} ${points === 1 ? "point" : "points"} to place` : "Every point is placed";
  return h("p", { key: "spare", class: ["tag", points ? "warn" : "good"], role: "status" }, words);
}

/** @param {Teen["stats"]} scores */
const sum = (scores) => Object.values(scores).reduce((a, b) => a + b, 0);

/** A new arrangement at the table puts an end to one in hand. @param {Maker} maker */
const statsKey = ({ player, teen }) => `stats ${player} ${JSON.stringify(teen.stats)}`;

/** @param {Maker} maker */
const statsInHand = (maker) =>
  maker.ui.recall(statsKey(maker), /** @type {Teen["stats"] | null} */ (null)) ?? maker.teen.stats;

/** @param {Maker} maker */
const pointsInHand = (maker) => sum(maker.teen.stats) - sum(statsInHand(maker));

/**
 * Points in hand stay in this browser. The table hears of each arrangement that keeps the total.
 * @param {Maker} maker
 */
function arrange(maker) {
  const { ui, player, teen } = maker;
  claim(ui, { do: ["swap", "shift"], player });
  const [key, stats, inHand] = [statsKey(maker), statsInHand(maker), pointsInHand(maker)];
  /** @type {(stat: string, score: number) => Promise<void>} */
  const set = async (stat, score) => {
    const next = { ...stats, [stat]: score };
    if (sum(next) !== sum(teen.stats)) return ui.keep(key, next);
    if (await ui.send({ do: "arrange", player, stats: next })) ui.keep(key, null);
  };
  if (inHand) claim(ui, { do: ["keep", "surprise"], player });
  const rows = Object.entries(stats).map(([stat, score]) =>
    stepper(ui, {
      name: statName(stat),
      about: STATS[stat]?.[1],
      value: score,
      lower: score > 1 && (() => set(stat, score - 1)),
      raise: inHand > 0 && score < 6 && (() => set(stat, score + 1)),
    }),
  );
  return [spare(ui, inHand), rows];
}
