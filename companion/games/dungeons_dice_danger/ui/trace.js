// The tracing screen: tap to place a space, drag from one to another to join or part them, or to bare paper to move it.

import { toast } from "/static/alerts.js";
import { all, button, make, on } from "/static/dom.js";
import { send } from "/static/outbox.js";
import { withoutKeys } from "/static/pack-work.js";
import { isMonster, SHEET_WIDTH } from "./draft.js";
import { monsterPanel, sheetPanel, spacePanel } from "./panels.js";
import { photoButton } from "./straighten.js";
import { drawing, overlay, symbol } from "./widgets.js";
import { zoomable } from "./zoom.js";

const FINGER = 46;
const DRAG = 10; // pixels that a finger moves before it is no longer a tap
const PAUSE = 500;

/**
 * Resolves when the owner is done. `changed` is called after each change, and `status` says whether it is saved.
 * `under` holds the photo and its stretch, and keeps them for the next time that this dungeon is opened.
 * @param {Element} root
 * @param {import("./draft.js").Draft} draft
 * @param {{under: {photo?: HTMLCanvasElement, stretch: number}, status: Element, changed: () => void, taken: () => string[]}} editor
 * @returns {Promise<void>}
 */
export function trace(root, draft, { under, status, changed, taken }) {
  const joins = drawing("path", { class: "joins" });
  const pulled = drawing("path", { class: "pulled" });
  const lines = drawing("svg", { preserveAspectRatio: "none" }, joins, pulled);
  const [backdrop, rooms] = [make("div", { className: "backdrop" }), make("div")];
  const paper = make("div", { id: "paper" }, backdrop, lines, rooms);
  const box = make("div", { className: "viewport" }, paper);
  const panel = make("div", { id: "inspector" });
  const undo = button("Undo", () => {
    draft.undo();
    after();
  });
  const checks = button("Check", () => open("check"), { id: "check" });
  let [selected, showing, warnings] = [null, "help", []];
  let scale, extent, timer, drag, asked;
  let inUse = false; // one of the panel's fields is making the change, so the panel must stay as it is

  const zoom = zoomable(box, { get: () => scale * extent[0], set: (pixels) => rescale(pixels / extent[0]) });
  /** @type {(event: MouseEvent) => [number, number]} */
  const spot = ({ clientX, clientY }) => {
    const { left, top } = paper.getBoundingClientRect();
    return [(clientX - left) / scale, (clientY - top) / scale];
  };

  function rescale(wanted) {
    scale = Math.min(
      Math.max(wanted, Math.min(box.clientWidth / extent[0], box.clientHeight / extent[1])),
      160 / draft.size,
    );
    paper.style.setProperty("--unit", `${scale}px`);
  }

  function measure() {
    const { photo, stretch } = under;
    const beyond = (reach) => Math.max(0, ...draft.rooms.map(reach)) + (photo ? 0 : 2 * draft.size);
    const least = photo
      ? [SHEET_WIDTH, (stretch * SHEET_WIDTH * photo.height) / photo.width]
      : [8 * draft.size, 10 * draft.size];
    extent = [
      Math.max(
        least[0],
        beyond((room) => room.x + room.width / 2),
      ),
      Math.max(
        least[1],
        beyond((room) => room.y + room.height / 2),
      ),
    ];
    sized(paper, { width: extent[0], height: extent[1] });
    if (photo) sized(photo, { width: least[0], height: least[1] });
    lines.setAttribute("viewBox", `0 0 ${extent.join(" ")}`);
  }

  function edit(change) {
    draft.remember();
    try {
      selected = change()?.id ?? selected;
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      draft.undo();
      inUse = false;
      toast(error.message);
    }
    after();
  }

  function after() {
    changed();
    draw();
    clearTimeout(timer);
    timer = setTimeout(survey, PAUSE);
  }

  async function survey() {
    const answer = await send("/api/v1/dungeons-dice-danger/survey", withoutKeys(draft.finished()), () => {});
    if (!answer) return;
    warnings = answer.warnings;
    checks.textContent = warnings.length ? `⚠ ${warnings.length}` : "✓";
    checks.setAttribute("aria-label", `Warnings: ${warnings.length}`);
    flag();
    if (showing === "check" && !selected) ask();
  }

  function flag() {
    const doubted = new Set(warnings.flatMap((warning) => warning.spaces));
    for (const tile of all(".tile", rooms)) tile.classList.toggle("doubted", doubted.has(tile.dataset.id));
  }

  function open(name) {
    [selected, showing] = [null, name];
    draw();
  }

  function select(id) {
    [selected, showing] = [id, "help"];
    draw();
  }

  function draw() {
    measure();
    undo.disabled = !draft.canUndo;
    rooms.replaceChildren(...draft.rooms.map((room) => tile(room, room.id === selected)));
    const each = draft.rooms.flatMap((room) => room.joins.map((id) => link(room, draft.room(id))));
    joins.setAttribute("d", each.join(""));
    lines.setAttribute("stroke-width", String(draft.size / 9));
    flag();
    if (!inUse) ask();
  }

  function ask() {
    const room = draft.room(selected);
    const parts = room
      ? (isMonster(room) ? monsterPanel : spacePanel)(draft, room, edit)
      : { help, check, sheet }[showing]();
    if (room && draft.rooms.length === 1 && under.photo && !isMonster(room)) parts.unshift(...fitting());
    const top = asked === (room?.id ?? showing) ? panel.scrollTop : 0;
    asked = room?.id ?? showing;
    panel.replaceChildren(...parts.filter(Boolean));
    panel.scrollTop = top;
  }

  function sizer() {
    const slider = make("input", { type: "range", min: "50", max: "340", value: String(draft.size) });
    let join; // set while the slider is held
    slider.oninput = () => {
      if (!join) draft.remember();
      join ??= draft.joinLater();
      inUse = true;
      draft.rescale(Number(slider.value));
      after();
      inUse = false;
    };
    slider.onchange = () => {
      join?.();
      [join, inUse] = [null, true];
      after();
      inUse = false;
      zoom(FINGER / draft.size / scale);
      rooms.querySelector(".selected")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    };
    return make("label", { className: "setting" }, "Size of a space", slider);
  }

  function stretcher() {
    const slider = make("input", { type: "range", min: "0.7", max: "1.4", step: "0.01", value: String(under.stretch) });
    slider.oninput = () => {
      under.stretch = Number(slider.value);
      measure();
    };
    return make("label", { className: "setting" }, "Height of the photo", slider);
  }

  const hint = (lead, rest) => make("p", { className: "hint" }, make("b", {}, lead), rest);
  const fitting = () => [
    hint("Slide until the box covers the printed space", ", walls and all. Then tap its number."),
    sizer(),
  ];
  const help = () => [
    hint(
      "Tap the middle of a space",
      ", then its number. Neighbours join up. Drag from one to another to join or part them, or to bare paper to move one. Two fingers move the sheet.",
    ),
    draft.rooms.length > 0 && sizer(),
    under.photo && stretcher(),
    make(
      "div",
      { className: "choices" },
      button("Zoom out", () => zoom(0.75)),
      button("Zoom in", () => zoom(1.33)),
      photoButton(root, under.photo ? "New photo" : "Photo", lay),
    ),
  ];
  const sheet = () => sheetPanel(draft, edit, taken);
  const check = () =>
    warnings.length
      ? warnings.map(({ text, spaces: [first] }) =>
          button(text, () => (first ? show(first) : open("sheet")), { className: "warning" }),
        )
      : [make("p", {}, "Every space can be reached, and every monster can be hurt.")];

  function show(id) {
    select(id);
    rooms.querySelector(".selected")?.scrollIntoView({ block: "center", inline: "center" });
  }

  function letGo() {
    drag = null;
    pulled.removeAttribute("d");
  }

  function lay(picture) {
    under.photo = picture;
    backdrop.replaceChildren(picture);
    draw();
  }

  // Where the finger lands decides, not the event's target: browsers pull a tap towards a button that is near it.
  on(paper, "click", ({ target, detail }) => !detail && target.dataset.id && select(target.dataset.id)); // by the keyboard
  paper.onpointerdown = (event) => {
    drag =
      event.isPrimary && !event.button
        ? { id: draft.roomAt(...spot(event))?.id, x: event.clientX, y: event.clientY }
        : null;
    if (drag) paper.setPointerCapture(event.pointerId);
  };
  paper.onpointermove = (event) => {
    if (!drag) return;
    const from = draft.room(drag.id);
    drag.moved ||= Math.hypot(event.clientX - drag.x, event.clientY - drag.y) > DRAG;
    if (from && drag.moved) pulled.setAttribute("d", `M${from.x} ${from.y} ${spot(event).join(" ")}`);
  };
  paper.onpointerup = (event) => {
    const ended = drag;
    letGo();
    if (!ended) return;
    /** @type {HTMLElement} */ (document.activeElement)?.blur(); // a field that is being typed in saves first
    const [from, to] = [draft.room(ended.id), draft.roomAt(...spot(event))];
    if (from && ended.moved)
      edit(() => (to && to !== from ? draft.toggleJoin(from, to) : draft.move(from, ...spot(event))));
    else if (from) select(from.id === selected ? null : from.id);
    else if (!ended.moved) {
      showing = "help";
      edit(() => draft.place(...spot(event)));
    }
  };
  paper.onpointercancel = letGo;
  // A field saves as it is left. The panel is not drawn again then, or the tap that left it would find its button gone.
  on(panel, "change", ({ target }) => (inUse = target.type === "text"), true);
  on(panel, "change", () => (inUse = false));

  return new Promise((resolve) => {
    const tools = [
      button("Done", () => close(), { className: "primary" }),
      status,
      undo,
      button("Sheet", () => open(showing === "sheet" && !selected ? "help" : "sheet")),
      checks,
    ];
    const screen = make(
      "div",
      { className: "screen", id: "tracing" },
      make("div", { className: "tools" }, ...tools),
      box,
      panel,
    );
    const close = overlay(root, screen, () => {
      clearTimeout(timer);
      resolve();
    });
    if (under.photo) backdrop.append(under.photo);
    draw();
    rescale(FINGER / draft.size);
    survey();
  });
}

function sized(element, lengths) {
  for (const [name, units] of Object.entries(lengths)) element.style[name] = `calc(var(--unit) * ${units})`;
}

function tile(room, selected) {
  const monster = isMonster(room);
  const words = monster ? (room.live ?? []).join(" ") : ({ doubles: "=", own: "?" }[room.number] ?? room.number ?? "");
  const icon = monster ? `look-${room.look ?? "skull"}` : room.kind && room.kind !== "plain" && `dd-${room.kind}`;
  const label = make("span", {}, icon && symbol(icon), `${words}${room.side?.toUpperCase() ?? ""}`);
  const element = make(
    "button",
    { className: `tile ${selected ? "selected" : ""}`, "aria-label": room.name ?? `Space ${room.id}: ${words}` },
    label,
  );
  element.dataset.id = room.id;
  const fontSize = Math.min(room.width, room.height) * (monster ? 0.15 : 0.25);
  sized(element, {
    left: room.x - room.width / 2,
    top: room.y - room.height / 2,
    width: room.width,
    height: room.height,
    fontSize,
  });
  return element;
}

// The middle stretch of the line between two rooms, from just inside one to just inside the other.
function link(one, other) {
  const [across, down] = [other.x - one.x, other.y - one.y];
  const inside = (room) => 0.72 * Math.min(room.width / 2 / Math.abs(across), room.height / 2 / Math.abs(down), 1);
  const [from, to] = [inside(one), 1 - inside(other)];
  return `M${one.x + across * from} ${one.y + down * from} ${one.x + across * to} ${one.y + down * to}`;
}
