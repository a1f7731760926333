// Builds elements from text that stays text, and patches a page to match them.

const SVG = new Set(
  `svg g defs use symbol path rect circle ellipse line polyline polygon text tspan title desc clipPath mask pattern
  marker linearGradient radialGradient stop filter feGaussianBlur feDropShadow image textPath`.split(/\s+/),
);
// What the user changes, so that the attribute no longer tells how it stands.
const LIVE = ["value", "checked"];

/** @type {WeakMap<Node, Attributes>} */
const declared = new WeakMap();

// A finger's click follows its release by a moment.
const CLICK_LAG_MS = 500;

/** @type {Map<unknown, Attributes | undefined>} What lay under the finger or the key when it went down. */
let pressed = new Map();
let releasing = 0;

/** @param {Event} event */
function press(event) {
  clearTimeout(releasing);
  if (event instanceof KeyboardEvent && event.repeat) return;
  pressed = new Map(event.composedPath().map((node) => [node, declared.get(/** @type {Node} */ (node))]));
}

/** @param {number} delay */
function release(delay) {
  clearTimeout(releasing);
  releasing = setTimeout(() => pressed.clear(), delay);
}

for (const start of ["pointerdown", "keydown"]) addEventListener(start, press, true);
for (const end of ["pointerup", "pointercancel", "keyup"]) addEventListener(end, () => release(CLICK_LAG_MS), true);
addEventListener("click", () => release(0), true);

/** A press does what was drawn when it began, though the page be patched before it ends. @param {Event} event */
function dispatch(event) {
  const node = /** @type {Node} */ (event.currentTarget);
  const seen = event.type === "click" || event.type === "submit" ? pressed.get(node) : undefined;
  (seen ?? declared.get(node))?.[`on${event.type}`]?.(event);
}

/** @param {Child} child @returns {Node[]} */
function nodes(child) {
  if (Array.isArray(child)) return child.flatMap(nodes);
  if (child instanceof Node) return [child];
  return child == null || typeof child === "boolean" ? [] : [document.createTextNode(String(child))];
}

/** @param {Element} element @param {Attributes} attributes */
function wire(element, attributes) {
  declared.set(element, attributes);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), dispatch);
    if (!LIVE.includes(name) || value === undefined) continue;
    const wanted = name === "value" ? String(value ?? "") : Boolean(value);
    if (Reflect.get(element, name) !== wanted) Reflect.set(element, name, wanted);
  }
}

/** @type {Ui["h"]} */
export function h(tag, attributes, ...children) {
  const element = /** @type {HTMLElement} */ (
    SVG.has(tag) ? document.createElementNS("http://www.w3.org/2000/svg", tag) : document.createElement(tag)
  );
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value == null || name === "key" || name.startsWith("on") || LIVE.includes(name)) continue;
    if (name === "style") {
      for (const [property, setting] of Object.entries(value)) element.style.setProperty(property, String(setting));
    } else if (name.startsWith("aria-")) element.setAttribute(name, String(value));
    else if (Array.isArray(value)) element.setAttribute(name, value.filter(Boolean).join(" "));
    else if (value !== false) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...nodes(children));
  wire(element, attributes ?? {});
  return element;
}

/** @param {Node} node */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${declared.get(node)?.key ?? (node.id || node.classList[0])}`;
}

/** @param {HTMLElement} old @param {HTMLElement} fresh */
function update(old, fresh) {
  const attributes = declared.get(fresh) ?? {};
  // The user opens and closes a <details>, until the page itself changes its mind.
  const usersOwn = old.localName === "details" && !attributes.open === !declared.get(old)?.open ? "open" : "";
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === usersOwn || value === old.getAttribute(name)) continue;
    if (value === null) old.removeAttribute(name);
    else if (name === "style") old.style.cssText = fresh.style.cssText;
    else old.setAttribute(name, value);
  }
  if (!old.hasAttribute("data-foreign")) match(old, [...fresh.childNodes]);
  wire(old, attributes);
}

/** @param {Element} parent @param {Node[]} wanted */
function match(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  const kept = wanted.map((fresh) => spare.get(identity(fresh))?.shift());
  for (const node of [...spare.values()].flat()) node.remove();
  wanted.forEach((fresh, n) => {
    const node = kept[n] ?? fresh;
    if (parent.childNodes[n] !== node) parent.insertBefore(node, parent.childNodes[n] ?? null);
    if (node === fresh) return;
    if (node instanceof Element) update(/** @type {HTMLElement} */ (node), /** @type {HTMLElement} */ (fresh));
    else if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
  });
}

/** Make `parent` hold these children, keeping every element that it can. @param {Element} parent @param {Child[]} children */
export function patch(parent, ...children) {
  const focused = /** @type {HTMLInputElement | null} */ (document.activeElement);
  const [start, end] = [focused?.selectionStart, focused?.selectionEnd];
  match(parent, nodes(children));
  if (!focused || document.activeElement === focused) return;
  // It was moved, or rebuilt in another place.
  const successor = focused.isConnected
    ? focused
    : /** @type {HTMLInputElement | null} */ (document.getElementById(focused.id));
  successor?.focus({ preventScroll: true });
  if (start != null && end != null) successor?.setSelectionRange(start, end);
}

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}
