// The lobby, and an earlier game, open the next game when somebody starts it or gives it the tray.

import { page } from "./live.js";

const PAUSE = 700; // in which the phone that started it, or one that is going elsewhere, is on its way
let known = page().dataset.follow;
let timer;

function go() {
  const { follow, game } = page().dataset;
  const busy = "unsettled" in document.body.dataset || document.activeElement?.matches("#naming input");
  if (follow && follow !== game && !busy) location.assign(`/games/${follow}`);
}

document.addEventListener("drawn", () => {
  if (page().dataset.follow === known) return;
  known = page().dataset.follow;
  clearTimeout(timer);
  timer = setTimeout(go, PAUSE);
});
addEventListener("beforeunload", () => clearTimeout(timer));
