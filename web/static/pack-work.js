// An editor's work on a pack: kept on this phone until it is saved, and merged by the table with what others have done.

import { toast } from "./alerts.js";
import { all, button, copy, make } from "./dom.js";
import { newKey, send } from "./outbox.js";

const KEY = "~";
// A refusal names its field as docs/packs.md shows: The pack, epics[7] ("Ember").name: why.
const STEP = String.raw`\.?(\w+)\b|\[(\d+)\](?: \(".*?"\)(?=[.:]))?`;
const REFUSAL = new RegExp(`^The pack, (?<place>(?:${STEP})+): (?<why>.*)`);
/** @type {(entry: object) => string | undefined} */
export const keyOf = (entry) => entry[KEY];
/**
 * Every new entry goes through this. By its key the table knows it again, whatever it is called by then.
 * @type {<T extends object>(fields: T) => T}
 */
export const newEntry = (fields) => ({ ...fields, [KEY]: newKey() });
/** @type {<T>(value: T) => T} */
export const withoutKeys = (value) =>
  JSON.parse(JSON.stringify(value, (name, each) => (name === KEY ? undefined : each)));

export class PackWork {
  onDraft = () => {}; // `draft` is another object, which the editor must now show
  onEdit = () => {}; // `draft` was changed on this page
  onState = () => {}; // `unsaved` or `fault` may have changed
  /**
   * Shows the field at a path of `draft` that the table has refused, and gives its control and the labels that lead to it.
   * @type {(path: (string | number)[]) => {labels: string[], control?: Element}}
   */
  onFault = () => ({ labels: [] });
  fault = make("p", { id: "pack-fault", className: "note warning", role: "alert", hidden: true });
  /** @type {{id: string, game: string, version: number, read_only: boolean, draft: object, warnings: string[], clashes: unknown[]}} */
  owned; // the pack as the table last gave it
  /** @type {Record<string, any>} */
  draft; // what the editor changes
  #address;
  #base; // the draft as it was last loaded or saved
  #shown; // the version that `draft` began as
  #stored = null; // what this page last put in localStorage
  #held = false;
  #wasPractice = false;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();

  static async open() {
    const work = new PackWork();
    work.#address = `/api/v1/packs/${pageData().pack}`;
    work.owned = await (await fetch(work.#address)).json();
    work.#adopt();
    await work.#recover();
    document.addEventListener("drawn", () => work.#inTurn(() => work.#follow()));
    document.addEventListener("click", (event) => work.#saveFirst(event), true);
    addEventListener("beforeunload", (event) => work.unsaved && !work.#stored && event.preventDefault());
    return work;
  }

  get unsaved() {
    return JSON.stringify(this.draft) !== JSON.stringify(this.#base);
  }

  // Call it after each change to `draft`.
  changed() {
    this.fault.hidden = true;
    this.#keep();
    this.onEdit();
  }

  // Resolves with whether all is saved. What is typed while a save is on its way follows in another.
  save() {
    return this.#inTurn(async () => {
      while (this.unsaved) {
        const draft = copy(this.draft);
        let refusal;
        const answer = await send(`${this.#address}/merge`, { base: this.#base, draft }, (why) => (refusal = why));
        this.fault.hidden = Boolean(answer);
        if (answer) [this.owned, this.#base, this.#shown] = [answer, draft, null];
        this.#keep();
        if (answer) continue;
        this.#explain(refusal);
        return false;
      }
      await this.#follow();
      return true;
    });
  }

  /**
   * Until `task` is done, saves go on but `draft` is not replaced: an editor's own undo would take back others' changes.
   * @param {() => Promise<unknown>} task
   */
  async holding(task) {
    this.#held = true;
    await task().finally(() => (this.#held = false));
  }

  discardButton() {
    const discard = () => {
      this.#adopt();
      return this.#follow();
    };
    return button("Discard", () => this.#inTurn(discard));
  }

  // For a copy of a practice pack. Once it has been shown it stays, so that a slip can be taken back.
  practiceSwitch() {
    this.#wasPractice ||= this.draft.practice || this.#base.practice;
    if (this.owned.read_only || !this.#wasPractice) return false;
    const box = make("input", { type: "checkbox", checked: Boolean(this.draft.practice) });
    box.onchange = () => {
      this.draft.practice = box.checked;
      this.changed();
    };
    const why = make("small", {}, "Untick it once this pack holds what is in your own box.");
    return make("label", { className: "check" }, box, make("span", {}, "Practice content", why));
  }

  /** @type {<T>(task: () => Promise<T>) => Promise<T>} */
  #inTurn(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  #explain(refusal) {
    const { place, why } = refusal.match(REFUSAL)?.groups ?? {};
    const steps = [...(place ?? "").matchAll(new RegExp(STEP, "g"))];
    const path = steps.map(([, field, index]) => field ?? Number(index));
    const { labels, control } = path.length ? this.onFault(path) : { labels: [], control: null };
    const cause = why?.replace("expected text of length >= 1.", "it cannot be empty.");
    this.fault.textContent = labels.length ? `${labels.join(", ")}: ${cause}` : refusal;
    control?.setAttribute("aria-invalid", "true");
    control?.setAttribute("aria-errormessage", this.fault.id);
    control?.scrollIntoView({ block: "center" });
  }

  #adopt() {
    [this.#base, this.draft, this.#shown] = [this.owned.draft, copy(this.owned.draft), this.owned.version];
    this.onDraft();
    this.#keep();
  }

  // Shows the pack as the table now has it, unless that would cover work.
  async #follow() {
    const free = () => !this.unsaved && !this.#held;
    if (free() && Number(pageData().version) !== this.owned.version)
      this.owned = (await fetched(this.#address).catch(() => null)) ?? this.owned;
    if (free() && this.#shown !== this.owned.version) this.#adopt();
  }

  async #saveFirst(event) {
    const control = event.target.closest("[data-saves-first] :is(a, button)");
    if (!control || !this.unsaved) return;
    event.preventDefault();
    event.stopPropagation();
    if (await this.save()) control.click();
    else toast(`Nothing was done, as your changes cannot be saved yet. ${this.fault.textContent}`);
  }

  async #recover() {
    let text, left;
    try {
      text = localStorage.getItem(this.#address);
      left = JSON.parse(text);
    } catch {
      return;
    }
    if (left?.pack) left = await this.#fromWholePack(left);
    if (left) [this.#base, this.draft, this.#stored] = [left.base, left.draft, text];
  }

  // Work that was stored with only its version. If that is no longer kept, the base is empty, so every difference asks.
  async #fromWholePack({ version, pack: { format, game, ...draft } }) {
    const earlier = await fetched(`${this.#address}/versions/${version}`);
    return { base: earlier?.draft ?? { name: "?", practice: draft.practice }, draft };
  }

  #keep() {
    const [before, text] = [
      this.#stored,
      this.unsaved ? JSON.stringify({ base: this.#base, draft: this.draft }) : null,
    ];
    this.#stored = null;
    if (!text) this.fault.hidden = true;
    for (const control of all("[aria-invalid]")) control.removeAttribute("aria-invalid");
    this.onState();
    try {
      if (text) localStorage.setItem(this.#address, text);
      else if (localStorage.getItem(this.#address) === before) localStorage.removeItem(this.#address); // or it is another tab's
      this.#stored = text;
    } catch {
      // Without storage, unsaved work lasts as long as the page.
    }
  }
}

const pageData = () => document.getElementById("pack-tools").dataset;

async function fetched(url) {
  const response = await fetch(url);
  return response.ok ? response.json() : null;
}
