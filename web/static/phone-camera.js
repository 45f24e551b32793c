// Makes this phone the tray's camera. One frame is on its way at a time, so a slow network drops frames and never lags.

import { all, make, on } from "./dom.js";

const LONGEST_SIDE = 960;
const SMALL_SIDE = 160;
// Milliseconds.
const BETWEEN_FRAMES = 66;
const BETWEEN_SIGNS_OF_LIFE = 400;
const AFTER_MOTION = 700; // whole frames go on for this long, so that the reader has several looks at the dice
const BETWEEN_STILL_FRAMES = 20_000;
const PATIENCE = 2500;
const BEFORE_DIMMING = 20_000;

const video = document.querySelector("video");
const [status, torch] = [all("h1")[0], all("#torch")[0]];
const [whole, small] = [make("canvas"), make("canvas")];
sessionStorage.sender ??= crypto.getRandomValues(new Uint32Array(2)).join("");
const address = `${location.pathname}/${sessionStorage.sender}`;
const pause = (milliseconds) => new Promise((resume) => setTimeout(resume, milliseconds));

let [track, awake, known] = [null, null, null]; // `known` is a miniature of the last frame that the table has
let [movedAt, sentAt, heardAt, touchedAt] = [0, 0, 0, performance.now()];

function say(words) {
  if (status.textContent === words) return;
  status.textContent = words;
  touchedAt = performance.now();
}

const isLit = () => torch.getAttribute("aria-pressed") === "true";
const light = () => track.applyConstraints({ advanced: [{ torch: isLit() }] }).catch(() => {});

async function openCamera() {
  track?.stop();
  const wanted = { facingMode: "environment", width: { ideal: 1280 }, height: { ideal: 960 } };
  video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
  [track] = video.srcObject.getVideoTracks();
  await video.play();
  if (isLit()) await light();
}

function draw(canvas, source, side) {
  const scale = Math.min(1, side / Math.max(video.videoWidth, video.videoHeight));
  const [width, height] = [Math.round(video.videoWidth * scale), Math.round(video.videoHeight * scale)];
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const context = canvas.getContext("2d", { willReadFrequently: true });
  context.imageSmoothingQuality = "medium";
  context.drawImage(source, 0, 0, width, height);
  return context;
}

// More than a sensor's noise: a pip's worth of pixels, each far from what it was.
function differ(one, other) {
  let changed = 0;
  for (let at = 0; at < one.length && changed < 4; at++) changed += Number(Math.abs(one[at] - other[at]) > 28);
  return changed >= 4 || one.length !== other.length;
}

async function post(body) {
  const limit = new AbortController();
  setTimeout(() => limit.abort(), PATIENCE);
  return fetch(address, { method: "POST", body, signal: limit.signal, referrerPolicy: "origin" });
}

/** Looks once, and gives how long to wait from when it began. */
async function look(now) {
  draw(whole, video, LONGEST_SIDE);
  const seen = draw(small, whole, SMALL_SIDE).getImageData(0, 0, small.width, small.height).data;
  if (known && differ(seen, known)) movedAt = now;
  const isNews = !known || now - movedAt < AFTER_MOTION || now - sentAt > BETWEEN_STILL_FRAMES;
  if (!isNews && now - heardAt < BETWEEN_SIGNS_OF_LIFE) return BETWEEN_FRAMES;
  const answer = await post(isNews ? await new Promise((give) => whole.toBlob(give, "image/jpeg", 0.8)) : null);
  heardAt = now;
  if (answer.status !== 204) known = null;
  else if (isNews) [known, sentAt] = [seen, now];
  say(answer.ok ? "This phone is the camera." : await answer.text());
  return answer.ok ? BETWEEN_FRAMES : 2000;
}

async function turn(now) {
  if (document.hidden) return 500;
  if (!awake || awake.released) awake = await navigator.wakeLock?.request("screen").catch(() => null);
  try {
    if (track?.readyState !== "live" || track.muted) await openCamera();
    else if (video.paused) await video.play();
  } catch (error) {
    const refused = error instanceof DOMException && error.name === "NotAllowedError";
    say(refused ? "Allow the camera for this page, and load it again." : "The camera is busy, or there is none.");
    return 3000;
  }
  torch.hidden = !track.getCapabilities?.().torch;
  if (!video.videoWidth || track.muted) return 1000;
  return look(now).catch(() => {
    known = null;
    say("The table is out of reach. Trying again…");
    return 1000;
  });
}

on(document, "pointerdown", () => {
  touchedAt = performance.now();
});
on(torch, "click", () => {
  torch.setAttribute("aria-pressed", String(!isLit()));
  light();
});

(async () => {
  for (;;) {
    const began = performance.now();
    document.body.classList.toggle("dim", Boolean(known) && began - touchedAt > BEFORE_DIMMING);
    await pause(began + (await turn(began)) - performance.now());
  }
})();
