// The droid's portrait. Each part loses its colour and gains holes as it wears, and hangs loose as Scrap.

/** @import { Droid } from "./types.d.ts" */

/** @type {Record<string, {shape: string, detail: string, holes: number[][]}>} */
const PIECES = {
  other: {
    shape: "M9 52h13v32H9a5 5 0 0 1-5-5V57a5 5 0 0 1 5-5zM10 52V30a6 6 0 1 1 4 0v22z",
    detail: "M15 58l-6 10h8l-6 10",
    holes: [
      [19, 80, 2.5],
      [5, 60, 3.5],
      [16, 21, 3.5],
      [20, 55, 5],
      [7, 80, 6],
    ],
  },
  leg: {
    shape: "M31 89h38v9h-3v22h5a6 6 0 0 1 6 6v3H55V98H45v31H23v-3a6 6 0 0 1 6-6h5V98h-3z",
    detail: "M35 108h9M56 108h9M35 120h9M56 120h9",
    holes: [
      [64, 114, 2.5],
      [35, 102, 3.5],
      [27, 127, 4],
      [66, 94, 5],
      [44, 116, 6],
    ],
  },
  torso: {
    shape: "M31 43h38a6 6 0 0 1 6 6v26l-9 11H34l-9-11V49a6 6 0 0 1 6-6z",
    detail: "M34 59h8l4-7 6 13 4-6h10M37 75h4M47 75h4M57 75h6",
    holes: [
      [69, 49, 3],
      [27, 70, 4.5],
      [60, 84, 5],
      [73, 64, 6.5],
      [36, 46, 8],
    ],
  },
  head: {
    shape:
      "M36 11h12V7a3.5 3.5 0 1 1 4 0v4h12a7 7 0 0 1 7 7v12a7 7 0 0 1-7 7h-8v3H44v-3h-8a7 7 0 0 1-7-7V18a7 7 0 0 1 7-7z",
    detail: "M38 21a3 3 0 1 0 6 0 3 3 0 1 0-6 0M56 21a3 3 0 1 0 6 0 3 3 0 1 0-6 0M43 31h14",
    holes: [
      [66, 32, 2.5],
      [32, 13, 4],
      [58, 11, 4],
      [31, 33, 5],
      [70, 17, 7],
    ],
  },
  arm: {
    shape: "M78 45h5a8 8 0 0 1 8 8v28a10 10 0 0 1 3 17l-3-3a5 5 0 1 0-9 0l-3 3a10 10 0 0 1 3-17V59h-4z",
    detail: "M83 68h7",
    holes: [
      [89, 75, 2],
      [88, 48, 3.5],
      [81, 63, 3.5],
      [95, 92, 4],
      [80, 82, 5],
    ],
  },
};

/**
 * @param {Ui} ui
 * @param {Droid} droid
 */
export function figure({ h }, droid) {
  const pieces = Object.entries(PIECES).map(([slot, { shape, detail, holes }]) => {
    const part = droid.parts[slot];
    return h(
      "g",
      { key: slot, "data-wear": part ? part.wear : "none" },
      h("path", { class: "droids-shape", d: shape }),
      h("path", { class: "droids-detail", d: detail }),
      holes.slice(0, part?.wear ?? 0).map(([cx, cy, r]) => h("circle", { cx, cy, r })),
    );
  });
  return h("svg", { class: "droids-figure", viewBox: "-2 -4 104 138", "aria-hidden": true }, pieces);
}
