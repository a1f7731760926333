// Joining: the code, and a seat to take or to ask for.

import { Api, Refused, secretFromAddress, store, stored } from "./api.js";
import { byId, h } from "./dom.js";
import { sentence } from "./feedback.js";
import { labelled } from "./fields.js";
import { ask } from "./question.js";
import { newId, once } from "./sending.js";
import { face } from "./widgets.js";

const LOOK_EVERY = 2000;
const PATIENCE = 6000;

/** @typedef {{id: string, player?: string, person?: string, returning?: boolean, lobby?: true}} Claim */

/** The claim that has had no answer yet. Sent again, even after a reload, it gives the same seat. @returns {Claim | null} */
const unanswered = () => JSON.parse(stored("claim") ?? "null");

export class JoinScreen {
  #api = new Api(null);
  #code = secretFromAddress("code") ?? "";
  #needsCode = !this.#code;
  /** @type {{title: string, seats: Seat[], lobby?: Wire.LobbyView | null}} */
  #table = { title: "Looking for the table…", seats: [] };
  #closed = new AbortController();
  #problem;
  #on;

  /**
   * @param {string} problem Why the last seat was lost, if it was.
   * @param {{redraw: () => void, token: (token: string) => void}} on
   */
  constructor(problem, on) {
    this.#problem = problem;
    this.#on = on;
    const rescanned = () => {
      this.#code = secretFromAddress("code") ?? this.#code;
      on.redraw();
    };
    addEventListener("hashchange", rescanned, { signal: this.#closed.signal });
    this.#look();
  }

  close() {
    this.#closed.abort();
  }

  async #look() {
    this.#table = await this.#api.get("/api/seats", PATIENCE).catch(() => this.#table);
    if (this.#closed.signal.aborted) return;
    this.#on.redraw();
    const claim = unanswered();
    if (claim) await this.#send(claim);
    setTimeout(() => this.#closed.signal.aborted || this.#look(), LOOK_EVERY);
  }

  /** @param {Claim} claim */
  #send(claim) {
    return once({ do: "join" }, async () => {
      try {
        if (!this.#code.trim()) throw new Refused("Type the join code first. The GM has it.", 403);
        store("claim", JSON.stringify(claim));
        store("code", this.#code);
        const { token } = await this.#api.post("/api/seats", { code: this.#code, ...claim }, PATIENCE);
        store("claim", null);
        this.#on.token(token);
      } catch (error) {
        const status = error instanceof Refused ? error.status : 0;
        if (status) store("claim", null);
        this.#problem = status ? sentence(error) : "The table has not answered yet. Still trying…";
        this.#needsCode ||= status === 403;
        this.#on.redraw();
        if (status === 403) byId("code").focus();
      }
    });
  }

  /** @param {Seat} seat @param {boolean} returning */
  #claim({ player, person }, returning) {
    return this.#send({ id: unanswered()?.id ?? newId(), player, person, returning });
  }

  /** @param {Seat} seat */
  async #comeBack(seat) {
    const warning = "The GM is asked to move the seat and its notes to this phone. Everyone will see that it moved.";
    if (await ask({ title: `Are you ${seat.name}?`, warning, yes: "Yes, ask the GM" })) this.#claim(seat, true);
  }

  /** @param {Seat} seat @param {number} n */
  #seat(seat, n) {
    const { player, name, taken, away, returnable } = seat;
    const onclick = () => (taken ? this.#comeBack(seat) : this.#claim(seat, false));
    return h(
      "div",
      { key: player, class: "choices" },
      h(
        "button",
        { class: ["button seat", taken && "quiet"], "data-seat": player, onclick },
        h("span", { class: "numeral", "aria-hidden": true }, n + 1),
        h("span", { class: "words", dir: "auto" }, name),
        h("span", { class: ["tag", !taken && "good"] }, taken ? "Taken" : away ? "Sitting out" : "Free"),
      ),
      returnable &&
        !taken &&
        h(
          "button",
          { class: "button small quiet", onclick: () => this.#comeBack(seat) },
          "It was mine: ask for my notes back",
        ),
    );
  }

  draw() {
    const { title, lobby } = this.#table;
    const open = lobby && lobby.phase !== "offered";
    // The lobby's empty seats are all alike, so only those of its guests are listed.
    const listed = (/** @type {Seat} */ seat) => !open || lobby.guests.some(({ player }) => player === seat.player);
    const seats = this.#table.seats.filter(listed);
    const enter = (/** @type {string} */ words) => {
      const onclick = () => this.#send({ id: unanswered()?.id ?? newId(), lobby: true });
      return h("button", { class: "button primary", onclick }, words);
    };
    const box = h("input", {
      id: "code",
      autocapitalize: "characters",
      autocomplete: "off",
      spellcheck: "false",
      value: this.#code,
      oninput: (event) => {
        this.#code = event.currentTarget.value;
      },
    });
    return h(
      "main",
      { class: "door stack" },
      face(this.#problem ? "worried" : "happy"),
      h("h1", {}, title),
      this.#problem && h("p", { class: "problem", role: "alert" }, this.#problem),
      this.#needsCode && labelled("code", "Join code", box),
      lobby?.room && enter("Count me in"),
      lobby && !open && enter("We are new: start here"),
      seats.length > 0 && h("h2", { class: "eyebrow" }, lobby?.room ? "Or are you in already?" : "Pick your seat"),
      seats.map((seat) => this.#seat(seat, this.#table.seats.indexOf(seat))),
      seats.some((seat) => seat.taken) &&
        h("p", { class: "dim" }, "On a new phone? Tap your own seat, though it is taken."),
    );
  }
}

/** What a phone shows until the GM admits it. @param {() => void} giveUp */
export function waitingRoom(giveUp) {
  return h(
    "main",
    { class: "door stack" },
    face("curious"),
    h("h1", {}, "Waiting for the GM"),
    h(
      "p",
      { role: "status" },
      "Your request is on the GM's console and in the robot's menu. There is no need to speak.",
    ),
    h("button", { class: "button", onclick: giveUp }, "Pick another seat"),
  );
}
