// Small pictures that every game may use.

import { h } from "./dom.js";

/** @type {Ui["pips"]} */
export function pips(filled, of, label) {
  const row = Array.from({ length: of }, (_, n) => h("i", { class: n < filled && "lit" }));
  return h("span", { class: "pips", role: "img", "aria-label": `${label}: ${filled} of ${of}` }, row);
}

// Each face's spots on a grid of three by three.
const SPOTS = ["4", "26", "246", "0268", "02468", "023568"];

/** @type {Ui["die"]} */
export function die(face, sides = 6) {
  const spots = [...((sides === 6 && SPOTS[face - 1]) || "")].map(Number);
  return h(
    "svg",
    { class: "die", viewBox: "0 0 40 40", role: "img", "aria-label": `Die showing ${face}` },
    sides === 6
      ? h("rect", { x: 1, y: 1, width: 38, height: 38, rx: 9 })
      : h("polygon", { points: "20,1 37,10 37,30 20,39 3,30 3,10" }),
    spots.map((n) => h("circle", { cx: 10.5 + 9.5 * (n % 3), cy: 10.5 + 9.5 * Math.floor(n / 3), r: 3.7 })),
    !spots.length && h("text", { x: 20, y: 27 }, face),
  );
}

export function house() {
  return h("span", { class: "house", title: "A house rule: ours, not the author's" }, "House rule");
}

/** Marked where its wording is this viewer's alone, so that they do not read it out. @param {Wire.StoryLine} line */
export function storyLine(line) {
  return [line.private && [h("span", { class: "tag" }, "Only you"), " "], line.label];
}

const LIGHTS = { on: "", off: "Off", slow: "Waiting", fast: "Now!" };

/** @param {View} view */
export function stations(view) {
  // A game says whose a station is only by putting their choices on it.
  const own = (view.player ? view.choices : []).flatMap((each) =>
    each.gesture === "key" ? [] : (each.stations ?? []),
  );
  const tiles = view.stations.map(({ n, title, value, detail, light }) =>
    h(
      "section",
      {
        key: n,
        class: [
          "card station",
          own.includes(n) && "mine",
          light === "off" && "down",
          ["slow", "fast"].includes(light) && "alert",
        ],
      },
      h(
        "div",
        { class: "spread" },
        h("h2", {}, title),
        own.includes(n) && h("span", { class: "tag good" }, "Yours"),
        LIGHTS[light] && h("span", { class: "tag" }, LIGHTS[light]),
      ),
      h("p", { class: "numeral well" }, value),
      h("p", { class: "dim" }, detail),
    ),
  );
  return h("div", { class: "stations grid" }, tiles);
}

const OPEN = "M24 30v6M40 30v6";
/** @type {Record<string, string>} The eyes and the mouth, as one stroke. */
const MOODS = {
  calm: `${OPEN}M27 45q5 3 10 0`,
  curious: "M24 32v4M40 28v8M30 46h5",
  happy: "M20 35q4-7 8 0M36 35q4-7 8 0M24 42q8 8 16 0",
  proud: "M20 34q4-5 8 0M36 34q4-5 8 0M26 45q9 3 14-3",
  worried: `${OPEN}M27 47q5-4 10 0`,
  strained: "M21 29l6 4-6 4M43 29l-6 4 6 4M23 46l4-2 5 2 5-2 4 2",
  hurt: "M21 30l6 6m0-6l-6 6M37 30l6 6m0-6l-6 6M26 47q6-5 12 0",
  dizzy: "M21 30l6 6m0-6l-6 6M40 29v8M24 46q4-4 8 0t8 0",
  asleep: "M20 34q4 4 8 0M36 34q4 4 8 0M31 46h2",
  talking: `${OPEN}M28 43h8v2a4 3 0 0 1-8 0z`,
};

/** @param {string} mood */
export function face(mood) {
  return h(
    "svg",
    { class: ["face", mood], viewBox: "0 0 64 64", "aria-hidden": true },
    h("path", { class: "ears", d: "M32 17V8M3 33v10M61 33v10" }),
    h("circle", { class: "bulb", cx: 32, cy: 7, r: 4.5 }),
    h("rect", { class: "head", x: 6, y: 15, width: 52, height: 46, rx: 14 }),
    h("rect", { class: "visor", x: 12, y: 21, width: 40, height: 33, rx: 9 }),
    h("path", { class: "features", d: MOODS[mood] ?? MOODS.calm }),
  );
}

/** @param {View} view */
export function banner(view) {
  const { title, detail, mood } = view.banner;
  return h(
    "div",
    { class: "banner" },
    face(view.countdown?.running ? "talking" : mood),
    h("div", {}, h("h1", {}, title), detail && h("p", { class: "dim" }, detail)),
  );
}
