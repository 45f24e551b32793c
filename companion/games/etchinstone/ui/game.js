// A new encounter or a newly named hand starts at the top of the page, however far down the last tap was.
// Naming a hand starts at its list of cards, which would otherwise lie under the dock.

import { preview, setUi, submit, waitFor } from "/static/controls.js";
import { filled } from "/static/forms.js";
import { page } from "/static/live.js";
import { send } from "/static/outbox.js";

const has = (id) => Boolean(document.getElementById(id));
const scene = () => `${document.getElementById("road")?.dataset.scene}/${has("wrong")}`;
let shown = scene();
let wasNaming = has("naming");

document.addEventListener("drawn", () => {
  if (scene() !== shown || (wasNaming && !has("naming"))) scrollTo(0, 0);
  else if (!wasNaming) document.getElementById("naming")?.scrollIntoView();
  shown = scene();
  wasNaming = has("naming");
});

// A printed fact that has mattered goes to the preview of its mend. Any other is corrected at once.
async function mend(value) {
  const { change, printed } = document.getElementById("right-value").dataset;
  const action = { ...JSON.parse(change), new: value };
  const { game, version } = page().dataset;
  const asked = { version: Number(version), action, preview: true };
  if (printed !== undefined && (await send(`/api/v1/games/${game}/amend`, asked, () => {}))?.step)
    await preview(action);
  else if (await submit(action)) await setUi("wrong=");
}

document.addEventListener("click", ({ target }) => {
  /** @type {HTMLElement} */
  const key = target instanceof Element ? target.closest("[data-new]") : null;
  if (key) waitFor(() => mend(JSON.parse(key.dataset.new)));
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!(form instanceof HTMLFormElement && form.closest("#right-value"))) return;
  event.preventDefault();
  const value = filled(form).new;
  form.reset();
  waitFor(() => mend(value));
});
