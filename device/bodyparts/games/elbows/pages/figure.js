// A fighter as SVG. As on the stations, its left is drawn on the left.

/** @import { FighterView as Fighter } from "./view.d.ts" */

/** On the left side: each joint, the far end of what it holds, and how thick that is. */
const BONES = {
  shoulder: [39, 42, 30, 64, 8],
  elbow: [30, 64, 17, 81, 7],
  hand: [17, 81, 13, 86, 11],
  hip: [51, 82, 43, 105, 10],
  knee: [43, 105, 43, 127, 9],
  ankle: [43, 127, 31, 134, 8],
};

/** Each is drawn upward from the grip. */
const GEAR = /** @type {Record<string, string>} */ ({
  tool: "M-2 8V-7h-6v-3h4v-28l4-8 4 8v28h4v3h-6V8z",
  sphere: "M-2 8V-9l-7-6v-11h3v8H6v-8h3v11l-7 6V8zM0-21a6 6 0 1 1 .1 0z",
  disk: "M-2 8V-11h-6v-4H8v4H2V8zM0-17a9 9 0 1 1 .1 0zM0-22a4 4 0 1 0-.1 0z",
  rocket: "M-2 8V-8h-5v-10H7v10H2V8zM-7-20l3-6v-9l4-8 4 8v9l3 6z",
  blaster: "M-2 8V-7h-5l2-17h3v7h4v-7h3l2 17H2V8zM-1-26l1-7h-4l6-12-1 9h4z",
  spinner: "M0 9a9 9 0 1 1 .1 0zM-1-1v-5l-5 5zM1-1h5l-5-5zM1 1v5l5-5zM-1 1h-5l5 5z",
});
const GRIPS = /** @type {Record<string, string>} */ ({
  left: "13 86",
  right: "107 86",
  back: "89 24",
  "back-2": "31 24",
});
const TURNS = /** @type {Record<string, number>} */ ({ front: 0, left: 90, back: 180, right: 270 });

const TOA_MASK = "M60 3l11 4 4 11-4 12-7 6h-8l-7-6-4-12 4-11z";
const ENEMY_MASK = "M44 1l8 7h16l8-7-1 19-7 10-3 7-5-4-5 4-3-7-7-10z";

/**
 * @param {Ui} ui
 * @param {Fighter} fighter
 * @param {boolean} masked
 */
function head({ h }, fighter, masked) {
  return masked
    ? [
        h("path", { class: "elbows-plate", d: fighter.player ? TOA_MASK : ENEMY_MASK }),
        h("path", { class: "elbows-hole", d: "M49 15l9 3-1 4-6-1zM71 15l-9 3 1 4 6-1zM56 27h8v2h-8z" }),
      ]
    : [
        h("rect", { class: "elbows-steel", x: 52, y: 12, width: 16, height: 22, rx: 6 }),
        h("path", { class: "elbows-hole", d: "M55 18h3v5h-3zM62 18h3v5h-3zM57 28h6v2h-6z" }),
      ];
}

/**
 * One side's limbs, as far as `shown` says.
 * @param {Ui} ui
 * @param {string} side
 * @param {(piece: string) => boolean} shown
 * @param {boolean} ghost
 */
function limbs({ h }, side, shown, ghost = false) {
  const bones = Object.entries(BONES).filter(([joint]) => shown(`${side}-${joint}`));
  return h(
    "g",
    { transform: side === "right" && "matrix(-1 0 0 1 120 0)" },
    bones.map(([, [x1, y1, x2, y2, width]]) =>
      h("line", { class: ghost ? "elbows-ghost" : "elbows-bone", x1, y1, x2, y2, style: { "--thick": width } }),
    ),
    !ghost &&
      bones.map(([joint, [cx, cy]]) =>
        h("circle", { class: ["elbows-joint", `elbows-${joint}`], cx, cy, r: joint === "shoulder" ? 7 : 5 }),
      ),
  );
}

/**
 * @param {Ui} ui
 * @param {string} piece
 * @param {boolean} broken
 */
function stump({ h }, piece, broken) {
  const [side, joint] = piece.split("-");
  const [x, y] = joint ? BONES[/** @type {keyof typeof BONES} */ (joint)] : [60, 28];
  const at = `translate(${side === "right" ? 120 - x : x} ${y})`;
  if (!broken) return h("circle", { class: "elbows-socket", r: 4, transform: at });
  return h("path", { class: "elbows-snap", d: "M-6-6L6 6M6-6L-6 6", transform: at });
}

/**
 * A struck joint, and what hangs from it.
 * @param {Ui} ui
 * @param {Fighter} fighter
 * @param {string} piece
 */
function flying(ui, fighter, piece) {
  const [side, joint] = piece.split("-");
  if (!joint) return head(ui, fighter, piece === "mask" || !fighter.fallen.mask);
  const joints = Object.keys(BONES);
  const from = joints.indexOf(joint);
  const hanging = joints.slice(from, from < 3 ? 3 : 6).map((each) => `${side}-${each}`);
  return limbs(ui, side, (each) => hanging.includes(each));
}

/**
 * @param {Ui} ui
 * @param {Fighter} fighter
 * @param {string[]} struck The pieces that the last step knocked off.
 * @param {number} revision
 */
export function figure(ui, fighter, struck = [], revision = 0) {
  const { h } = ui;
  const missing = (/** @type {string} */ piece) => fighter.missing.some((each) => each === piece);
  const lost = Object.keys(fighter.fallen).join(", ").replaceAll("-", " ");
  const face = head(ui, fighter, !missing("mask"));
  return h(
    "svg",
    {
      class: ["elbows-figure", `elbows-${fighter.frame}`],
      viewBox: "0 0 120 142",
      role: "img",
      "aria-label": lost ? `${fighter.name}, without ${lost}` : `${fighter.name}, whole`,
    },
    ["left", "right"].map((side) => [limbs(ui, side, missing, true), limbs(ui, side, (piece) => !missing(piece))]),
    h("path", { class: "elbows-steel", d: "M56 32h8v46h5v8H51v-8h5z" }),
    h("path", {
      class: "elbows-plate",
      d: `M43 39h34l1 12${fighter.frame === "sturdy" ? "-3 22H45l-3-22" : "-12 20H54L42 51"}z`,
    }),
    h("circle", { class: "elbows-joint elbows-elbow", cx: 60, cy: 50, r: 3.5 }),
    missing("head")
      ? [
          h("circle", { class: "elbows-ghost", cx: 60, cy: 19, r: 11 }),
          h("g", { transform: "translate(59 111) scale(.8)" }, face),
          fighter.facing &&
            h("path", {
              class: "elbows-arrow",
              d: "M-2-6h4v5h4L0 6l-6-7h4z",
              transform: `translate(107 103) rotate(${TURNS[fighter.facing]})`,
            }),
        ]
      : face,
    Object.entries(fighter.gear).map(([slot, item]) =>
      h("path", {
        class: "elbows-steel",
        d: GEAR[item.kind],
        "fill-rule": "evenodd",
        transform: `translate(${GRIPS[slot]})`,
      }),
    ),
    Object.entries(fighter.fallen).map(([piece, { broken }]) => piece !== "mask" && stump(ui, piece, broken)),
    struck.map((piece) =>
      h(
        "g",
        { key: `${revision}-${piece}`, class: "elbows-flying", style: { "--way": piece.startsWith("left") ? -1 : 1 } },
        flying(ui, fighter, piece),
      ),
    ),
  );
}
