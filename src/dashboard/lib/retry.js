/** Tries again while the service is away. */

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 4000;

export class Retry {
  #wait = FIRST_WAIT_MS;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** Replaces any waiting attempt, and waits longer each time. @param {() => unknown} attempt */
  schedule(attempt) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(attempt, this.#wait);
    this.#wait = Math.min(2 * this.#wait, LONGEST_WAIT_MS);
  }

  cancel() {
    clearTimeout(this.#timer);
    this.#wait = FIRST_WAIT_MS;
  }
}
