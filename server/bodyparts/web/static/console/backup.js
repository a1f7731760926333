// The backup's panel: all saves in one file, and back again.

import { h, patch } from "../dom.js";
import { sentence } from "../feedback.js";
import { button, fileButton } from "./shared.js";

const PATIENCE_MS = 15 * 60_000;

/** @param {HTMLElement} root @param {import("../api.js").Api} api */
export default function backup(root, api) {
  const news = h("div", { class: "stack", role: "status" });
  let busy = false;

  /** @param {string} meanwhile @param {() => Promise<Child>} work */
  async function report(meanwhile, work) {
    if (busy) return;
    busy = true;
    patch(news, h("p", {}, meanwhile));
    patch(news, await work().catch((error) => h("p", { class: "problem" }, sentence(error))));
    busy = false;
  }

  async function download() {
    const href = URL.createObjectURL(await api.blob("/api/backup", undefined, PATIENCE_MS));
    h("a", { href, download: "bodyparts-saves.zip" }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    return h("p", {}, "Downloaded bodyparts-saves.zip.");
  }

  /** @param {File} file */
  async function restore(file) {
    const { restored, present, unreadable } = await api.post("/api/backup", file, PATIENCE_MS);
    return [
      restored.length > 0 && h("p", {}, `Restored ${restored.join(", ")}. Resume one under Saves.`),
      present.length > 0 && h("p", { class: "dim" }, `Here already: ${present.join(", ")}.`),
      unreadable.length > 0 && h("p", { class: "problem" }, `Damaged, or too new: ${unreadable.join(", ")}.`),
    ];
  }

  root.append(
    h(
      "div",
      { class: "stack" },
      h("p", { class: "dim" }, "One file holds every save, without the notes' text. Restoring never replaces a save."),
      h(
        "div",
        { class: "row" },
        button("Back up all saves", () => report("Packing the saves…", download)),
        fileButton("Restore a backup", ".zip", (file) => report("Restoring…", () => restore(file))),
      ),
      news,
    ),
  );
}
