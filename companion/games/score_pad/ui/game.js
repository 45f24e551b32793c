// The points field: its signs, its focus, and telling the table what is typed, so that Confirm writes that.

import { all, on } from "/static/dom.js";
import { page } from "/static/live.js";
import { send } from "/static/outbox.js";

const focused = new WeakSet();
let asked = all("form#points")[0]?.dataset.asked;

function tell(form) {
  const { game, version, amending } = page().dataset;
  const points = all("input", form)[0].value.trim();
  if (form.id !== "points" || amending !== undefined) return;
  const action = points ? { ...JSON.parse(form.dataset.action), points } : null;
  send("/api/v1/tray/typed", { game, version: Number(version), action, label: `Score ${points}` }, () => {});
}

on(document, "input", ({ target }) => target.form && tell(target.form));
// The field keeps its focus, and so the keyboard stays up.
on(document, "mousedown", (event) => event.target.closest(".points button") && event.preventDefault());
on(document, "click", ({ target }) => {
  if (!target.dataset.sign) return;
  const [field] = all("input", target.closest("form"));
  field.value += target.dataset.sign;
  field.focus();
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

document.addEventListener("drawn", () => {
  const [form] = all("form#points");
  if (form && asked && form.dataset.asked !== asked) form.reset();
  asked = form?.dataset.asked ?? asked;
  for (const field of all("input[data-focus]").filter((each) => !focused.has(each))) {
    focused.add(field);
    field.focus();
    field.select();
  }
});
