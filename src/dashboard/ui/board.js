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

/** The panels whose figures are being drawn. @type {Panel[]} */
let drawing = [];

/** When each card was last drawn. @type {WeakMap<Card, number>} */
const drawnAt = new WeakMap();

/** Lets the browser paint and take input. A timer would crawl in a hidden tab. */
function pause() {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  });
}

/**
 * The first plot is drawn at once, since a moving slider is watched there. The others follow, stalest first, until a
 * newer answer takes over.
 * @param {Panel[]} panels
 */
async function drawFigures(panels) {
  drawing = panels;
  const tasks = panels.map(({ id, figure }) => ({ card: /** @type {Card} */ (cards.get(id)), figure }));
  const others = tasks.slice(1).sort((a, b) => (drawnAt.get(a.card) ?? 0) - (drawnAt.get(b.card) ?? 0));
  for (const { card, figure } of [...tasks.slice(0, 1), ...others]) {
    drawnAt.set(card, performance.now());
    await card.draw(figure);
    await pause();
    if (drawing !== panels) return;
  }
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
  await drawFigures(panels.filter(({ figure }) => figure));
}

export const clearBoard = () => showPanels([]);
