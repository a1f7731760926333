// The Wi-Fi panel: which network the robot is on, and choosing another.

import { h, patch } from "../dom.js";
import { attempt } from "../feedback.js";
import { labelled } from "../fields.js";
import { button } from "./shared.js";

/** @typedef {{name: string, signal: number | null, security: string | null, known: boolean}} Network */
/** @typedef {{on: string | null, name: string | null, switching: boolean, problem: string | null, networks: Network[]}} Status */
/** @typedef {Network | "other" | "hotspot"} Wanted */

const POLL_MS = 3000;
const SIGNED_OUT = "A new network is a new address, so every phone is signed out, and so is this console.";

/** @param {Status} status */
function headline({ on, name }) {
  if (on === "hotspot") return `The robot is its own hotspot, ${name}.`;
  if (on === "network") return `The robot is on ${name}.`;
  return on === "cable" ? "The robot is on a cable." : "The robot has no network.";
}

/** @param {Network} network */
function about({ signal, security, known }) {
  const strength = signal === null ? "Not seen" : signal >= 60 ? "Strong" : signal >= 35 ? "Fair" : "Weak";
  const entry = security === "unsupported" ? "not supported" : security === "open" ? "open" : "needs a password";
  return `${strength}, ${known ? "known" : entry}`;
}

/** @param {HTMLElement} root @param {import("../api.js").Api} api */
export default function wifi(root, api) {
  /** @type {Status | undefined} */
  let status;
  /** @type {Wanted | null} */
  let wanted = null;
  let scanning = false;
  const typed = { name: "", password: "" };

  /** @param {Wanted | null} next */
  function choose(next) {
    wanted = next;
    typed.password = "";
    draw();
    /** @type {HTMLElement | null} */ (root.querySelector("form input, form button"))?.focus();
  }

  /** @param {Promise<Status | void>} request */
  async function take(request) {
    const before = status;
    status = (await request) ?? status;
    // After a failure the form comes back as it was, so that one wrong letter can be mended.
    if (before?.switching && !status?.switching && !status?.problem) return choose(null);
    draw();
  }

  async function scan() {
    scanning = true;
    draw();
    const answer = await attempt(api.post("/api/wifi", { do: "scan" }));
    scanning = false;
    await take(Promise.resolve(answer));
  }

  /** @param {"name" | "password"} field @param {string} label @param {Attributes} attributes */
  function box(field, label, attributes) {
    const id = `wifi-${field}`;
    const oninput = (/** @type {{currentTarget: HTMLInputElement}} */ event) => {
      typed[field] = event.currentTarget.value;
    };
    const plain = { autocapitalize: "none", autocomplete: "off", autocorrect: "off", spellcheck: "false" };
    return labelled(id, label, h("input", { id, value: typed[field], oninput, ...plain, ...attributes }));
  }

  /** @param {Wanted} target */
  function form(target) {
    const network = typeof target === "string" ? null : target;
    const onsubmit = (/** @type {Event} */ event) => {
      event.preventDefault();
      const join = { do: "join", name: network?.name ?? typed.name, password: typed.password };
      take(attempt(api.post("/api/wifi", target === "hotspot" ? { do: "hotspot" } : join)));
    };
    const title = target === "hotspot" ? "Start the hotspot" : `Join ${network?.name ?? "another network"}`;
    const label = !network ? "Password, if it has one" : network.known ? "Password, if it has changed" : "Password";
    const required = Boolean(network && !network.known);
    return h(
      "form",
      { class: "stack", onsubmit },
      h("h3", {}, title),
      target === "other" && box("name", "Its name", { required: true }),
      target !== "hotspot" && network?.security !== "open" && box("password", label, { required, minlength: 8 }),
      h("p", { class: "dim" }, SIGNED_OUT),
      h(
        "div",
        { class: "row" },
        h("button", { class: "button primary" }, "Switch"),
        button("Cancel", () => choose(null)),
      ),
    );
  }

  /** @param {Status} now */
  function list({ on, name, networks }) {
    const row = (/** @type {Network} */ network) =>
      h(
        "li",
        { key: network.name, class: "entry" },
        h("div", {}, h("h3", {}, network.name), h("p", { class: "dim" }, about(network))),
        on === "network" && network.name === name
          ? h("span", { class: "tag good" }, "Joined")
          : (network.known || network.security !== "unsupported") &&
              button("Join", () => choose(network), { "aria-label": `Join ${network.name}` }),
      );
    return [
      networks.length > 0 && h("ul", { class: "entries" }, networks.map(row)),
      on === "hotspot" &&
        h("p", { class: "dim" }, "A hotspot cannot look around, so this list is from before it began."),
      h(
        "div",
        { class: "row" },
        on !== "hotspot" &&
          button(scanning ? "Looking…" : "Look for networks", scan, { key: "scan", disabled: scanning }),
        button("Another network", () => choose("other")),
        on !== "hotspot" && button("Start the hotspot", () => choose("hotspot")),
      ),
    ];
  }

  function draw() {
    if (!status) return;
    const waiting = [
      h("h3", {}, "Switching. This can take two minutes."),
      h("p", {}, "When the chest shows a QR code, join that network and open the GM's console from the dial's menu."),
      h("p", { class: "dim" }, "If it fails, the robot comes back to this network, and this page says why."),
    ];
    patch(
      root,
      h(
        "div",
        { class: "stack" },
        h("div", { class: "stack", role: "status" }, status.switching ? waiting : h("p", {}, headline(status))),
        status.problem && h("p", { class: "problem", role: "alert" }, status.problem),
        !status.switching && (wanted ? form(wanted) : list(status)),
      ),
    );
  }

  async function poll() {
    // The table is out of reach in the middle of a switch, and the console's own banner says so.
    if (root.isConnected && !document.hidden) await take(api.get("/api/wifi").catch(() => {}));
    setTimeout(poll, POLL_MS);
  }

  poll();
}
