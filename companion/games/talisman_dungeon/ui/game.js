// A room's name and note are saved by a tap anywhere else, such as on Done. Text that was refused waits for Save.

import { all, on, submitForm } from "/static/dom.js";
import "/static/fix.js";
import "./map.js";

const sent = new Set(); // the ids of forms that have not been typed in since

function saveOthers({ target }) {
  if (target.hidden) return; // `submitForm` itself has clicked
  for (const form of all("form[data-correct][data-changed]")) {
    if (!form.contains(target) && !sent.has(form.id)) submitForm(form);
  }
}

on(document, "submit", ({ target }) => sent.add(target.id));
on(document, "input", ({ target }) => sent.delete(target.form?.id));
document.addEventListener("click", saveOthers, true); // before whatever the tap itself sends
