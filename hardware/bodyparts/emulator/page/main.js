// The emulator's page: it shows what the chips and pins hold, and presses mock pins.

import { Api, gmToken } from "/static/api.js";
import { h } from "/static/dom.js";
import { Buzzer } from "./buzzer.js";
import { CameraView } from "./camera.js";
import { CloseUp } from "./closeup.js";
import { Hands } from "./hands.js";
import { Stage } from "./stage.js";
import { Tower } from "./tower.js";
import { offerTrueSize } from "./truesize.js";

const NO_TOKEN = "Open the link that `bodyparts emulate` printed in its terminal. It carries the GM's key.";
const PATIENCE_MS = 5000;
const RELEASE_TRIES = 3;
const TROUBLE_MS = 4000;

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const token = gmToken();
const api = new Api(token);
const buzzer = new Buzzer();

/** @param {string} id @param {string} words */
function put(id, words) {
  if (byId(id).textContent !== words) byId(id).textContent = words;
}

let advice = "";
/** @type {ReturnType<typeof setTimeout> | undefined} */
let trouble;

/** @param {string} [words] */
function advise(words = advice) {
  advice = words;
  clearTimeout(trouble);
  put("advice", advice);
}

/** An error takes the advice's place until an input gets through, or for a few seconds. @param {Error} error */
function complain(error) {
  clearTimeout(trouble);
  put("advice", error.message);
  trouble = setTimeout(advise, TROUBLE_MS);
}

/** A release is tried again, since it does nothing twice and the robot is waiting for it.
 * @param {Record<string, unknown>} input @returns {Promise<any>} */
async function post(input, tries = input.down === false ? RELEASE_TRIES : 1) {
  try {
    const answer = await api.post("/api/emulator/inputs", input, input.input === "tower" ? undefined : PATIENCE_MS);
    advise();
    return answer;
  } catch (error) {
    complain(/** @type {Error} */ (error));
    return tries > 1 ? post(input, tries - 1) : undefined;
  }
}

/** Inputs go one after another, so that they reach the pins in the order that they were made. */
let queue = Promise.resolve();
/** The number of the picture on show. A press is judged by its labels, however late it arrives. @type {number | undefined} */
let seen;
/** @type {import("./hands.js").Send} */
function send(input) {
  buzzer.wake();
  if (input.input !== "tower") closeUp.follow(String(input.input));
  const made = input.ms === 0 && input.down ? { ...input, seen } : input;
  queue = queue.then(() => post(made));
  return queue;
}

const tower = new Tower(send);
const hands = new Hands(send, (place, down) => stage.buttons[place].classList.toggle("pressed", down));
/** @type {Stage} */
const stage = new Stage(byId("stage"), hands, tower, send);
const closeUp = new CloseUp(byId("close-up"), hands, stage.turners, tower.faces);
offerTrueSize(byId("true-size"), byId("ruler"));
hands.listenToKeys(
  (steps) => stage.turn(steps),
  () => tower.drop(),
);

byId("sound").addEventListener("click", () => {
  buzzer.on = !buzzer.on;
  byId("sound").setAttribute("aria-pressed", String(buzzer.on));
});

/** @type {CameraView | null} */
let camera = null;

function follow() {
  const picture = /** @type {import("./stage.js").Picture} */ ({});
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/emulator/live`);
  socket.addEventListener("open", () => socket.send(JSON.stringify({ token })));
  socket.addEventListener("message", (event) => {
    const changed = JSON.parse(event.data);
    if (changed.error) return;
    stage.show(Object.assign(picture, changed), changed);
    closeUp.show(picture);
    seen = changed.number ?? seen;
    hands.holdMs = picture.hold_ms;
    if ("camera" in changed) {
      camera?.close();
      camera = changed.camera && new CameraView(api, changed.camera, () => tower.drop());
      if (camera) byId("advice").parentElement?.after(camera.element);
    }
    camera?.light(picture.tray_light);
    buzzer.play(picture.tone);
    if ("advice" in changed) advise(picture.advice);
    put("title", picture.title);
    put("chord", picture.chord);
    put("latest", picture.story[0] ?? "");
    put("time", picture.time);
    if (changed.story) byId("story").replaceChildren(...picture.story.map((label) => h("li", {}, label)));
    document.documentElement.dataset.link = "live";
  });
  socket.addEventListener("close", (event) => {
    buzzer.play(null);
    document.documentElement.dataset.link = "lost";
    const refused = event.code === 4401 || event.code === 4403;
    advise(refused ? NO_TOKEN : "The robot has stopped. The game is saved, and this page waits for it.");
    if (!refused) setTimeout(follow, 1000);
  });
}

follow();
