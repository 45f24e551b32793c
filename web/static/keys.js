// Keys for the panel, so that a laptop, a presentation clicker or a remote is one.

import { hold } from "./controls.js";
import { on } from "./dom.js";

const KEYS = {
  confirm: ["ArrowRight", "PageDown", "Enter", " "],
  second: ["ArrowLeft", "PageUp"],
  undo: ["Backspace", "u", "b", "."], // a clicker's third button sends b or a full stop
  again: ["r"],
};

on(document, "keydown", (event) => {
  const { key, target, repeat, ctrlKey, altKey, metaKey } = event;
  const meaning = Object.keys(KEYS).find((each) => KEYS[each].includes(key.length === 1 ? key.toLowerCase() : key));
  const itsOwn =
    key === "Enter" || key === " "
      ? "a, button, summary, [role=button], input, select, textarea"
      : "input, select, textarea";
  const byId = (id) => /** @type {HTMLButtonElement} */ (document.getElementById(id));
  if (!meaning || !byId("press-confirm") || ctrlKey || altKey || metaKey || target.closest(itsOwn)) return;
  event.preventDefault();
  if (repeat) return;
  const button = byId(meaning === "confirm" ? "press-confirm" : "press-second");
  if (meaning === "undo") return button.dataset.hold && hold(button);
  (meaning === "again" || button.disabled ? byId("say-again") : button)?.click();
});
