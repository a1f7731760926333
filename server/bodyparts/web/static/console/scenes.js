// The adventure on the desk: the scene that is showing, every other scene, and the ways to get an adventure.

import { h } from "../dom.js";
import { attempt } from "../feedback.js";
import { isBeforeGame } from "../lobby/evening.js";
import { ask } from "../question.js";
import { paragraphs, sceneHeading } from "../stage.js";
import { nextScenes, turnTo } from "./at-hand.js";
import { character } from "./papers.js";
import { button, fileButton } from "./shared.js";

/** @import { Adventure, Editor, Shelf } from "./editor.js" */

/** @param {string} heading @param {Child[]} body */
const forGm = (heading, ...body) => h("div", { class: "for-gm stack" }, h("h3", { class: "eyebrow" }, heading), body);

/** @param {string} text */
const written = (text) => h("p", { class: "written", dir: "auto" }, text);

/** @param {View} view @param {string} verb */
const offered = (view, verb) => view.choices.filter((choice) => choice.command.do === verb);

/** @param {View} view @param {Ui} ui @param {Wire.ShownScene} scene @param {Wire.GmScene} known */
function showing(view, ui, scene, known) {
  const secrets = known.secrets.map(({ text, revealed }, n) => {
    const reveal = offered(view, "reveal-secret").filter((choice) => choice.command.number === n + 1);
    return h(
      "div",
      { key: n, class: ["secret", revealed && "out"] },
      h("div", { class: "aloud" }, paragraphs(text)),
      revealed
        ? h("span", { class: "tag warn" }, `Secret ${n + 1} is out`)
        : ui.place(reveal, { small: true, cost: false }),
    );
  });
  return h(
    "section",
    { key: scene.id, class: "card stack scene" },
    h("div", { class: "scene-heading" }, sceneHeading(scene)),
    h("div", { class: "aloud" }, paragraphs(scene.text)),
    known.notes && forGm("Only you: how to run it", written(known.notes)),
    secrets.length > 0 && forGm("Secrets", secrets),
    known.cast.length > 0 && forGm("Who is here", known.cast.map(character)),
    nextScenes(view, ui, view.choices),
    ui.place(offered(view, "hide-scene"), { small: true, look: "quiet" }),
  );
}

/** @param {View} view @param {Ui} ui @param {Wire.Billing} billing @param {Adventure | null | undefined} whole */
function between(view, ui, { title, summary }, whole) {
  return h(
    "section",
    { class: "card stack scene" },
    h("div", { class: "scene-heading" }, h("h2", { dir: "auto" }, title)),
    summary && h("p", { dir: "auto" }, summary),
    whole?.notes && forGm("Only you: before you start", written(whole.notes)),
    !isBeforeGame(view) &&
      h("p", { class: "dim" }, "No scene is showing. The one that you pick goes on the TV and the phones."),
    nextScenes(view, ui, view.choices),
  );
}

/** @param {View} view @param {Ui} ui @param {Shelf | undefined} shelf */
export function scene(view, ui, shelf) {
  const { adventure, scene } = view.stage;
  if (scene && view.desk?.scene) return showing(view, ui, scene, view.desk.scene);
  return adventure && between(view, ui, adventure, shelf?.adventure);
}

/** Each opens, to be read ahead. @param {View} view @param {Ui} ui @param {Adventure | null | undefined} whole */
function sceneList(view, ui, whole) {
  const { desk, stage } = view;
  const rows = (desk?.scenes ?? []).map(({ id, chapter, title, when, visited }, n, all) => {
    const full = whole?.scenes.find((each) => each.title === title);
    const ahead = full && [
      h("div", { class: "aloud" }, paragraphs(full.text)),
      full.notes && forGm("Only you: how to run it", written(full.notes)),
      full.secrets.length > 0 && forGm("Secrets", full.secrets.map(paragraphs)),
    ];
    const show = button(visited ? "Again" : "Show", () => turnTo(ui, { do: "show-scene", scene: id }), {
      class: ["button small", visited && "quiet"],
      "aria-label": `Show ${title}${visited ? " again" : ""}`,
    });
    return [
      chapter !== (all[n - 1]?.chapter ?? "") && h("li", { key: `chapter ${id}`, class: "eyebrow" }, chapter),
      h(
        "li",
        { key: id, class: "entry scene-line" },
        h(
          "details",
          { class: "group" },
          h("summary", {}, h("span", {}, title, when && h("span", { class: "dim" }, when))),
          h("div", { class: "stack" }, ahead),
        ),
        id === stage.scene?.id ? h("span", { class: "tag good" }, "Showing") : !isBeforeGame(view) && show,
      ),
    ];
  });
  return h("ul", { class: "entries" }, rows);
}

/** @param {View} view @param {Ui} ui @param {Shelf | undefined} shelf @param {import("./shared.js").Desk} desk @param {Editor} editor */
export function adventure(view, ui, shelf, desk, editor) {
  const loaded = view.stage.adventure;
  const load = async (/** @type {File} */ file) => {
    /** @type {Adventure} */
    const read = await desk.api.post("/api/adventure/from-toml", file);
    const warning = `${loaded?.title}, with any edits that you made here, gives way to ${file.name}.`;
    if (loaded && !(await ask({ title: "Replace the adventure?", warning, yes: "Yes, replace it", grave: true })))
      return;
    await desk.api.post("/api/adventure", read);
  };
  const open = fileButton("Load an adventure file", ".toml", (file) => attempt(load(file)));
  const write = (/** @type {string} */ words) =>
    button(editor.hasDraft(view) ? "Go on editing" : words, () => editor.open(view, shelf), { disabled: !shelf });
  if (!loaded) {
    const ready = (shelf?.shipped ?? []).map(({ id, title, summary, credit }) =>
      h(
        "li",
        { key: id, class: "entry" },
        h("div", { class: "blurb" }, h("h3", {}, title), h("p", {}, summary), h("p", { class: "help" }, credit)),
        button("Start", () => ui.send({ do: "start-adventure", name: id }), {
          class: "button small primary",
          "aria-label": `Start ${title}`,
        }),
      ),
    );
    return h(
      "section",
      { class: "card stack" },
      h("h2", {}, "Adventure"),
      h("p", { class: "dim" }, "Scenes to read aloud, with secrets that only you see. You can also play without one."),
      h("ul", { class: "entries" }, ready),
      h("div", { class: "row" }, open, write("Write your own")),
    );
  }
  const whole = shelf?.adventure;
  const closing = view.desk?.choices.find(({ command }) => command.do === "close-adventure");
  const close = async (/** @type {Choice} */ { label, warning = "", command, fingerprint }) => {
    if (await ask({ title: `${label}?`, warning, yes: "Yes, close it", grave: true }))
      ui.send({ ...command, fingerprint });
  };
  const download = () => attempt(desk.download(`${loaded.title}.toml`, "/api/adventure/to-toml", whole));
  return h(
    "section",
    { class: "card stack" },
    h("div", {}, h("h2", { dir: "auto" }, `Scenes of ${loaded.title}`), h("p", { class: "help" }, loaded.credit)),
    view.stage.scene &&
      whole?.notes &&
      h("details", { class: "group" }, h("summary", {}, "Before you start"), written(whole.notes)),
    sceneList(view, ui, whole),
    h(
      "div",
      { class: "row" },
      write("Edit"),
      button("Download", download, { disabled: !whole }),
      open,
      closing && button(closing.label, () => close(closing)),
    ),
  );
}
