// Forms with `data-correct`, as on the corrections page.
// A change is sent with the value that stood when the player began it.

import { toast } from "./alerts.js";
import { preview, submit } from "./controls.js";
import { all, button, make, on } from "./dom.js";
import { filled } from "./forms.js";
import { page, redraw } from "./live.js";
import { send } from "./outbox.js";
import { remember } from "./typed.js";

const lists = new WeakMap(); // form -> { shown: the value drawn, as JSON; entries: the list as edited }

function begin(form) {
  form.dataset.changed ??= form.dataset.old;
}

function drawList(form) {
  const holder = form.querySelector(".entries");
  const options = JSON.parse(form.dataset.options);
  const { entries } = lists.get(form);
  const change = (edit) => () => {
    begin(form);
    edit();
    drawList(form);
  };
  const rows = entries.map((entry, i) => {
    const name = `${holder.dataset.label} ${i + 1}`;
    const select = make("select", { "aria-label": name }, ...options.map(([, words]) => new Option(words)));
    select.selectedIndex = options.findIndex(([value]) => JSON.stringify(value) === JSON.stringify(entry));
    select.onchange = () => (entries[i] = options[select.selectedIndex][0]);
    const raise = change(() => entries.splice(i - 1, 0, ...entries.splice(i, 1)));
    return make(
      "div",
      {},
      make("small", {}, String(i + 1)),
      select,
      button("↑", raise, { "aria-label": `Move ${name} up`, disabled: i === 0 }),
      button(
        "✕",
        change(() => entries.splice(i, 1)),
        { "aria-label": `Remove ${name}` },
      ),
    );
  });
  const add = change(() => entries.push(options[0][0]));
  holder.replaceChildren(...rows, button("Add one", add, { disabled: !options.length }));
}

function drawLists() {
  for (const form of all("form.field.list:not([data-changed])")) {
    if (form.closest("details")?.open === false || lists.get(form)?.shown === form.dataset.old) continue;
    lists.set(form, { shown: form.dataset.old, entries: JSON.parse(form.dataset.old) });
    drawList(form);
  }
}

async function hasMattered(action) {
  const { game, version, amending } = page().dataset;
  const asked = { version: Number(version), action, preview: true };
  return amending === undefined && (await send(`/api/v1/games/${game}/amend`, asked, () => {}))?.step;
}

const touched = ({ target }) => target.form?.matches("[data-correct]") && begin(target.form);
on(document, "input", touched);
on(document, "change", touched);

on(document, "click", ({ target }) => {
  if (!target.dataset.nudge) return;
  const form = target.closest("form");
  begin(form);
  all("input[name=new]", form)[0].stepUp(Number(target.dataset.nudge));
});

on(document, "reset", ({ target: form }) => {
  delete form.dataset.changed;
  lists.delete(form);
  setTimeout(drawLists);
});

on(document, "submit", async (event) => {
  const form = event.target;
  if (!form.matches("[data-correct]")) return;
  event.preventDefault();
  const { correct: field, changed: old } = form.dataset;
  if (old === undefined || form.hasAttribute("inert")) return;
  const value = lists.get(form)?.entries ?? filled(form).new;
  form.toggleAttribute("inert", true);
  const action = { type: "correct", field, old: JSON.parse(old), new: value };
  const leaves = "printed" in form.dataset && (await hasMattered(action));
  if (leaves) form.reset();
  const saved = await (leaves ? preview(action) : submit(action));
  await redraw();
  form.toggleAttribute("inert", false);
  if (!saved) {
    form.dataset.changed = form.dataset.old;
    return remember(form);
  }
  form.reset();
  toast("Saved.");
});

// The way back to the game is to the page as it was left, with anything half entered that its address holds.
on(document, "click", ({ target }) => {
  const link = target.closest("a");
  if (link && location.pathname.endsWith("/fix") && document.referrer.startsWith(`${link.href}?`)) {
    link.href = document.referrer;
  }
});

document.addEventListener("toggle", drawLists, true);
document.addEventListener("drawn", drawLists);
drawLists();
