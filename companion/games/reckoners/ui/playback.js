// Plays the Epic phase out on this screen. The game has moved on already: only what is shown is wound back.

import { setUi } from "/static/controls.js";
import { all, on } from "/static/dom.js";

const LOOK = 900; // at who acts, before the city changes
const READ = 1300;
const READ_A_DEED = 800;

const part = (id) => document.getElementById(id);
const scenes = () => all("#playback li");
const moment = () => {
  const { stage, round } = part("city").dataset;
  return { stage, round: Number(round), phase: part("playback")?.dataset.before };
};

// In the full game a phone has dice to roll next, so only a wide screen plays it unasked.
const isWatched = () => !part("page").matches(".way-full") || innerWidth >= 900;

let seen = moment();
/** While it plays: two beats a scene, the first before its deeds and the second after them. */
let beat = null;
let paused = false;
let timer;

function put(name, value) {
  for (const number of all(`[data-number="${name}"]`)) {
    number.textContent = value;
    number.closest(".stat")?.classList.toggle("none", !value);
  }
  for (const holder of all(`[data-count="${name}"]`)) {
    [...holder.children].forEach((piece, at) => {
      piece.classList.toggle("on", at < value);
      piece.classList.toggle("last", at + 1 === value);
    });
  }
  if (name !== "steelheart") return;
  for (const district of all(".district")) district.classList.toggle("his", district.id === `district-${value}`);
  for (const place of all("#steelheart [data-place]")) place.textContent = value + 1;
}

function show() {
  const now = scenes()[beat >> 1];
  const done = scenes().slice(0, (beat + 1) >> 1);
  const numbers = [part("playback").dataset.before, ...done.map((scene) => scene.dataset.after)];
  for (const [name, value] of Object.entries(Object.assign({}, ...numbers.map((each) => JSON.parse(each))))) {
    put(name, value);
  }
  for (const scene of scenes()) scene.hidden = scene !== now;
  for (const actor of all(".district, #steelheart")) actor.classList.toggle("acting", actor.id === now.dataset.actor);
  const struck = beat % 2 ? Object.keys(JSON.parse(now.dataset.after)) : [];
  for (const number of all("[data-number]")) number.classList.toggle("struck", struck.includes(number.dataset.number));
  part("pause").textContent = paused ? "Play" : "Pause";
}

function go(to) {
  clearTimeout(timer);
  const scene = scenes()[to >> 1];
  if (!scene) return stop();
  beat = to;
  document.body.classList.add("playing");
  show();
  part(scene.dataset.actor)?.scrollIntoView({ block: "center" });
  const lasts = beat % 2 ? READ + READ_A_DEED * all("p > span", scene).length : LOOK;
  if (!paused) timer = setTimeout(() => go(beat + 1), lasts);
}

function stop() {
  clearTimeout(timer);
  [beat, paused] = [null, false];
  setUi({}).then(() => document.body.classList.toggle("playing", beat !== null));
}

document.addEventListener("drawn", () => {
  const [was, now] = [seen, moment()];
  seen = now;
  const justRan = ["phase", "prologue"].includes(was.stage) || now.round > was.round;
  if (now.phase && now.phase !== was.phase && justRan && isWatched()) go(0);
  else if (beat !== null && now.phase !== was.phase) stop();
  else if (beat !== null) show();
});

on(document, "click", ({ target }) => {
  const button = target.closest("button")?.id;
  if (button === "play-again") go(0);
  if (beat === null) return;
  if (button === "skip") stop();
  if (button === "next-scene") go((beat + 1) | 1);
  if (button === "pause") {
    paused = !paused;
    go(beat);
  }
});
