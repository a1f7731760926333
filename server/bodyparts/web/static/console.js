// The GM's console: its tabs, and the way in.

import { gmToken, store } from "./api.js";
import { GmDesk } from "./console/gm-desk.js";
import { playTab } from "./console/play.js";
import { Robot } from "./console/robot.js";
import { Saves } from "./console/saves.js";
import { requests, Seats } from "./console/seats.js";
import { Setup } from "./console/setup.js";
import { Desk } from "./console/shared.js";
import { Story } from "./console/story.js";
import { byId, h, patch } from "./dom.js";
import { labelled } from "./fields.js";
import { previously } from "./previously.js";
import { Shell } from "./shell.js";
import { face } from "./widgets.js";

/** @typedef {import("./shell.js").Frame} Frame */
/** @typedef {{draw: (frame: Frame) => Child, drawn?: () => void}} Tab */

const TABS = {
  play: "Play",
  desk: "Desk",
  seats: "Seats",
  setup: "Set up",
  story: "Story",
  saves: "Saves",
  robot: "Robot",
};

/** @param {string} problem */
function signIn(problem) {
  const box = /** @type {HTMLInputElement} */ (h("input", { id: "token", type: "password", required: true }));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    store("gm", /** @type {HTMLInputElement} */ (byId("token")).value.trim().split("#").at(-1) ?? "");
    location.reload();
  };
  patch(
    byId("page"),
    h(
      "main",
      { class: "door stack" },
      face("curious"),
      h("h1", {}, "GM console"),
      problem && h("p", { class: "problem", role: "alert" }, problem),
      h("p", {}, "Open the GM's link. The terminal prints it, and the robot's menu shows it as a QR code."),
      h(
        "form",
        { class: "stack", onsubmit },
        labelled("token", "Or paste the link or its token", box),
        h("button", { class: "button primary" }, "Enter"),
      ),
    ),
  );
}

/** @param {Frame} frame @param {Desk} desk */
function navigation({ view }, desk) {
  const { seats = [], faults = {} } = view.host ?? {};
  const troubles = Object.keys(faults).length;
  /** @type {Record<string, Child>} */
  const badges = {
    seats: h("span", { class: "tag" }, `${seats.filter((seat) => seat.online).length}/${seats.length}`),
    robot: troubles > 0 && h("span", { class: "tag bad" }, troubles === 1 ? "1 fault" : `${troubles} faults`),
  };
  const tab = (/** @type {[string, string]} */ [key, words]) =>
    h(
      "button",
      { key, class: "tab", "aria-current": key === desk.tab, onclick: () => desk.show(key) },
      words,
      badges[key],
    );
  const links = [...desk.extras.links, { label: "TV", path: "/tv" }, { label: "Print", path: "/print" }];
  return h(
    "nav",
    { "aria-label": "Console" },
    Object.entries(TABS).map(tab),
    links.map(({ label, path }) => h("a", { class: "tab away", href: path, target: "_blank" }, label)),
  );
}

/** @type {Record<string, number>} How far down each tab was. */
const places = {};

/** On a phone the tabs scroll away, and a GM goes to and fro between these two all evening. @param {Desk} desk */
function toAndFro(desk) {
  const [other, words] = { play: ["desk", "To the desk"], desk: ["play", "To the game"] }[desk.tab] ?? [];
  if (!other) return null;
  const onclick = () => {
    places[desk.tab] = scrollY;
    desk.show(other);
    scrollTo(0, places[other] ?? 0);
  };
  return h("button", { class: "button small to-and-fro", onclick }, words);
}

/** @param {string} token */
function open(token) {
  /** @type {Shell} */
  const shell = new Shell(token, {
    draw(frame) {
      const { title, host } = frame.view;
      document.title = `GM · ${title}`;
      const brand = h("p", { class: "brand" }, title, h("span", { class: "dim" }, host?.save));
      const reminder = previously(frame.view, shell);
      return [
        h("header", { class: "bar" }, brand, navigation(frame, desk), toAndFro(desk)),
        h(
          "main",
          { key: desk.tab, class: "stack" },
          requests(frame.view, desk),
          desk.tab === "play" && reminder,
          tabs[desk.tab].draw(frame),
        ),
      ];
    },
    drawn: () => tabs[desk.tab].drawn?.(),
    changed: (view) => view.host || turnAway(),
    refused: turnAway,
  });
  /** @type {Desk} */
  const desk = new Desk(shell);
  /** @type {Record<string, Tab>} */
  const tabs = {
    play: { draw: (frame) => playTab(frame, desk) },
    desk: new GmDesk(desk),
    seats: new Seats(desk),
    setup: new Setup(desk),
    story: new Story(desk),
    saves: new Saves(desk),
    robot: new Robot(desk),
  };

  function turnAway() {
    shell.close();
    signIn("That is not this table's GM link.");
  }
}

addEventListener("hashchange", () => location.reload());
const token = gmToken();
if (token) open(token);
else signIn("");
