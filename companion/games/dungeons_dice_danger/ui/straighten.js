// From a photo taken at any angle to a square-on picture of the sheet. The photo never leaves the page.

import { toast } from "/static/alerts.js";
import { button, make } from "/static/dom.js";
import { drawing, overlay } from "./widgets.js";

const LONGEST_SIDE = 1800;
const LARGEST_FILE = 40 * 2 ** 20;
const FOCAL_LENGTH = 0.8; // of a phone's main camera, in lengths of the photo
const RING = 48; // as in editor.css
const CORNERS = ["top left", "top right", "bottom right", "bottom left"];

/**
 * A button that asks for a photo and its corners, and hands `done` the straightened canvas.
 * @type {(root: Element, label: string, done: (sheet: HTMLCanvasElement) => void, className?: string) => HTMLElement}
 */
export function photoButton(root, label, done, className = "") {
  async function chosen({ target }) {
    const [file] = target.files;
    const photo = file && (await load(file));
    target.value = "";
    const corners = photo && (await askCorners(root, photo));
    if (corners) done(straightened(photo, corners));
  }
  return make(
    "label",
    { className: `button ${className}` },
    label,
    make("input", { type: "file", accept: "image/*", onchange: chosen }),
  );
}

async function load(file) {
  if (file.size > LARGEST_FILE) return toast("That photo is larger than 40 MB.");
  const image = make("img", { src: URL.createObjectURL(file) });
  try {
    await image.decode();
    const scale = Math.min(1, LONGEST_SIDE / Math.max(image.naturalWidth, image.naturalHeight));
    const [width, height] = [image.naturalWidth, image.naturalHeight].map((side) =>
      Math.max(1, Math.round(side * scale)),
    );
    const canvas = make("canvas", { width, height });
    canvas.getContext("2d").drawImage(image, 0, 0, width, height);
    return canvas;
  } catch {
    return toast("This browser cannot open that file as a picture. Try a JPEG or a PNG.");
  } finally {
    URL.revokeObjectURL(image.src);
  }
}

// Resolves with the sheet's corners in the photo's pixels, clockwise from its top left, or with null.
function askCorners(root, photo) {
  const corners = [
    [0.1, 0.1],
    [0.9, 0.1],
    [0.9, 0.9],
    [0.1, 0.9],
  ];
  const outline = drawing("polygon");
  const frame = make(
    "div",
    { className: "photo" },
    photo,
    drawing("svg", { viewBox: "0 0 1 1", preserveAspectRatio: "none" }, outline),
  );
  const easel = make("div", { className: "easel" }, frame);
  const fit = () => {
    const scale = Math.min((easel.clientWidth - RING) / photo.width, (easel.clientHeight - RING) / photo.height);
    Object.assign(frame.style, { width: `${scale * photo.width}px`, height: `${scale * photo.height}px` });
  };
  new ResizeObserver(fit).observe(easel);
  const handles = CORNERS.map((name, index) => {
    const handle = make("button", { className: "corner", "aria-label": `The sheet's ${name} corner` }, "↖↗↘↙"[index]);
    const put = (x, y) => {
      corners[index] = [x, y].map((part) => Math.min(Math.max(part, 0), 1));
      show();
    };
    handle.onpointerdown = ({ pointerId }) => handle.setPointerCapture(pointerId);
    handle.onpointermove = ({ pointerId, clientX, clientY }) => {
      const box = frame.getBoundingClientRect();
      if (handle.hasPointerCapture(pointerId)) put((clientX - box.left) / box.width, (clientY - box.top) / box.height);
    };
    handle.onkeydown = ({ key }) => {
      const [x, y] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[key] ?? [0, 0];
      put(corners[index][0] + x / 200, corners[index][1] + y / 200);
    };
    return handle;
  });
  frame.append(...handles);

  function show() {
    outline.setAttribute("points", corners.join(" "));
    for (const [index, [x, y]] of corners.entries())
      Object.assign(handles[index].style, { left: `${100 * x}%`, top: `${100 * y}%` });
  }

  return new Promise((resolve) => {
    let answer = null;
    const turn = () => {
      corners.unshift(corners.pop());
      show();
    };
    const accept = () => {
      if (!convex(corners)) return toast("The corners must go round the sheet in order, without crossing.");
      answer = corners.map(([x, y]) => [x * photo.width, y * photo.height]);
      close();
    };
    const screen = make(
      "div",
      { className: "screen", id: "corners" },
      make("p", { className: "ask" }, "Drag each ring to a corner of the sheet. The arrows say which."),
      easel,
      make(
        "div",
        { className: "choices pad" },
        button("Cancel", () => close()),
        button("Turn", turn),
        button("Straighten", accept, { className: "primary" }),
      ),
    );
    const close = overlay(root, screen, () => resolve(answer));
    fit();
    show();
  });
}

function convex(corners) {
  return corners.every(([x, y], index) => {
    const [[x1, y1], [x2, y2]] = [corners[(index + 1) % 4], corners[(index + 2) % 4]];
    return (x1 - x) * (y2 - y1) - (y1 - y) * (x2 - x1) > 0.01;
  });
}

// The projection that takes the unit square to these corners.
function projection([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]) {
  const [sumX, sumY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const area = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (sumX * (y3 - y2) - (x3 - x2) * sumY) / area;
  const h = ((x1 - x2) * sumY - sumX * (y1 - y2)) / area;
  return { a: x1 - x0 + g * x1, b: x3 - x0 + h * x3, c: x0, d: y1 - y0 + g * y1, e: y3 - y0 + h * y3, f: y0, g, h };
}

function straightened(photo, corners) {
  const side = (from) => Math.hypot(...corners[from].map((part, axis) => part - corners[(from + 1) % 4][axis]));
  const { a, b, c, d, e, f, g, h } = projection(corners);
  // A tilt shortens the sheet in the photo. Its edges' true lengths follow from the projection and the lens.
  const lens = FOCAL_LENGTH * Math.max(photo.width, photo.height);
  const edge = (x, y, depth) => Math.hypot(x - (depth * photo.width) / 2, y - (depth * photo.height) / 2, depth * lens);
  const shape = Math.min(Math.max(edge(b, e, h) / edge(a, d, g), 1 / 4), 4);
  const width = Math.ceil(Math.min(Math.max(side(0), side(2)), LONGEST_SIDE / shape));
  const height = Math.ceil(width * shape);
  const source = new Uint32Array(photo.getContext("2d").getImageData(0, 0, photo.width, photo.height).data.buffer);
  const flat = new ImageData(width, height);
  const pixels = new Uint32Array(flat.data.buffer);
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const u = (column + 0.5) / width,
        v = (row + 0.5) / height,
        depth = g * u + h * v + 1;
      pixels[row * width + column] =
        source[Math.floor((d * u + e * v + f) / depth) * photo.width + Math.floor((a * u + b * v + c) / depth)];
    }
  }
  const canvas = make("canvas", { width, height });
  canvas.getContext("2d").putImageData(flat, 0, 0);
  return canvas;
}
