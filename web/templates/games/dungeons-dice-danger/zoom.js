// Pinch and wheel zoom for a box that scrolls. Panning is the browser's own scrolling.

// `size` has `get()` and `set(pixels)` for the width of what is in the box; `set` may clamp it.
export function zoomable(box, size) {
  let apart = 0;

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
    if (event.touches.length !== 2) return (apart = 0);
    const [one, other] = event.touches;
    const now = Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
    if (event.cancelable) event.preventDefault();
    if (apart && now) zoom(now / apart, (one.clientX + other.clientX) / 2, (one.clientY + other.clientY) / 2);
    apart = now;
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
