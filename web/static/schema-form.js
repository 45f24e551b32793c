// A form for any value that a JSON Schema describes. Each control calls `set` with its new value.

import { all, button, copy, make, present } from "./dom.js";
import { keyOf, newEntry } from "./pack-work.js";

const KEYPAD_NUMBERS = 12;
const words = (name) => String(name).replace(/[-_]/g, " ");
const titled = (name) => words(name).replace(/^./, (first) => first.toUpperCase());

/**
 * Gives a form new controls. The same folds are open afterwards, and the same field has the caret.
 * @type {(holder: HTMLElement, controls: import("./dom.js").Child[]) => void}
 */
export function refill(holder, controls) {
  const path = (fold) => (fold ? `${path(fold.parentNode.closest("details"))}/${fold.dataset.fold}` : "");
  const place = (field) => `${path(field.closest("details"))}/${field.closest("label")?.firstChild.textContent}`;
  const opened = new Set(all("details[open]", holder).map(path));
  const [focused] = all("input:focus", holder);
  const [caret, start, end, top] = [focused && place(focused), focused?.selectionStart, focused?.selectionEnd, scrollY];
  holder.replaceChildren(...present(controls));
  for (const fold of holder.getElementsByTagName("details"))
    if (opened.has(path(fold))) fold.querySelector("summary").click(); // a live list
  const field = focused && all("input", holder).find((each) => place(each) === caret);
  field?.focus({ preventScroll: true });
  if (field?.type === "text") field.setSelectionRange(start, end);
  scrollTo(scrollX, top);
}

// Says which field or entry of its parent a control holds, for `reveal`.
function part(control, step, label = "") {
  Object.assign(control.dataset, { part: step, label });
  return control;
}

/**
 * Opens the folds along a path, as far as the form goes. Gives the control there, and the labels that lead to it.
 * @type {(holder: HTMLElement, path: (string | number)[]) => {labels: string[], control?: Element}}
 */
export function reveal(holder, path) {
  const labels = [];
  let at = holder;
  /** @type {(selector: `[${string}` | `details${string}`) => HTMLElement[]} */
  const own = (selector) =>
    all(selector, at).filter((each) => (each.parentElement.closest("[data-part]") ?? holder) === at);
  for (const step of path) {
    const next = own("[data-part]").find((each) => each.dataset.part === String(step));
    if (!next) break;
    at = next;
    if (typeof step === "number") labels.pop(); // an entry's name says more than its list's
    labels.push(at.dataset.label || at.querySelector("summary").textContent);
    const fold = at.matches("details") ? at : own("details:not([data-part])")[0];
    if (fold && !fold.hasAttribute("open")) fold.querySelector("summary").click();
  }
  if (at === holder) return { labels };
  const [control = at] = at.matches("details, fieldset") ? [] : all("details, fieldset, input, select, textarea", at);
  control.focus({ preventScroll: true });
  return { labels, control };
}

export class SchemaForm {
  /**
   * `faces` maps a keypad's values to elements whose contents stand in for their words. Such keys take its order.
   * @param {{$defs?: object}} schema
   * @param {boolean} readOnly
   * @param {Map<string, Element>} [faces]
   */
  constructor(schema, readOnly, faces = new Map()) {
    this.faces = faces;
    this.definitions = schema.$defs;
    this.readOnly = readOnly;
  }

  // A referenced model's own title and description are a programmer's; only the field's are shown.
  resolved(schema) {
    if (!schema.$ref) return schema;
    const { title, description, ...model } = this.definitions[schema.$ref.split("/").pop()];
    const { $ref, ...own } = schema;
    return { ...model, ...own };
  }

  variants(schema) {
    return schema.anyOf ? schema.anyOf.flatMap((each) => this.variants(each)) : [this.resolved(schema)];
  }

  blank(schema) {
    schema = this.resolved(schema);
    if ("default" in schema) return copy(schema.default);
    if (schema.anyOf) return this.blank(schema.anyOf[0]);
    if (schema.enum) return schema.enum[0];
    if (schema.prefixItems) return schema.prefixItems.map((each) => this.blank(each));
    if (schema.type === "array")
      return Array.from({ length: schema.minItems ?? 0 }, () => this.blankItem(schema.items));
    if (schema.type !== "object") return { string: "", boolean: false }[schema.type] ?? schema.minimum ?? 0;
    return Object.fromEntries((schema.required ?? []).map((name) => [name, this.blank(schema.properties[name])]));
  }

  blankItem(schema) {
    return this.resolved(schema).properties ? newEntry(this.blank(schema)) : this.blank(schema);
  }

  /** @type {(schema: any, value: object, set: (value: object) => unknown, skip?: string[]) => HTMLElement[]} */
  properties(schema, value, set, skip = []) {
    const shown = Object.entries(schema.properties).filter(([name]) => !skip.includes(name));
    shown.sort(([one], [other]) => Number(other === "name") - Number(one === "name"));
    return shown.map(([name, property]) => {
      const put = (changed) => set(Object.assign(value, { [name]: changed }));
      const label = property.title ?? titled(name);
      const control = this.control(label, property, name in value ? value[name] : this.blank(property), put);
      part(control, name, label);
      return property.description
        ? make("div", {}, control, make("p", { className: "hint" }, property.description))
        : control;
    });
  }

  control(label, schema, value, set) {
    const variants = this.variants(schema);
    const kinds = variants.filter(({ type }) => type !== "null");
    const optional = kinds.length < variants.length;
    const [kind] = kinds;
    if (kinds.every((each) => each.enum))
      return this.select(
        label,
        kinds.flatMap((each) => each.enum),
        optional,
        value,
        set,
      );
    if (kind.type === "boolean") return this.flag(label, value, set);
    if (kinds.every(({ type }) => type !== "array" && type !== "object"))
      return this.typed(label, kinds, optional, value, set);
    if (kinds.length > 1 || !(kind.properties || kind.items || kind.prefixItems)) return this.raw(label, value, set);
    if (optional) return this.optional(label, kind, value, set);
    if (kind.properties) return this.fold(label, () => this.properties(kind, value, set));
    if (kind.prefixItems) return this.group(label, ...this.places(label, kind.prefixItems, value, set));
    const item = this.resolved(kind.items);
    const keys = item.enum ?? this.fewNumbers(item);
    return keys ? this.keypad(label, kind, keys, value, set) : this.list(label, kind, item, value, set);
  }

  fewNumbers({ type, minimum, maximum }) {
    if (type !== "integer" || !(maximum - minimum < KEYPAD_NUMBERS)) return null;
    return Array.from({ length: maximum - minimum + 1 }, (_, i) => minimum + i);
  }

  group(label, ...parts) {
    return make("fieldset", { className: "stack" }, make("legend", {}, label), ...parts);
  }

  // Its contents are made when it is first opened, as a pack can have thousands of fields.
  fold(label, contents, id = label) {
    const details = make("details", {}, make("summary", {}, label));
    details.dataset.fold = id;
    const fill = () =>
      details.children.length === 1 && details.append(make("div", { className: "stack" }, ...contents()));
    details.addEventListener("toggle", fill);
    details.firstChild.addEventListener("click", fill);
    return details;
  }

  select(label, options, optional, value, set) {
    const values = optional ? [null, ...options] : options;
    const select = make(
      "select",
      { disabled: this.readOnly, "aria-label": label },
      ...values.map((each) => new Option(each === null ? "—" : words(each))),
    );
    select.selectedIndex = values.indexOf(value);
    select.onchange = () => set(values[select.selectedIndex]);
    return make("label", {}, label, select);
  }

  flag(label, checked, set) {
    const box = make("input", { type: "checkbox", checked, disabled: this.readOnly, onchange: () => set(box.checked) });
    return make("label", { className: "check" }, box, label);
  }

  // Text or a number, and a button for each word that may stand in its place, such as "infinite".
  typed(label, kinds, optional, value, set) {
    const number = kinds.find(({ type }) => type === "integer" || type === "number");
    const field = make("input", { value: value ?? "", readOnly: this.readOnly, dir: "auto" });
    if (number) field.inputMode = number.minimum >= 0 ? "decimal" : "text";
    else if (kinds[0].maxLength) field.maxLength = kinds[0].maxLength;
    const changed = () => {
      const text = field.value.trim().replace("−", "-");
      if (text === "" && optional) set(null);
      else set(number && /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : field.value);
    };
    field.oninput = changed;
    const fill = (word) => () => {
      field.value = word;
      changed();
    };
    const others = this.readOnly ? [] : kinds.flatMap((kind) => kind.enum ?? []);
    return make(
      "div",
      { className: "entry-row" },
      make("label", {}, label, field),
      ...others.map((word) => button(word, fill(word))),
    );
  }

  raw(label, value, set) {
    const field = make("textarea", { value: JSON.stringify(value), readOnly: this.readOnly });
    field.oninput = () => {
      try {
        set(JSON.parse(field.value));
      } catch {
        set(field.value); // the table will say what it expected here
      }
    };
    return make("label", {}, `${label} (as JSON)`, field);
  }

  optional(label, kind, value, set) {
    const holder = make("div");
    const show = (now) => holder.replaceChildren(...(now === null ? [] : [this.control(label, kind, now, set)]));
    const toggle = (on) => {
      const now = on ? this.blank(kind) : null;
      set(now);
      show(now);
    };
    show(value);
    return make("div", {}, this.flag(label, value !== null, toggle), holder);
  }

  places(label, schemas, value, set) {
    return schemas.map((schema, i) => {
      const [name, put] = [`${label} ${i + 1}`, (one) => set(Object.assign(value, { [i]: one }))];
      return part(this.control(name, schema, value[i], put), i, name);
    });
  }

  key(value, text, onclick, properties = {}) {
    const face = this.faces.get(value);
    if (!face) return button(text, onclick, properties);
    const drawn = { className: "key", onclick, "aria-label": text, ...properties };
    return make("button", { type: "button", ...drawn }, ...[...face.children].map((part) => part.cloneNode(true)));
  }

  keypad(label, kind, keys, value, set) {
    const chosen = make("div", { className: "chosen" });
    let gap = null; // where a symbol was taken out of mid-row, which is where the next goes
    const change = (edit) => () => {
      edit();
      set(value);
      draw();
    };
    const removing = (each, i) =>
      this.key(
        each,
        `${words(each)} ✕`,
        change(() => {
          value.splice(i, 1);
          gap = i < value.length ? i : null;
        }),
        { "aria-label": `Remove ${words(each)}`, disabled: this.readOnly },
      );
    const closing = button(
      "",
      change(() => (gap = null)),
      { className: "gap", "aria-label": "Close the gap" },
    );
    const draw = () => {
      chosen.replaceChildren(...value.map(removing));
      if (gap !== null) chosen.children[gap].before(closing);
    };
    const adding = (key) =>
      this.key(
        key,
        words(key),
        change(() => {
          if (value.length < (kind.maxItems ?? Infinity)) value.splice(gap ?? value.length, 0, key);
          gap = null;
        }),
      );
    const order = [...this.faces.keys()];
    const inOrder = [...keys].sort((one, other) => order.indexOf(one) - order.indexOf(other));
    draw();
    return this.group(label, chosen, !this.readOnly && make("div", { className: "keypad" }, ...inOrder.map(adding)));
  }

  list(label, kind, item, value, set) {
    const rows = make("div", { className: "stack" });
    const count = () => `${label} (${value.length})`;
    const changed = () => {
      set(value);
      fold.firstChild.textContent = count();
    };
    const row = (_, i) => {
      const name = () => value[i].name || `${label} ${i + 1}`;
      const remove = () => {
        value.splice(i, 1);
        changed();
        rows.replaceChildren(...value.map(row));
      };
      const removal = !this.readOnly && button("Remove", remove, { className: "danger" });
      const raise = () => {
        value.splice(i - 1, 0, ...value.splice(i, 1));
        changed();
        rows.replaceChildren(...value.map(row));
        rows.children[i - 1].querySelector("summary").click();
        rows.children[i - 1].scrollIntoView({ block: "center" });
      };
      const raising = kind.ordered && i > 0 && !this.readOnly && button("Move up", raise);
      const put = (one) => {
        value[i] = one;
        changed();
      };
      if (!item.properties)
        return make(
          "div",
          { className: "entry-row" },
          part(this.control(name(), item, value[i], put), i, name()),
          removal,
        );
      const rename = (one) => {
        put(one);
        entry.firstChild.textContent = name();
      };
      const contents = () => [...this.properties(item, value[i], rename), raising, removal];
      const entry = this.fold(name(), contents, keyOf(value[i]));
      return part(entry, i);
    };
    const add = () => {
      if (value.length >= kind.maxItems) return;
      value.push(this.blankItem(item));
      changed();
      rows.append(row(null, value.length - 1));
      rows.lastElementChild.querySelector("summary")?.click();
      rows.lastElementChild.querySelector("input")?.focus();
    };
    const contents = () => {
      rows.append(...value.map(row));
      return [rows, !this.readOnly && button(`Add to ${label}`, add)];
    };
    const fold = this.fold(count(), contents, label);
    return fold;
  }
}
