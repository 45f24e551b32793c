// A screen with no seat, on a tablet or a TV: it fills itself without scrolling, and stays awake.

import { all, make } from "./dom.js";
import { page } from "./live.js";

const WIDE = matchMedia("(min-width: 900px) and (min-aspect-ratio: 5/4)"); // as in table-screen.css
const SIZES = Array.from({ length: 13 }, (_, step) => 2 * 0.92 ** step);
const chosen = new Map();
const isOn = () => WIDE.matches && page().matches(".table-screen");

// Gives a part the largest type in which nothing sticks out, nor, while it is large, a name is cut.
// One step more is not worth a jump.
function fit(id, largest) {
  const part = document.getElementById(id);
  const use = (step) => document.documentElement.style.setProperty(`--${id}-size`, `${SIZES[step]}em`);
  const cramped = (each) => each.scrollWidth > each.clientWidth + 1;
  const fits = (step) => {
    use(step);
    return (
      part.scrollHeight <= part.clientHeight + 1 &&
      ![part, ...all(SIZES[step] > 0.95 ? ".card, bdi" : ".card", part)].some(cramped)
    );
  };
  let [low, high] = [SIZES.findIndex((size) => size <= largest), SIZES.length - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (fits(middle)) high = middle;
    else low = middle + 1;
  }
  if (chosen.get(id) !== low + 1) chosen.set(id, low);
  use(chosen.get(id));
}

function lay() {
  if (!isOn()) return;
  fit("board", Number(getComputedStyle(document.getElementById("board")).getPropertyValue("--largest")));
  fit("dock", 1.2);
  const log = all("#recent ol")[0];
  for (const line of all("li", log)) line.hidden = false;
  for (const line of all("li", log).reverse()) line.hidden = log.scrollHeight > log.clientHeight + 1;
}

// Plain HTTP has no wake lock, but no browser lets the screen sleep while a video plays on it.
let video;
function stayAwake() {
  if (!isOn() || document.hidden) return video?.pause();
  navigator.wakeLock?.request("screen").catch(() => {});
  if (!video) {
    const canvas = make("canvas", { width: 2, height: 2 });
    setInterval(() => canvas.getContext("2d").fillRect(0, 0, 2, 2), 1000);
    canvas.getContext("2d").fillRect(0, 0, 2, 2);
    video = make("video", {
      id: "awake",
      muted: true,
      playsInline: true,
      srcObject: canvas.captureStream(),
      "aria-hidden": "true",
    });
    document.body.append(video);
  }
  video.play().catch(() => {});
}

for (const kind of ["drawn", "toggle"]) document.addEventListener(kind, lay, true);
for (const kind of ["visibilitychange", "click"]) document.addEventListener(kind, stayAwake);
document.addEventListener("drawn", () => (video && !video.paused) === isOn() || stayAwake());
addEventListener("resize", lay);
lay();
stayAwake();
