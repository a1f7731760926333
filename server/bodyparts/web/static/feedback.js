// Tells the user something: on the screen, to a screen reader, or through their hand.

import { byId, h, patch } from "./dom.js";

const LINES_SPOKEN = 6;

let fading = 0;

/** @param {string} message @param {"bad" | "good"} [tone] */
export function toast(message, tone = "bad") {
  patch(byId("toast"), h("p", { key: performance.now(), class: ["toast", tone] }, message));
  clearTimeout(fading);
  fading = setTimeout(() => patch(byId("toast")), 2500 + 50 * message.length);
}

/** @param {unknown} error */
export function sentence(error) {
  return error instanceof Error ? error.message : String(error);
}

/** Resolves to undefined when the work was refused, after showing why. @template T @param {Promise<T>} work */
export function attempt(work) {
  return work.catch((error) => void toast(sentence(error)));
}

/** Each line is added to the live region, so that one cannot wipe out another unheard. @param {string[]} lines */
export function speak(...lines) {
  const region = byId("spoken");
  region.append(...lines.map((line) => h("p", {}, line)));
  while (region.children.length > LINES_SPOKEN) region.firstElementChild?.remove();
}

/** @param {number[]} pattern */
export function buzz(...pattern) {
  // Before the first touch a browser refuses, and logs an error.
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(pattern);
}
