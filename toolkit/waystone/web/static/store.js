// A screen's state: one value, which is never changed in place. Its `work` is what the user has made, and can be undone.

import { draw } from "./dom.js";
import { fitting } from "./kept.js";
import { attempt, notify } from "./server.js";

/** @import { Content } from "./types.js" */

const MOST_UNDONE = 200;
const MOST_KEPT = 80_000; // characters of the past, and of the future, that outlast the tab

/** @template {Record<string, any>} State */
export class Store {
  past = [];
  future = [];
  isBusy = false;

  /**
   * @param {State} state
   * @param {(state: State, before: State) => void} [onchange]
   */
  constructor(state, onchange = () => {}) {
    this.state = state;
    this.onchange = onchange;
  }

  /**
   * Draws the state, now and after each change, until `signal` says that the screen is left.
   * @param {Element} root
   * @param {(state: State) => Content} view
   * @param {AbortSignal} signal
   */
  show(root, view, signal) {
    this.draw = () => {
      root.setAttribute("aria-busy", `${this.isBusy}`);
      if (!signal.aborted) draw(root, view(this.state));
    };
    this.draw();
  }

  draw() {}

  /** @param {Partial<State>} changes */
  set(changes) {
    const before = this.state;
    this.state = { ...before, ...changes };
    this.draw();
    this.onchange(this.state, before);
  }

  /**
   * A step that can be undone. Steps of one `kind` in a row, such as the letters of a name, count as one.
   * @param {State["work"]} work
   * @param {Partial<State>} [changes]
   * @param {string} [kind]
   */
  edit(work, changes = {}, kind = null) {
    if (!kind || kind !== this.lastKind) this.past = [...this.past, this.state.work].slice(-MOST_UNDONE);
    [this.future, this.lastKind] = [[], kind];
    this.set({ ...changes, work });
  }

  /** The work and its nearest history, for a document. */
  get history() {
    const nearest = (steps) => fitting(steps.toReversed(), MOST_KEPT).reverse();
    return { work: this.state.work, past: nearest(this.past), future: nearest(this.future) };
  }

  /**
   * @param {Record<string, any>} history
   * @param {Partial<State>} [changes]
   */
  restore({ work, past = [], future = [] }, changes = {}) {
    [this.past, this.future, this.lastKind] = [[...past], [...future], null];
    this.set({ ...changes, work });
  }

  /** @param {Partial<State>} [changes] */
  undo(changes) {
    this.goBack(this.past, this.future, changes);
  }

  /** @param {Partial<State>} [changes] */
  redo(changes) {
    this.goBack(this.future, this.past, changes);
  }

  goBack(from, to, changes) {
    if (!from.length) return;
    to.push(this.state.work);
    this.lastKind = null;
    this.set({ ...changes, work: from.pop() });
  }

  /**
   * One action at a time: while it is under way, another is ignored. If it fails, it can be tried again.
   * @param {() => Promise<any>} action
   */
  async act(action) {
    if (this.isBusy) return;
    this.isBusy = true;
    notify(); // it was about an earlier action
    this.draw();
    await attempt(action, () => this.act(action));
    this.isBusy = false;
    this.draw();
  }
}
