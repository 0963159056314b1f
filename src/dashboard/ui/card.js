/** One card: a plot or a table, with its downloads and the request behind it. */

import { routeUrl } from '../lib/api.js';
import { curlCommand } from '../lib/curl.js';
import { button, byId, el, replaceKeepingFocus } from '../lib/dom.js';
import { isSame } from '../lib/same.js';
import { Player } from './player.js';
import { Plot } from './plot.js';

const COPY_LABEL = 'Copy as curl';
const CONFIRMATION_MS = 1500;

/** What stands in place of a conclusion that no longer holds. @type {Partial<Record<Freshness, string>>} */
const WITHDRAWALS = { slow: 'Working out the new answer…', failed: 'No conclusion for now.' };

export class Card {
  /** @type {Call[]} */
  #calls = [];
  #title = el('h2');
  #note = el('p', { className: 'note' });
  #conclusion = '';
  #sentence = el('p', { className: 'conclusion', role: 'status' });
  #actions = el('div', { className: 'buttons' });
  /** @type {Action[]} */
  #offered = [];
  #plot = new Plot();
  #content = el('div', { className: 'content' });
  #player = new Player();
  #copy = button(COPY_LABEL, () => this.#copyCalls(), { ariaLive: 'polite' });
  #downloads = /** @type {const} */ (['png', 'svg']).map((format) => {
    const label = format.toUpperCase();
    return button(label, () => this.#download(format), { ariaLabel: `Download as ${label}` });
  });
  element = el(
    'section',
    {},
    el('header', {}, el('div', {}, this.#title, this.#note), this.#actions),
    this.#sentence,
    this.#plot.element,
    this.#content,
    this.#player.element,
    el('footer', {}, this.#copy, ...this.#downloads),
  );

  /** Shows all but the figure, which needs every card's size to be settled. @param {Panel} panel */
  arrange({ id, title, size, note = '', conclusion = '', figure, content = [], calls = [], actions = [], playback }) {
    Object.assign(this.element, { id, className: `card ${size}`, ariaLabel: title });
    this.#title.textContent = title;
    this.#note.textContent = note;
    this.#conclusion = conclusion;
    this.#calls = calls;
    this.#copy.hidden = calls.length === 0;
    this.#plot.element.ariaLabel = `Plot: ${title}`;
    for (const element of [this.#plot.element, ...this.#downloads]) element.hidden = !figure;
    this.#content.replaceChildren(...content);
    this.#offer(actions);
    this.#player.show(playback);
  }

  /** Shows or withdraws the conclusion, and the buttons that would pass the answer on. @param {Freshness} freshness */
  setFreshness(freshness) {
    const sentence = this.#conclusion && (WITHDRAWALS[freshness] ?? this.#conclusion);
    if (this.#sentence.textContent !== sentence) this.#sentence.textContent = sentence;
    // Toggles are settings, and releasing one may be what puts an error right.
    const commands = this.#actions.querySelectorAll('button:not([aria-pressed])');
    for (const command of [...commands, this.#copy, ...this.#downloads]) {
      command.ariaDisabled = String(freshness !== 'current');
    }
  }

  /** @param {Figure | undefined} figure */
  async draw(figure) {
    if (figure) await this.#plot.draw(figure);
  }

  remove() {
    this.#player.show(undefined);
    this.#plot.remove();
    this.element.remove();
  }

  /** Buttons that look the same are kept, or a click during play would be lost. @param {Action[]} actions */
  #offer(actions) {
    const areUnchanged = isSame(actions, this.#offered);
    this.#offered = actions;
    if (areUnchanged) return;
    const buttons = actions.map(({ label, pressed }, index) =>
      button(label, () => this.#offered[index].run(), { ariaPressed: pressed === undefined ? null : String(pressed) }),
    );
    replaceKeepingFocus(this.#actions, buttons);
  }

  /** @param {'png' | 'svg'} format */
  async #download(format) {
    const [title, note] = [this.#title, this.#note].map(({ textContent }) => textContent ?? '');
    await this.#plot.download(format, { filename: `bayesd-${this.element.id}`, title, note });
  }

  async #copyCalls() {
    const commands = this.#calls.map(({ route, body, table }) => curlCommand(routeUrl(route), body, table)).join('\n');
    try {
      await navigator.clipboard.writeText(commands);
      this.#copy.textContent = 'Copied';
      setTimeout(() => (this.#copy.textContent = COPY_LABEL), CONFIRMATION_MS);
    } catch {
      // Pages served over plain HTTP from another host have no clipboard.
      const text = /** @type {HTMLTextAreaElement} */ (byId('command-text'));
      text.value = commands;
      /** @type {HTMLDialogElement} */ (byId('command')).showModal();
      text.select();
    }
  }
}
