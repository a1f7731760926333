// A first evening on every page: the offer, the lobby in the sheet's place, and the practice round the sheet.

import { store } from "../api.js";
import { h } from "../dom.js";
import { attempt } from "../feedback.js";
import { once } from "../sending.js";
import { answers, naming, tiles, whoIsIn } from "./gathering.js";
import { Invitation } from "./invitation.js";
import { Teacher } from "./teacher.js";

/** @param {View | null} view */
const pageOf = (view) => `${view?.lobby?.phase} ${view?.lobby?.lesson?.number}`;

/** Whether the lobby is drawn in place of the game's sheet. @param {View} view */
export const isGathering = ({ lobby }) => ["gathering", "deciding", "rules", "over"].includes(lobby?.phase ?? "");

/** Whether the lobby or the practice is on, so that nothing counts yet. @param {View} view */
export const isBeforeGame = ({ lobby }) => Boolean(lobby && lobby.phase !== "offered");

/** This viewer's ways on, with everyone else's put away. @param {Ui} ui @param {string} verb */
function way(ui, verb) {
  const all = ui.choices({ do: verb });
  ui.take(all);
  return all.filter(({ owner }) => owner === ui.player);
}

export class FirstEvening {
  #shell;
  #invitation;

  /** @param {import("../shell.js").Shell} shell */
  constructor(shell) {
    this.#shell = shell;
    this.teacher = new Teacher(shell);
    this.#invitation = new Invitation(() => shell.redraw());
  }

  /** @param {View} view @param {View | null} before */
  heard(view, before) {
    const me = view.lobby?.guests.find(({ player }) => player === view.player);
    if (me && !isGathering(view) && before && isGathering(before)) store("greet", me.named ? null : "yes");
    else if (view.player && isGathering(view)) store("greet", null);
    // What to do next is at the top.
    if (view.player && before?.lobby && before.lobby.phase !== "offered" && pageOf(view) !== pageOf(before)) {
      scrollTo(0, 0);
    }
    return this.teacher.follow(view);
  }

  /** What goes above the sheet, or in its place. @param {View} view @param {Ui} ui @param {() => Child} sheet */
  draw(view, ui, sheet) {
    const { lobby } = view;
    if (ui.mode === "print") return [sheet(), this.teacher.paper()];
    if (ui.mode === "tv" && new URLSearchParams(location.search).has("rules")) return this.teacher.rules();
    if (lobby && isGathering(view)) return this.#gathering(view, ui, lobby);
    const practising = lobby && lobby.phase !== "offered";
    const above = practising ? lesson(ui, lobby) : [lobby && this.#offer(view), this.teacher.tip(view, ui)];
    return [
      above,
      practising && view.host && naming(view, ui, lobby),
      sheet(),
      ui.mode === "console" && this.teacher.folded(),
    ];
  }

  /** @param {View} view */
  #offer(view) {
    if (!view.player && !view.host) return null;
    const onclick = () => attempt(once({ do: "open-lobby" }, () => this.#shell.api.post("/api/lobby", {})));
    return h(
      "section",
      { class: "offer card spread" },
      h("p", {}, h("b", {}, "A first evening?"), view.host && " The robot seats everyone and teaches the game."),
      h("button", { class: ["button small", view.host && "primary"], onclick }, "Open the lobby"),
    );
  }

  /** @param {View} view @param {Ui} ui @param {Wire.LobbyView} lobby */
  #gathering(view, ui, lobby) {
    const { phase, guests } = lobby;
    const me = guests.find(({ player }) => player === ui.player);
    const { form, save } = ui.player ? answers(ui, me) : { form: null, save: () => {} };
    // What is typed is sent at the next tap anywhere, so that nobody's name waits on a button.
    const onclick = (/** @type {{target: Element}} */ { target }) => target.closest(".answers button") || save();
    const onward = way(ui, "move-on");
    const skip = ui.place(way(ui, "play-now"), { small: true, look: "quiet" });
    // A newcomer has one thing to do first, and it is not to move everyone on.
    const isNew = ui.player && !me?.named && !me?.station;
    if (!isNew && (onward.length || skip))
      ui.dock(h("div", { class: "onward", onclick }, skip, ui.place(onward, { small: true })));
    const board =
      phase === "rules"
        ? [!me?.named && form, this.teacher.rules("title")]
        : [
            (phase === "gathering" || !me?.named) && form,
            tiles(view, ui, me),
            ui.player &&
              ui.place(
                ui.choices(({ group }) => group),
                { small: true },
              ),
            whoIsIn(view, ui, guests),
            phase === "deciding" && me?.named && form,
            this.teacher.firstRule(),
          ];
    const leave =
      ui.player && ui.place(ui.choices({ do: "leave-lobby" }), { small: true, look: "quiet", label: "Step out" });
    // The console has no use for the players' own questions, or for the robot's.
    ui.take(ui.choices(({ owner, gesture }) => owner || gesture));
    return h(
      "div",
      { class: "lobby", onclick },
      !ui.player && phase === "gathering" && this.#invitation.draw(),
      h("div", { class: "stack" }, view.host && naming(view, ui, lobby), board, phase === "gathering" && leave),
    );
  }
}

/** @param {Ui} ui @param {Wire.LobbyView} lobby */
function lesson(ui, { lesson }) {
  const [onward, skip] = [way(ui, "move-on"), way(ui, "play-now")];
  if (!lesson && onward.length) ui.dock(ui.place(onward));
  return h(
    "section",
    { class: "lesson card stack" },
    h("p", { class: "eyebrow" }, lesson ? `Practice ${lesson.number} of ${lesson.of}: nothing counts` : "Practice"),
    h("h2", {}, lesson?.title ?? "You are ready"),
    h("p", {}, lesson?.text ?? "None of that counted. The real game starts afresh."),
    lesson && ui.place([...onward, ...skip], { small: true, look: "quiet" }),
  );
}
