// The robot's panels, buttons and dial, laid over its drawing.

import { h } from "/static/dom.js";
import { makeTurnable } from "./knob.js";
import { at, DIAL, PLACES } from "./layout.js";
import { BLOCK, showChip } from "./oled.js";

/**
 * All that the daemon says of the robot. Each place with a panel is a further key, holding its chip.
 * @typedef {object} Picture
 * @property {string[]} fitted
 * @property {string} front The place whose panel shows the menu.
 * @property {number} hold_ms
 * @property {string} time The countdown, to be read aloud.
 * @property {string} title
 * @property {Record<string, boolean>} lights
 * @property {boolean} tray_light
 * @property {number | null} tone
 * @property {number} sides
 * @property {string[]} story
 * @property {Record<string, string>} words What each panel says, for a screen reader.
 * @property {string} advice
 * @property {string} chord
 * @property {string[]} point
 */

export class Stage {
  /** @type {Record<string, HTMLElement>} */
  buttons = {};
  /** @type {Record<string, HTMLCanvasElement>} */
  #panels = {};
  /** The elements of each part that can be left out. @type {Record<string, Element[]>} */
  #parts = {};
  #clicks = 0;
  #send;
  #tower;

  /** @param {HTMLElement} root @param {import("./hands.js").Hands} hands
   * @param {import("./tower.js").Tower} tower @param {import("./hands.js").Send} send */
  constructor(root, hands, tower, send) {
    this.#send = send;
    this.#tower = tower;
    for (const [place, { panel, button, lamp, key }] of Object.entries(PLACES)) {
      const size = { width: 128 * BLOCK, height: 64 * BLOCK };
      const style = at(...panel, 236, 118);
      const canvas = h("canvas", {
        class: "oled",
        role: "img",
        "aria-label": place,
        "data-panel": place,
        ...size,
        style,
      });
      this.#panels[place] = /** @type {HTMLCanvasElement} */ (canvas);
      this.#parts[place] = [canvas, this.#arcade(place, key, lamp, ...button)];
      hands.bind(canvas, () => place);
    }
    const knob = this.#arcade("dial", DIAL.key, DIAL.lamp, DIAL.x, DIAL.y);
    knob.classList.add("knob");
    makeTurnable(knob, hands, (steps) => this.turn(steps));
    this.turners = [this.#turner(-1, "←", "left"), this.#turner(1, "→", "right")];
    this.#parts.dial = [this.turners[0], knob, this.turners[1]];
    for (const [place, button] of Object.entries(this.buttons)) hands.bind(button, () => place);
    this.#parts.tower = tower.elements;
    this.buttons.tower = tower.button;
    // The faces come first for the Tab key, since they alone have no keys of their own.
    root.append(...new Set([...tower.elements, ...Object.values(this.#parts).flat()]));
  }

  /** @param {string} place @param {string} key @param {string} lamp @param {number} x @param {number} y */
  #arcade(place, key, lamp, x, y) {
    const label = `${key.toUpperCase()}: the button of ${place.replace("-", " ")}`;
    const style = { ...at(x, y, 66), "--lamp": lamp };
    const attributes = { class: "arcade", type: "button", "aria-label": label, "data-button": place, style };
    this.buttons[place] = h("button", attributes, key.toUpperCase());
    return this.buttons[place];
  }

  /** @param {number} steps @param {string} arrow @param {string} way */
  #turner(steps, arrow, way) {
    const style = at(DIAL.x + steps * 64, DIAL.y, 38);
    const onclick = () => this.turn(steps);
    return h(
      "button",
      { class: "turner", type: "button", "aria-label": `Turn the dial ${way}`, style, onclick },
      arrow,
    );
  }

  /** @param {number} steps */
  turn(steps) {
    this.#clicks += steps;
    this.buttons.dial.style.setProperty("--clicks", String(this.#clicks));
    this.#send({ input: "dial", turn: steps });
  }

  /** @param {Picture} picture @param {Record<string, any>} changed */
  show(picture, changed) {
    for (const [part, elements] of Object.entries(this.#parts)) {
      for (const element of elements) element.toggleAttribute("hidden", !picture.fitted.includes(part));
      this.buttons[part].classList.toggle("lit", picture.lights[part] === true);
      this.buttons[part].classList.toggle("pointed", picture.point.includes(part));
    }
    for (const [place, canvas] of Object.entries(this.#panels)) {
      if (changed[place]) showChip(canvas, changed[place]);
      if (changed.words) canvas.setAttribute("aria-label", picture.words[place] ?? place);
    }
    this.#tower.offer(picture.sides);
    this.#tower.tray.classList.toggle("lit", picture.tray_light);
  }
}
