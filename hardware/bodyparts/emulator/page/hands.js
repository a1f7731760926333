// Mouse, touch and keyboard, turned into presses of the mock pins. Each press is timed here, where the finger is.

import { DIAL, PLACES } from "./layout.js";

/** @typedef {(input: Record<string, unknown>) => Promise<any>} Send */

const KEYS = new Map([...Object.entries(PLACES), /** @type {const} */ (["dial", DIAL])].map(([n, p]) => [p.key, n]));
const TURNS = new Map(Object.entries({ ArrowLeft: -1, ArrowRight: 1 }));

/** By position for the digits, so that Shift and other keyboard layouts change nothing. @param {KeyboardEvent} event */
const keyOf = (event) => /^(?:Digit|Numpad)(\d)$/.exec(event.code)?.[1] ?? event.key.toLowerCase();

/** @param {PointerEvent} event */
const pointer = (event) => `pointer ${event.pointerId}`;

export class Hands {
  holdMs = 1000;
  /** Each finger, key or mouse that is down, and the buttons under it. @type {Map<string, string[]>} */
  #fingers = new Map();
  /** Each button that is down. @type {Map<string, {since: number, timer: ReturnType<typeof setInterval>}>} */
  #presses = new Map();
  #send;
  #onPress;

  /** @param {Send} send @param {(place: string, down: boolean) => void} onPress */
  constructor(send, onPress) {
    this.#send = send;
    this.#onPress = onPress;
    addEventListener("keyup", (event) => this.#lift(event.code, event.timeStamp));
    addEventListener("pointerup", (event) => this.#lift(pointer(event), event.timeStamp));
    addEventListener("pointercancel", (event) => this.cancel(event));
    addEventListener("blur", () => {
      for (const finger of [...this.#fingers.keys()]) this.#lift(finger, null);
    });
  }

  /** @param {(steps: number) => void} turn @param {() => void} drop */
  listenToKeys(turn, drop) {
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLInputElement) return;
      const [place, steps] = [KEYS.get(keyOf(event)), TURNS.get(event.key)];
      if (place) this.#put(event.code, place, event);
      else if (steps) turn(steps);
      else if (keyOf(event) === "t" && !event.repeat) drop();
      else return;
      event.preventDefault();
    });
  }

  /** Makes an element press a place's button. @param {HTMLElement} element @param {() => string} place */
  bind(element, place) {
    element.addEventListener("pointerdown", (event) => this.#put(pointer(event), place(), event));
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    element.addEventListener("keydown", (event) => {
      if (event.key === " " || event.key === "Enter") this.#put(event.code, place(), event);
    });
  }

  /** What that pointer began was no press after all. @param {PointerEvent} event */
  cancel(event) {
    this.#lift(pointer(event), null);
  }

  /** A mouse is one finger, so Shift or its right button keeps the chest down too.
   * @param {string} finger @param {string} place @param {PointerEvent | KeyboardEvent} event */
  #put(finger, place, event) {
    if (this.#fingers.has(finger) || ("repeat" in event && event.repeat)) return;
    const withChest = event.shiftKey || ("button" in event && event.button === 2);
    const places = withChest && place.startsWith("station") ? ["chest", place] : [place];
    this.#fingers.set(finger, places);
    for (const each of places) if (!this.#presses.has(each)) this.#press(each, event.timeStamp);
  }

  /** The robot takes a press for a hold only when it is told that the finger is still down.
   * @param {string} input @param {number} since */
  #press(input, since) {
    let waiting = false;
    const remind = async () => {
      if (waiting) return;
      waiting = true;
      await this.#send({ input, down: true, ms: Math.max(this.holdMs, Math.round(performance.now() - since)) });
      waiting = false;
    };
    this.#presses.set(input, { since, timer: setInterval(remind, this.holdMs) });
    this.#onPress(input, true);
    this.#send({ input, down: true, ms: 0 });
  }

  /** @param {string} finger @param {number | null} at When it came up, or null if it only slid off. */
  #lift(finger, at) {
    const places = this.#fingers.get(finger) ?? [];
    this.#fingers.delete(finger);
    const stillDown = [...this.#fingers.values()].flat();
    for (const input of places.reverse()) {
      const press = this.#presses.get(input);
      if (!press || stillDown.includes(input)) continue;
      clearInterval(press.timer);
      this.#presses.delete(input);
      this.#onPress(input, false);
      const end = at === null ? { cancel: true } : { ms: Math.max(0, Math.round(at - press.since)) };
      this.#send({ input, down: false, ...end });
    }
  }
}
