// Keeps the camera's picture fresh while it is in sight.

import { all } from "./dom.js";

setInterval(() => {
  const [picture] = /** @type {HTMLImageElement[]} */ (all("#preview"));
  if (picture?.complete && !document.hidden && picture.getBoundingClientRect().bottom > 0) {
    picture.src = `/api/v1/calibration/live.jpg?at=${Date.now()}`;
  }
}, 700);
