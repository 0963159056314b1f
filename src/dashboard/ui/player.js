/** A play button and a scrubber over a card's frames. */

import { button, el } from '../lib/dom.js';

const SHORTEST_FRAME_MS = 90;

export class Player {
  /** @type {Playback | undefined} */
  #playback;
  /** Identifies the running play loop, so that a quick pause and play leaves only one. @type {object | null} */
  #run = null;
  #pendingSeeks = 0;
  #toggle = button('Play', () => (this.#run ? this.#setRun(null) : this.#play()), { className: 'primary' });
  #scrubber = el('input', { type: 'range', min: '0', oninput: () => this.#seek(this.#scrubber.valueAsNumber) });
  #position = el('span');
  element = el('div', { className: 'player' }, this.#toggle, this.#scrubber, this.#position);

  /** @param {Playback | undefined} playback undefined hides and stops the player */
  show(playback) {
    this.#playback = playback;
    this.element.hidden = !playback;
    if (!playback) return this.#setRun(null);
    this.#position.textContent = playback.text;
    Object.assign(this.#scrubber, { max: playback.count - 1, ariaLabel: playback.label, ariaValueText: playback.text });
    // A frame that was asked for earlier must not pull the scrubber from under the hand.
    if (this.#pendingSeeks === 0 || this.#run) this.#scrubber.valueAsNumber = playback.index;
  }

  /** @param {object | null} run */
  #setRun(run) {
    this.#run = run;
    this.#toggle.textContent = run ? 'Pause' : 'Play';
  }

  /** @param {number} index */
  async #seek(index) {
    this.#pendingSeeks += 1;
    await this.#playback?.seek(index);
    this.#pendingSeeks -= 1;
  }

  async #play() {
    const run = {};
    this.#setRun(run);
    const hasNext = () => this.#scrubber.valueAsNumber < Number(this.#scrubber.max);
    let index = hasNext() ? this.#scrubber.valueAsNumber + 1 : 0;
    while (this.#run === run) {
      this.#scrubber.valueAsNumber = index;
      await Promise.all([this.#seek(index), new Promise((resolve) => setTimeout(resolve, SHORTEST_FRAME_MS))]);
      if (this.#run === run && !hasNext()) this.#setRun(null);
      index = this.#scrubber.valueAsNumber + 1;
    }
  }
}
