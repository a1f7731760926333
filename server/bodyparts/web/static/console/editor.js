// Edits an adventure, one scene or character at a time. The draft is kept in the browser until it is saved.

import { Refused } from "../api.js";
import { byId, h } from "../dom.js";
import { sentence } from "../feedback.js";
import { input, toggle } from "../fields.js";
import { ask } from "../question.js";
import { button } from "./shared.js";

/**
 * @typedef {{title: string, chapter: string, when: string, text: string, notes: string, secrets: string[], ending: boolean}} Scene
 * @typedef {{title: string, game: string, credit: string, summary: string, notes: string, tracks: Wire.Track[]}} Rest
 * @typedef {Rest & {cast: Wire.Character[], scenes: (Scene & {cast: string[], next: string[]})[]}} Adventure
 * @typedef {{adventure: Adventure | null, shipped: (Wire.Billing & {id: string})[], schema: Record<string, any>}} Shelf
 *
 * @typedef {Record<string, any>} Part In a draft each has a `key`, by which scenes name it, so that a rename is safe.
 * @typedef {"scenes" | "cast" | "tracks"} List
 * @typedef {object} Draft
 * @property {Part} adventure
 * @property {string | null} edition What it was copied from.
 * @property {string} open The key of the part that is unfolded.
 * @property {number} keys How many have been given out.
 * @property {boolean} edited
 */

const ABOUT = "about";
const LISTS = /** @type {const} */ ({
  scenes: { heading: "Scenes", noun: "scene", shape: "Scene" },
  cast: { heading: "Cast", noun: "character", shape: "Character" },
  tracks: { heading: "Progress tracks", noun: "track", shape: "Track" },
});

/** @param {string} name */
const titled = (name) => name.replace(/^./, (first) => first.toUpperCase());
/** @param {Part} part */
const nameOf = (part) => part.title || part.name || "(no name yet)";

/** @param {Record<string, any>} shape @returns {Part} */
function blank(shape) {
  const values = Object.entries(shape.properties).map(([name, { default: usual }]) => [
    name,
    structuredClone(usual ?? ""),
  ]);
  return Object.fromEntries(values);
}

/** @param {Part} whole @param {string | null} edition @returns {Draft} */
function draftOf(whole, edition) {
  const adventure = structuredClone(whole);
  let keys = 0;
  for (const list in LISTS) for (const part of adventure[list]) part.key = String(keys++);
  const keysIn = (/** @type {List} */ list, /** @type {string[]} */ names) =>
    names.map((name) => adventure[list].find((/** @type {Part} */ part) => nameOf(part) === name).key);
  for (const scene of adventure.scenes)
    [scene.cast, scene.next] = [keysIn("cast", scene.cast), keysIn("scenes", scene.next)];
  return { adventure, edition, keys, open: edition ? "" : ABOUT, edited: false };
}

/** The draft as the table takes it. @param {Draft} draft */
function finished({ adventure }) {
  const plain = (/** @type {Part} */ { key: _, ...part }) => part;
  const names = (/** @type {List} */ list, /** @type {string[]} */ keys) =>
    keys.flatMap((key) => adventure[list].filter((/** @type {Part} */ part) => part.key === key).map(nameOf));
  return {
    ...adventure,
    cast: adventure.cast.map(plain),
    tracks: adventure.tracks.map((/** @type {Part} */ t) => ({
      ...plain(t),
      steps: Number(t.steps),
      at: Number(t.at),
    })),
    scenes: adventure.scenes.map((/** @type {Part} */ scene) => ({
      ...plain(scene),
      secrets: scene.secrets.filter((/** @type {string} */ secret) => secret.trim()),
      cast: names("cast", scene.cast),
      next: names("scenes", scene.next),
    })),
  };
}

/** @param {string} name @param {string} label @param {Record<string, any>} schema @returns {Field} */
function fieldOf(name, label, { type, minimum, maximum, maxCharacters, multiline }) {
  const known = type === "string" ? "text" : type;
  return { name, label, type: known, min: minimum, max: maximum ?? maxCharacters, multiline };
}

export class Editor {
  #desk;
  #name = "";
  #problem = "";

  /** @param {import("./shared.js").Desk} desk */
  constructor(desk) {
    this.#desk = desk;
  }

  /** Each save has its own. @param {View} view @returns {Draft | null} */
  #draft(view) {
    this.#name = `adventure ${JSON.stringify([view.game, view.host?.save])}`;
    return this.#desk.memory.recall(this.#name, null);
  }

  /** @param {View} view */
  hasDraft(view) {
    return Boolean(this.#draft(view)?.edited);
  }

  /** @param {View} view */
  isOpen(view) {
    return Boolean(this.#draft(view)) && this.#desk.memory.recall("editing", "") === this.#name;
  }

  /** @param {View} view @param {Shelf | undefined} shelf */
  open(view, shelf) {
    if (!shelf) return;
    const { Adventure, Scene } = shelf.schema.$defs;
    const fresh = { ...blank(Adventure), game: view.game, scenes: [{ ...blank(Scene), title: "The opening" }] };
    const draft = this.hasDraft(view)
      ? this.#draft(view)
      : draftOf(shelf.adventure ?? fresh, view.desk?.edition ?? null);
    this.#desk.memory.keep("editing", this.#name);
    this.#keep(draft);
    scrollTo(0, 0);
  }

  /** @param {Draft | null} draft */
  #keep(draft) {
    this.#problem = "";
    this.#desk.memory.keep(this.#name, draft);
    this.#desk.redraw();
  }

  /** @param {Draft} draft @param {() => unknown} change */
  #edit(draft, change) {
    change();
    this.#keep(Object.assign(draft, { edited: true }));
  }

  /** A refusal opens the part that it is about. @param {Draft} draft @param {() => Promise<unknown>} work */
  async #try(draft, work) {
    try {
      await work();
    } catch (error) {
      const { path, problem } = error instanceof Refused ? error.details : {};
      const part = path && draft.adventure[path[0]]?.[path[1]];
      const field = path && (part ? path[2] : path[0]);
      if (path) this.#keep(Object.assign(draft, { open: part?.key ?? ABOUT }));
      this.#problem = field ? `${part ? nameOf(part) : "The adventure"}: its ${field} ${problem}.` : sentence(error);
      this.#desk.redraw();
      if (field) byId(`edit-${draft.open}-${field}`)?.focus();
    }
  }

  /** @param {View} view @param {Draft} draft */
  async #save(view, draft) {
    const loaded = view.stage.adventure;
    const same = draft.edition === view.desk?.edition;
    if (loaded && !same) {
      const warning = `${loaded.title} was loaded or changed after you began. Your draft takes its place.`;
      if (!(await ask({ title: "Replace the adventure?", warning, yes: "Yes, replace it", grave: true }))) return;
    }
    const sent = finished(draft);
    await this.#desk.api.post(`/api/adventure?explain${same ? "&edit" : ""}`, sent);
    if (JSON.stringify(sent) === JSON.stringify(finished(draft))) this.#keep(null);
  }

  /** @param {Draft} draft */
  async #discard(draft) {
    const warning = `Whatever you have changed in ${nameOf(draft.adventure)} since it was last saved is lost.`;
    const question = { title: "Discard your changes?", warning, yes: "Yes, discard them", grave: true };
    if (!draft.edited || (await ask(question))) this.#keep(null);
  }

  /** @param {Draft} draft @param {string} key @param {Part} part @param {Record<string, any>} shape */
  #boxes(draft, key, part, shape) {
    return Object.entries(shape.properties).map(([name, schema]) => {
      const [id, label] = [`edit-${key}-${name}`, [titled(name), schema.description].filter(Boolean).join(" · ")];
      const set = (/** @type {unknown} */ value) => this.#edit(draft, () => Object.assign(part, { [name]: value }));
      if (schema.type !== "array") return input(id, fieldOf(name, label, schema), part[name], set);
      if (key === ABOUT) return null;
      if (name === "secrets") return this.#secrets(id, part.secrets, schema, set);
      const others = draft.adventure[name === "next" ? "scenes" : "cast"].filter((/** @type {Part} */ p) => p !== part);
      const tick = (/** @type {Part} */ other) =>
        toggle(`${id}-${other.key}`, nameOf(other), part[name].includes(other.key), (on) =>
          set([...part[name].filter((/** @type {string} */ each) => each !== other.key), ...(on ? [other.key] : [])]),
        );
      const legend = name === "next" ? "What may come next. With none, the scene below." : "Who is here";
      const ticks = h("div", { class: "ticks" }, others.map(tick));
      return others.length > 0 && h("fieldset", { key: id, class: "field" }, h("legend", {}, legend), ticks);
    });
  }

  /** An empty one is left out on saving. @param {string} id @param {string[]} secrets
   * @param {Record<string, any>} schema @param {(secrets: string[]) => void} set */
  #secrets(id, secrets, schema, set) {
    const box = (/** @type {string} */ secret, /** @type {number} */ n) =>
      input(`${id}-${n}`, fieldOf("", `Secret ${n + 1} · Hidden until you reveal it`, schema.items), secret, (typed) =>
        set(Object.assign([...secrets], { [n]: typed })),
      );
    const add = () => {
      set([...secrets, ""]);
      byId(`${id}-${secrets.length}`)?.focus();
    };
    return [
      secrets.map(box),
      secrets.length < schema.maxItems && h("div", { class: "row" }, button("Add a secret", add)),
    ];
  }

  /** @param {Draft} draft @param {string} key @param {string} words @param {() => Child} body */
  #fold(draft, key, words, body) {
    const open = draft.open === key;
    const onclick = () => {
      this.#keep(Object.assign(draft, { open: open ? "" : key }));
      byId(`edit-${key}`).scrollIntoView({ block: "nearest" });
    };
    return h(
      "div",
      { key, class: ["drawer", open && "open"] },
      h(
        "button",
        { id: `edit-${key}`, class: "button small", "aria-expanded": open, onclick },
        h("span", { class: "words" }, words),
      ),
      open && h("div", { class: "stack part" }, body()),
    );
  }

  /** @param {Draft} draft @param {List} list @param {Record<string, any>} shapes */
  #list(draft, list, shapes) {
    const { heading, noun, shape } = LISTS[list];
    /** @type {Part[]} */
    const parts = draft.adventure[list];
    const { minItems = 0, maxItems } = shapes.Adventure.properties[list];
    const row = (/** @type {Part} */ part, /** @type {number} */ n) => {
      const move = (/** @type {string} */ words, /** @type {number} */ to) =>
        button(words, () => this.#edit(draft, () => parts.splice(to, 0, ...parts.splice(n, 1))), {
          disabled: !parts[to],
        });
      const remove = async () => {
        const warning = `${nameOf(part)} is taken out of your draft, with all that is written in it.`;
        if (await ask({ title: `Remove this ${noun}?`, warning, yes: "Yes, remove it", grave: true }))
          this.#edit(draft, () => parts.splice(parts.indexOf(part), 1));
      };
      return this.#fold(draft, part.key, nameOf(part), () => [
        this.#boxes(draft, part.key, part, shapes[shape]),
        h(
          "div",
          { class: "row" },
          move("Move up", n - 1),
          move("Move down", n + 1),
          button("Remove", remove, { disabled: parts.length <= minItems }),
        ),
      ]);
    };
    const add = () => {
      this.#edit(draft, () => {
        draft.open = String(draft.keys++);
        parts.push({ ...blank(shapes[shape]), key: draft.open });
      });
      byId(`edit-${draft.open}-${list === "scenes" ? "title" : "name"}`)?.focus();
    };
    return h(
      "section",
      { key: list, class: "card stack" },
      h("h2", {}, heading),
      h("div", { class: "choices" }, parts.map(row)),
      h("div", { class: "row" }, button(`Add a ${noun}`, add, { disabled: parts.length >= maxItems })),
    );
  }

  /** @param {View} view @param {Shelf} shelf */
  draw(view, { schema: { $defs: shapes } }) {
    const draft = /** @type {Draft} */ (this.#draft(view));
    const { adventure } = draft;
    const download = () =>
      this.#desk.download(`${adventure.title}.toml`, "/api/adventure/to-toml?explain", finished(draft));
    const leave = () => {
      this.#desk.memory.keep("editing", null);
      this.#desk.redraw();
    };
    const about = () => this.#boxes(draft, ABOUT, adventure, shapes.Adventure);
    return h(
      "div",
      { class: "stack editor" },
      h("div", { class: "spread" }, h("h1", {}, "Edit the adventure"), button("Back to the desk", leave)),
      h(
        "p",
        { class: "dim" },
        "Nothing changes at the table until you save. Until then this browser keeps your draft.",
      ),
      h("section", { class: "card" }, this.#fold(draft, ABOUT, `About ${adventure.title || "it"}`, about)),
      /** @type {List[]} */ (Object.keys(LISTS)).map((list) => this.#list(draft, list, shapes)),
      h(
        "section",
        { class: "card finish" },
        this.#problem && h("p", { class: "problem", role: "alert" }, this.#problem),
        button("Discard", () => this.#discard(draft)),
        button("Download", () => this.#try(draft, download)),
        button("Save", () => this.#try(draft, () => this.#save(view, draft)), { class: "button small primary" }),
      ),
    );
  }
}
