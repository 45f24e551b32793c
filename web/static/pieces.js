// An element with `data-piece="NAME"` glides from where the piece of that name was before a redraw.

import { all } from "./dom.js";

const GLIDE = { duration: 600, easing: "ease-in-out", composite: /** @type {const} */ ("add") };
let places = new Map();

document.addEventListener("drawing", () => {
  places = new Map(all("[data-piece]").map((piece) => [piece.dataset.piece, piece.getBoundingClientRect()]));
});

document.addEventListener("drawn", () => {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const piece of all("[data-piece]")) {
    const [was, now] = [places.get(piece.dataset.piece), piece.getBoundingClientRect()];
    if (!was?.width || Math.hypot(was.x - now.x, was.y - now.y) < 4) continue;
    piece.animate({ transform: [`translate(${was.x - now.x}px, ${was.y - now.y}px)`, "translate(0, 0)"] }, GLIDE);
  }
});
