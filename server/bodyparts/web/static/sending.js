// Sends a command so that it applies once, whatever the thumb and the Wi-Fi do.

import { Refused } from "./api.js";

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 32;
const TRIES = 3;
const PATIENCE = 4000;
// These mean "the step that I am looking at".
const RELATIVE = ["undo", "redo", "correct"];

let press = { x: 0, y: 0, finger: false, at: -Infinity };
let spent = press;

addEventListener(
  "pointerdown",
  (event) => {
    press = { x: event.clientX, y: event.clientY, finger: event.pointerType === "touch", at: performance.now() };
  },
  true,
);

// The table answers before a double tap's second half lands, and by then another button may lie under the thumb.
addEventListener(
  "click",
  (event) => {
    const near = Math.hypot(press.x - spent.x, press.y - spent.y) < DOUBLE_TAP_PX;
    const again = press.finger ? spent.finger && near : event.detail > 1;
    if (event.detail && again && press.at - spent.at < DOUBLE_TAP_MS) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

/** The latest press has done its work, so a second one on its heels is a slip. */
export function spendPress() {
  spent = press;
}

/** crypto.randomUUID needs HTTPS. */
export function newId() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-").padEnd(16, "-");
}

/** @type {Set<string>} */
const underWay = new Set();
/** @type {{key: string, id: string} | null} It may have arrived, so pressing again is one more retry. */
let unanswered = null;

/** @template T @param {Command} command @param {() => Promise<T>} work @returns {Promise<T | false>} */
export async function once(command, work) {
  const key = JSON.stringify(command);
  if (underWay.has(key)) return false;
  underWay.add(key);
  spendPress();
  document.documentElement.toggleAttribute("data-sending", true);
  try {
    return await work();
  } finally {
    underWay.delete(key);
    document.documentElement.toggleAttribute("data-sending", underWay.size > 0);
  }
}

/**
 * @param {import("./api.js").Api} api
 * @param {Command} command
 * @param {{revision: number, fingerprint?: string, id?: string}} seen The view and the choice that were on the screen,
 * and the id of an earlier try.
 */
export function deliver(api, command, { revision, fingerprint, id: given }) {
  return once(command, async () => {
    const key = JSON.stringify(command);
    const id = given ?? (unanswered?.key === key ? unanswered.id : newId());
    unanswered = null;
    for (let tries = 1; ; tries++) {
      // With no choice to hold it to, a retry that comes late must not land in a game that has moved on.
      const pinned = fingerprint ? { fingerprint } : tries > 1 || RELATIVE.includes(command.do) ? { revision } : {};
      try {
        await api.post("/api/commands", { ...command, ...pinned, id }, PATIENCE);
        return true;
      } catch (error) {
        if (!(error instanceof Refused) || error.status) throw error;
        if (tries === TRIES) {
          unanswered = { key, id };
          throw error;
        }
        await new Promise((resolve) => setTimeout(resolve, 400 * tries));
      }
    }
  });
}

/** Asks without sending: a known id gets its first answer, and anything else is stale at a revision that never was.
 * @param {import("./api.js").Api} api @param {Command} command @param {string} id */
export function hasArrived(api, command, id) {
  return api.post("/api/commands", { ...command, id, revision: 0 }, PATIENCE).then(Boolean, () => false);
}
