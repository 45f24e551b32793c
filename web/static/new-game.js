// Setting up a game: a known name is entered with one tap, and a way to play sets its flag.

import { all, last, on } from "./dom.js";

const fields = () => all("input[name='players[]']");

function hideEntered() {
  for (const chip of all("[data-name]")) {
    chip.hidden = fields().some((field) => field.value.trim() === chip.dataset.name);
  }
}

document.addEventListener("drawn", hideEntered);

on(document, "click", ({ target }) => {
  const name = target.closest("[data-name]")?.getAttribute("data-name");
  if (!name) return;
  (fields().find((field) => !field.value.trim()) ?? last(fields())).value = name;
  hideEntered();
});

document.addEventListener("input", () => {
  for (const way of all("input[data-way]")) all(`input[name="${way.dataset.way}"]`)[0].checked = way.checked;
});

document.addEventListener("input", hideEntered);
hideEntered();
