// The pack's own screen: its dungeons, and saving it.

import { button, copy, last, make } from "/static/dom.js";
import { keyOf, newEntry, PackWork } from "/static/pack-work.js";
import { Draft } from "./draft.js";
import { photoButton } from "./straighten.js";
import { trace } from "./trace.js";

const MOST_DUNGEONS = 12;
const PAUSE = 400;
const UNFILLED_LIFE = [20]; // the last box alone, with which no game starts
const root = document.getElementById("editor");
const work = await PackWork.open();
const photos = new Map(); // a dungeon's key -> what lies under it, for as long as this page is open
/** @type {Draft[]} */
let drafts = [];
let timer;

const status = make("small", { id: "saved", role: "status" });
const title = make("input", {
  maxLength: 60,
  dir: "auto",
  oninput: rename,
  onblur: () => (title.value = work.draft.name),
});
const [practice, list] = [make("div"), make("div", { className: "stack" })];
const refusal = make("div", { className: "stack" }, work.fault, work.discardButton());
const full = make("p", { className: "hint" }, `A pack holds at most ${MOST_DUNGEONS} dungeons.`);
const another = make(
  "section",
  { className: "card stack" },
  make("h2", {}, "Trace a sheet"),
  make(
    "p",
    { className: "hint" },
    "Lay a clean sheet flat and photograph all of it. The photo stays on this phone, and is not saved.",
  ),
  photoButton(root, "Photograph a sheet", begin, ""),
  button("Draw without a photo", () => begin()),
);

function rename() {
  work.draft.name = title.value.trim() || work.draft.name;
  work.changed();
}

function changed() {
  work.draft.dungeons = drafts.map((draft) => draft.finished());
  work.changed();
}

async function open(draft, photo) {
  const taken = () => drafts.filter((other) => other !== draft).map((other) => other.dungeon.name.toLowerCase());
  const key = keyOf(draft.dungeon) ?? draft;
  if (!photos.has(key)) photos.set(key, { photo, stretch: 1 });
  await work.holding(() => trace(root, draft, { under: photos.get(key), status, changed, taken }));
  show();
  work.save();
}

function begin(photo) {
  const names = drafts.map((draft) => draft.dungeon.name.toLowerCase());
  let number = drafts.length + 1;
  while (names.includes(`dungeon ${number}`)) number += 1;
  drafts.push(new Draft(newEntry({ name: `Dungeon ${number}`, life: UNFILLED_LIFE })));
  changed();
  open(last(drafts), photo);
}

const count = ({ length }, noun) => `${length} ${noun}${length === 1 ? "" : "s"}`;

function entry(draft) {
  const { name, spaces, monsters } = draft.finished();
  const warnings = work.owned.warnings.filter((warning) => warning.startsWith(`${name}: `));
  const ready = !warnings.length && !work.unsaved;
  const playing = new URLSearchParams({ mode: "full", pack: work.owned.id, dungeon: name });
  const remove = () => {
    if (!confirm(`Delete ${name}?`)) return;
    drafts.splice(drafts.indexOf(draft), 1);
    changed();
    show();
  };
  return make(
    "section",
    { className: "card stack" },
    make(
      "h2",
      {},
      make("bdi", {}, name),
      " ",
      make("small", {}, `${count(spaces, "space")}, ${count(monsters, "monster")}`),
    ),
    ...warnings.map((warning) => make("p", { className: "note warning" }, warning.slice(name.length + 2))),
    make(
      "div",
      { className: "choices" },
      ready && make("a", { className: "button primary", href: `/new/${work.owned.game}?${playing}` }, "Play"),
      button("Edit", () => open(draft), { className: warnings.length ? "primary" : "" }),
      button("Delete", remove, { className: "danger" }),
    ),
  );
}

function show() {
  title.before(status); // the tracing screen borrows it
  list.replaceChildren(...drafts.map(entry));
  list.hidden = !drafts.length;
  another.querySelector(".button").classList.toggle("primary", !drafts.length);
  another.hidden = drafts.length >= MOST_DUNGEONS;
  full.hidden = !another.hidden;
}

work.onDraft = () => {
  const earlier = new Map(drafts.map((draft) => [keyOf(draft.dungeon), draft]));
  drafts = copy(work.draft.dungeons ?? []).map((dungeon) => new Draft(dungeon, earlier.get(keyOf(dungeon))));
  if (!title.matches(":focus")) title.value = work.draft.name;
  practice.replaceChildren(work.practiceSwitch() || "");
  show();
};
work.onState = () => {
  refusal.hidden = work.fault.hidden;
  status.textContent = !work.unsaved ? "Saved" : work.fault.hidden ? "Saving…" : "Not saved";
};
work.onFault = ([field, index, kind, place, ...rest]) => {
  if (field !== "dungeons") return { labels: ["Name of the pack"], control: title };
  const dungeon = work.draft.dungeons[index];
  const room = ["spaces", "monsters"].includes(String(kind)) && dungeon[kind][place];
  const inside = room ? [room.name ?? `Space ${room.number ?? ""}`, ...rest] : [kind];
  const labels = [dungeon?.name, ...inside].filter((label) => typeof label === "string");
  return { labels, control: list.children[index] };
};
work.onEdit = () => {
  clearTimeout(timer);
  timer = setTimeout(() => work.save(), PAUSE);
};

const naming = make("label", {}, "Name of the pack ", title);
root.append(make("div", { className: "card" }, naming, practice), refusal, list, another, full);
work.onDraft();
work.onState();
work.save();
addEventListener("beforeunload", (event) => work.unsaved && event.preventDefault());
document.addEventListener("visibilitychange", () => work.save());
