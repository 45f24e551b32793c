// A row of symbols is put together on the phone and sent as one answer, so no tap waits for the table.
// The row lives in the form's hidden field, which typed.js keeps through a redraw or a reload.

import { remember } from "./typed.js";

/** @type {WeakMap<Element, number>} the place in a form's row that the next key replaces */
const chosen = new WeakMap();

/** @param {Element} form @param {string} selector */
const buttons = (form, selector) => [.../** @type {NodeListOf<HTMLButtonElement>} */ (form.querySelectorAll(selector))];

/** @param {Element} form */
const field = (form) => /** @type {HTMLInputElement} */ (form.querySelector("[name=value]"));

/** @param {HTMLFormElement} form */
function show(form) {
  /** @type {string[]} */
  const row = JSON.parse(field(form).value);
  const keys = buttons(form, "[data-symbol]");
  const entered = row.map((symbol, place) => {
    const key = keys.find((each) => each.dataset.symbol === symbol);
    const button = document.createElement("button");
    button.type = "button";
    button.dataset.place = String(place);
    button.setAttribute("aria-label", `Symbol ${place + 1}: ${key?.getAttribute("aria-label")}`);
    button.setAttribute("aria-pressed", String(chosen.get(form) === place));
    button.append(...(key?.cloneNode(true).childNodes ?? []));
    return button;
  });
  form.querySelector(".entered")?.replaceChildren(...entered);
  for (const key of keys) key.disabled = row.length >= Number(form.dataset.most) && !chosen.has(form);
  for (const button of buttons(form, "[data-rub-out]")) button.disabled = !row.length;
  for (const button of buttons(form, "[data-done]")) button.disabled = row.length < Number(form.dataset.least);
}

function showAll() {
  for (const form of document.forms) if (form.matches(".row-pad")) show(form);
}

document.addEventListener("click", ({ target }) => {
  const button = target instanceof Element ? target.closest("button") : null;
  if (!button?.form || !button.matches(".row-pad :is([data-symbol], [data-place], [data-rub-out])")) return;
  const { form, dataset } = button;
  const row = JSON.parse(field(form).value);
  const at = chosen.get(form);
  chosen.delete(form);
  if (dataset.symbol) row[at ?? row.length] = dataset.symbol;
  else if (!dataset.place) row.splice(at ?? -1, 1);
  else if (at !== Number(dataset.place)) chosen.set(form, Number(dataset.place));
  field(form).value = JSON.stringify(row);
  remember(form);
  show(form);
});

document.addEventListener("reset", ({ target }) => {
  if (target instanceof Element) chosen.delete(target);
  setTimeout(showAll); // the field is emptied after this event
});
document.addEventListener("drawn", showAll);
showAll();
