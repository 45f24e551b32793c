// The two messages at the top of the screen: a passing one, and one that lasts while something is wrong.

const troubles = new Map();
let timer;

/** @param {string} sentence */
export function toast(sentence) {
  const element = document.getElementById("toast");
  element.textContent = sentence;
  element.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (element.hidden = true), 3000 + 40 * sentence.length);
}

/**
 * Shows `sentence` until the same `kind` is reported with none.
 * @type {(kind: string, sentence: string | null) => void}
 */
export function trouble(kind, sentence) {
  if (sentence) troubles.set(kind, sentence);
  else troubles.delete(kind);
  const element = document.getElementById("connection");
  const text = [...troubles.values()].join(" ");
  if (element.textContent !== text) element.textContent = text;
  element.hidden = !text;
}
