// Builds, finds and listens to elements, with types that `tsc` can check. Text is only ever added as text.

/** @typedef {HTMLElementTagNameMap} Tags */
/** @typedef {Node | string | false | null | undefined} Child */
/**
 * @template E
 * @typedef {Partial<E> & {[name: `aria-${string}`]: string}} Properties
 */

/** @type {(children: Child[]) => (Node | string)[]} */
export const present = (children) =>
  /** @type {any[]} */ (children.filter((child) => child !== null && child !== undefined && child !== false));

/** @type {<T extends keyof Tags>(tag: T, properties?: Properties<Tags[T]>, ...children: Child[]) => Tags[T]} */
export const make = (tag, properties = {}, ...children) => {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name.startsWith("aria-") || name === "role") element.setAttribute(name, String(value));
    else if (value !== undefined) element[name] = value;
  }
  element.append(...present(children));
  return element;
};

/** @type {(text: Child, onclick: () => unknown, properties?: Properties<HTMLButtonElement>) => HTMLButtonElement} */
export const button = (text, onclick, properties = {}) =>
  make("button", { type: "button", onclick, ...properties }, text);

/**
 * @template {string} S
 * @typedef {S extends `form${string}` ? HTMLFormElement : S extends `input${string}` ? HTMLInputElement
 *   : S extends `details${string}` ? HTMLDetailsElement : S extends `svg${string}` ? SVGSVGElement : HTMLElement} Found
 */

/**
 * The elements that match. A selector that begins with `form`, `input`, `details` or `svg` gives that type.
 * @type {<S extends string>(selector: S, within?: ParentNode) => Found<S>[]}
 */
export const all = (selector, within = document) => /** @type {any[]} */ ([...within.querySelectorAll(selector)]);

/**
 * @template {keyof HTMLElementEventMap} K
 * @typedef {HTMLElementEventMap[K] & {target: K extends "submit" | "reset" ? HTMLFormElement
 *   : K extends "input" | "change" ? HTMLInputElement : HTMLElement}} Heard
 */

/**
 * `addEventListener`, for a listener that reads the event's `target`.
 * @type {<K extends keyof HTMLElementEventMap>(
 *   source: EventTarget, kind: K, listener: (event: Heard<K>) => unknown, capture?: boolean) => void}
 */
export const on = (source, kind, listener, capture) =>
  source.addEventListener(kind, /** @type {EventListener} */ (listener), capture);

/** @type {<T>(list: T[]) => T} */
export const last = (list) => list[list.length - 1];

/** @type {<T>(json: T) => T} */
export const copy = (json) => (json === undefined ? json : JSON.parse(JSON.stringify(json)));

/**
 * As its own button would. Safari 15 has no `requestSubmit`.
 * @param {HTMLFormElement} form
 */
export function submitForm(form) {
  const unseen = form.appendChild(make("button", { hidden: true }));
  unseen.click();
  unseen.remove();
}
