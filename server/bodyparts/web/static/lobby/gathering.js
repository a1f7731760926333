// The lobby before the practice: who is in, what each has chosen, and a phone's own answers.

import { h } from "../dom.js";
import { input } from "../fields.js";

/** @param {Choice} choice */
const isOwnAnswer = ({ fields = [], group }) =>
  !group && fields.length > 0 && fields.every(({ type }) => type === "text");

/** The name and whatever else is typed, as one form. @param {Ui} ui @param {Wire.GuestInfo | undefined} me */
export function answers(ui, me) {
  const choices = ui.choices(isOwnAnswer);
  ui.take(choices);
  const isChanged = (/** @type {Choice} */ choice) =>
    ui.fields(choice).some(({ name, min, default: was }) => {
      const typed = ui.draft(choice)[name].trim();
      return typed !== was && (typed || !min);
    });
  const save = async () => {
    for (const choice of choices.filter(isChanged)) await ui.send(choice);
  };
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const [first] = choices;
    return me || isChanged(first) ? save() : ui.send(first);
  };
  const boxes = choices.flatMap((choice) =>
    ui.fields(choice).map((field) => {
      const typed = ui.draft(choice)[field.name];
      const blank = choice.command.do === "introduce" && !me?.named && typed === field.default;
      const change = (/** @type {Value} */ value) => ui.edit(choice, { [field.name]: value });
      return input(`own-${choice.command.do}-${field.name}`, field, blank ? "" : typed, change);
    }),
  );
  const due = !me?.named || choices.some(isChanged);
  const button = h("button", { class: ["button small", due ? "primary" : "quiet"] }, due ? "That's me" : "Saved");
  return { form: choices.length > 0 && h("form", { class: "answers card stack", onsubmit }, boxes, button), save };
}

/** One for each station. A choice that names the station makes it a button.
 * @param {View} view @param {Ui} ui @param {Wire.GuestInfo | undefined} me */
export function tiles(view, ui, me) {
  const own = ui.choices(({ owner, stations, fields }) => owner === ui.player && stations?.length && !fields?.length);
  const pressable = own.filter(({ gesture }) => gesture !== "hold");
  ui.take(pressable);
  const tile = (/** @type {Station} */ { n, title, value, detail, light }) => {
    const choice = pressable.find(({ stations }) => stations?.includes(n));
    const look = ["place card", light === "slow" ? "open" : "settled", me?.station === n && "mine"];
    const words = [
      h("span", { class: "eyebrow", dir: "auto" }, title),
      h("b", { dir: "auto" }, value),
      h("span", { class: "dim", dir: "auto" }, detail),
    ];
    if (!choice) return h("div", { key: n, class: look, "data-station": n }, words);
    const onclick = () => ui.send(choice);
    const label = h("span", { class: "unseen" }, choice.label);
    return h("button", { key: n, class: look, "data-station": n, onclick }, label, words);
  };
  const heading = ui.player && pressable.find(({ group }) => group)?.group;
  return [
    heading && h("h2", { class: "eyebrow" }, heading),
    h("div", { class: "places" }, view.stations.filter(({ title }) => title).map(tile)),
  ];
}

/** For the GM: a box for each friend who came in by a button, and so has had no way to give a name.
 * @param {View} view @param {Ui} ui @param {Wire.LobbyView} lobby */
export function naming(view, ui, { guests, phase }) {
  const form = (/** @type {Wire.GuestInfo} */ { player, named, station }) => {
    const [choice] = named ? [] : ui.choices({ do: "rename-player", player });
    if (!choice) return null;
    ui.take(choice);
    const [field] = ui.fields(choice);
    const typed = ui.draft(choice).name;
    const place = phase === "gathering" && view.stations.find(({ n }) => n === station)?.title;
    const label = `${view.players[player]}${place ? ` (${place})` : ""} has no phone. Their name`;
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      ui.send(choice);
    };
    return h(
      "form",
      { key: player, class: "answers card stack", onsubmit },
      input(`name-${player}`, { ...field, label }, typed === field.default ? "" : typed, (name) =>
        ui.edit(choice, { name }),
      ),
      h("button", { class: "button small primary" }, "Save the name"),
    );
  };
  return guests.map(form);
}

/** @param {View} view @param {Ui} ui @param {Wire.GuestInfo[]} guests */
export function whoIsIn(view, ui, guests) {
  const guest = (/** @type {Wire.GuestInfo} */ { player }) =>
    h(
      "li",
      { key: player, class: "row" },
      h("span", { class: "tag good", dir: "auto" }, view.players[player]),
      ui.mode === "console" &&
        ui.place(ui.choices({ do: "leave-lobby", player }), { small: true, look: "quiet", label: "Remove" }),
    );
  return guests.length > 0 && h("ul", { class: "guests row", "aria-label": "Who is in" }, guests.map(guest));
}
