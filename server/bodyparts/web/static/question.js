// Asks before something is destroyed or replaced. No is always there, and has the focus.

import { h } from "./dom.js";
import { holdButton } from "./hold.js";
import { spendPress } from "./sending.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} warning What will happen, by name.
 * @property {string} yes The words on the button that goes ahead.
 * @property {boolean} [grave] That button is red, and takes a hold.
 * @property {(view: View) => boolean} [stands] Whether a new view leaves the question true.
 */

/** @type {{question: Question, dialog: HTMLDialogElement} | null} */
let open = null;

/** @param {Question} question @returns {Promise<boolean>} */
export function ask(question) {
  if (open) return Promise.resolve(false);
  spendPress();
  const { title, warning, yes, grave } = question;
  const agree = () => dialog.close("yes");
  const dialog = /** @type {HTMLDialogElement} */ (
    h(
      "dialog",
      { class: ["question", grave && "grave"], "aria-labelledby": "question", "aria-describedby": "warning" },
      h(
        "div",
        { class: "stack" },
        h("h2", { id: "question" }, title),
        h("p", { id: "warning" }, warning),
        h("button", { class: "button", autofocus: true, onclick: () => dialog.close() }, "No, go back"),
        grave
          ? holdButton({ class: "button choice danger" }, agree, h("span", { class: "words" }, yes))
          : h("button", { class: "button primary", onclick: agree }, yes),
      ),
    )
  );
  open = { question, dialog };
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      open = null;
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}

/** Takes back a question that the table has overtaken, and says whether it did. @param {View | null} view */
export function withdrawQuestion(view) {
  if (!open?.dialog.open || (view && open.question.stands?.(view) !== false)) return false;
  open.dialog.close();
  return true;
}
