// The join code and its QR code. They are in no public view, so a TV fetches them with the GM's token if it has that.

import { Api, gmToken } from "../api.js";
import { h } from "../dom.js";

// The code and the address can change without a revision.
const LOOK_EVERY = 5000;

/** A warning, if the address leads each device back to itself. @param {string} url */
export function unreachable(url) {
  if (!/\/\/(127\.|localhost|\[::1\])/.test(url)) return null;
  return h(
    "p",
    { class: "problem" },
    "Phones cannot reach this address: it works only on this computer. Join the Wi-Fi, and start again with ",
    h("code", {}, "--host 0.0.0.0"),
    ".",
  );
}

export class Invitation {
  #api = new Api(document.documentElement.dataset.mode === "phone" ? null : gmToken());
  /** @type {{code: string, url: string, picture: string} | null} */
  #known = null;
  #looking = false;
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
  }

  async #look() {
    this.#looking = true;
    try {
      const { join_code: code, join_url: url } = (await this.#api.get("/api/view", LOOK_EVERY)).host;
      if (url !== this.#known?.url) {
        const picture = URL.createObjectURL(await this.#api.blob("/api/join.svg"));
        URL.revokeObjectURL(this.#known?.picture ?? "");
        this.#known = { code, url, picture };
        this.#redraw();
      }
    } catch {
      // The token is not this table's, or the table is away. The chest has the code too.
    }
    setTimeout(() => {
      this.#looking = false;
      if (document.querySelector(".invitation")) this.#look();
    }, LOOK_EVERY);
  }

  draw() {
    if (this.#api.token && !this.#looking) this.#look();
    const known = this.#known;
    return h(
      "section",
      { class: "invitation card stack" },
      h("h2", {}, "Scan to join"),
      known
        ? [
            unreachable(known.url),
            h("img", { src: known.picture, alt: "QR code for joining" }),
            h("p", { class: "numeral" }, known.code),
            h("p", { class: "dim" }, new URL(known.url).host),
          ]
        : h("p", {}, "The code is on the robot's chest, and on the GM's console."),
      h("p", { class: "dim" }, "No phone? Tap a free station on the robot."),
    );
  }
}
