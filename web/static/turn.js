// Tells a player that their turn has come: once, and not on a phone that plays several seats.

import { page } from "./live.js";

/** @type {HTMLInputElement} */
const box = document.querySelector("#chime input");
const yours = () => "yourTurn" in page().dataset;
let was = yours();
let audio;

try {
  if (box) box.checked = localStorage.getItem("chime") !== "off";
  box?.addEventListener("change", () => localStorage.setItem("chime", box.checked ? "on" : "off"));
} catch {
  // Without storage the choice lasts as long as the page.
}

// Browsers allow sound only after a tap.
document.addEventListener("click", () => {
  audio ??= new AudioContext();
  audio.resume().catch(() => {});
});

function chime() {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([80, 60, 80]);
  if (!audio) return;
  [660, 880].forEach((frequency, note) => {
    const start = audio.currentTime + 0.12 * note;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0.15, start).exponentialRampToValueAtTime(0.001, start + 0.4);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.4);
  });
}

document.addEventListener("drawn", () => {
  if (yours() && !was && box?.checked && page().dataset.seats === "1") chime();
  was = yours();
});
