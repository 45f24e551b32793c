// The lobby, and a game that has just ended, open the next game when somebody starts it.

import { page } from "./live.js";

let known = page().dataset.follow;

document.addEventListener("drawn", () => {
  const { follow, game } = page().dataset;
  const leaving = "unsettled" in document.body.dataset; // the phone that started it is on its way already
  if (follow && follow !== known && follow !== game && !leaving) location.assign(`/games/${follow}`);
  known = follow;
});
