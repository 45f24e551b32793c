// What the data attributes do. docs/pages.md lists them.

import { all, on, submitForm } from "./dom.js";
import { filled, showRelevant } from "./forms.js";
import { page, redraw } from "./live.js";
import { idle, newKey, send, upload } from "./outbox.js";

const DOUBLE_TAP = 300;
const DOUBLE_PRESS = 500; // as on the box, for the controls that stand for its two buttons
const HOLD = 800;
const CONTROLS = "[data-action], [data-edit], [data-post], [data-ui], [data-step], [data-back]";
const nudged = new Map(); // field -> the value that a stepper shows until the table has caught up
let unsettled = 0;
let tapped; // the button that was last clicked, as Safari 15 does not say which one sent a form
let holding; // a timer while a finger is down, and true once that has become a hold

/**
 * Posts a seat's action or an edit. Resolves with the game, or with null if it was refused.
 * @param {{type: string, [field: string]: unknown}} action
 */
export function submit(action) {
  const { game, version, amending } = page().dataset;
  if (amending !== undefined) return preview(action, location.search);
  return send(`/api/v1/games/${game}/actions`, { version: Number(version), action, key: newKey() });
}

/**
 * Leaves for the page that says what this action would change, if it were put in the past.
 * @type {(action: object, search?: string) => Promise<null>}
 */
export function preview(action, search = "") {
  const asked = [...new URLSearchParams(search)].filter(([name]) => name === "step" || name === "insert");
  const query = new URLSearchParams([...asked, ["action", JSON.stringify(action)]]);
  return settling(() => leave(`/games/${page().dataset.game}/amend?${query}`));
}

/**
 * Posts an action as a tap on a button does: other taps wait until the page shows the outcome.
 * @type {typeof submit}
 */
export const act = (action) => waitFor(() => submit(action));

/**
 * Runs a script's own requests as one tap.
 * @param {() => Promise<any>} work
 */
export const waitFor = (work) => (busy() ? Promise.resolve(null) : exclusively(work, { dataset: {} }));

/**
 * Changes what only this page knows, which lives in its address: "die=2&target=" sets one name and clears another.
 * @param {string | Record<string, string> | FormData} changes
 */
export function setUi(changes) {
  changeAddress(changes);
  return settling(redraw);
}

const busy = () => document.body.classList.contains("busy");

function changeAddress(changes) {
  const address = new URL(location.href);
  for (const [name, value] of new URLSearchParams(changes)) {
    if (value) address.searchParams.set(name, value);
    else address.searchParams.delete(name);
  }
  history.replaceState(null, "", address);
}

async function settling(work) {
  document.body.dataset.unsettled = String(++unsettled);
  try {
    return await work();
  } finally {
    if (--unsettled === 0) delete document.body.dataset.unsettled;
  }
}

async function exclusively(request, element) {
  document.body.classList.add("busy");
  const slip = element.querySelector?.(".wired") || element.closest?.(".pending") ? DOUBLE_PRESS : DOUBLE_TAP;
  const pause = new Promise((resolve) => setTimeout(resolve, slip));
  const answer = await finish(request, element);
  await pause;
  document.body.classList.remove("busy");
  return answer;
}

// Resolves if Back brings this page to life again.
function leave(address) {
  location.assign(address);
  return new Promise((resolve) => addEventListener("pageshow", () => resolve(null), { once: true }));
}

function finish(request, element) {
  const { then, ui } = element.dataset;
  return settling(async () => {
    const answer = await request();
    if (answer && then) await leave(then.replace("{id}", answer.id));
    if (answer && ui) changeAddress(ui);
    await redraw();
    if (idle()) nudged.clear();
    showNudges();
    return answer;
  });
}

function perform(element, complete) {
  const { action, edit, post, body } = element.dataset;
  if (edit) return finish(() => submit(complete(JSON.parse(edit))), element);
  if (busy()) return null;
  if (action) return exclusively(() => submit(complete(JSON.parse(action))), element);
  const key = "once" in element.dataset ? { key: newKey() } : {};
  return exclusively(() => send(post, { ...complete(JSON.parse(body ?? "{}")), ...key }), element);
}

/** @param {HTMLElement} element one with `data-hold` */
export const hold = (element) => perform(element, (body) => ({ ...body, ...JSON.parse(element.dataset.hold) }));

function nudge(stepper, step) {
  const { field, value, low, high } = stepper.dataset;
  const old = nudged.get(field) ?? Number(value);
  if (old + step < Number(low) || old + step > Number(high)) return;
  nudged.set(field, old + step);
  showNudges();
  finish(() => submit({ type: "correct", field, old, new: old + step }), stepper);
}

// Only the die that was tapped is named, so two phones can each correct one.
function correctDie({ form, name, value }) {
  const correction = JSON.parse(form.dataset.corrects);
  correction.dice[Number(name.split(".")[1])] = JSON.parse(value);
  finish(() => send("/api/v1/tray/correct", correction), form);
}

function showNudges() {
  for (const stepper of all(".stepper[data-field]")) {
    stepper.querySelector("output").textContent = nudged.get(stepper.dataset.field) ?? stepper.dataset.value;
  }
}

// Under touch a hold sends no click, so it counts as soon as it has lasted.
on(document, "pointerdown", ({ target }) => {
  /** @type {HTMLElement} */
  const element = target.closest("[data-hold]");
  const lasted = () => {
    holding = true;
    hold(element);
  };
  holding = element && setTimeout(lasted, HOLD);
});
for (const kind of ["pointerup", "pointercancel"])
  document.addEventListener(kind, () => holding === true || clearTimeout(holding));
on(document, "contextmenu", (event) => event.target.closest("[data-hold]") && event.preventDefault());

on(document, "click", (event) => {
  tapped = event.target.closest("button");
  for (const menu of all("details.menu[open]")) {
    if (!menu.contains(event.target) || event.target.closest("button")) menu.open = false;
  }
  if (event.target.closest("[data-print]")) print();
  /** @type {HTMLElement} */
  const element = event.target.closest(CONTROLS);
  if (!element || element.matches("form")) return;
  const { action, edit, post, ui, step } = element.dataset;
  if ("back" in element.dataset && history.length < 2) return;
  event.preventDefault();
  if (holding === true && event.detail) return;
  if (action || edit || post) perform(element, (body) => body);
  else if (step) nudge(element.closest(".stepper"), Number(step));
  else if (ui !== undefined) setUi(ui);
  else history.back();
});

on(document, "keydown", (event) => {
  if ((event.key === "Enter" || event.key === " ") && event.target.matches("[role=button]")) {
    event.preventDefault();
    event.target.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));
  }
});

on(document, "submit", async (event) => {
  const form = event.target;
  if (!form.matches(CONTROLS)) return;
  event.preventDefault();
  const { name, value, dataset } = (tapped?.form === form && tapped) || {};
  const pressed = name ? { [name]: "json" in dataset ? JSON.parse(value) : value } : {};
  if (form.matches("[data-action], [data-edit], [data-post]")) {
    if (await perform(form, (body) => ({ ...filled(form, body), ...pressed }))) form.reset();
    showRelevant();
  } else {
    setUi({ .../** @type {Record<string, string>} */ (Object.fromEntries(new FormData(form))), ...pressed });
  }
});

on(document, "change", ({ target }) => {
  showRelevant();
  if (target.dataset.upload && target.files.length) {
    finish(() => upload(target.dataset.upload, target.files[0]), target).then(() => (target.value = ""));
  } else if (target.form?.matches("[data-corrects]")) {
    correctDie(target);
  } else if (target.form?.matches("[data-when-complete]") && target.form.checkValidity()) {
    submitForm(target.form);
  }
});

document.addEventListener("drawn", () => {
  if (idle()) all("form[data-corrects]")[0]?.reset(); // to the faces that the table has
  showNudges();
  showRelevant();
});
showRelevant();
