// The photograph of the board: taking it, and tapping a place on it.

import { toast } from "/static/alerts.js";
import { setUi, submit } from "/static/controls.js";
import { all, make, on } from "/static/dom.js";
import { upload } from "/static/outbox.js";

const LONGEST_SIDE = 1600;
const LARGEST = 1_000_000;
const PINS_DRAWN_FOR = 400; // pixels across the photograph
const centred = new WeakSet();

async function shrunk(file) {
  const image = await createImageBitmap(file);
  const scale = Math.min(1, LONGEST_SIDE / Math.max(image.width, image.height));
  const canvas = make("canvas", { width: Math.round(image.width * scale), height: Math.round(image.height * scale) });
  const pen = canvas.getContext("2d");
  pen.imageSmoothingQuality = "high";
  pen.drawImage(image, 0, 0, canvas.width, canvas.height);
  for (let quality = 0.8; ; quality -= 0.2) {
    const jpeg = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", quality));
    if (jpeg.size <= LARGEST || quality < 0.3) return jpeg;
  }
}

on(document, "change", async ({ target }) => {
  if (!target.matches("[data-board]") || !target.files.length) return;
  const jpeg = await shrunk(target.files[0]).catch(() => toast("This browser cannot read that file as a picture."));
  target.value = "";
  const kept = jpeg && (await upload("/api/v1/pictures", jpeg));
  if (kept && (await submit({ type: "photograph", picture: kept.id }))) target.closest("details").open = false;
});

on(document, "click", ({ target, clientX, clientY }) => {
  const { spot, key } = target.dataset;
  if (!spot) return;
  const { left, top, width, height } = target.getBoundingClientRect();
  const shares = [(clientX - left) / width, (clientY - top) / height];
  setUi({ [spot]: shares.map((share) => Math.round(1000 * Math.min(Math.max(share, 0), 1))).join(), at: key });
});

// A zoomed photograph opens around the figure whose turn it is.
function centre() {
  for (const pane of all(".map .window")) {
    if (!pane.closest(".zoomed")) centred.delete(pane);
    else if (!centred.has(pane) && pane.querySelector("img").complete) {
      centred.add(pane);
      const [frame, aim] = [pane, pane.querySelector(".here") ?? pane.firstElementChild].map((each) =>
        each.getBoundingClientRect(),
      );
      pane.scrollBy(aim.x - frame.x + (aim.width - frame.width) / 2, aim.y - frame.y + (aim.height - frame.height) / 2);
    }
  }
}

// On the table screen, the photograph is as large as its pane allows, and its pins grow with it.
const panes = new ResizeObserver(fill);
function fill() {
  const image = document.querySelector("#dungeon .map img");
  if (!(image instanceof HTMLImageElement && image.naturalWidth)) return;
  const pane = image.closest(".map");
  const width = Math.floor(
    Math.min(pane.clientWidth, ((pane.clientHeight - 1) * image.naturalWidth) / image.naturalHeight),
  );
  document.documentElement.style.setProperty("--photo-width", `${width}px`);
  document.documentElement.style.setProperty("--pin-scale", String(Math.max(1, width / PINS_DRAWN_FOR)));
}

function drawn() {
  panes.disconnect();
  for (const pane of all("#dungeon .map")) panes.observe(pane);
  centre();
}

document.addEventListener("drawn", drawn);
document.addEventListener("load", drawn, true);
drawn();
