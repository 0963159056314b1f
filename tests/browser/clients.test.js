import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { test } from 'node:test';
import { startBrowser } from './browsers.js';
import { updateInBatches } from './generated/client.js';
import { startService } from './harness.js';

test('the typed client feeds a posterior back as a prior', async (t) => {
  const { url, stop } = await startService();
  t.after(stop);
  const flat = { family: 'beta', a: 1, b: 1 };
  const batches = [[1, 0, 1], { successes: 4, trials: 10 }];
  assert.deepEqual(await updateInBatches(url, 'binomial', flat, batches), { family: 'beta', a: 7, b: 8 });
  await assert.rejects(updateInBatches(url, 'binomial', flat, [[1, 2]]), /\/data\/1: /);
});

test('a page on another origin calls the service and reads an error', async (t) => {
  const site = createServer((_, response) => response.end('Another site')).listen(0, '127.0.0.1');
  t.after(() => site.close());
  await once(site, 'listening');
  const origin = `http://127.0.0.1:${site.address().port}`;
  const { url, stop } = await startService('--cors-origin', origin);
  t.after(stop);
  const browser = await startBrowser();
  t.after(() => browser.close());
  const page = await browser.newPage();

  // The JSON content type makes the browser send a preflight request first.
  const sample = (rate) =>
    page.evaluate(
      async ([route, body]) => {
        const response = await fetch(route, { method: 'POST', headers: { 'Content-Type': 'application/json' }, body });
        return { status: response.status, seed: response.headers.get('Sample-Seed'), answer: await response.json() };
      },
      [`${url}/sample`, JSON.stringify({ distribution: { family: 'poisson', rate }, n: 2, seed: 7 })],
    );
  await page.goto(origin);
  assert.deepEqual(await sample(0), { status: 200, seed: '7', answer: { seed: 7, values: [0, 0] } });
  const { status, answer } = await sample(-1);
  assert.deepEqual([status, answer.code, answer.pointer], [422, 'invalid_request', '/distribution/rate']);

  await page.goto(origin.replace('127.0.0.1', 'localhost'));
  await assert.rejects(sample(0), /Failed to fetch|NetworkError/, 'an origin that was not allowed');
});
