// Work that outlasts a reload and a restart: one document for each game, analysis and puzzle.
// A change names the revision that it was made from. If another tab was quicker, the two are merged (three-way merge).

import { ask, attempt } from "./server.js";

/** @typedef {Record<string, any>} Value */
/** @typedef {(base: Value, mine: Value, theirs: Value) => Value} Merge */

/** @type {Map<string, Kept>} */
const documents = new Map();
let folder = "";

export const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** Servers of several folders may follow each other at one address. @param {string} name */
export function keepIn(name) {
  folder = name;
}

/** Each key is as this tab has changed it, or else as the other has it. @type {Merge} */
export function mergedByKey(base, mine, theirs) {
  const changed = Object.entries(mine).filter(([key, value]) => !isSame(value, base[key]));
  return { ...mine, ...theirs, ...Object.fromEntries(changed) };
}

/** The first of these items, as far as they fit into so many characters. The very first always does. */
export function fitting(items, characters) {
  const over = items.findIndex((item) => (characters -= JSON.stringify(item).length) < 0);
  return over < 0 ? items : items.slice(0, Math.max(1, over));
}

export class Kept {
  revision = 0;
  /** @type {Value} What the server has at that revision. */
  base = {};
  /** @type {Value} */
  value = {};
  /** With a `kind`, the document is listed. */
  label = { kind: "", title: "" };
  isUnsent = false;
  /** @type {Merge} */
  merge = mergedByKey;
  /** Called when another tab's work has come in. */
  onmerge = () => {};
  queue = Promise.resolve();

  /** @param {string} identity */
  constructor(identity) {
    this.path = `work/${encodeURIComponent(identity)}`;
    this.key = `${folder} ${identity}`;
    Object.assign(this, JSON.parse(sessionStorage.getItem(this.key)));
  }

  /** One request at a time. */
  inTurn(request) {
    return (this.queue = this.queue.catch(() => {}).then(request));
  }

  takeUp({ revision, text, kind, title }) {
    if (!this.isUnsent) this.label = { kind, title };
    if (revision === this.revision) return;
    const theirs = JSON.parse(text || "{}");
    this.value = this.isUnsent ? this.merge(this.base, this.value, theirs) : theirs;
    [this.base, this.revision] = [theirs, revision];
    this.onmerge();
  }

  async send() {
    while (this.isUnsent) {
      const { revision, value, label } = this;
      const answer = await ask(this.path, { revision, text: JSON.stringify(value), ...label });
      if ("text" in answer) this.takeUp(answer);
      else {
        [this.base, this.revision] = [value, answer.revision];
        this.isUnsent = value !== this.value;
      }
      this.keepInTab();
    }
  }

  /** What has not reached the server yet survives a reload. */
  keepInTab() {
    const { revision, base, value, label, isUnsent } = this;
    sessionStorage.removeItem(this.key);
    if (isUnsent) sessionStorage.setItem(this.key, JSON.stringify({ revision, base, value, label, isUnsent }));
  }

  /**
   * @param {Value} changes
   * @param {Partial<Kept["label"]>} [label]
   */
  async change(changes, label = {}) {
    const before = [this.value, this.label];
    const after = [
      { ...this.value, ...changes },
      { ...this.label, ...label },
    ];
    if (isSame(before, after)) return;
    Object.assign(this, { value: after[0], label: after[1], isUnsent: true });
    const sent = attempt(() => this.inTurn(() => this.send()));
    this.keepInTab();
    await sent;
  }
}

/**
 * The document as it is now.
 * @param {string} identity
 * @param {Merge} [merge]
 */
export async function openKept(identity, merge = mergedByKey) {
  if (!documents.has(identity)) documents.set(identity, new Kept(identity));
  const kept = documents.get(identity);
  kept.merge = merge;
  await kept.inTurn(async () => {
    kept.takeUp(await ask(kept.path));
    await kept.send();
  });
  return kept;
}

/** @returns {Promise<import("./replies.js").KeptWork[]>} The latest first. */
export async function listKept(...kinds) {
  await Promise.allSettled([...documents.values()].map((it) => it.queue));
  return (await ask("work")).filter(({ kind }) => kinds.includes(kind));
}
