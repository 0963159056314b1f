/** Takes back a change to a state, and keeps what was edited since. */

import { isSame } from './same.js';

/** @typedef {{label: string, before: Values, after: Values}} Step */

/** Each step holds two copies of the data. */
const MOST_STEPS = 30;

/** @param {unknown} value */
const isRecord = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

/**
 * Entries that the change left alone take their present values.
 * @param {any[]} before
 * @param {any[]} after
 * @param {any[]} now
 */
function revertedList(before, after, now) {
  let next = 0;
  const restored = before.map((entry) => (isSame(entry, after[next]) ? now[next++] : entry));
  return [...restored, ...now.slice(after.length)];
}

/**
 * `now` without the change from `before` to `after`. Where both touched one value, `before` wins.
 * @param {any} before
 * @param {any} after
 * @param {any} now
 * @returns {any}
 */
export function reverted(before, after, now) {
  if (isSame(before, after)) return now;
  if (isSame(after, now)) return before;
  const versions = [before, after, now];
  if (versions.every(Array.isArray) && now.length >= after.length) return revertedList(before, after, now);
  if (!versions.every(isRecord)) return before;
  const [keys, ...otherKeys] = versions.map((version) => Object.keys(version).sort());
  // Such records, as the parameters of two families, cannot be mixed.
  if (before.family !== after.family || !otherKeys.every((other) => isSame(other, keys))) return before;
  return Object.fromEntries(Object.keys(before).map((key) => [key, reverted(before[key], after[key], now[key])]));
}

export class UndoHistory {
  /** @type {Step[]} */
  #done = [];
  /** @type {Step[]} */
  #undone = [];

  get undoLabel() {
    return this.#done.at(-1)?.label;
  }

  get redoLabel() {
    return this.#undone.at(-1)?.label;
  }

  /** @param {string} label completes "Undo …" @param {Values} before @param {Values} after */
  record(label, before, after) {
    if (isSame(before, after)) return;
    this.#done = [...this.#done, structuredClone({ label, before, after })].slice(-MOST_STEPS);
    this.#undone = [];
  }

  /** @param {Values} state edited in place */
  undo(state) {
    revertLast(state, this.#done, this.#undone);
  }

  /** @param {Values} state edited in place */
  redo(state) {
    revertLast(state, this.#undone, this.#done);
  }
}

/**
 * The reversal is itself a step, so whatever it overwrites can be had back.
 * @param {Values} state
 * @param {Step[]} from
 * @param {Step[]} to
 */
function revertLast(state, from, to) {
  const step = from.pop();
  if (!step) return;
  const before = structuredClone(state);
  Object.assign(state, reverted(step.before, step.after, state));
  to.push({ label: step.label, before, after: structuredClone(state) });
}
