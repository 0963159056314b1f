/** Keeps the cards on the page in step with a list of panels. */

import { byId } from '../lib/dom.js';
import { Card } from './card.js';

/** @type {Map<string, Card>} */
const cards = new Map();

/** @type {Freshness} */
let freshness = 'current';

/** @param {Freshness} next */
export function setFreshness(next) {
  freshness = next;
  byId('board').dataset.freshness = next;
  for (const card of cards.values()) card.setFreshness(next);
}

/** @param {Panel[]} panels */
export async function showPanels(panels) {
  const board = byId('board');
  for (const [id, card] of cards) {
    if (panels.some((panel) => panel.id === id)) continue;
    card.remove();
    cards.delete(id);
  }
  for (const [position, panel] of panels.entries()) {
    const card = cards.get(panel.id) ?? new Card();
    cards.set(panel.id, card);
    card.arrange(panel);
    card.setFreshness(freshness);
    // Moving a card that is already in place would take the focus from it.
    const occupant = board.children.item(position);
    if (occupant !== card.element) board.insertBefore(card.element, occupant);
  }
  await Promise.all(panels.map(({ id, figure }) => cards.get(id)?.draw(figure)));
}

export const clearBoard = () => showPanels([]);
