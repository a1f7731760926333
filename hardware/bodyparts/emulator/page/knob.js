// Turning the dial's knob by dragging round it, or with the wheel.

// A finger wobbles a little in any push.
const WOBBLE_PIXELS = 6;
const CLICK_RADIANS = Math.PI / 5;

/** @param {HTMLElement} knob @param {import("./hands.js").Hands} hands @param {(steps: number) => void} turn */
export function makeTurnable(knob, hands, turn) {
  /** @type {{start: PointerEvent, angle: number} | null} */
  let grip = null;
  /** @param {PointerEvent} event */
  const angleOf = (event) => {
    const { x, y, width, height } = knob.getBoundingClientRect();
    return Math.atan2(event.clientY - y - height / 2, event.clientX - x - width / 2);
  };
  knob.addEventListener("wheel", (event) => {
    event.preventDefault();
    if (Math.abs(event.deltaY) > 3) turn(Math.sign(event.deltaY));
  });
  knob.addEventListener("pointerdown", (event) => {
    knob.setPointerCapture(event.pointerId);
    grip = { start: event, angle: angleOf(event) };
  });
  knob.addEventListener("lostpointercapture", () => {
    grip = null;
  });
  knob.addEventListener("pointermove", (event) => {
    if (grip?.start.pointerId !== event.pointerId) return;
    if (Math.hypot(event.clientX - grip.start.clientX, event.clientY - grip.start.clientY) > WOBBLE_PIXELS) {
      hands.cancel(event);
    } else if (knob.classList.contains("pressed")) return;
    const swept = angleOf(event) - grip.angle;
    const shortest = Math.atan2(Math.sin(swept), Math.cos(swept));
    if (Math.abs(shortest) < CLICK_RADIANS) return;
    grip.angle = angleOf(event);
    turn(Math.sign(shortest));
  });
}
