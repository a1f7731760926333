// The player's page: whether this phone is joining, waiting to be admitted, or in a seat.

import { Api, Refused, secretFromAddress, store, stored } from "./api.js";
import { byId, patch } from "./dom.js";
import { sentence, toast } from "./feedback.js";
import { JoinScreen, waitingRoom } from "./join.js";
import { announce, clearOfDock, seatPage } from "./seat.js";
import { Shell } from "./shell.js";

const SIGNED_OUT = "You are signed out: your player has no seat at this table now.";

/** @type {Shell | null} */
let shell = null;
/** @type {JoinScreen | null} */
let joining = null;

function redraw() {
  if (shell) shell.redraw();
  else patch(byId("page"), joining?.draw());
}

/** @param {string | null} problem Null leaves the join screen. */
function showJoining(problem) {
  joining?.close();
  joining = problem === null ? null : new JoinScreen(problem, { redraw, token: sit });
}

/** @param {string} problem Why the last seat was lost, if it was. */
function leave(problem) {
  shell?.close();
  shell = null;
  store("seat", null);
  showJoining(problem);
  redraw();
}

async function giveUp() {
  const leaving = shell;
  const stepOut = leaving?.view?.choices.find(({ command }) => command.do === "leave-lobby");
  try {
    if (stepOut) await leaving?.api.post("/api/commands", stepOut.command);
    await leaving?.api.delete("/api/seats");
  } catch (error) {
    if (!(error instanceof Refused && error.status === 401)) return toast(sentence(error));
  }
  leave("");
}

/** @param {string} token A new one. */
function sit(token) {
  const old = stored("seat");
  shell?.close();
  // If this is lost the old token is merely unused, since nothing holds it any more.
  if (old && old !== token) new Api(old).delete("/api/seats").catch(() => {});
  store("seat", token);
  store("read", null);
  store("greet", "yes");
  play(token);
}

/** @param {string} token */
function play(token) {
  showJoining(null);
  /** @type {Shell} */
  const own = new Shell(token, {
    draw: (frame) => joining?.draw() ?? (frame.view.player ? seatPage(frame, own, giveUp) : waitingRoom(giveUp)),
    changed(view, before) {
      // The token is kept, since an undo may give its player back their seat.
      const out = view.standing === "unseated";
      if (out !== Boolean(joining)) showJoining(out ? SIGNED_OUT : null);
      announce(view, before);
    },
    drawn: clearOfDock,
    refused: leave,
  });
  shell = own;
}

secretFromAddress("code");
addEventListener("hashchange", () => secretFromAddress("code"));
const token = stored("seat");
if (token) play(token);
else leave("");
