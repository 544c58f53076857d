// Asking waystone, and telling the user when that fails. The addresses are relative, and so carry the page's token.

import { button } from "./controls.js";
import { draw, html } from "./dom.js";
import { N_, _ } from "./words.js";

/** @import { Replies } from "./replies.js" */
/** @import { Running } from "./types.js" */

/** A failure that is worded for the user. */
class Failure extends Error {}

/** waystone has understood the request and said no, so another try would not help. */
export class Refusal extends Failure {}

const NO_ANSWER = N_("waystone does not answer. If it was stopped, start it again and open its new address.");

let unanswered; // the address whose failure the notice tells

/**
 * @param {string} [message] Without one, the notice closes.
 * @param {[string, () => void]} [remedy] A button's label and action.
 */
export function notify(message, remedy) {
  if (!message) unanswered = undefined;
  const closing = (action) => () => (notify(), action?.());
  const buttons = [remedy && button(remedy[0], closing(remedy[1])), button(_("Close"), closing())];
  draw(document.getElementById("alert"), message && [html("p", {}, message), buttons]);
}

export function report(error, again) {
  if (error?.name === "AbortError") return; // its screen was left, or a later search took its place
  if (!(error instanceof Failure)) console.error(error);
  const message =
    error instanceof Failure ? error.message : _("Something went wrong on this page. Your games are safe.");
  notify(message, again && !(error instanceof Refusal) ? [_("Try again"), again] : undefined);
}

/**
 * @param {() => Promise<any>} action
 * @param {() => void} [again]
 */
export async function attempt(action, again = () => attempt(action)) {
  try {
    await action();
  } catch (error) {
    report(error, again);
  }
}

let language = "";

/** @param {string} code */
export function askIn(code) {
  language = code;
}

async function send(path, body, signal) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const headers = { "X-Language": language, ...(isJson && { "Content-Type": "application/json" }) };
  const request = {
    method: body === undefined ? "GET" : "POST",
    body: isJson ? JSON.stringify(body) : body,
    headers,
    signal,
  };
  const response = await fetch(`api/${path}`, request).catch((error) => {
    if (!signal?.aborted) unanswered = path;
    throw error;
  });
  if (path === unanswered) notify();
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw error ? new Refusal(error) : new Failure(_("waystone could not do that. Its terminal may say why."));
}

function inOwnWords(error, signal) {
  if (signal?.aborted) return new DOMException("", "AbortError");
  return error instanceof Failure ? error : new Failure(_(NO_ANSWER));
}

/**
 * @template {string} Path
 * @param {Path} path
 * @param {object} [body] Without one, the request is a GET.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Path extends keyof Replies ? Replies[Path] : any>}
 */
export async function ask(path, body, signal) {
  try {
    return await (await send(path, body, signal)).json();
  } catch (error) {
    throw inOwnWords(error, signal);
  }
}

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done;) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** One search at a time. A new one ends the last, and so does leaving the screen. */
export class Search {
  /**
   * @param {AbortSignal} signal
   * @param {(running: Running | null) => void} [onprogress]
   */
  constructor(signal, onprogress = () => {}) {
    this.signal = signal;
    this.onprogress = onprogress;
    signal.addEventListener("abort", () => this.cancel());
  }

  cancel() {
    if (!this.running) return;
    this.running.abort();
    this.running = null;
    this.onprogress(null);
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {string} [doing]
   */
  async run(path, body, doing = "") {
    this.cancel();
    const running = (this.running = new AbortController());
    try {
      let last;
      this.signal.throwIfAborted();
      this.onprogress({ doing, progress: "" });
      for await (last of linesOf(await send(path, body, running.signal)))
        if (last.search && this.running === running)
          this.onprogress({ doing, name: last.search, progress: last.progress });
      running.signal.throwIfAborted();
      if (!last?.result) throw last?.error ? new Refusal(last.error) : new Failure(_(NO_ANSWER));
      return last.result;
    } catch (error) {
      throw inOwnWords(error, this.signal.aborted ? this.signal : running.signal);
    } finally {
      if (this.running === running) this.cancel();
    }
  }
}

/** @param {Running | null} running */
export const searchBar = (running) =>
  running &&
  html(
    "div.search",
    { role: "status" },
    html("span.spinner"),
    html("span", {}, running.progress || _(running.doing)),
    button(_("Stop"), () => attempt(() => ask(`stop/${running.name}`, {})), { disabled: !running.name }),
  );
