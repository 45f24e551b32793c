// Sends requests in order, and keeps trying while the table cannot be reached, even across a reload.

import { toast, trouble } from "./alerts.js";

const STORED = "outbox";
const UNSAVED = "Not saved yet.";
const waiting = [];
let tail = Promise.resolve();

// A request that carries such a key counts once, however often it is sent.
export const newKey = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("-");

export const idle = () => waiting.length === 0;

// Resolves with the table's answer, or with null once a refusal has been shown or given to `refused`.
export function send(url, body, refused = toast) {
  const request = { url, body };
  waiting.push(request);
  store();
  return (tail = tail.then(async () => {
    const slow = setTimeout(trouble, 1200, "outbox", UNSAVED);
    const { ok, answer } = await deliver(request);
    clearTimeout(slow);
    trouble("outbox", null);
    waiting.shift();
    store();
    if (!ok) refused(answer.error);
    return ok ? answer : null;
  }));
}

// A file is sent once: the player still has it.
export async function upload(url, file) {
  trouble("upload", "Reading…");
  try {
    const { ok, answer } = await post(url, file, 120000);
    if (ok) return answer;
    toast(answer.error);
  } catch {
    toast("The table could not be reached, so the file was not sent.");
  } finally {
    trouble("upload", null);
  }
  return null;
}

async function deliver({ url, body }) {
  for (;;) {
    try {
      return await post(url, JSON.stringify(body), 8000);
    } catch {
      trouble("outbox", UNSAVED);
      await new Promise((resolve) => setTimeout(resolve, 800));
    }
  }
}

async function post(url, body, patience) {
  const response = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout?.(patience) });
  const text = await response.text();
  try {
    return { ok: response.ok, answer: JSON.parse(text) };
  } catch {
    return { ok: false, answer: { error: `The table refused that: ${response.statusText}.` } };
  }
}

function store() {
  try {
    sessionStorage.setItem(STORED, JSON.stringify(waiting.filter(({ body }) => body.key)));
  } catch {
    // Without storage, an unsaved action lasts only as long as the page.
  }
}

try {
  for (const { url, body } of JSON.parse(sessionStorage.getItem(STORED)) ?? []) send(url, body);
} catch {
  // As above.
}
