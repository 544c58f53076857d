// Asking waystone. The addresses are relative, and so carry the page's token.

import { button, html, redraw } from "./dom.js";

/** @import { Replies } from "./types.js" */

/** An answer that is meant for the user to read. */
export class Refusal extends Error {}

async function send(path, body, signal) {
  const isJson = body !== undefined && !(body instanceof Blob);
  const request = { method: body === undefined ? "GET" : "POST", body, signal };
  if (isJson) Object.assign(request, { body: JSON.stringify(body), headers: { "Content-Type": "application/json" } });
  const response = await fetch(`api/${path}`, request).catch((error) => {
    throw signal?.aborted ? error : new Refusal("waystone does not answer. Start it again, and open its new address.");
  });
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Refusal(error ?? `waystone failed with status ${response.status}.`);
}

/**
 * @template {string} Path
 * @param {Path} path
 * @param {object} [body] Without one, the request is a GET.
 * @param {AbortSignal} [signal]
 * @returns {Promise<Path extends keyof Replies ? Replies[Path] : any>}
 */
export const ask = async (path, body, signal) => (await send(path, body, signal)).json();

async function* linesOf(response) {
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk; !(chunk = await reader.read()).done;) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** A place that shows one search at a time, with its progress and a button to stop it. */
export class Search {
  element = html("div.search", { role: "status" });

  /**
   * The search ends when `signal` says that its screen is left.
   * @param {AbortSignal} signal
   */
  constructor(signal) {
    this.signal = signal;
  }

  cancel() {
    this.running?.abort();
    redraw(this.element);
  }

  /**
   * @param {string} path
   * @param {object} body
   * @param {string} [doing]
   */
  async run(path, body, doing = null) {
    this.cancel();
    const running = (this.running = new AbortController());
    const progress = html("span", {}, doing);
    let name;
    const stop = button("Stop", () => name && ask(`stop/${name}`, {}));
    if (doing) redraw(this.element, html("span.spinner"), progress, stop);
    try {
      let last;
      for await (last of linesOf(await send(path, body, AbortSignal.any([this.signal, running.signal])))) {
        name = last.search;
        if (last.progress) progress.textContent = last.progress;
      }
      if (!last?.result) throw new Refusal(last?.error ?? "The search has ended without an answer.");
      return last.result;
    } finally {
      if (this.running === running) redraw(this.element);
    }
  }
}
