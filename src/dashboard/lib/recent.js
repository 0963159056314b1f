/** Remembers the values that were used last. @template Value */
export class Recent {
  /** Oldest first. @type {Map<string, Value>} */
  #values = new Map();
  #most;

  /** @param {number} most */
  constructor(most) {
    this.#most = most;
  }

  /** @param {string} key */
  get(key) {
    return this.#values.get(key);
  }

  /** @param {string} key @param {Value} value */
  keep(key, value) {
    this.#values.delete(key);
    this.#values.set(key, value);
    if (this.#values.size > this.#most) this.forget([...this.#values.keys()][0]);
    return value;
  }

  /** @param {string} key */
  forget(key) {
    this.#values.delete(key);
  }
}
