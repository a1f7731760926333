/** @import { School, Table, Teen } from "./types.js" */
import { claim, optionsOf, photo, STATS, statName, TYPES } from "./words.js";

/**
 * @param {Table} view
 * @param {Teen} teen
 */
const faceOf = (view, teen) => view.stations.find((station) => station.n === teen.station)?.face;

/**
 * @param {Ui} ui
 * @param {Teen} teen
 */
function status({ h, mode }, teen) {
  if (mode === "print") return null;
  return [
    teen.dazed && h("span", { class: "tag bad" }, `Dazed ${teen.dazed}`),
    teen.grounded && h("span", { class: "tag warn" }, "Grounded"),
    teen.allowance_stopped && h("span", { class: "tag warn" }, "Allowance stopped"),
  ];
}

/**
 * @param {Ui} ui
 * @param {Teen} teen
 */
function hearts({ h, mode }, teen) {
  const full = teen.stats.bonk ?? 0;
  const left = mode === "print" ? 0 : teen.bonk;
  const path = "M12 21C5 15 2 12 2 8a5 5 0 0 1 10-1 5 5 0 0 1 10 1c0 4-3 7-10 13z";
  return h(
    "span",
    {
      class: "teens-hearts",
      role: "img",
      "aria-label": mode === "print" ? `Bonk: ${full}` : `Bonk: ${left} of ${full}`,
    },
    Array.from({ length: full }, (_, n) =>
      h("svg", { viewBox: "0 0 24 24", class: n < left && "teens-whole" }, h("path", { d: path })),
    ),
  );
}

/**
 * @param {Table} view
 * @param {Ui} ui
 * @param {string} player
 * @param {Teen} teen
 */
export function classmate(view, ui, player, teen) {
  const { h } = ui;
  return h(
    "div",
    { key: player, class: "teens-mate" },
    photo(ui, teen, faceOf(view, teen)),
    h("div", { class: "row" }, h("strong", {}, teen.name), status(ui, teen)),
    teen.making
      ? h("span", { class: "dim" }, `Step ${teen.making.done + 1} of ${teen.making.steps}`)
      : hearts(ui, teen),
  );
}

/**
 * @param {Table} view
 * @param {Ui} ui
 * @param {string} player
 * @param {Teen} teen
 */
export function teenCard(view, ui, player, teen) {
  const { h } = ui;
  const knacks = Object.entries(teen.knacks).map(([name, bonus]) => `${name}\u00a0+${bonus}`);
  const facts = {
    Knacks: knacks.join(", "),
    Traits: ui.mode !== "tv" && teen.traits.join(", "),
    Cash: `$${teen.cash}, and $${teen.allowance} a week`,
    Drives: ui.mode !== "tv" && teen.vehicle,
  };
  return h(
    "section",
    { key: player, class: ["card stack teens-card", teen.dazed && ui.mode !== "print" && "down"], "data-teen": player },
    h(
      "header",
      { class: "teens-head" },
      photo(ui, teen, ui.mode === "print" ? "calm" : faceOf(view, teen)),
      h(
        "div",
        {},
        h("div", { class: "teens-names" }, h("h2", {}, teen.name), h("span", { class: "dim" }, teen.player)),
        h("div", { class: "dim" }, [teen.type && TYPES[teen.type], teen.origin].filter(Boolean).join(" · ")),
        h("div", { class: "row" }, hearts(ui, teen), status(ui, teen)),
      ),
    ),
    ui.mode === "phone" &&
      !view.state.checks_made &&
      !teen.dazed &&
      h("p", { class: "eyebrow" }, "Tap a stat for a check"),
    stats(ui, player, teen),
    hits(ui, player),
    h(
      "dl",
      { class: "teens-facts" },
      Object.entries(facts).map(([name, words]) => words && [h("dt", {}, name), h("dd", {}, words)]),
    ),
    tricks(ui, player, teen),
    shop(view.state, ui, player),
    ui.place(ui.choices({ do: ["set-name", "new-teen"], owner: player }), { small: true, look: "quiet" }),
  );
}

/** @param {Choice} choice */
function parents({ command }) {
  if (command.do === "ground") return command.grounded === false ? "Let out" : "Ground";
  return command.stopped === false ? "Restart allowance" : "Stop allowance";
}

/**
 * @param {Ui} ui
 * @param {string} player
 * @param {Teen} teen
 */
function stats(ui, player, teen) {
  const { h } = ui;
  const live = ui.mode === "phone" || ui.mode === "console";
  const tiles = Object.keys(STATS).map((stat) => {
    const choice = claim(ui, { do: "check", player, stat });
    const used = stat === "luck" && !teen.lucky && ui.mode !== "print";
    const inside = [
      h("small", {}, used ? h("s", {}, "Luck") : statName(stat)),
      h("span", { class: "numeral" }, teen.stats[stat]),
    ];
    if (!live) return h("div", { class: "well teens-stat" }, inside);
    return h(
      "button",
      {
        class: "button teens-stat",
        disabled: !choice,
        title: STATS[stat]?.[1],
        onclick: () => choice && ui.send(choice),
      },
      h("span", { class: "unseen" }, "Check "),
      inside,
      used && h("span", { class: "unseen" }, ", used in this scene"),
    );
  });
  return h("div", { class: "teens-four teens-stats" }, tiles);
}

/**
 * @param {Ui} ui
 * @param {string} player
 */
function hits(ui, player) {
  const { h } = ui;
  const hit = claim(ui, { do: "hit", player });
  if (!hit) return null;
  const buttons = Array.from({ length: hit.fields?.[0]?.max ?? 0 }, (_, n) =>
    h(
      "button",
      {
        class: "button small",
        onclick: () => ui.send({ ...hit.command, bonk: n + 1 }),
      },
      h("span", { class: "unseen" }, "Bonk "),
      `−${n + 1}`,
    ),
  );
  return h("div", { class: "row" }, h("span", { class: "dim" }, "Hit"), buttons, ui.house());
}

/**
 * Powers, abilities and gadgets. A phone and paper have room to say what each does.
 * @param {Ui} ui
 * @param {string} player
 * @param {Teen} teen
 */
function tricks(ui, player, teen) {
  const { h } = ui;
  const use = claim(ui, { do: "use", player });
  const bluff = claim(ui, { do: "fake-out", player });
  const explained = ui.mode === "phone" || ui.mode === "print";
  const items = [...teen.abilities, ...teen.powers, ...teen.gadgets].map((name, n) => {
    const inborn = n === 0 && teen.type === "human";
    const command = inborn ? bluff?.command : use && { ...use.command, name };
    const words = [h("strong", {}, name), explained && teen.about[name] && h("small", {}, teen.about[name])];
    if (!command) return h("div", { class: explained ? "teens-ware" : "tag" }, words);
    const look = explained ? "button teens-ware" : "button small";
    return h("button", { class: look, title: teen.about[name], onclick: () => ui.send(command) }, words);
  });
  return items.length > 0 && h("div", { class: explained ? "stack" : "row" }, items);
}

/**
 * @param {School} school
 * @param {Ui} ui
 * @param {string} player
 */
function shop(school, ui, player) {
  const { h } = ui;
  const buy = claim(ui, { do: "buy", player });
  const spend = ui.place(ui.choices({ do: "spend", player }), { label: "Spend on something else" });
  const strict = ui.place(ui.choices({ do: ["ground", "stop-allowance"], player }), { small: true, label: parents });
  const affordable = optionsOf(buy);
  const wares = Object.entries(school.shop).map(([name, { price, about }]) =>
    h(
      "button",
      {
        class: "button teens-ware",
        disabled: !affordable.includes(name),
        onclick: () => buy && ui.send({ ...buy.command, name }),
      },
      h("strong", { class: "spread" }, name, h("span", {}, `$${price}`)),
      h("small", {}, about),
    ),
  );
  return (
    (spend || strict) &&
    h(
      "details",
      { key: "shop" },
      h("summary", {}, strict ? "Parents and shop" : "Gadget shop"),
      h("div", { class: "stack" }, strict, spend, spend && h("div", { class: "stack teens-list" }, wares)),
    )
  );
}
