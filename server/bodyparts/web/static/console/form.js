// A form for any value that has a JSON Schema, so that one set-up page serves every game.

import { byId, h } from "../dom.js";
import { labelled, limit, select, toggle } from "../fields.js";
import { lengthOf, plainName } from "../text.js";
import { button } from "./shared.js";

/** @typedef {Record<string, any>} Schema */
/** @typedef {(string | number)[]} Path */
/** @typedef {{id: string, path: Path, label: string, schema: Schema, value: any, depth: number, set: (value: unknown) => void}} Member */

/** @param {string} name */
const titled = (name) => name.replace(/[_-]/g, " ").replace(/^./, (first) => first.toUpperCase());
/** @param {string} plural */
const singular = (plural) => plural.replace(/ies$/, "y").replace(/s$/, "");
/** @param {Schema} schema */
const isSection = (schema) => schema.type === "array" || Boolean(schema.properties);
/** @param {Schema} schema */
const help = ({ description }) => description && h("p", { class: "help" }, description);

/** @param {Path} path */
const idOf = (path) => ["setup", ...path].join("-");
/** Such as "Player 2, part 1: name". @param {Path} path */
function placeOf(path) {
  const words = path.flatMap((step, n) => {
    if (typeof step === "number") return [];
    const next = path[n + 1];
    return (typeof next === "number" ? `${singular(titled(step))} ${next + 1}` : titled(step)).toLowerCase();
  });
  const last = words.pop() ?? "";
  return `${words.length ? `${words.join(", ")}: ` : ""}${last}`.replace(/^./, (first) => first.toUpperCase());
}

export class Form {
  #root;
  #changed;
  /** @type {{id: string, words: string} | null} What the table refused. */
  #mistake = null;
  /** @type {{id: string, n: number, item: unknown} | null} The row that was last removed. */
  #removed = null;
  /** @type {Map<string, string>} Each player's name, by its box. */
  #names = new Map();

  /** @param {Schema} schema @param {() => void} changed */
  constructor(schema, changed) {
    this.#root = schema;
    this.#changed = () => {
      this.#mistake = null;
      changed();
    };
  }

  /** Marks the value that was refused, and gives the refusal in the form's own words. Null if it is none of the form's.
   * @param {Path} path @param {string | null | undefined} problem @param {string} sentence For a game's own refusal. */
  markMistake(path, problem, sentence = "") {
    // A value that is typed as JSON has one box for all that is in it.
    const shown = path.map((_, n) => path.slice(0, path.length - n)).find((part) => byId(idOf(part)));
    if (!shown) return null;
    const words = problem ? `${placeOf(path)} ${problem}.` : sentence;
    this.#mistake = { id: idOf(shown), words };
    return words;
  }

  showMistake() {
    const marked = this.#mistake && byId(this.#mistake.id);
    if (!marked) return;
    for (let fold = marked.closest("details"); fold; fold = fold.parentElement?.closest("details") ?? null)
      fold.open = true;
    marked.scrollIntoView({ block: "center" });
    marked.focus({ preventScroll: true });
  }

  /** What is wrong with a value, to go under it. @param {string} id */
  #remark(id) {
    if (this.#mistake?.id === id) return h("p", { id: `${id}-remark`, class: "mistake" }, this.#mistake.words);
    const name = this.#names.get(id);
    const twin = name && [...this.#names].some(([other, theirs]) => other !== id && theirs === name);
    return (
      twin && h("p", { id: `${id}-remark`, class: "caution" }, "Another player has this name, so notes may go astray.")
    );
  }

  /** Follow a reference, and fold "or null" into a flag. @param {Schema} schema @returns {Schema} */
  #plain({ $ref, anyOf, ...own }) {
    if ($ref) return { ...this.#plain(this.#root.$defs[$ref.split("/").at(-1)]), ...own };
    const kinds = anyOf?.filter((/** @type {Schema} */ kind) => kind.type !== "null") ?? [];
    return kinds.length === 1 ? { ...this.#plain(kinds[0]), ...own, nullable: true } : own;
  }

  /** @param {Schema} raw @returns {unknown} */
  #blank(raw) {
    const schema = this.#plain(raw);
    if ("default" in schema) return structuredClone(schema.default);
    if (schema.nullable) return null;
    if (schema.enum) return schema.enum[0];
    if (schema.type === "array") return Array.from({ length: schema.minItems ?? 0 }, () => this.#blank(schema.items));
    if (schema.type === "object") {
      return Object.fromEntries(
        Object.entries(schema.properties ?? {}).map(([key, inner]) => [key, this.#blank(inner)]),
      );
    }
    return schema.type === "string" ? "" : schema.type === "boolean" ? false : (schema.minimum ?? 0);
  }

  /** Edits `value` in place. @param {Record<string, unknown>} value */
  draw(value) {
    const players = Array.isArray(value.players) ? value.players : [];
    this.#names = new Map(
      players.map((player, n) =>
        typeof player === "string"
          ? [idOf(["players", n]), plainName(player)]
          : [idOf(["players", n, "name"]), plainName(String(player?.name ?? ""))],
      ),
    );
    return this.#members({
      id: idOf([]),
      path: [],
      label: "",
      schema: this.#plain(this.#root),
      value,
      depth: 0,
      set() {},
    });
  }

  /** @param {Member} member @returns {Child} */
  #members({ path, schema, value, depth }) {
    const members = Object.entries(schema.properties).map(([key, inner]) => {
      if (!(key in value)) value[key] = this.#blank(inner);
      const set = (/** @type {unknown} */ next) => {
        value[key] = next;
        this.#changed();
      };
      return {
        id: idOf([...path, key]),
        path: [...path, key],
        label: titled(key),
        schema: this.#plain(inner),
        value: value[key],
        depth: depth + 1,
        set,
      };
    });
    const inputs = members.filter((member) => !isSection(member.schema)).map((member) => this.#input(member));
    const values = inputs.length > 0 && h("div", { class: ["inputs", !depth && "card"] }, inputs);
    const sections = members.filter((member) => isSection(member.schema)).map((member) => this.#section(member));
    return depth ? [values, sections] : [sections, values];
  }

  /** @param {Member} member @returns {Child} */
  #section(member) {
    const { id, label, schema, value, depth, set } = member;
    const { nullable, default: _, ...present } = schema;
    const include =
      nullable &&
      toggle(`${id}-wanted`, `Fill in: ${label}`, value !== null, (on) => set(on ? this.#blank(present) : null));
    const list = schema.type === "array";
    const body = value !== null && (list ? this.#list(member) : this.#members(member));
    // What a table cannot do without is open; the rest waits behind its heading.
    const open = !("default" in schema) && list && (depth < 3 || !isSection(this.#plain(schema.items ?? {})));
    return h(
      "details",
      { key: id, class: ["group", depth === 1 && "card"], open: open && Boolean(value?.length) },
      h(
        "summary",
        { id: schema.type === "array" && !schema.items ? null : id },
        label,
        list && value && h("span", { class: "tag" }, value.length),
      ),
      h("div", { class: "stack" }, help(schema), this.#remark(id), include, body),
    );
  }

  /** @param {Member} member @returns {Child} */
  #list(member) {
    const { id, path, label, schema, value, depth, set } = member;
    if (!schema.items) return this.#input(member);
    const items = this.#plain(schema.items);
    const rows = /** @type {unknown[]} */ (value).map((item, n) => {
      const name = `${singular(label)} ${n + 1}`;
      const put = (/** @type {unknown} */ next) => set(Object.assign(value, { [n]: next }));
      const inner = {
        id: idOf([...path, n]),
        path: [...path, n],
        label: name,
        schema: items,
        value: item,
        depth,
        set: put,
      };
      const drop = () => {
        this.#removed = { id, n, item };
        set(value.filter((/** @type {unknown} */ _, /** @type {number} */ other) => other !== n));
      };
      const remove = value.length > (schema.minItems ?? 0) && button("×", drop, { "aria-label": `Remove ${name}` });
      if (!items.properties) return h("div", { key: n, class: "item" }, this.#input(inner), remove);
      const contents = h("div", { class: "stack" }, this.#members(inner));
      return h("fieldset", { key: n, class: "item record" }, h("legend", {}, name), contents, remove);
    });
    const add = () => set([...value, this.#blank(schema.items)]);
    const room = value.length < (schema.maxItems ?? Infinity);
    const removed = this.#removed?.id === id && this.#removed;
    const putBack = (/** @type {{n: number, item: unknown}} */ { n, item }) => {
      this.#removed = null;
      set([...value.slice(0, n), item, ...value.slice(n)]);
    };
    const noun = singular(label).toLowerCase();
    return [
      h("div", { class: "items" }, rows),
      room &&
        h(
          "div",
          { class: "row" },
          button(`Add ${noun}`, add),
          removed && button(`Put back the ${noun} that was removed`, () => putBack(removed)),
        ),
    ];
  }

  /** @param {Member} member */
  #input({ id, label, schema, value, set }) {
    const remark = this.#remark(id);
    const marks = remark && { "aria-invalid": this.#mistake?.id === id || null, "aria-describedby": `${id}-remark` };
    if (schema.type === "boolean") return h("div", { key: id }, toggle(id, label, Boolean(value), set), help(schema));
    if (schema.enum) {
      const options = [...(schema.nullable ? [""] : []), ...schema.enum].map((each) => ({
        value: each,
        label: titled(`${each}`),
      }));
      return labelled(
        id,
        label,
        select({ id, value, ...marks }, options, (next) => set(next === "" ? null : next)),
        remark,
        help(schema),
      );
    }
    const numeric = ["integer", "number"].includes(schema.type);
    if (!numeric && schema.type !== "string")
      return labelled(id, `${label} (JSON)`, jsonBox(id, value, set), remark, help(schema));
    const oninput = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: { value: text } }) =>
      set(text === "" && (numeric || schema.nullable) ? null : numeric ? Number(text) : text);
    const [bounds, count] = numeric
      ? [{ type: "number", min: schema.minimum, max: schema.maximum }]
      : limit(id, lengthOf(value ?? ""), schema.maxCharacters ?? schema.maxLength);
    // A number that is being typed, such as "1.", must not be rewritten.
    const focused = /** @type {HTMLInputElement | null} */ (document.activeElement);
    const typing = numeric && focused?.id === id && Number(focused.value) === Number(value);
    const box = h("input", {
      id,
      ...bounds,
      ...marks,
      value: typing ? undefined : value,
      autocomplete: "off",
      oninput,
    });
    return labelled(id, label, box, count, remark, help(schema));
  }
}

/** For a shape that has no inputs of its own. Broken JSON goes as text, and the table says what it wanted instead.
 * @param {string} id @param {unknown} value @param {(value: unknown) => void} set */
function jsonBox(id, value, set) {
  const oninput = (/** @type {{currentTarget: HTMLInputElement}} */ { currentTarget: box }) => {
    try {
      set(JSON.parse(box.value));
    } catch {
      set(box.value);
    }
  };
  return h("textarea", { id, value: document.activeElement?.id === id ? undefined : JSON.stringify(value), oninput });
}
