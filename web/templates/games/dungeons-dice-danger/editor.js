// The pack's own screen: its dungeons, and saving it.

import { button, make } from "/static/dom.js";
import { send } from "/static/outbox.js";
import { Draft } from "./draft.js";
import { photoButton } from "./straighten.js";
import { trace } from "./trace.js";

const MOST_DUNGEONS = 12;
const PAUSE = 400;
const UNFILLED_LIFE = [20]; // the last box alone, with which no game starts
const root = document.getElementById("editor");
const owned = JSON.parse(root.dataset.owned);
const drafts = (owned.pack.dungeons ?? []).map((dungeon) => new Draft(dungeon));
const photos = new WeakMap(); // draft -> what lies under it, for as long as this page is open
const status = make("small", { id: "saved", role: "status" }, "Saved");
let timer, changes = 0, saved = 0, saving = Promise.resolve();

function changed() {
  changes += 1;
  status.textContent = "Saving…";
  clearTimeout(timer);
  timer = setTimeout(save, PAUSE);
}

function save() {
  clearTimeout(timer);
  return (saving = saving.then(async () => {
    const upTo = changes;
    if (upTo === saved) return;
    const pack = { ...owned.pack, dungeons: drafts.map((draft) => draft.finished()) };
    const answer = await send(`/api/v1/packs/${owned.id}/save`, { version: owned.version, pack });
    if (answer) [owned.version, owned.warnings, saved] = [answer.version, answer.warnings, upTo];
    if (upTo === changes) status.textContent = answer ? "Saved" : "Not saved";
  }));
}

async function open(draft, photo) {
  const taken = () => drafts.filter((other) => other !== draft).map((other) => other.dungeon.name.toLowerCase());
  if (!photos.has(draft)) photos.set(draft, { photo, stretch: 1 });
  await trace(root, draft, { under: photos.get(draft), status, changed, taken });
  await save();
  show();
}

function begin(photo) {
  const names = drafts.map((draft) => draft.dungeon.name.toLowerCase());
  let number = drafts.length + 1;
  while (names.includes(`dungeon ${number}`)) number += 1;
  drafts.push(new Draft({ name: `Dungeon ${number}`, life: UNFILLED_LIFE }));
  changed();
  open(drafts.at(-1), photo);
}

const count = ({ length }, noun) => `${length} ${noun}${length === 1 ? "" : "s"}`;

function entry(draft) {
  const { name, spaces, monsters } = draft.finished();
  const warnings = owned.warnings.filter((warning) => warning.startsWith(`${name}: `));
  const remove = () => {
    if (!confirm(`Delete ${name}?`)) return;
    drafts.splice(drafts.indexOf(draft), 1);
    changed();
    show();
  };
  return make(
    "section",
    { className: "card stack" },
    make("h2", {}, make("bdi", {}, name), " ", make("small", {}, `${count(spaces, "space")}, ${count(monsters, "monster")}`)),
    ...warnings.map((warning) => make("p", { className: "note warning" }, warning.slice(name.length + 2))),
    !warnings.length && make("p", { className: "hint" }, "It is ready. Start a game with Phone sheets, and choose this pack."),
    make(
      "div",
      { className: "choices" },
      !warnings.length && make("a", { className: "button primary", href: `/new/${owned.pack.game}` }, "Play"),
      button("Edit", () => open(draft), { className: warnings.length ? "primary" : "" }),
      button("Delete", remove, { className: "danger" }),
    ),
  );
}

function show() {
  const rename = ({ target }) => {
    target.value = owned.pack.name = target.value.trim() || owned.pack.name;
    changed();
  };
  const another = make(
    "section",
    { className: "card stack" },
    make("h2", {}, "Trace a sheet"),
    make("p", { className: "hint" }, "Lay a clean sheet flat and photograph all of it. The photo stays on this phone, and is not saved."),
    photoButton(root, "Photograph a sheet", begin, drafts.length ? "" : "primary"),
    button("Draw without a photo", () => begin()),
  );
  root.replaceChildren(
    make("label", { className: "card" }, "Name of the pack ", status, make("input", { value: owned.pack.name, maxLength: 60, dir: "auto", onchange: rename })),
    ...drafts.map(entry),
    drafts.length < MOST_DUNGEONS ? another : make("p", { className: "hint" }, `A pack holds at most ${MOST_DUNGEONS} dungeons.`),
  );
}

addEventListener("beforeunload", (event) => changes !== saved && event.preventDefault());
document.addEventListener("visibilitychange", save);
show();
