// What the GM uses in the middle of play: narration, whispers, dice and the next scene.

import { byId, h } from "../dom.js";
import { chips, input } from "../fields.js";
import { button } from "./shared.js";

const TOOLS = { narrate: "Narrate", whisper: "Whisper", "ask-roll": "Ask for dice" };
const USUAL_DICE = [4, 6, 8, 10, 12, 20, 100].map((value) => ({ value, label: `d${value}` }));

/** The usual dice are one tap each. @param {Choice} choice @param {Ui} ui */
function diceForm(choice, ui) {
  const draft = ui.draft(choice);
  const change = (/** @type {string} */ name) => (/** @type {Value} */ value) => ui.edit(choice, { [name]: value });
  const boxes = Object.fromEntries(
    ui
      .fields(choice)
      .map((field) => [field.name, input(`ask-${field.name}`, field, draft[field.name], change(field.name))]),
  );
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    ui.send(choice);
  };
  return h(
    "form",
    { class: "stack", onsubmit },
    boxes.player,
    chips("ask-die", "Die", USUAL_DICE, draft.sides, change("sides")),
    h("div", { class: "pair" }, boxes.count, boxes.sides),
    boxes.why,
    h("button", { class: "button primary" }, `Ask for ${draft.count}d${draft.sides}`),
  );
}

/** @param {View} view @param {string} to */
function unheard({ host }, to) {
  const seat = host?.seats.find(({ player }) => player === to);
  return (
    seat && !seat.taken && h("p", { class: "caution" }, `${seat.name} has no phone, and will read it only on joining.`)
  );
}

/** @param {Wire.OwnWhisper[]} whispers */
function whispered(whispers) {
  const line = (/** @type {Wire.OwnWhisper} */ { id, to_name, text }) =>
    h("p", { key: id, class: "written" }, h("b", {}, `To ${to_name}: `), text);
  return (
    whispers.length > 0 &&
    h(
      "div",
      { class: "stack scrolling dim", tabindex: 0, role: "group", "aria-label": "Your whispers" },
      whispers.map(line).reverse(),
    )
  );
}

/** Three buttons, and the form of the one that is pressed. @param {View} view @param {Ui} ui @param {Choice[]} choices */
export function tools(view, ui, choices) {
  const open = ui.recall("tool", /** @type {string} */ (""));
  // The desk's own have fields. A game may have a plain command of the same name, which stays among its choices.
  const offered = Object.entries(TOOLS).flatMap(([verb, words]) => {
    const own = [...choices, ...(view.desk?.choices ?? [])].filter((choice) => choice.command.do === verb);
    return own.length === 1 && own[0].fields?.length ? [{ verb, words, choice: own[0] }] : [];
  });
  ui.take(offered.map(({ choice }) => choice));
  const toggle = (/** @type {string} */ verb) => {
    ui.keep("tool", verb === open ? null : verb);
    byId("tool")?.querySelector("textarea")?.focus();
  };
  const choice = offered.find(({ verb }) => verb === open)?.choice;
  const isDice = choice?.fields?.map(({ name }) => name).join() === "player,sides,count,why";
  return [
    h(
      "div",
      { class: "tools" },
      offered.map(({ verb, words }) => button(words, () => toggle(verb), { key: verb, "aria-pressed": verb === open })),
    ),
    choice &&
      h(
        "div",
        { id: "tool", key: open, class: "stack" },
        isDice ? diceForm(choice, ui) : ui.place(choice, { open: true }),
        open === "whisper" && [unheard(view, ui.draft(choice).to), whispered(view.whispers ?? [])],
      ),
  ];
}

/** Shows a scene, whose text is then at the top of the page. @param {Ui} ui @param {Choice | Command} what */
export async function turnTo(ui, what) {
  if (await ui.send(what)) scrollTo(0, 0);
}

/** The scenes that may follow, each with the GM's cue. @param {View} view @param {Ui} ui @param {Choice[]} choices */
export function nextScenes({ desk }, ui, choices) {
  const onward = choices.flatMap((choice) => {
    const scene = desk?.scenes.find(({ id }) => id === choice.command.scene);
    return choice.command.do === "show-scene" && !choice.fields && scene ? [{ choice, scene }] : [];
  });
  ui.take(onward.map(({ choice }) => choice));
  const go = (/** @type {(typeof onward)[0]} */ { choice, scene }) =>
    h(
      "button",
      { key: scene.id, class: "button choice onward", onclick: () => turnTo(ui, choice) },
      h("span", { class: "words" }, choice.label),
      scene.when && h("span", { class: "cost" }, scene.when),
    );
  return onward.length > 0 && h("div", { class: "choices" }, onward.map(go));
}

/** For the Play tab. @param {View} view @param {Ui} ui @param {import("./shared.js").Desk} desk */
export function atHand(view, ui, desk) {
  const { adventure, scene } = view.stage;
  const title = scene?.title ?? adventure?.title;
  return h(
    "section",
    { class: "card stack at-hand", "aria-label": "At hand" },
    title &&
      h(
        "div",
        { class: "spread scene-heading" },
        h("h2", { dir: "auto" }, title),
        button("Open on the desk", () => desk.show("desk")),
      ),
    tools(view, ui, ui.choices({ owner: null })),
    view.desk?.choices.some(({ command }) => command.do === "start-adventure") &&
      button("Pick an adventure", () => desk.show("desk"), { class: "button small quiet" }),
  );
}
