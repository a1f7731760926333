// The tower, the dice to drop through it, and the tray.

import { h } from "/static/dom.js";
import { at } from "./layout.js";

const PIPS = ["4", "26", "246", "0268", "02468", "023568"];
/** The outline of each numbered die from above. @type {Record<number, string>} */
const OUTLINES = {
  4: "25,1 49,46 1,46",
  8: "25,1 49,25 25,49 1,25",
  10: "25,1 49,31 25,49 1,31",
  12: "25,1 49,19 40,48 10,48 1,19",
  20: "25,1 47,13 47,37 25,49 3,37 3,13",
};
const PAINT = { fill: "#fff6e0", stroke: "#141a26", "stroke-width": 2, "stroke-linejoin": "round" };

/** @param {number} face @param {number} sides */
function die(face, sides = 6) {
  const pip = (/** @type {number} */ cell) =>
    h("circle", { cx: 13 + (cell % 3) * 12, cy: 13 + Math.floor(cell / 3) * 12, r: 4.6, fill: "#141a26" });
  return h(
    "svg",
    { class: "cube", viewBox: "0 0 50 50", "aria-hidden": true },
    OUTLINES[sides]
      ? h("polygon", { points: OUTLINES[sides], ...PAINT })
      : h("rect", { x: 1, y: 1, width: 48, height: 48, rx: 10, ...PAINT }),
    sides === 6
      ? [...PIPS[face - 1]].map(Number).map(pip)
      : h("text", { x: 25, y: sides === 4 ? 41 : 35, "text-anchor": "middle", "font-size": 25, fill: "#141a26" }, face),
  );
}

export class Tower {
  #sides = 0;
  #send;

  /** @param {import("./hands.js").Send} send */
  constructor(send) {
    this.#send = send;
    this.tray = h("div", { class: "tray", id: "tray", style: at(130, 816, 204, 132) });
    this.button = h("button", {
      class: "tower",
      type: "button",
      "aria-label": "Drop a die at random",
      style: at(105, 574, 140, 340),
      onclick: () => this.drop(),
    });
    this.faces = h("div", { class: "faces", style: at(105, 272, 184, 126) });
    this.offer(6);
    this.elements = [
      h("p", { class: "caption", style: at(105, 188, 200, 24) }, "Drop this face"),
      this.faces,
      h("p", { class: "caption", style: at(105, 364, 200, 24) }, "or trust to luck"),
      this.button,
      this.tray,
    ];
  }

  /** Lays out a button for each face of the die that is wanted. @param {number} sides */
  offer(sides) {
    if (sides === this.#sides) return;
    this.#sides = sides;
    const button = (/** @type {number} */ face) =>
      h(
        "button",
        { type: "button", "aria-label": `Drop a ${face}`, onclick: () => this.drop([face]) },
        die(face, sides),
      );
    this.faces.style.setProperty("--columns", String(Math.ceil(Math.sqrt(sides * 1.5))));
    this.faces.replaceChildren(...Array.from({ length: sides }, (_, n) => button(n + 1)));
  }

  /** @param {number[]} [faces] */
  async drop(faces) {
    const sides = this.#sides;
    const answer = await this.#send({ input: "tower", faces });
    /** @type {number[]} */
    const fallen = answer?.faces ?? [];
    const dice = fallen.map((face) => die(face, sides));
    for (const each of dice) each.style.setProperty("--angle", `${Math.round(Math.random() * 50 - 25)}deg`);
    this.tray.replaceChildren(...dice);
  }
}
