// Keeps what was typed into a form until the form is sent or cancelled, wherever a redraw, a link or a reload takes it.
// A form is known by its id and its page. It needs a text or number field: a tap or two are not worth bringing back.

import { all, on } from "./dom.js";

const seen = new WeakSet();

const place = (form) => `typed ${location.pathname} ${form.id}`;
const fields = (form) => [...form.querySelectorAll("input[name], select[name]")];
const property = (field) => (field.matches("[type=checkbox], [type=radio]") ? "checked" : "value");

function drawn(field) {
  if (field.options) return (field.querySelector("[selected]") ?? field.options[0])?.value;
  return property(field) === "checked" ? field.defaultChecked : field.defaultValue;
}

const differs = (field, value) => String(value).trim() !== String(drawn(field));

function storage(use) {
  try {
    return use(sessionStorage);
  } catch {
    return null; // without storage, typed text lasts as long as its field
  }
}

/** @param {HTMLFormElement} form */
export function remember(form) {
  if (!seen.has(form)) return;
  const entries = fields(form).flatMap((field, at) => {
    const value = field[property(field)];
    return differs(field, value) ? [{ at, name: field.name, value }] : [];
  });
  if (!entries.length) return forget(form);
  storage((kept) => kept.setItem(place(form), JSON.stringify({ entries, changed: form.dataset.changed })));
}

function forget(form) {
  storage((kept) => kept.removeItem(place(form)));
}

function restore(form) {
  const { entries = [], changed } = storage((kept) => JSON.parse(kept.getItem(place(form)))) ?? {};
  for (const { at, name, value } of entries) {
    const field = fields(form)[at];
    if (field?.name !== name || !differs(field, value)) continue;
    if (field.options && ![...field.options].some((option) => option.value === value)) continue;
    field[property(field)] = value;
    if (changed) form.dataset.changed = changed;
    form.closest("details")?.setAttribute("open", "");
  }
  if (entries.length) remember(form);
}

// A form is reset once the table has taken it. By then it may have left the page, or been drawn anew.
function finished({ target: form }) {
  forget(form);
  if (!form.isConnected) document.forms.namedItem(form.id)?.reset();
}

// A key has answered the dock's question in place of its form.
const answered = () => all("#dock form").forEach(forget);

function restoreAll() {
  for (const form of all("form[id]:not([data-when-complete])")) {
    if (seen.has(form) || !form.querySelector("input:not([type]), input[type=number]")) continue;
    seen.add(form);
    form.addEventListener("reset", finished);
    restore(form);
  }
}

// On the window, so that a script which fills a field has done so.
on(window, "input", ({ target }) => remember(target.form));
on(window, "click", ({ target }) => {
  const form = target.closest("form");
  if (target.matches("[type=reset]"))
    /** @type {HTMLButtonElement} */ (target).form?.reset(); // also when it has `data-ui`, which would prevent that
  else if (target.closest("#dock [data-action]:not(form)")) answered();
  else remember(form);
});
// These are never reset: one leaves the page, and the other's fields go into the address.
const HANDS_ON = "[data-then], [data-ui]:not([data-action], [data-edit], [data-post])";
on(window, "submit", ({ target }) => target.matches(HANDS_ON) && forget(target));
document.addEventListener("drawn", restoreAll);
restoreAll();
