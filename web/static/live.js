// Keeps the page current. The stream only says that something changed; the page is then fetched and morphed.

import { trouble } from "./alerts.js";
import { morph } from "./morph.js";

const SILENCE = 12000; // the server beats every 5 s, and a stream can die without an error
const RETRY = 1000;

export const page = () => document.getElementById("page");

let stream, watchdog, drawing, queued;

/**
 * Resolves once the page shows everything that had happened when it was called.
 * @returns {Promise<unknown>}
 */
export function redraw() {
  if (!drawing) {
    drawing = draw().finally(() => (drawing = null));
    return drawing;
  }
  queued ??= drawing.then(() => {
    queued = null;
    return redraw();
  });
  return queued;
}

async function draw() {
  const address = location.href;
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout?.(SILENCE) });
    if (response.status === 401) return location.reload();
    if (response.status === 404 || response.status === 410)
      return "unsettled" in document.body.dataset || location.reload();
    if (!response.ok) throw new Error(response.statusText);
    const fresh = new DOMParser().parseFromString(await response.text(), "text/html");
    if (address !== location.href) return;
    document.dispatchEvent(new Event("drawing"));
    morph(page(), fresh.getElementById("page"));
    document.title = fresh.title;
    document.dispatchEvent(new Event("drawn"));
  } catch {
    lost();
  }
}

function heard() {
  trouble("stream", null);
  clearTimeout(watchdog);
  watchdog = setTimeout(lost, SILENCE);
}

function lost() {
  hangUp();
  if (document.hidden) return;
  trouble("stream", "Disconnected. Trying again…");
  watchdog = setTimeout(listen, RETRY);
}

function hangUp() {
  stream?.close();
  clearTimeout(watchdog);
}

function listen() {
  hangUp();
  if (document.hidden) return;
  watchdog = setTimeout(lost, SILENCE);
  stream = new EventSource("/live");
  stream.addEventListener("beat", heard);
  stream.onmessage = ({ data }) => {
    heard();
    if (data !== page().dataset.mark) redraw();
  };
  stream.onerror = () => {
    if (stream.readyState === EventSource.CLOSED) redraw(); // refused, perhaps because the code has changed
    hangUp();
    watchdog = setTimeout(lost, 300); // leaving the page breaks the stream too, and is no news
  };
}

if (page().dataset.mark) {
  document.addEventListener("visibilitychange", listen);
  addEventListener("pageshow", ({ persisted }) => persisted && listen());
  addEventListener("online", listen);
  addEventListener("offline", lost);
  addEventListener("pagehide", hangUp);
  listen();
}
