// What the editor asks about a space, a monster and the whole sheet.
// `edit(change)` makes a change that can be undone; a change that returns a room selects it.

import { button, make } from "/static/dom.js";
import { check, key, stepper, symbol, text } from "./widgets.js";

/** @import { Child } from "/static/dom.js" */
/** @import { Draft, Room } from "./draft.js" */
/** @typedef {(change: () => unknown) => void} Edit */

const SUMS = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const KINDS = {
  plain: "Plain",
  start: "Start",
  gem: "Gem",
  gold: "Gold",
  chest: "Chest",
  fist: "Fist",
  activating: "Activate",
  rubble: "Rubble",
  beacon: "Beacon",
  note: "Note",
};
const LOOKS = ["skull", "rat", "slime", "bat", "spider", "toadstool", "ghost", "crab", "fish", "squid"];
const PARTS = ["gems", "gold", "points", "damage"];
const MOST_LIFE = 30;

const keys = (className, ...all) => make("div", { className: `keys ${className}` }, ...all);
const named = (label, pressed, onclick, icon) => key(label, pressed, onclick, symbol(icon), make("small", {}, label));

// Why a space of this kind cannot have this number, if it cannot.
function misfit(kind, number) {
  if (kind === "fist" && (number === "own" || number % 2 === 1)) return "A fist needs an even number.";
  if (kind === "beacon" && typeof number === "string") return "A beacon needs a printed number.";
  return kind === "activating" && number === "doubles" ? "An activating space needs a number." : null;
}

function reward(label, holder, field, edit, parts = PARTS) {
  const set = (part) => (value) => edit(() => (holder[field] = { ...holder[field], [part]: value }));
  return parts.map((part) => stepper(`${label} ${part}`, holder[field]?.[part] ?? 0, 0, 99, set(part)));
}

function shape(draft, room, edit) {
  const quarters = (length) => Math.round((4 * length) / draft.size) / 4;
  return [
    stepper(
      "Width in spaces",
      quarters(room.width),
      0.5,
      6,
      (by) => edit(() => draft.resize(room, by * draft.size, room.height)),
      0.5,
    ),
    stepper(
      "Height in spaces",
      quarters(room.height),
      0.5,
      6,
      (by) => edit(() => draft.resize(room, room.width, by * draft.size)),
      0.5,
    ),
  ];
}

/** @type {(draft: Draft, space: Room, edit: Edit) => Child[]} */
export function spacePanel(draft, space, edit) {
  const kind = space.kind ?? "plain";
  const set = (kind, number) => () =>
    edit(() => {
      const blanks = draft.dungeon.spaces.filter((other) => other !== space && other.number === "own").length;
      if (number === "own" && blanks >= SUMS.length)
        throw new RangeError(`At most ${SUMS.length} spaces can be blank.`);
      if (misfit(kind, number)) throw new RangeError(misfit(kind, number));
      Object.assign(space, { kind, number, side: kind === "start" ? space.side : undefined });
      if (draft.dungeon.crossing_race) draft.guessSides();
    });
  const number = (value, label, ...content) =>
    key(label, space.number === value, set(kind === "note" ? "plain" : kind, value), ...content);
  const side = (value) =>
    key(`Side ${value.toUpperCase()}`, space.side === value, () => edit(() => (space.side = value)));
  return [
    keys(
      "numbers",
      ...SUMS.map((sum) => number(sum, String(sum))),
      number("doubles", "Doubles", symbol("dd-doubles")),
      number("own", "Numbered by the player", "?"),
      button("✕", () => edit(() => draft.remove(space)), { className: "danger", "aria-label": "Delete this space" }),
    ),
    keys(
      "kinds",
      ...Object.entries(KINDS).map(([each, label]) =>
        named(label, kind === each, set(each, each === "note" ? undefined : space.number), `dd-${each}`),
      ),
      named("Monster", false, () => edit(() => draft.toMonster(space)), "look-skull"),
    ),
    kind === "start" && draft.dungeon.crossing_race && make("div", { className: "choices" }, side("a"), side("b")),
    kind === "note" && text("What the note says", space.note ?? "", 200, (note) => edit(() => (space.note = note))),
    ...(kind === "note" ? reward("It gives", space, "reward", edit) : []),
    ...shape(draft, space, edit),
  ];
}

/** @type {(draft: Draft, monster: Room, edit: Edit) => Child[]} */
export function monsterPanel(draft, monster, edit) {
  const set = (changes) => edit(() => void Object.assign(monster, changes));
  const { live = [], dormant = [] } = monster;
  const number = (sum) => {
    const others = (list) => list.filter((each) => each !== sum);
    const added = (list) => [...list, sum].sort((a, b) => a - b);
    const next = live.includes(sum)
      ? { live: others(live), dormant: added(dormant) }
      : dormant.includes(sum)
        ? { dormant: others(dormant) }
        : { live: added(live) };
    return key(
      dormant.includes(sum) ? `${sum}, not yet live` : String(sum),
      live.includes(sum),
      () => set(next),
      dormant.includes(sum) ? `(${sum})` : String(sum),
    );
  };
  const crown = () => edit(() => draft.toggleBoss(monster));
  const rewards = (parts) => [
    ...reward("First:", monster, "first", edit, parts),
    ...(monster.boss ? [] : reward("Later:", monster, "second", edit, parts)),
  ];
  return [
    make("p", { className: "hint" }, "Tap the numbers that hurt it from the start."),
    keys(
      "numbers",
      ...SUMS.map(number),
      named("Boss", monster.boss, crown, "dd-boss"),
      named("Armour", monster.armoured, () => set({ armoured: !monster.armoured }), "dd-shield"),
      button("✕", () => edit(() => draft.remove(monster)), {
        className: "danger",
        "aria-label": "Delete this monster",
      }),
    ),
    stepper("Damage boxes", monster.boxes, 1, 30, (boxes) => set({ boxes })),
    ...rewards(["gems"]),
    make(
      "p",
      { className: "hint" },
      "Activating spaces beside it add their own numbers. Tap a number twice if a space elsewhere makes it live.",
    ),
    text("Name", monster.name, 60, (name) => set({ name: name || monster.name })),
    keys(
      "looks",
      ...LOOKS.map((look) =>
        key(look, (monster.look ?? "skull") === look, () => set({ look }), symbol(`look-${look}`)),
      ),
    ),
    ...shape(draft, monster, edit),
    ...rewards(["gold", "points", "damage"]),
    !monster.boss &&
      stepper("Its defeat hurts the boss by", monster.hurts_boss ?? 0, 0, 30, (by) => set({ hurts_boss: by })),
  ];
}

/** @type {(draft: Draft, edit: Edit, taken: () => string[]) => Child[]} */
export function sheetPanel(draft, edit, taken) {
  const { dungeon } = draft;
  const rename = (name) =>
    edit(() => {
      if (taken().includes(name.toLowerCase())) throw new RangeError("Another dungeon in this pack has that name.");
      dungeon.name = name || dungeon.name;
    });
  const setLife = (typed) =>
    edit(() => {
      const life = (typed.match(/\d+/g) ?? []).map(Number);
      if (life.length < 2 || life.length > MOST_LIFE || life.some((box) => box > 99)) {
        throw new RangeError(`Give 2 to ${MOST_LIFE} life boxes, each from 0 to 99, with spaces between.`);
      }
      dungeon.life = life;
    });
  const race = (field, label, rest) => [
    check(label, dungeon[field], (on) =>
      edit(() => {
        dungeon[field] = on ? { first: { gems: 3 }, second: { gems: 1 }, ...rest } : null;
        if (field !== "crossing_race") return;
        if (on) draft.guessSides();
        else for (const space of dungeon.spaces) delete space.side;
      }),
    ),
    ...(dungeon[field]
      ? [
          ...reward("First:", dungeon[field], "first", edit, ["gems"]),
          ...reward("Later:", dungeon[field], "second", edit, ["gems"]),
        ]
      : []),
  ];
  const theme = (name) =>
    key(name, (dungeon.theme ?? "stone") === name.toLowerCase(), () =>
      edit(() => (dungeon.theme = name.toLowerCase())),
    );
  return [
    text("Name of the dungeon", dungeon.name, 60, rename),
    text(
      "Life boxes, from the top (0 for a blank one)",
      dungeon.life.length > 1 ? dungeon.life.join(" ") : "",
      150,
      setLife,
    ),
    ...race("fist_race", "A race for fists", { fists: 5 }),
    dungeon.fist_race &&
      stepper("Fists needed", dungeon.fist_race.fists, 1, 20, (fists) => edit(() => (dungeon.fist_race.fists = fists))),
    ...race("crossing_race", "A race to join start spaces on opposite sides"),
    make("div", { className: "choices" }, ...["Stone", "Cellar", "Sea"].map(theme)),
    check("Join spaces that I place side by side", draft.joinsNeighbours, (on) => (draft.joinsNeighbours = on)),
  ];
}
