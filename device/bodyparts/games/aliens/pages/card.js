// The note card. What is being written tears off it, scrap by scrap, before it is sent.

/** @import { Table } from "./types.d.ts" */

/** @param {number} count */
const counted = (count) => `${count} scrap${count === 1 ? "" : "s"}`;

const LOOK_EVERY = 3000;
let lookedAt = -Infinity;

/** The seats with no phone. Taking a seat sends no view, so this asks the table as the note is written.
 * @param {Ui} ui @returns {string[]} */
function phoneless(ui) {
  const known = ui.recall("phoneless", /** @type {string[]} */ ([]));
  const heard = (/** @type {{seats: Seat[]}} */ { seats }) => {
    const now = seats.filter(({ taken }) => !taken).map(({ player }) => player);
    if (now.join() !== known.join()) ui.remember("phoneless", now);
  };
  if (performance.now() - lookedAt > LOOK_EVERY) {
    lookedAt = performance.now();
    fetch("/api/seats")
      .then((response) => response.json())
      .then(heard)
      // The shell says when the table is out of reach.
      .catch(() => {});
  }
  return known;
}

/** @param {Table} view @param {Ui} ui @param {number} left @param {string[]} written */
function paper({ state: { house } }, { h }, left, written) {
  const size = house.scrap_length;
  const pieces = Array.from({ length: house.scraps }, (_, n) => {
    const turn = n - (house.scraps - left);
    const words = turn < 0 ? "" : written.slice(turn * size, (turn + 1) * size).join("");
    const style = { "--tilt": `${((n * 7) % 5) * 1.6 - 3.6}deg` };
    return h("span", { key: n, class: turn < 0 ? "gone" : words ? "torn" : "whole", style }, words);
  });
  return h(
    "div",
    { class: "aliens-paper", "aria-hidden": true, style: { "--across": house.scraps > 15 ? 5 : 3 } },
    pieces,
  );
}

/** @param {Table} view @param {Ui} ui @param {Choice} choice @param {number} left */
function composer(view, ui, choice, left) {
  const { h } = ui;
  const { to, text } = ui.draft(choice);
  const written = ui.characters(text);
  const cost = Math.ceil(written.length / view.state.house.scrap_length);
  const over = written.length - left * view.state.house.scrap_length;
  const others = choice.fields?.find((field) => field.name === "to")?.options ?? [];
  const recipient = others.find(({ value }) => value === to)?.label;
  const chip = (/** @type {{value: string, label: string}} */ { value, label }) =>
    h(
      "label",
      { key: value, class: "chip" },
      h("input", { type: "radio", name: "to", checked: value === to, onchange: () => ui.edit(choice, { to: value }) }),
      h("span", {}, label),
    );
  const onsubmit = async (/** @type {Event} */ event) => {
    event.preventDefault();
    if (await ui.send(choice)) ui.edit(choice, { to });
  };
  const price =
    over > 0 ? `${over} too many characters` : cost ? `Costs ${counted(cost)}, leaves ${left - cost}` : choice.cost;
  ui.take(choice);
  return h(
    "form",
    { class: "stack", onsubmit },
    h(
      "fieldset",
      { class: "field" },
      h("legend", {}, "A private note to"),
      h("div", { class: "chips" }, others.map(chip)),
    ),
    paper(view, ui, left, written),
    h("textarea", {
      id: "note",
      rows: 2,
      value: text,
      dir: "auto",
      autocomplete: "off",
      "aria-label": "Note",
      placeholder: "Write, and the card tears…",
      oninput: (event) => ui.edit(choice, { text: event.currentTarget.value }),
    }),
    h("p", { class: ["spread aliens-price", over > 0 && "over"] }, h("span", { role: "status" }, price), ui.house()),
    phoneless(ui).includes(to) &&
      h(
        "p",
        { class: "aliens-unheard" },
        `${recipient} has no phone, and cannot read this until they join on one. Pass them a scrap of paper instead.`,
      ),
    h(
      "button",
      { class: "button primary", disabled: !cost || over > 0 || !to },
      to ? `Send to ${recipient}` : "Pick who it is for",
    ),
  );
}

/** @param {Table} view @param {Ui} ui @param {string} player */
export function noteCard(view, ui, player) {
  const { h } = ui;
  const left = view.state.players[player].scraps;
  const [note] = ui.choices({ do: "note" });
  const why = !left ? "Your card is gone until a new day." : view.countdown && "No notes during a broadcast.";
  return h(
    "section",
    { class: "card stack aliens-card" },
    h("div", { class: "spread" }, h("h2", {}, "Your card"), h("span", { class: "tag" }, `${counted(left)} left`)),
    note ? composer(view, ui, note, left) : [paper(view, ui, left, []), why && h("p", { class: "dim" }, why)],
    ui.place(ui.choices({ do: "broadcast" }), { look: "warn", cost: false, small: true }),
    ui.place(ui.choices({ do: "spend-card" }), { look: "quiet", cost: false, small: true }),
  );
}
