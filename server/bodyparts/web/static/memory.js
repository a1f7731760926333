// A page's own state. What is kept survives a reload, for as long as it is about the same game and person.

import { store, stored } from "./api.js";

// The oldest entries go first, so that drafts which nobody finished cannot fill the browser's storage.
const MOST_KEPT = 200;

export class Memory {
  /** @type {Map<string, unknown>} */
  #values;
  #name;

  /** @param {string} name Its place in storage. @param {string} [scope] What was kept under another is dropped. */
  constructor(name, scope = "") {
    this.#name = `kept.${name}`;
    this.scope = scope;
    this.#values = this.#read();
    this.#write(this.#values);
  }

  /** @returns {Map<string, unknown>} */
  #read() {
    try {
      const { scope, entries } = JSON.parse(stored(this.#name) ?? "{}");
      return new Map(scope === this.scope ? entries : []);
    } catch {
      return new Map();
    }
  }

  /** @param {Map<string, unknown>} kept */
  #write(kept) {
    const entries = [...kept].slice(-MOST_KEPT);
    store(this.#name, entries.length ? JSON.stringify({ scope: this.scope, entries }) : null);
  }

  /** @type {Ui["recall"]} */
  recall = (key, fallback) => /** @type {typeof fallback} */ (this.#values.get(key)) ?? fallback;

  /** @param {string} key @param {unknown} value */
  remember(key, value) {
    this.#values.set(key, value);
  }

  /** @param {string} key @param {unknown} value JSON, or null to forget. */
  keep(key, value) {
    this.remember(key, value);
    // Read afresh, since another tab may have kept something else.
    const kept = this.#read();
    kept.delete(key);
    if (value != null) kept.set(key, value);
    this.#write(kept);
  }
}
