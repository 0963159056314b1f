/** The Rank view. */

import assert from 'node:assert/strict';
import { assertClose, dashboardTests } from './harness.js';

const test = dashboardTests();

const rankedNames = (page) => page.locator('#ranking tbody th').allTextContents();

test('each group has its raw value, and the shrunk value and interval of the service', async (dashboard, page) => {
  await dashboard.open('rank');
  await dashboard.assertDrawn('the example');
  const { items } = (await dashboard.runCurl('ranking')).answer;
  assert.deepEqual(await rankedNames(page), items.name);
  assert.deepEqual((await dashboard.trace('shrinkage', 'shrunk')).x, items.mean);
  assert.deepEqual((await dashboard.trace('shrinkage', '95% interval')).x.slice(0, 2), [
    items.lower[0],
    items.upper[0],
  ]);
  assert.equal((await dashboard.trace('shrinkage', 'raw')).x[items.name.indexOf('Kettle')], 0.75);
  assert.match(await dashboard.conclusion(), /^\w+ has the highest chance of success, about 0\.\d+, but its interval/);
  await dashboard.choose('Order', 'ascending');
  assert.match(await dashboard.conclusion(), /^Juicer has the lowest/);
  await dashboard.choose('Each group has', 'poisson');
  assert.equal((await dashboard.row('ranking', 'South'))[0], '0.6');
});

test('rows of single trials are added up by name, which stays text', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('rank');
  const rows = ['<i>a</i>,yes', '<i>a</i>,no', '<i>a</i>,yes', 'b,no', 'b,NA', 'b,yes', 'c,no', 'c,no'];
  await dashboard.dropFile('visits.csv', ['shop,bought', ...rows].join('\n'));
  await dashboard.choose('Column of names', 'shop');
  await dashboard.choose('Column of successes', 'bought');
  await dashboard.choose('Label that counts', 'yes');
  await dashboard.check('Drop rows with a missing cell');
  assert.deepEqual((await dashboard.trace('shrinkage', 'raw')).x, [2 / 3, 0.5, 0]);
  assert.deepEqual(await page.locator('#shrinkage .ytick').allTextContents(), ['<i>a</i>', 'b', 'c']);
});

test('estimates with standard errors are pooled', async (dashboard) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('rank');
  await dashboard.choose('Each group has', 'normal');
  const [raw, shrunk] = (await dashboard.row('ranking', 'A')).map(Number);
  assert.equal(raw, 28);
  assertClose(shrunk, 11.4, 0.02);
  assert.match(await dashboard.conclusion(), /^A has the highest.* The average over all groups is about 7\.\d+ \(95%/);
  await dashboard.fill('Table', 'school,effect,se\nA,1,1\nB,2,1\n\nC,3,-1');
  assert.match(await dashboard.errorBeside('Table'), /line 5/);
  await dashboard.fill('Table', 'school,effect,se\nA,1,1\nB,NA,1\nC,3,1\nD,4,1');
  await dashboard.check('Drop rows with a missing cell');
  assert.deepEqual((await dashboard.trace('shrinkage', 'raw')).x, [4, 3, 1]);
});

test('of many groups only the first are shown, and impossible totals are refused', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  const rows = Array.from({ length: 3000 }, (_, row) => `p${row},${row % 30},100`);
  const columns = { names: ['product'], successes: ['sales'], trials: ['visits'] };
  await dashboard.open('rank', { table: { text: ['product,sales,visits', ...rows].join('\n'), picks: { columns } } });
  assert.equal(await page.locator('#ranking .note').textContent(), 'The first 200 of 3,000 groups');
  assert.equal((await dashboard.trace('shrinkage', 'raw')).x.length, 25);
  await dashboard.fill('Table', 'product,sales,visits\na,1,5\nb,7,5\nc,2,5');
  assert.match(await dashboard.errorBeside('Table'), /line 3/);
  await dashboard.fill('Table', '');
  assert.match(await dashboard.conclusion(), /^There is nothing to rank yet/);
});
