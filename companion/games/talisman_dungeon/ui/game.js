// A room's name and note are saved by a tap anywhere else, such as on Done. Text that was refused waits for Save.

import "/static/fix.js";

const sent = new Set(); // the ids of forms that have not been typed in since

function saveOthers({ target }) {
  for (const form of document.querySelectorAll("[data-correct][data-changed]")) {
    if (!form.contains(target) && !sent.has(form.id)) form.requestSubmit();
  }
}

document.addEventListener("submit", ({ target }) => sent.add(target.id));
document.addEventListener("input", ({ target }) => sent.delete(target.form?.id));
document.addEventListener("click", saveOthers, true); // before whatever the tap itself sends
