// Makes one element look like another while keeping what the player has done to it.
// Elements with an id are matched by it, and others by position. Only attributes are copied, so a field that has been
// typed in keeps its text. An element with `data-keep` is left alone; `data-changed` and <details open> are the page's.

const OWN = new Set(["data-changed", "open"]);

let typing; // a selector for the form that has the focus, if both pages hold it

/** @type {(old: Element, fresh: Element) => void} */
export function morph(old, fresh) {
  const id = /** @type {HTMLInputElement} */ (document.activeElement)?.form?.getAttribute("id");
  const selector = id && `#${CSS.escape(id)}`;
  typing = id && fresh.querySelector(selector) ? selector : null;
  morphNode(old, fresh);
}

function morphNode(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.hasAttribute("data-keep") && fresh.hasAttribute("data-keep")) return;
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !OWN.has(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !OWN.has(name)) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

// What holds the form being typed in counts as named, so that it stays when its neighbours come and go.
const idOf = (node) => node.getAttribute?.("id") ?? (typing && node.querySelector?.(typing) ? typing : "");

function morphChildren(old, fresh) {
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map(idOf));
  const named = new Map();
  for (const child of [...old.childNodes].filter(idOf)) {
    if (ids.has(idOf(child))) named.set(idOf(child), child);
    else child.remove();
  }
  let next = old.firstChild;
  for (const child of wanted) {
    let match = idOf(child) ? named.get(idOf(child)) : next && !idOf(next) ? next : null;
    if (match?.nodeName !== child.nodeName) match = null;
    if (!match) {
      old.insertBefore(child, next);
      continue;
    }
    // Moving an element would lose its focus and scroll, so what stands before it goes instead.
    while (next && next !== match) next = removed(next);
    if (next) next = next.nextSibling;
    else old.append(match);
    morphNode(match, child);
  }
  while (next) next = removed(next);
}

function removed(node) {
  const following = node.nextSibling;
  node.remove();
  return following;
}
