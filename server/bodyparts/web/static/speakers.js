// The TV's sound: the robot's tunes, and the browser's voice. Both start off, and play only what the screen shows.

import { Api } from "./api.js";
import { h } from "./dom.js";
import { attempt } from "./feedback.js";

/** @typedef {[hertz: number, ms: number][]} Tune */

const VOLUME = 0.06;

/** The steps that have been added since. @param {View} view @param {View} before */
const newSteps = (view, before) => view.story.filter((line) => line.revision > before.revision);

class Tunes {
  /** @type {{audio: AudioContext, moods: Record<string, Tune>, seconds: Record<string, Tune>} | null} */
  #ready = null;
  /** @type {OscillatorNode | null} */
  #playing = null;
  #second = 0;
  on = false;

  async toggle() {
    // Made before any waiting, since a browser allows sound only in answer to a press.
    const audio = this.#ready?.audio ?? new AudioContext();
    const tunes = this.#ready ?? (await attempt(new Api(null).get("/api/tunes")));
    if (!tunes) return audio.close();
    this.#ready = { ...tunes, audio };
    this.on = !this.on;
    this.mood("happy");
  }

  /** @param {string} mood */
  mood(mood) {
    this.#play(this.#ready?.moods[mood]);
  }

  /** @param {View} view @param {number} left The countdown's milliseconds. */
  tick({ countdown }, left) {
    const [before, now] = [this.#second, countdown?.running ? Math.ceil(left / 1000) : 0];
    this.#second = now;
    // From the last second it has run out. From any other it was ended early, or paused.
    if (now === before - 1) this.#play(this.#ready?.seconds[now]);
  }

  /** It cuts short whatever was playing, as the buzzer does. @param {Tune | undefined} tune */
  #play(tune) {
    if (!(this.on && this.#ready && tune)) return;
    const { audio } = this.#ready;
    const [wave, volume] = [new OscillatorNode(audio, { type: "square" }), new GainNode(audio, { gain: 0 })];
    let time = audio.currentTime;
    for (const [hertz, ms] of tune) {
      if (hertz) wave.frequency.setValueAtTime(hertz, time);
      volume.gain.setTargetAtTime(hertz ? VOLUME : 0, time, 0.003);
      time += ms / 1000;
    }
    volume.gain.setTargetAtTime(0, time, 0.003);
    this.#playing?.disconnect();
    this.#playing = wave;
    wave.connect(volume).connect(audio.destination);
    wave.start();
    wave.stop(time + 0.05);
  }
}

class Voice {
  on = false;

  /** One that runs on this machine, since the table may have no internet. */
  get #voice() {
    const local = speechSynthesis.getVoices().filter((voice) => voice.localService);
    const language = navigator.language.split("-")[0];
    return local.find((voice) => voice.default) ?? local.find((voice) => voice.lang.startsWith(language)) ?? local[0];
  }

  get available() {
    return "speechSynthesis" in window && speechSynthesis.getVoices().length > 0;
  }

  /** @param {View} view */
  toggle(view) {
    this.on = !this.on;
    speechSynthesis.cancel();
    this.#scene(view);
  }

  /** @param {View} view @param {View} before */
  follow(view, before) {
    if (!this.on) return;
    const last = before.story.filter((line) => line.kind && line.kind !== "free-roll").at(-1);
    const undone = last && last.revision > (view.story.at(-1)?.revision ?? 0);
    if (undone || view.stage.scene?.id !== before.stage.scene?.id) speechSynthesis.cancel();
    const lines = newSteps(view, before);
    if (lines.some((line) => line.kind === "scene")) this.#scene(view);
    else this.#say(...(view.stage.scene?.revealed ?? []).filter((text) => isRevealedBy(lines, text, before)));
    this.#say(...lines.filter((line) => line.kind === "narration").map((line) => line.label));
  }

  /** @param {View} view */
  #scene({ stage: { scene } }) {
    if (scene) this.#say(scene.title, scene.text);
  }

  /** A sentence at a time, since some voices fall silent in a long utterance. @param {string[]} texts */
  #say(...texts) {
    if (!this.on) return;
    for (const sentence of texts.flatMap((text) => text.match(/.+?([.!?…]+["'”’)]*(?=\s)|$)/gm) ?? [])) {
      const utterance = new SpeechSynthesisUtterance(sentence.trim());
      utterance.voice = this.#voice ?? null;
      speechSynthesis.speak(utterance);
    }
  }
}

/** @param {Wire.StoryLine[]} lines @param {string} secret @param {View} before */
function isRevealedBy(lines, secret, before) {
  return lines.some((line) => line.kind === "reveal") && !before.stage.scene?.revealed.includes(secret);
}

export class Speakers {
  #tunes = new Tunes();
  #voice = new Voice();
  #redraw;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.#redraw = redraw;
    window.speechSynthesis?.addEventListener?.("voiceschanged", redraw);
    // Speech would otherwise go on after a reload, with the switch off.
    addEventListener("pagehide", () => window.speechSynthesis?.cancel());
  }

  /** @param {View} view @param {View | null} before */
  changed(view, before) {
    if (!before) return;
    const step = newSteps(view, before).at(-1);
    if (step && step === view.story.at(-1)) this.#tunes.mood(view.mood);
    this.#voice.follow(view, before);
  }

  /** The two switches. @param {View} view @param {number} left The countdown's milliseconds. */
  draw(view, left) {
    this.#tunes.tick(view, left);
    const lever = (/** @type {string} */ words, /** @type {boolean} */ on, /** @type {() => unknown} */ toggle) => {
      const onclick = async () => {
        await toggle();
        this.#redraw();
      };
      return h("button", { key: words, class: "button small quiet", "aria-pressed": on, onclick }, words);
    };
    return h(
      "div",
      { class: "switches" },
      lever("Sounds", this.#tunes.on, () => this.#tunes.toggle()),
      this.#voice.available && lever("Read aloud", this.#voice.on, () => this.#voice.toggle(view)),
    );
  }
}
