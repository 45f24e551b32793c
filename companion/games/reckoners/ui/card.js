// Entering an Epic: what is tapped or typed narrows the known cards, and one pad of digits fills each number in turn.

import { all, on } from "/static/dom.js";
import { remember } from "/static/typed.js";

/** @type {WeakMap<HTMLFormElement, number>} the number that the next digit fills */
const cursors = new WeakMap();

const pad = () => all("form.card-pad")[0];
const levels = (form) => [...form.querySelectorAll("select")];
const firstBlank = (form) => levels(form).findIndex((each) => ["", "0"].includes(each.value));
const cursor = (form) => cursors.get(form) ?? Math.max(0, firstBlank(form));

function show() {
  const form = pad();
  if (!form) return;
  const row = JSON.parse(all("input[name=value]", form)[0].value);
  const name = (all("input[name=name]", form)[0]?.value ?? "").trim().toLowerCase();
  for (const card of all("#known button")) {
    const alike = JSON.parse(card.dataset.row).every((symbol, at) => at >= row.length || symbol === row[at]);
    card.hidden = !alike || !card.getAttribute("aria-label").toLowerCase().includes(name);
  }
  for (const [at, level] of levels(form).entries()) level.parentElement.classList.toggle("next", at === cursor(form));
}

function fill(form, digit) {
  const at = cursor(form);
  const level = levels(form)[at];
  if (![...level.options].some((option) => option.value === digit)) return;
  level.value = digit;
  cursors.set(form, Math.min(at + 1, levels(form).length - 1));
  remember(form);
}

// On the window, so that keypad.js has changed the row.
on(window, "click", ({ target }) => {
  const digit = target.closest("[data-digit]")?.getAttribute("data-digit");
  if (digit) fill(pad(), digit);
  show();
});
on(window, "change", ({ target }) => {
  const form = pad();
  const at = form ? levels(form).indexOf(target) : -1;
  if (at >= 0) cursors.set(form, Math.min(at + 1, levels(form).length - 1));
  show();
});
window.addEventListener("input", show);
document.addEventListener("drawn", show);
show();
