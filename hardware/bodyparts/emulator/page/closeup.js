// On a small screen: the panel in use, enlarged, with the dial and the dice at a size for fingers.

import { h } from "/static/dom.js";
import { BLOCK, showChip } from "./oled.js";

export class CloseUp {
  place = "chest";
  #canvas = /** @type {HTMLCanvasElement} */ (
    h("canvas", { class: "enlarged", "aria-hidden": true, width: 128 * BLOCK, height: 64 * BLOCK })
  );
  /** @type {Record<string, any>} */
  #picture = {};

  /** @param {HTMLElement} root @param {import("./hands.js").Hands} hands
   * @param {HTMLElement[]} turners @param {HTMLElement} faces */
  constructor(root, hands, [left, right], faces) {
    hands.bind(this.#canvas, () => this.place);
    const row = h("div", { class: "close-row" });
    root.append(row, h("div", { class: "close-dice" }));
    const homes = [left, right, faces].map((element) => {
      const mark = document.createComment("");
      element.before(mark);
      return { element, mark };
    });
    const small = matchMedia("(max-width: 44rem), (max-height: 28rem)");
    const arrange = () => {
      document.body.classList.toggle("small", small.matches);
      if (!small.matches) for (const { element, mark } of homes) mark.after(element);
      else {
        row.replaceChildren(left, this.#canvas, right);
        root.lastElementChild?.append(faces);
      }
    };
    small.addEventListener("change", arrange);
    arrange();
  }

  /** @param {string} place The dial's is the panel that shows its menu. */
  follow(place) {
    this.place = place;
    this.#paint();
  }

  /** @param {Record<string, any>} picture */
  show(picture) {
    this.#picture = picture;
    this.#paint();
  }

  #paint() {
    const shown = this.place === "dial" ? this.#picture.front : this.place;
    if (this.#picture[shown] && document.body.classList.contains("small")) showChip(this.#canvas, this.#picture[shown]);
    this.#canvas.dataset.shows = shown;
  }
}
