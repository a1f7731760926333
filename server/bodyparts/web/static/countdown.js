// The countdown, and what it is for.

import { h } from "./dom.js";
import { speak } from "./feedback.js";

/** @type {Record<string, string>} */
const BUTTONS = { pause: "Pause", resume: "Resume", hush: "End" };
// The seconds that a screen reader hears. Each one would drown the speaker.
const CALLED = [60, 30, 20, 10, 5];

let shown = 0;

/** @param {View} view */
const nameOf = (view) => view.countdown_name || "Countdown";

/** Says the time to a screen reader when the countdown starts or resumes, and now and then after.
 * @param {View} view @param {number} left Milliseconds. */
export function callTime(view, left) {
  const before = shown;
  shown = view.countdown?.running ? Math.ceil(left / 1000) : 0;
  if (shown && !before) speak(`${nameOf(view)}: ${shown} seconds`);
  else if (shown !== before && CALLED.includes(shown)) speak(`${shown} seconds left`);
}

/** @param {View} view @param {Ui} ui @param {number} left Milliseconds. */
export function countdownPanel(view, ui, left) {
  const { countdown } = view;
  if (!countdown) return null;
  const mine = countdown.player === ui.player;
  const paused = ui.mode === "console" ? "Resume lets it run on" : "The GM resumes it, on the console or the dial";
  return h(
    "section",
    { class: ["countdown", mine && countdown.running && "speaking"] },
    h("p", { class: "numeral", role: "timer", "aria-label": "Seconds left" }, Math.ceil(left / 1000)),
    h(
      "div",
      { class: "orders" },
      h("h2", {}, countdown.running ? nameOf(view) : "Paused"),
      countdown.running ? mine && h("p", {}, "This time is yours") : h("p", {}, paused),
    ),
    ui.place(ui.choices({ do: Object.keys(BUTTONS) }), { small: true, label: (choice) => BUTTONS[choice.command.do] }),
  );
}
