// Pinch and wheel zoom for a box that scrolls. One finger pans by the browser's own scrolling, and two pan as they pinch.

/**
 * `size` has `get()` and `set(pixels)` for the width of what is in the box; `set` may clamp it.
 * @param {HTMLElement} box
 * @param {{get: () => number, set: (pixels: number) => void}} size
 * @returns {(factor: number, x?: number, y?: number) => void}
 */
export function zoomable(box, size) {
  let last = null; // the two fingers: how far apart they were, and their middle

  function zoom(factor, x, y) {
    const frame = box.getBoundingClientRect();
    const left = x === undefined ? frame.width / 2 : x - frame.left;
    const top = y === undefined ? frame.height / 2 : y - frame.top;
    const before = { width: size.get(), x: box.scrollLeft + left, y: box.scrollTop + top };
    size.set(before.width * factor);
    const grown = size.get() / before.width;
    box.scrollTo(before.x * grown - left, before.y * grown - top);
  }

  function pinch(event) {
    if (event.touches.length !== 2) {
      last = null;
      return;
    }
    const [one, other] = event.touches;
    const apart = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    const [x, y] = [(one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2];
    if (event.cancelable) event.preventDefault();
    if (last?.apart && apart) {
      zoom(apart / last.apart, last.x, last.y);
      box.scrollBy(last.x - x, last.y - y);
    }
    last = { apart, x, y };
  }

  function wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoom(Math.exp(-Math.max(-30, Math.min(event.deltaY, 30)) / 100), event.clientX, event.clientY);
  }

  for (const name of ["touchstart", "touchmove", "touchend"]) box.addEventListener(name, pinch, { passive: false });
  box.addEventListener("wheel", wheel, { passive: false });
  return zoom;
}
