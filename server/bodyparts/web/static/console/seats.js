// The Seats tab: the QR code, and who is online.

import { h } from "../dom.js";
import { isBeforeGame } from "../lobby/evening.js";
import { unreachable } from "../lobby/invitation.js";
import { button } from "./shared.js";

/** @import { Desk } from "./shared.js" */

/** A button for one of the host's choices about a seat, which asks first if it has a warning.
 * @param {View} view @param {Desk} desk @param {string} verb @param {string} player @param {string} words @param {Look} [look] */
function seatButton(view, desk, verb, player, words, look) {
  const find = (/** @type {View} */ { host }) =>
    host?.choices.find((choice) => choice.command.do === verb && choice.subject === player);
  const choice = find(view);
  if (!choice) return null;
  const { label, warning, fingerprint } = choice;
  const command = { ...choice.command, fingerprint };
  const stands = (/** @type {View} */ later) => Boolean(find(later));
  const grave = look !== "primary";
  const send = () =>
    warning
      ? desk.manageIf(command, { title: label, warning, yes: "Yes, do it", grave, stands })
      : desk.manage(command);
  return button(words, send, { key: verb, class: ["button small", look], "aria-label": label });
}

/** The phones that wait for the GM. They show above every tab. @param {View} view @param {Desk} desk */
export function requests(view, desk) {
  const asking = view.host?.seats.filter((seat) => seat.asking) ?? [];
  const cards = asking.map(({ player, name, online }) =>
    h(
      "section",
      { key: player, class: "card alert spread" },
      h(
        "div",
        {},
        h("h2", {}, `A new phone asks for the seat of ${name}`),
        online && h("p", { class: "dim" }, "The phone that has it is still online."),
      ),
      h(
        "div",
        { class: "row" },
        seatButton(view, desk, "admit", player, "Admit", "primary"),
        seatButton(view, desk, "turn-away", player, "Turn away"),
      ),
    ),
  );
  return h("div", { class: "requests stack", role: "status" }, cards);
}

export class Seats {
  #desk;
  #picture = "";

  /** @param {Desk} desk */
  constructor(desk) {
    this.#desk = desk;
  }

  async #load() {
    const picture = await this.#desk.api.blob("/api/join.svg");
    URL.revokeObjectURL(this.#picture);
    this.#picture = URL.createObjectURL(picture);
    return this.#picture;
  }

  /** @param {View} view @param {Seat} seat */
  #row(view, { player, name, taken, online, away }) {
    const isEmpty = isBeforeGame(view) && !view.lobby?.guests.some((guest) => guest.player === player);
    const [word, tone] = online
      ? ["Online", "good"]
      : taken
        ? ["Offline", "warn"]
        : [isEmpty ? "Free" : "No phone", ""];
    return h(
      "li",
      { key: player, class: "entry" },
      h("h3", {}, name),
      away && h("span", { class: "tag" }, "Sitting out"),
      h("span", { class: ["tag", tone] }, word),
      seatButton(view, this.#desk, "free-seat", player, "Free the seat"),
    );
  }

  /** @param {import("../shell.js").Frame} frame */
  draw({ view }) {
    const { join_url, join_code, seats } = /** @type {HostView} */ (view.host);
    const src = this.#desk.latest("qr", join_url, () => this.#load());
    const address = join_url?.split("/#")[0] ?? "";
    const newCode = () =>
      this.#desk.manageIf(
        { do: "new-code" },
        {
          title: "Change the join code?",
          warning: `${join_code} and its QR code stop working. Those who are seated stay.`,
          yes: "Yes, change it",
        },
      );
    return [
      h("h1", {}, "Seats"),
      h(
        "div",
        { class: "halves" },
        h(
          "section",
          { class: "card stack joining" },
          h("h2", {}, "Scan to join"),
          unreachable(address),
          h("div", { class: "qr" }, src && h("img", { src, alt: "QR code of the address and the join code" })),
          h("p", {}, "Or open ", h("a", { href: join_url, target: "_blank" }, address), " and type"),
          h("p", { class: "numeral code" }, join_code),
          button("Change the code", newCode),
        ),
        h(
          "section",
          { class: "card stack" },
          h("h2", {}, "Who is here"),
          h(
            "ul",
            { class: "entries" },
            seats.map((seat) => this.#row(view, seat)),
          ),
          h(
            "p",
            { class: "dim" },
            "A player on a new phone taps their own seat there, and you admit them. Freeing a seat is for handing it to someone else.",
          ),
        ),
      ),
    ];
  }
}
