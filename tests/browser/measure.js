/** Prints how long a move of a slider takes to reach the contour and the other plots. It asserts nothing about time. */

import { startBrowser } from './browsers.js';
import { Dashboard } from './dashboard.js';
import { startService } from './harness.js';

const WARM_UP_MOVES = 10;
const MOVES = 60;

/** Runs in the page. */
async function timeMove(value) {
  const slider = document.querySelector('[aria-label="a slider"]');
  const plot = document.querySelector('#density .plot');
  const { react } = Plotly;
  let contour, contourDrawn;
  Plotly.react = (target, ...figure) => {
    const start = performance.now();
    const drawing = react(target, ...figure);
    if (target === plot) [contour, contourDrawn] = [performance.now() - start, performance.now()];
    return drawing;
  };
  const main = document.querySelector('main');
  const settled = new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      if (main.ariaBusy === 'true') return;
      observer.disconnect();
      resolve();
    }).observe(main, { attributes: true });
  });
  performance.clearResourceTimings();
  const start = performance.now();
  slider.value = value;
  slider.dispatchEvent(new Event('input'));
  await settled;
  const whole = performance.now() - start;
  Plotly.react = react;
  const requests = performance.getEntriesByType('resource');
  const grid = requests.reduce((a, b) => (b.decodedBodySize > a.decodedBodySize ? b : a));
  return {
    'slider to first request': requests[0].startTime - start,
    'grid request, sent to last byte': grid.responseEnd - grid.requestStart,
    'grid request, fetch() to last byte': grid.duration,
    'contour redraw': contour,
    'slider to contour redrawn': contourDrawn - start,
    'slider to all plots redrawn': whole,
  };
}

const service = await startService();
const browser = await startBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await new Dashboard(page, service.url).open();
  const moves = [];
  for (let move = 0; move < WARM_UP_MOVES + MOVES; move += 1) {
    moves.push(await page.evaluate(timeMove, 5.1 + move / 10));
    // The browser paints before the next move, as it would between a hand's.
    await page.waitForTimeout(150);
  }
  const rows = Object.keys(moves[0]).map((name) => {
    const times = moves
      .slice(WARM_UP_MOVES)
      .map((move) => move[name])
      .sort((a, b) => a - b);
    const at = (share) => Number(times[Math.floor(share * MOVES)].toFixed(1));
    return [name, { 'median (ms)': at(0.5), '90th percentile (ms)': at(0.9) }];
  });
  console.table(Object.fromEntries(rows));
} finally {
  await browser.close();
  service.stop();
}
