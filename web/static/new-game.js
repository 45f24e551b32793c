// Setting up a game: a known name is entered with one tap.

const fields = () => [...document.querySelectorAll("[name='players[]']")];

function hideEntered() {
  for (const chip of document.querySelectorAll("[data-name]")) {
    chip.hidden = fields().some((field) => field.value.trim() === chip.dataset.name);
  }
}

document.addEventListener("drawn", hideEntered);

document.addEventListener("click", ({ target }) => {
  const name = target.closest("[data-name]")?.dataset.name;
  if (!name) return;
  (fields().find((field) => !field.value.trim()) ?? fields().at(-1)).value = name;
  hideEntered();
});

document.addEventListener("input", hideEntered);
hideEntered();
