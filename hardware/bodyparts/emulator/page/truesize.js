// Shrinks the robot until its panels are as large as the real glass. A browser does not know its pixels' size, so the
// viewer matches a bar to a bank card once.

import { store, stored } from "/static/api.js";

/** @param {HTMLElement} button @param {HTMLElement} ruler */
export function offerTrueSize(button, ruler) {
  const slider = /** @type {HTMLInputElement} */ (ruler.querySelector("input"));
  slider.value = stored("pixels-per-mm") ?? slider.value;
  const scale = () => document.body.style.setProperty("--mm", `${slider.value}px`);
  scale();
  slider.addEventListener("input", () => {
    scale();
    store("pixels-per-mm", slider.value);
  });
  button.addEventListener("click", () => {
    ruler.hidden = !document.body.classList.toggle("true-size");
    button.setAttribute("aria-pressed", String(!ruler.hidden));
  });
}
