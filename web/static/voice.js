// Speaks what the table says, on the one screen that the table has chosen.

import { trouble } from "./alerts.js";
import { page } from "./live.js";

const SPOKEN = "spoken";
let spoken;
try {
  spoken = sessionStorage.getItem(SPOKEN);
} catch {
  // Without storage, a reload says the last line again.
}

function speak() {
  const { sayId, say } = page().dataset;
  if (sayId === undefined) trouble("voice", null);
  if (!window.speechSynthesis) return sayId && trouble("voice", "This browser cannot speak. Choose another screen.");
  if (sayId === undefined) return spoken && speechSynthesis.cancel();
  if (sayId === spoken || document.hidden) return;
  spoken = sayId;
  speechSynthesis.cancel(); // what is out of date is dropped
  const utterance = new SpeechSynthesisUtterance(say);
  utterance.lang = "en";
  // Other voices send the text, with its names, to the internet.
  utterance.voice = speechSynthesis.getVoices().find((each) => each.localService && each.lang.startsWith("en")) ?? null;
  utterance.onstart = () => {
    trouble("voice", null);
    try {
      sessionStorage.setItem(SPOKEN, sayId);
    } catch {}
  };
  utterance.onerror = ({ error }) => {
    if (error !== "not-allowed") return;
    spoken = null;
    trouble("voice", "Tap this screen once, so that it may speak.");
  };
  speechSynthesis.speak(utterance);
}

for (const kind of ["drawn", "click", "keydown"]) document.addEventListener(kind, speak);
speak();
