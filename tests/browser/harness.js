/** Starts the service and a browser for a file of tests, and compares numbers. */

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { browserName, startBrowser } from './browsers.js';
import { Dashboard } from './dashboard.js';

const BINARY = process.env.BAYESD ?? fileURLToPath(new URL('../../target/release/bayesd', import.meta.url));

/** A script in the page has no time limit of its own. */
const LONGEST_TEST_MS = 180_000;

export async function startService(...flags) {
  const child = spawn(BINARY, ['--port', '0', '--log', 'warn', ...flags], { stdio: ['ignore', 'pipe', 'inherit'] });
  await once(child, 'spawn');
  for await (const line of createInterface(child.stdout)) {
    const [url] = line.match(/http:\/\/\S+/) ?? [];
    if (url) return { url, stop: () => child.kill() };
  }
  throw new Error(`${BINARY} ended without listening`);
}

export function assertClose(actual, expected, tolerance = 1e-4) {
  const isClose = typeof actual === 'number' && Math.abs(actual - expected) <= tolerance * (Math.abs(expected) || 1);
  assert.ok(isClose, `${actual} is not within ${tolerance} of ${expected}`);
}

/** Checks a plotted curve against a formula, wherever that is finite. */
export function assertCurve({ x, y }, formula) {
  assert.ok(x.length > 1 && y.some((height) => height > 0), 'the curve is empty');
  for (const [index, at] of x.entries()) if (Number.isFinite(formula(at))) assertClose(y[index], formula(at));
}

/** Gives a test file one service and one browser. Each of its tests gets a new page, and fails on any fault. */
export function dashboardTests(colorScheme = 'light') {
  let service, browser, context;
  before(async () => {
    service = await startService();
    browser = await startBrowser(colorScheme);
    // Shared, so that Plotly is fetched and compiled once.
    context = await browser.newContext({
      colorScheme,
      viewport: { width: 1400, height: 900 },
      permissions: browserName === 'chromium' ? ['clipboard-read', 'clipboard-write'] : [],
    });
  });
  after(async () => {
    await browser?.close();
    service?.stop();
  });
  return (name, run, options = {}) =>
    test(name, { timeout: LONGEST_TEST_MS, ...options }, async () => {
      const page = await context.newPage();
      const dashboard = new Dashboard(page, service.url);
      try {
        await run(dashboard, page);
        assert.deepEqual(dashboard.faults, []);
      } finally {
        await page.close();
      }
    });
}
