// The general pack editor: a form made from the pack's schema, and its Save button.

import { toast } from "./alerts.js";
import { all, button, make } from "./dom.js";
import { redraw } from "./live.js";
import { PackWork } from "./pack-work.js";
import { refill, reveal, SchemaForm } from "./schema-form.js";

const work = await PackWork.open();
const schema = await (await fetch(`/api/v1/shelf/${work.owned.game}/pack-schema`)).json();
const faces = new Map(all("[data-key]").map((face) => [face.dataset.key, face]));
const form = new SchemaForm(schema, work.owned.read_only, faces);

const fields = make("div", { className: "card stack" });
const actions = make(
  "div",
  { className: "choices" },
  button("Save", save, { className: "primary" }),
  work.discardButton(),
);
const saving = make("div", { className: "saving stack" }, work.fault, actions);
document.getElementById("editor").append(fields, saving);

work.onState = () => (saving.hidden = !work.unsaved);
work.onFault = (path) => reveal(fields, path);
work.onDraft = () => {
  const [name, ...rest] = form.properties(schema, work.draft, () => work.changed(), ["practice"]);
  refill(fields, [name, work.practiceSwitch(), ...rest]);
};
work.onDraft();
work.onState();

async function save() {
  if (!(await work.save())) return;
  if (!work.owned.clashes.length) return toast("Saved.");
  await redraw();
  scrollTo(0, 0);
}
