// Small controls for the sheet editor.

import { button, make } from "/static/dom.js";

/** @type {(tag: keyof SVGElementTagNameMap, attributes?: Record<string, string>, ...children: Node[]) => SVGElement} */
export function drawing(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {string} id */
export const symbol = (id) => drawing("svg", { "aria-hidden": "true" }, drawing("use", { href: `#${id}` }));

/** @type {(label: string, pressed: boolean, onclick: () => unknown, ...content: (Node | string)[]) => HTMLElement} */
export function key(label, pressed, onclick, ...content) {
  const element = button(null, onclick, { "aria-label": label, "aria-pressed": String(Boolean(pressed)) });
  element.append(...(content.length ? content : [label]));
  return element;
}

/**
 * @type {(label: string, value: number, low: number, high: number, set: (value: number) => void, step?: number) => Node}
 */
export function stepper(label, value, low, high, set, step = 1) {
  const nudge = (sign, name, by) =>
    button(sign, () => set(Math.min(Math.max(value + by, low), high)), { "aria-label": `${label}: ${name}` });
  const controls = [nudge("−", "less", -step), make("output", {}, String(value)), nudge("+", "more", step)];
  return make("p", { className: "setting" }, label, make("span", { className: "stepper" }, ...controls));
}

/** @type {(label: string, checked: unknown, set: (on: boolean) => void) => Node} */
export function check(label, checked, set) {
  const box = make("input", { type: "checkbox", checked: Boolean(checked), onchange: () => set(box.checked) });
  return make("label", { className: "check" }, box, label);
}

/** @type {(label: string, value: string, longest: number, set: (text: string) => void) => Node} */
export function text(label, value, longest, set) {
  const input = make("input", { value, maxLength: longest, dir: "auto", onchange: () => set(input.value.trim()) });
  return make("label", {}, label, input);
}

/**
 * Lays a screen over the page until the browser's Back, or the function that this returns, takes it away.
 * @type {(root: Element, screen: Element, closed: () => void) => () => void}
 */
export function overlay(root, screen, closed) {
  const depth = (history.state?.depth ?? 0) + 1;
  let leaving = false;
  const left = () => {
    if (history.state?.depth >= depth) return;
    removeEventListener("popstate", left);
    /** @type {HTMLElement} */ (document.activeElement)?.blur(); // a field that is being typed in saves first
    screen.remove();
    document.body.classList.toggle("covered", Boolean(document.querySelector(".screen")));
    closed();
  };
  history.pushState({ depth }, "");
  addEventListener("popstate", left);
  root.append(screen);
  document.body.classList.add("covered");
  return () => {
    if (!leaving) history.back();
    leaving = true;
  };
}
