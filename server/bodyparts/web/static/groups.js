// The choices that a sheet left alone, under their headings.

import { h } from "./dom.js";
import { nameOf } from "./offers.js";
import { house } from "./widgets.js";

// A longer group starts folded, and so do all of them when there are many.
const LONG = 6;
const MANY = 14;

/** @typedef {{key: number, open: boolean}} Fold Outlives its element, which goes whenever its choices do. */

/** @type {Map<string, Fold>} By its members, since a heading's words may change. */
const folds = new Map();
let made = 0;

/** @param {string[]} marks The surest first. @param {boolean} open At first sight. @param {Fold[]} [taken] */
export function foldOf(marks, open, taken = []) {
  const known = marks.map((mark) => folds.get(mark)).find((fold) => fold && !taken.includes(fold));
  const fold = known ?? { key: made++, open };
  for (const mark of marks) folds.set(mark, fold);
  return fold;
}

/** A heading that stays as its user left it. @param {Fold} fold
 * @param {{class?: string, forced?: boolean}} options `forced` opens it for now. @param {Child[]} children */
export function folding(fold, { class: look, forced }, ...children) {
  const ontoggle = (/** @type {{currentTarget: HTMLDetailsElement}} */ event) => {
    if (!forced) fold.open = event.currentTarget.open;
  };
  return h("details", { key: fold.key, class: ["group", look], open: forced || fold.open, ontoggle }, children);
}

/** @param {Ui} ui @param {Choice[]} choices @param {{small?: boolean}} [options] */
export function grouped(ui, choices, { small = false } = {}) {
  const names = [...new Set(["", ...choices.map((choice) => choice.group ?? "")])];
  /** @type {Fold[]} */
  const taken = [];
  return names.map((name) => {
    const members = choices.filter((choice) => (choice.group ?? "") === name);
    if (!name) return ui.place(members, { small });
    const ours = members.every((choice) => choice.house);
    const short = members.length <= LONG && (choices.length <= MANY || !members.some((choice) => choice.fields));
    const marks = [...members.map(nameOf), ...members.map(({ owner, command }) => `${owner} ${command.do}`)];
    const fold = foldOf(marks, short && names.length <= LONG + 2, taken);
    taken.push(fold);
    return folding(
      fold,
      { forced: members.some((choice) => choice.gesture === "key") },
      h("summary", {}, name, ours && house()),
      ui.place(members, { small, house: !ours }),
    );
  });
}
