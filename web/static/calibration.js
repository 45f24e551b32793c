// Keeps the camera's picture live, lets a finger drag a frame round the tray, and tells the table when the page closes.

import { on } from "./dom.js";
import { page, redraw } from "./live.js";
import { send } from "./outbox.js";

const BETWEEN_LOOKS = 500;
const LEAST_DRAG = 0.04; // of the picture: anything less is a tap
let drag = null;

const live = () => document.getElementById("live");

function share({ clientX, clientY }) {
  const { left, top, width, height } = live().getBoundingClientRect();
  return [(clientX - left) / width, (clientY - top) / height].map((part) => Math.min(Math.max(part, 0), 1));
}

function region() {
  const [[x1, y1], [x2, y2]] = drag;
  return [Math.min(x1, x2), Math.min(y1, y2), Math.max(x1, x2), Math.max(y1, y2)];
}

function showDrag() {
  if (!drag) return;
  const [left, top, right, bottom] = region();
  live()?.querySelector("path").setAttribute("d", `M-1 -1H2V2H-1Z M${left} ${top}H${right}V${bottom}H${left}Z`);
}

on(document, "pointerdown", (event) => {
  if (event.target.closest("#live.framing")) drag = [share(event), share(event)];
});
document.addEventListener("pointermove", (event) => {
  if (drag && live()) drag[1] = share(event);
  showDrag();
});
document.addEventListener("pointercancel", () => (drag = null));
document.addEventListener("pointerup", async () => {
  if (!drag) return;
  const [left, top, right, bottom] = region();
  drag = null;
  if (Math.max(right - left, bottom - top) > LEAST_DRAG) {
    await send("/api/v1/calibration/frame", { region: [left, top, right, bottom] });
  }
  redraw();
});
document.addEventListener("drawn", showDrag);

// A reload closes the page too, and another phone may have it open, so whichever page is still there says so.
addEventListener(
  "pagehide",
  () => "calibrating" in page().dataset && navigator.sendBeacon("/api/v1/calibration/leave", "{}"),
);
document.addEventListener("drawn", () => "leaving" in page().dataset && send("/api/v1/calibration/stay", {}));

async function look() {
  const loading = live()?.querySelector("img").complete === false;
  if (!document.hidden && !loading) await redraw();
  setTimeout(look, BETWEEN_LOOKS);
}

if (live() || document.getElementById("no-picture")) setTimeout(look, BETWEEN_LOOKS);
