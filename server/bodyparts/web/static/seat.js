// What a phone shows once it has a seat.

import { store, stored } from "./api.js";
import { countdownPanel } from "./countdown.js";
import { byId, h } from "./dom.js";
import { buzz, speak } from "./feedback.js";
import { grouped } from "./groups.js";
import { identity, nameIn } from "./identity.js";
import { isGathering } from "./lobby/evening.js";
import { briefing, slip } from "./notes.js";
import { previously } from "./previously.js";
import { letters, stageCard } from "./stage.js";
import { banner, storyLine } from "./widgets.js";

/** @import { Frame, Shell } from "./shell.js" */

// This seat's own result stays in view until so many steps have followed it.
const RESULT_LASTS = 3;
const LONG_LINE = 200;

/** The step in which this seat's last roll fell. */
let rolledAt = 0;

/** @param {View} view */
function unread(view) {
  return letters(view).filter((note) => !note.sent && note.id > Number(stored("read")));
}

/** @param {View} view */
const asked = (view) => Boolean(view.player) && view.prompt?.owner === view.player;

/** Tells the player's hand and ear what a new view brings. @param {View} view @param {View | null} before */
export function announce(view, before) {
  document.title = [nameIn(view), view.title].filter(Boolean).join(" · ");
  if (!before) return;
  const step = view.story.at(-1)?.revision ?? 0;
  if (asked(view)) rolledAt = 0;
  else if (asked(before) && step > before.revision) rolledAt = step;
  const newest = unread(view).at(-1);
  if (newest && newest.id > before.revision) {
    buzz(80, 60, 80);
    speak(`A note from ${newest.sender_name}`);
  } else if (!view.countdown !== !before.countdown) buzz(view.countdown ? 200 : 500);
  else if (asked(view) && !asked(before)) buzz(60);
  else if (view.player && !before.player) {
    buzz(60);
    speak(`You have the seat of ${nameIn(view)}`);
  }
}

/** The oldest unread note stays under the thumb until it is put away. @param {View} view @param {Shell} shell */
function arrival(view, shell) {
  const [note, ...more] = unread(view);
  if (!note) return null;
  const readUpTo = (/** @type {Note} */ last, /** @type {string} */ words) => {
    const onclick = () => {
      store("read", String(last.id));
      shell.redraw();
    };
    return h("button", { class: "button small", onclick }, words);
  };
  // A new phone has read none of its seat's notes, and they are all in the list below.
  const skip = more.length > 1 && readUpTo(more[more.length - 1], "Put all away");
  const next = readUpTo(note, more.length ? `Next (${more.length} more)` : "Got it");
  return slip(note, h("div", { class: "choices" }, next, skip));
}

/** The last step, and this seat's own roll if others have moved since. @param {View} view */
function latest({ story }) {
  // A long passage would fill the dock, and has its own place on the page.
  const isLast = (/** @type {Wire.StoryLine} */ line) =>
    line === story.at(-1) && !(line.kind && line.label.length > LONG_LINE);
  const lines = story.slice(-RESULT_LASTS).filter((line) => isLast(line) || line.revision === rolledAt);
  return lines.map((line) =>
    h(
      "p",
      { key: line.revision, class: ["latest", line.revision === rolledAt && "result"], tabindex: 0 },
      storyLine(line),
    ),
  );
}

/** @param {Frame} frame @param {Shell} shell @param {() => void} giveUp */
export function seatPage({ view, ui, sheet, plain, docked, left }, shell, giveUp) {
  const { tag, card } = identity(view, ui, shell, giveUp);
  const countdown = countdownPanel(view, ui, left);
  const prompt = ui.prompt();
  const rest = ui.choices();
  const own = rest.length > 0 && h("section", { class: "rest stack", "aria-label": "Your choices" }, grouped(ui, rest));
  return [
    h("header", { class: "top" }, banner(view), tag),
    h(
      "main",
      { class: "stack" },
      card,
      previously(view, shell),
      view.standing === "away" &&
        h(
          "section",
          { class: "card alert" },
          h("h2", {}, "You are sitting out"),
          h("p", {}, "Your character and notes are kept."),
        ),
      briefing(view),
      stageCard(view),
      // With no sheet, the stations would push a player's own buttons off the screen.
      plain && own,
      h("div", { class: "sheet stack" }, sheet),
      !plain && own,
      ui.inbox(),
      !isGathering(view) && shell.evening.teacher.folded(),
    ),
    h("aside", { id: "dock", class: "stack", "aria-label": "Right now", tabindex: -1 }, [
      latest(view),
      arrival(view, shell),
      countdown,
      docked,
      prompt,
    ]),
  ];
}

/** The dock covers the page's end, so whatever gets the focus must scroll clear of it. */
export function clearOfDock() {
  const dock = byId("dock");
  if (!dock) return;
  document.documentElement.style.scrollPaddingBottom = `${dock.offsetHeight + 16}px`;
  if (document.activeElement === document.body && dock.querySelector("button")) dock.focus({ preventScroll: true });
}
