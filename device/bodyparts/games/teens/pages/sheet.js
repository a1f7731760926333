/** @import { GameStation } from "./view.d.ts" */
/** @import { School } from "./types.js" */
import { checking, results } from "./check.js";
import { making } from "./making.js";
import { classmate, teenCard } from "./teen.js";

/** @type {Sheet<School, GameStation>} */
export default function sheet(view, ui) {
  const { h } = ui;
  const everyone = Object.entries(view.state.teens);
  if (ui.mode === "print") {
    const cards = everyone.filter(([, teen]) => !teen.making).map(([id, teen]) => teenCard(view, ui, id, teen));
    return h("div", { class: "stack" }, h("div", { class: "teens-class" }, cards), reminder(view.state, ui));
  }
  const phone = ui.mode === "phone";
  const own = everyone.filter(([id]) => !phone || id === ui.player);
  const others = everyone.filter(([id]) => phone && id !== ui.player);
  return h(
    "div",
    { class: "stack" },
    h("div", { key: "now", class: "teens-now" }, scene(view.state, ui), checking(view, ui), results(view, ui)),
    h(
      "div",
      { key: "class", class: "teens-class", "data-size": own.length },
      own.map(([id, teen]) => (teen.making ? making(view, ui, id, teen, teen.making) : teenCard(view, ui, id, teen))),
    ),
    others.length > 0 &&
      h(
        "section",
        { key: "others", class: "card stack" },
        h("h2", { class: "eyebrow" }, "Classmates"),
        others.map(([id, teen]) => classmate(view, ui, id, teen)),
      ),
  );
}

/**
 * @param {School} school
 * @param {Ui} ui
 */
function scene(school, ui) {
  const { h } = ui;
  const { title, text } = school.scene;
  const veto = ui.place(ui.choices({ do: "veto" }), { small: true });
  const tools = ui.place(ui.choices({ do: ["next-scene", "payday"] }), { small: true, house: false });
  const start = ui.place(
    ui.choices((choice) => choice.command.do === "new-teen" && !choice.command.player),
    { small: true },
  );
  return (
    (title || tools || veto) &&
    h(
      "section",
      { key: "scene", class: "card stack teens-scene" },
      h("div", { class: "row" }, h("h2", {}, title || `Scene ${school.scene.number}`), ui.house()),
      title && h("p", {}, text),
      veto,
      tools,
      start,
    )
  );
}

/**
 * The house rules as this table plays them, for the foot of the printed sheet.
 * @param {School} school
 * @param {Ui} ui
 */
function reminder({ house }, ui) {
  const { h } = ui;
  const checks = house.dazed_checks === 1 ? "a check" : `${house.dazed_checks} checks`;
  const rules = [
    `Check: d6 + stat + one knack against ${house.difficulties.join(", ")}. Opposed: the higher total wins.`,
    house.backfire_at > 0 && `A total of ${house.backfire_at} or more backfires: it works too well.`,
    house.luck_checks > 0 && `Luck checks in a scene: ${house.luck_checks} each.`,
    `A hit takes 1 to ${house.hardest_hit} Bonk. At 0 you are dazed, and afterwards all of it is back.`,
    `A daze ends with the scene${house.dazed_checks ? `, or once others have made ${checks}` : ""}.`,
  ];
  return h("p", { class: "dim" }, ui.house(), " ", rules.filter(Boolean).join(" "));
}
