// What the four pages share: the latest view, the game's sheet, and the `ui` that a sheet draws with.

import { Api } from "./api.js";
import { callTime } from "./countdown.js";
import { promptPanel } from "./dice.js";
import { byId, h, patch } from "./dom.js";
import { attempt, speak, toast } from "./feedback.js";
import { Link } from "./link.js";
import { FirstEvening } from "./lobby/evening.js";
import { Memory } from "./memory.js";
import { inbox } from "./notes.js";
import { Offers, recoverSending } from "./offers.js";
import { withdrawQuestion } from "./question.js";
import { deliver } from "./sending.js";
import { characters } from "./text.js";
import { die, house, pips, stations } from "./widgets.js";

const root = document.documentElement;

/**
 * @typedef {object} Frame One drawing, after the sheet has had its turn.
 * @property {View} view
 * @property {Ui} ui
 * @property {Child} sheet
 * @property {boolean} plain The game has no sheet of its own.
 * @property {Child[]} docked
 * @property {number} left The countdown's milliseconds.
 *
 * @typedef {object} Page
 * @property {(frame: Frame) => Child} draw
 * @property {(view: View, before: View | null) => void} [changed]
 * @property {() => void} [drawn]
 * @property {(why: string) => void} [refused] The token is no longer good.
 */

/** @param {string} game @returns {Promise<Sheet | undefined>} */
async function loadSheet(game) {
  const folder = `/games/${encodeURIComponent(game)}`;
  const styles = h("link", { rel: "stylesheet", href: `${folder}/sheet.css`, "data-sheet": true });
  const styled = new Promise((resolve) => Object.assign(styles, { onload: resolve, onerror: resolve }));
  document.querySelector("link[data-sheet]")?.remove();
  document.head.append(styles);
  const module = await import(`${folder}/sheet.js`).catch((error) => console.error(error));
  await styled;
  return module?.default;
}

/** What a screen reader hears of a new view: every step, not only the last. @param {View} view @param {View} before */
function news(view, before) {
  const last = before.story.at(-1);
  const steps = view.story.filter((line) => line.revision > (last?.revision ?? 0)).map((line) => line.label);
  const undone = last && last.revision > (view.story.at(-1)?.revision ?? 0);
  return undone ? [`Undone: ${last.label}`] : steps;
}

export class Shell {
  /** @type {View | null} */
  view = null;
  /** @type {Memory | null} */
  #memory = null;
  /** @type {{game: string, ready: boolean, draw?: Sheet}} */
  #sheet = { game: "", ready: false };
  #heardAt = 0;
  #tick = 0;
  #live = false;
  #page;
  #link;

  /** @param {string | null} token @param {Page} page */
  constructor(token, page) {
    this.api = new Api(token);
    this.#page = page;
    this.evening = new FirstEvening(this);
    this.#link = new Link(token, {
      view: (view) => this.#heard(view),
      lost: () => {
        this.#live = false;
        this.redraw();
      },
      refused: (why) => {
        this.close();
        page.refused?.(why);
      },
    });
    this.redraw();
  }

  close() {
    this.#link.close();
    withdrawQuestion(null);
    this.#page = { draw: () => null };
    this.redraw = () => {};
    delete root.dataset.link;
  }

  /** @param {View} view */
  #heard(view) {
    const before = this.view;
    [this.view, this.#heardAt, this.#live] = [view, performance.now(), true];
    // A phone without a seat keeps its drafts, which are there again if its player comes back.
    const scope = JSON.stringify([view.game, view.host?.save, view.person]);
    const seatless = view.standing && !view.person;
    if (!seatless && scope !== this.#memory?.scope) {
      this.#memory = new Memory(String(root.dataset.mode), scope);
      recoverSending(this);
    }
    const taught = this.evening.heard(view, before);
    // Faces that were half entered must not pass to another roll.
    const over = view.prompt ? "correct" : "roll";
    if (this.recall(`faces ${over}`, null)) this.#memory?.keep(`faces ${over}`, null);
    if (withdrawQuestion(view)) toast("That changed while you were deciding. Look again.");
    if (view.game !== this.#sheet.game) {
      const sheet = { game: view.game, ready: false };
      this.#sheet = sheet;
      Promise.all([loadSheet(view.game), taught]).then(([draw]) => {
        Object.assign(sheet, { draw, ready: true });
        this.redraw();
      });
    }
    if (before) speak(...news(view, before));
    this.#page.changed?.(view, before);
    this.redraw();
  }

  /** @type {Ui["recall"]} */
  recall = (key, fallback) => (this.#memory ? this.#memory.recall(key, fallback) : fallback);

  /** @type {Ui["remember"]} */
  remember = (key, value) => {
    this.#memory?.remember(key, value);
    this.redraw();
  };

  /** @type {Ui["keep"]} */
  keep = (key, value) => {
    this.#memory?.keep(key, value);
    this.redraw();
  };

  /** @param {Command} command @param {Parameters<typeof deliver>[2]} seen */
  send = async (command, seen) => Boolean(await attempt(deliver(this.api, command, seen)));

  redraw = () => {
    const { view } = this;
    if (!view) return patch(byId("page"), h("main", { class: "door" }, h("h1", {}, "Looking for the table…")));
    if (!this.#sheet.ready) return;
    const notice = !this.#live && h("p", { class: "lost", role: "status" }, "Lost the table. Reconnecting…");
    const frame = this.#frame(view, this.#sheet.draw);
    patch(byId("page"), notice, this.#page.draw(frame));
    callTime(view, frame.left);
    Object.assign(root.dataset, { game: view.game, revision: view.revision, link: this.#live ? "live" : "lost" });
    this.#page.drawn?.();
  };

  /** @param {View} view */
  #left({ countdown }) {
    clearTimeout(this.#tick);
    if (!countdown?.running) return countdown?.remaining_ms ?? 0;
    const left = Math.max(0, countdown.remaining_ms - (performance.now() - this.#heardAt));
    if (left) this.#tick = setTimeout(() => this.redraw(), (left % 1000) + 5);
    return left;
  }

  /** @param {View} view @param {Sheet | undefined} draw @returns {Frame} */
  #frame(view, draw) {
    const { choices, place, take, draft, fields, edit, send } = new Offers(this, view);
    /** @type {Child[]} */
    const docked = [];
    /** @param {() => HTMLElement | null} make */
    const onlyOnce = (make) => {
      let made = false;
      return () => {
        const element = made ? null : make();
        made = true;
        return element;
      };
    };
    /** @type {Ui} */
    const ui = {
      ...{ h, choices, place, take, draft, fields, edit, send, characters, pips, die, house },
      mode: /** @type {Mode} */ (root.dataset.mode),
      player: view.player ?? null,
      recall: this.recall,
      remember: this.remember,
      keep: this.keep,
      dock: (...children) => {
        docked.push(...children);
        return null;
      },
      prompt: onlyOnce(() => promptPanel(view, ui)),
      inbox: onlyOnce(() => inbox(view, this.api)),
      stations: () => stations(view),
    };
    const seated = !view.standing || view.standing === "seated";
    try {
      const sheet = this.evening.draw(view, ui, () => (draw && seated ? draw(view, ui) : ui.stations()));
      return { view, ui, sheet, plain: !draw, docked, left: this.#left(view) };
    } catch (error) {
      console.error(error);
      return this.#frame(view, undefined);
    }
  }
}
