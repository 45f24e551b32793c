// A form's fields as JSON. A name is a dotted path; one that ends in [] adds to a list.

import { all } from "./dom.js";

/** @type {(form: HTMLFormElement, base?: Record<string, any>) => Record<string, any>} */
export function filled(form, base = {}) {
  for (const field of /** @type {Iterable<HTMLInputElement>} */ (form.elements)) {
    if (!field.name || field.disabled || field.matches("button, fieldset, output")) continue;
    const many = field.name.endsWith("[]");
    const path = field.name.replace("[]", "").split(".");
    const flag = field.type === "checkbox" && !many;
    const unchosen = field.matches("[type=checkbox], [type=radio]") && !field.checked && !flag;
    const blank = field.value.trim() === "" && (many || field.matches("[type=number], select"));
    if (!many && (unchosen || blank)) continue;
    const last = path.pop();
    const holder = path.reduce((at, part, i) => (at[part] ??= /^\d+$/.test(path[i + 1] ?? last) ? [] : {}), base);
    if (many) holder[last] ??= [];
    if (unchosen || blank) continue;
    const value = flag ? field.checked : parsed(field);
    if (many) holder[last].push(value);
    else holder[last] = value;
  }
  return base;
}

function parsed(field) {
  if ("json" in field.dataset) return JSON.parse(field.value);
  return field.type === "number" ? Number(field.value) : field.value;
}

// Shows and enables each `data-when` part of a form only while the named fields have those values.
export function showRelevant() {
  for (const part of all("[data-when]")) {
    const values = new FormData(part.closest("form"));
    const wanted = Object.entries(JSON.parse(part.dataset.when));
    part.hidden = !wanted.every(([name, value]) => values.get(name) === value);
    for (const field of all("input, select", part)) field.disabled = !!field.closest("[data-when][hidden]");
  }
}
