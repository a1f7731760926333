// The Robot tab: its health, sound and power, and other packages' panels.

import { h } from "../dom.js";
import { attempt } from "../feedback.js";
import { toggle } from "../fields.js";
import { button } from "./shared.js";

export class Robot {
  #desk;
  /** @type {Map<string, HTMLElement>} Each panel's own element, which outlives a visit to another tab. */
  #panels = new Map();

  /** @param {import("./shared.js").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
  }

  /** @param {import("../shell.js").Frame} frame */
  draw({ view }) {
    const desk = this.#desk;
    const { faults, sound, save } = /** @type {HostView} */ (view.host);
    const rows = Object.entries(faults).map(([part, fault]) =>
      h("li", { key: part, class: "entry" }, h("p", {}, fault), h("span", { class: "tag bad" }, part)),
    );
    const powerOff = () =>
      desk.manageIf(
        { do: "power-off" },
        {
          title: "Power the robot off?",
          warning: `Every phone loses the table until its power is switched off and on. “${save}” is saved.`,
          yes: "Yes, power off",
          grave: true,
        },
      );
    return [
      h("h1", {}, "Robot"),
      h(
        "div",
        { class: "halves" },
        h(
          "section",
          { class: ["card stack", rows.length > 0 && "alert"] },
          h("h2", {}, "Health"),
          rows.length ? h("ul", { class: "entries" }, rows) : h("p", {}, "Nothing reports a fault."),
        ),
        h(
          "section",
          { class: "card stack" },
          h("h2", {}, "Sound and power"),
          toggle("sound", "Sound", sound, (on) => desk.manage({ do: "sound", on })),
          desk.extras.power_off && h("div", {}, button("Power off", powerOff, { class: "button danger" })),
        ),
      ),
      desk.extras.panels.map(({ title, module }) =>
        h("section", { key: module, class: "card stack" }, h("h2", {}, title), h("div", { "data-foreign": module })),
      ),
    ];
  }

  drawn() {
    for (const slot of document.querySelectorAll("[data-foreign]:empty")) {
      const module = String(slot.getAttribute("data-foreign"));
      const panel = this.#panels.get(module) ?? h("div");
      slot.append(panel);
      if (!this.#panels.has(module)) attempt(import(module).then((loaded) => loaded.default(panel, this.#desk.api)));
      this.#panels.set(module, panel);
    }
  }
}
