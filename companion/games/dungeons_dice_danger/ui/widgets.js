// Small controls for the sheet editor.

import { button, make } from "/static/dom.js";

export function drawing(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const symbol = (id) => drawing("svg", { "aria-hidden": "true" }, drawing("use", { href: `#${id}` }));

export function key(label, pressed, onclick, ...content) {
  const element = button(null, onclick, { "aria-label": label, "aria-pressed": String(Boolean(pressed)) });
  element.append(...(content.length ? content : [label]));
  return element;
}

export function stepper(label, value, low, high, set, step = 1) {
  const nudge = (sign, name, by) =>
    button(sign, () => set(Math.min(Math.max(value + by, low), high)), { "aria-label": `${label}: ${name}` });
  const controls = [nudge("−", "less", -step), make("output", {}, String(value)), nudge("+", "more", step)];
  return make("p", { className: "setting" }, label, make("span", { className: "stepper" }, ...controls));
}

export function check(label, checked, set) {
  const box = make("input", { type: "checkbox", checked: Boolean(checked), onchange: () => set(box.checked) });
  return make("label", { className: "check" }, box, label);
}

export function text(label, value, longest, set) {
  const input = make("input", { value, maxLength: longest, dir: "auto", onchange: () => set(input.value.trim()) });
  return make("label", {}, label, input);
}
