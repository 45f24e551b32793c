// The general pack editor: loads a pack, keeps unsaved work on this phone, and saves it whole.

import { toast } from "./alerts.js";
import { button, make } from "./dom.js";
import { send } from "./outbox.js";
import { SchemaForm } from "./schema-form.js";

const editor = document.getElementById("editor");
const address = `/api/v1/packs/${editor.dataset.pack}`;
const get = async (url) => (await fetch(url)).json();

const owned = await get(address);
const schema = await get(`/api/v1/shelf/${owned.game}/pack-schema`);
const draft = storedDraft();
const work = draft ?? { version: owned.version, pack: owned.pack };

const fault = make("p", { className: "note warning", role: "alert", hidden: true });
const asCopy = button("Save as a new pack", saveCopy, { hidden: true });
const discard = button("Discard", () => (keep(null), location.reload()));
const actions = make("div", { className: "choices" }, button("Save", save, { className: "primary" }), asCopy, discard);
const saving = make("div", { className: "saving stack", hidden: !draft }, fault, actions);
const faces = new Map([...document.querySelectorAll("[data-key]")].map((face) => [face.dataset.key, face]));
const fields = new SchemaForm(schema, owned.read_only, faces).properties(schema, work.pack, () => keep(work), ["practice"]);
editor.append(make("div", { className: "card stack" }, ...fields), saving);

function storedDraft() {
  try {
    return JSON.parse(localStorage.getItem(address));
  } catch {
    return null;
  }
}

function keep(unsaved) {
  saving.hidden = !unsaved;
  try {
    if (unsaved) localStorage.setItem(address, JSON.stringify(unsaved));
    else localStorage.removeItem(address);
  } catch {
    // Without storage, unsaved work lasts as long as the page.
  }
}

async function refused(sentence) {
  fault.textContent = sentence;
  fault.hidden = false;
  asCopy.hidden = (await get(address)).version === work.version;
}

async function save() {
  const sent = JSON.stringify(work.pack);
  const saved = await send(`${address}/save`, work, refused);
  if (!saved) return;
  work.version = saved.version;
  fault.hidden = true;
  keep(sent === JSON.stringify(work.pack) ? null : work);
  toast("Saved.");
}

async function saveCopy() {
  const copy = await send("/api/v1/packs", work.pack, refused);
  if (!copy) return;
  keep(null);
  location.assign(`/packs/${copy.id}`);
}
