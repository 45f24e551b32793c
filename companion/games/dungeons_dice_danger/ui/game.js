// The phone sheet's zoom, and pointers to lit spaces that are out of sight.

import { all, button, last, on } from "/static/dom.js";
import { zoomable } from "./zoom.js";

const FINGER = 44;
const LARGEST_SPACE = 130;
const WAYS = { above: "▲", below: "▼", left: "◀", right: "▶" };
const sizes = document.documentElement.style; // the page's own elements lose their styles when it is morphed
const viewport = () => document.getElementById("viewport");
const pointers = new WeakMap(); // their holder -> what it shows
let watched, zoom, width, chosen;

// The sheet's widths in pixels: wholly in view, with spaces a finger wide, and at most.
function widths() {
  const [sheet] = all("svg", viewport());
  const { width: across, height: down } = sheet.viewBox.baseVal;
  const spaces = across / Number(sheet.dataset.unit);
  const whole = Math.min(viewport().clientWidth, Math.max((innerHeight * 0.8 * across) / down, FINGER * spaces));
  return {
    whole,
    usual: Math.max(whole, FINGER * spaces),
    most: Math.max(whole, LARGEST_SPACE * spaces),
    tall: down / across,
  };
}

function resize() {
  const { whole, usual, most, tall } = widths();
  width = Math.min(Math.max(chosen ?? usual, whole), most);
  sizes.setProperty("--sheet-width", `${width}px`);
  sizes.setProperty(
    "--viewport-height",
    `${Math.ceil(Math.max(whole * tall, Math.min(usual * tall, innerHeight * 0.62)))}px`,
  );
  point();
}

function choose(pixels) {
  chosen = pixels;
  resize();
}

function point() {
  const holder = document.getElementById("beyond");
  if (!holder || !viewport()) return;
  const frame = viewport().getBoundingClientRect();
  const dock = document.getElementById("dock").getBoundingClientRect();
  const floor = dock.left < frame.right - 10 ? dock.top : innerHeight;
  const [top, bottom] = [Math.max(frame.top, 0), Math.min(frame.bottom, floor)];
  const hidden = {};
  for (const room of viewport().querySelectorAll(".lit, .picked")) {
    const box = room.getBoundingClientRect();
    const [x, y] = [box.left + box.width / 2, box.top + box.height / 2];
    const way = y < top ? "above" : y > bottom ? "below" : x < frame.left ? "left" : x > frame.right ? "right" : null;
    if (way) hidden[way] = [...(hidden[way] ?? []), room.id];
  }
  if (pointers.get(holder) === JSON.stringify(hidden)) return;
  pointers.set(holder, JSON.stringify(hidden));
  holder.replaceChildren(
    ...Object.entries(hidden).map(([way, ids]) =>
      button(`${WAYS[way]} ${ids.length}`, () => reveal(way === "above" ? ids[0] : last(ids)), {
        "aria-label": `${ids.length} more lit ${way}`,
      }),
    ),
  );
}

const reveal = (id) => document.getElementById(id).scrollIntoView({ block: "center", inline: "center" });

function drawn() {
  if (!viewport()?.clientWidth) return;
  if (watched !== viewport()) {
    watched = viewport();
    zoom = zoomable(watched, { get: () => width, set: choose });
  }
  resize();
}

on(document, "click", ({ target }) => target.dataset?.zoom && zoom(Number(target.dataset.zoom)));
document.addEventListener("drawn", drawn);
document.addEventListener("scroll", point, { capture: true, passive: true });
addEventListener("resize", drawn);
drawn();
