// Sends requests in order. While the table cannot be reached, one that is safe to repeat is tried again, even across a
// reload if it has a key. Any other is sent now or never: a Shut down that waited would power off the next boot.

import { toast, trouble } from "./alerts.js";

const STORED = "outbox";
const UNSAVED = "Not saved yet.";
const UNSENT = "The table could not be reached, so nothing was done. Try again once it is back.";
const UNANSWERED = "The table did not answer, so that may not have been done. Look before you try again.";
const GUARDS = ["key", "version", "moment", "reading", "base"]; // by any of these, the table knows a repeat
const PATIENCE = 8000;
const LONG_PATIENCE = 120000;
const waiting = [];
let tail = Promise.resolve();

// A request that carries such a key counts once, however often it is sent.
export const newKey = () => Array.from(crypto.getRandomValues(new Uint32Array(3)), (n) => n.toString(36)).join("-");

export const idle = () => waiting.length === 0;

/**
 * Resolves with the table's answer, or with null once a refusal or a failure has been shown or given to `refused`.
 * @type {(url: string, body: object, refused?: (why: string) => unknown) => Promise<any>}
 */
export async function send(url, body, refused = toast) {
  const { ok, answer } = await new Promise((resolve) => {
    const request = { url, body, resolve, repeatable: GUARDS.some((name) => (body[name] ?? null) !== null) };
    waiting.push(request);
    store();
    tail = tail.then(() => waiting.includes(request) && deliver(request));
  });
  if (!ok) refused(answer.error);
  return ok ? answer : null;
}

/**
 * A file is sent once: the player still has it.
 * @type {(url: string, file: Blob) => Promise<any>}
 */
export async function upload(url, file) {
  trouble("upload", "Reading…");
  try {
    const { ok, answer } = await post(url, file, LONG_PATIENCE);
    if (ok) return answer;
    toast(answer.error);
  } catch {
    toast("The table could not be reached, so the file was not sent.");
  } finally {
    trouble("upload", null);
  }
  return null;
}

const failure = (error) => ({ ok: false, answer: { error } });

async function deliver(request) {
  const slow = setTimeout(trouble, 1200, "outbox", UNSAVED);
  const outcome = await (request.repeatable ? untilAnswered(request) : once(request));
  clearTimeout(slow);
  trouble("outbox", null);
  settle(request, outcome);
}

function settle(request, outcome) {
  waiting.splice(waiting.indexOf(request), 1);
  store();
  request.resolve(outcome);
}

async function untilAnswered({ url, body }) {
  for (;;) {
    try {
      return await post(url, JSON.stringify(body), PATIENCE);
    } catch {
      trouble("outbox", UNSAVED);
      await new Promise((resolve) => setTimeout(resolve, 800));
      for (const request of waiting.filter(({ repeatable }) => !repeatable)) settle(request, failure(UNSENT));
    }
  }
}

// Asks first whether the table is there, or the browser would go on dialling for the whole of the long patience.
async function once({ url, body }) {
  try {
    await fetch("/api/v1/health", { cache: "no-store", signal: AbortSignal.timeout?.(PATIENCE) });
  } catch {
    return failure(UNSENT);
  }
  return post(url, JSON.stringify(body), LONG_PATIENCE).catch(() => failure(UNANSWERED));
}

async function post(url, body, patience) {
  const response = await fetch(url, { method: "POST", body, signal: AbortSignal.timeout?.(patience) });
  const text = await response.text();
  try {
    return { ok: response.ok, answer: JSON.parse(text) };
  } catch {
    return failure(`The table refused that: ${response.statusText}.`);
  }
}

function store() {
  try {
    sessionStorage.setItem(
      STORED,
      JSON.stringify(waiting.filter(({ body }) => body.key).map(({ url, body }) => ({ url, body }))),
    );
  } catch {
    // Without storage, an unsaved action lasts only as long as the page.
  }
}

try {
  for (const { url, body } of JSON.parse(sessionStorage.getItem(STORED)) ?? []) send(url, body);
} catch {
  // As above.
}
