// The daemon's routes, and what the browser remembers.

/** The table said no, in a sentence. A status of 0 means that it did not answer. */
export class Refused extends Error {
  /** @param {string} message @param {number} status @param {Record<string, any>} [details] The rest of the answer. */
  constructor(message, status, details = {}) {
    super(message);
    this.status = status;
    this.details = details;
  }
}

export class Api {
  /** @param {string | null} token */
  constructor(token) {
    this.token = token;
  }

  /** @param {string} path @param {unknown} [body] A file goes as it is, and anything else as JSON. */
  async blob(path, body, patience = 120_000, method = body === undefined ? "GET" : "POST") {
    const abort = new AbortController();
    const timer = setTimeout(() => abort.abort(), patience);
    try {
      const response = await fetch(path, {
        method,
        headers: this.token ? { Authorization: `Bearer ${this.token}` } : {},
        body: body instanceof Blob ? body : JSON.stringify(body),
        signal: abort.signal,
      });
      if (response.ok) return await response.blob();
      const { error, ...details } = await response.json();
      throw new Refused(error, response.status, details);
    } catch (error) {
      throw error instanceof Refused ? error : new Refused("The table does not answer. Check the Wi-Fi.", 0);
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {string} path @param {number} [patience] */
  async get(path, patience) {
    return JSON.parse(await (await this.blob(path, undefined, patience)).text());
  }

  /** @param {string} path */
  async delete(path) {
    await this.blob(path, undefined, 10_000, "DELETE");
  }

  /** @param {string} path @param {unknown} body @param {number} [patience] */
  async post(path, body, patience) {
    return JSON.parse((await (await this.blob(path, body, patience)).text()) || "null");
  }
}

/** @type {Map<string, string | null>} For a browser that blocks storage, where a seat lasts until the page closes. */
const unsaved = new Map();

/** @param {string} key */
export function stored(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(`bodyparts.${key}`);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string | null} value */
export function store(key, value) {
  try {
    if (value === null) localStorage.removeItem(`bodyparts.${key}`);
    else localStorage.setItem(`bodyparts.${key}`, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** Move the secret after the # out of the address bar, where anyone could read it. @param {string} key */
export function secretFromAddress(key) {
  if (location.hash.length > 1) {
    store(key, location.hash.slice(1));
    history.replaceState(null, "", location.pathname + location.search);
  }
  return stored(key);
}

export function gmToken() {
  return secretFromAddress("gm");
}
