/** Update and Compare answer from a file. */

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { dashboardTests } from './harness.js';
import { writeScratchFile } from './scratch.js';

const test = dashboardTests();

const EXPORT = 'user,version,outcome\n1,old,bought\n2,old,left\n3,new,bought\n4,new,NA\n5,new,bought\n';

const columnRows = (page) =>
  page
    .locator('.columns tbody tr')
    .evaluateAll((rows) => rows.map(({ cells }) => [...cells].map((cell) => cell.textContent).join(' ')));

test('a dropped export is compared once its columns, label and missing rows are settled', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('compare');
  await dashboard.dropFile('test.csv', EXPORT);
  assert.deepEqual(await columnRows(page), ['user number 0', 'version text 0', 'outcome text 1']);
  assert.equal(await dashboard.conclusion(), 'No conclusion for now.');
  await dashboard.choose('Column of arms', 'version');
  assert.match(await dashboard.errorBeside('File'), /"user" at line \d is/);
  await dashboard.choose('Column of values', 'outcome');
  await dashboard.choose('Label that counts', 'bought');
  assert.match(await dashboard.errorBeside('File'), /line 5 is "NA", a missing value/);
  await dashboard.check('Drop rows with a missing cell');
  assert.match(await dashboard.reading(), /^4 values read.*\(1 row dropped\)$/);
  assert.equal((await dashboard.row('verdict', 'new'))[0], '0.8333');
  await dashboard.choose('Baseline', 'old');
  assert.equal(await page.locator('#lift h2').textContent(), 'Lift against old');
  await dashboard.choose('Arms from', 'entries');
  assert.equal(await dashboard.value('successes', 'Arm 1'), '120');
});

test('an Arrow file updates the prior, and leaves the typed values for its removal', async (dashboard, page) => {
  await dashboard.open('update', { data: { text: '0 0', summary: null } });
  // pyarrow.feather.write_feather of version = a, a, b, b and converted = true, false, true, true.
  await dashboard.chooseFile('test.arrow', readFileSync(new URL('conversions.arrow', import.meta.url)));
  assert.deepEqual(await columnRows(page), ['version text 0', 'converted boolean 0']);
  assert.deepEqual(await dashboard.row('estimates', 'Bayes (mean)'), ['0.7']);
  await dashboard.press('Remove file');
  assert.equal(await dashboard.value('Values'), '0 0');
  await dashboard.press('Undo removing the file');
  await dashboard.press('Use as prior');
  assert.deepEqual([await dashboard.value('a'), await dashboard.value('Values')], ['3.5', '']);
});

test('a reload asks for the file again, and keeps the picks', async (dashboard, page) => {
  const choose = () => dashboard.chooseFile('two.csv', 'a;b\n1;0\n1;0\n');
  await dashboard.open('update');
  await choose();
  await dashboard.choose('Column of values', 'b');
  await page.reload();
  await dashboard.settled();
  assert.match(await dashboard.errorBeside('File'), /Choose “two.csv” again/);
  await choose();
  assert.equal(await dashboard.reading(), '2 values read, under the header “b”: 0, 0');
});

test('a file that is no table is refused with the cause', async (dashboard) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('update');
  await dashboard.chooseFile('book.xlsx', 'PK\x03\x04');
  assert.match(await dashboard.errorBeside('File'), /save the sheet as CSV/);
  await dashboard.chooseFile('empty.csv', '');
  assert.match(await dashboard.errorBeside('File'), /empty/);
});

test('names and cells stay text', async (dashboard, page) => {
  const markup = '<a href=x><img src=x>&amp;';
  await dashboard.open('compare');
  await dashboard.dropFile('<img src=x>.csv', `"${markup}",won\n"${markup}",1\nA,0\nA,1\nA,0\n`);
  await dashboard.choose('Baseline', 'A');
  for (const selector of ['.columns', '#verdict table', '#posteriors .legend', '#lift .ytick']) {
    assert.ok((await page.locator(selector).textContent()).includes(markup), selector);
  }
  assert.equal(await page.locator('main :is(a, img)').count(), 0);
});

for (const view of ['update', 'compare']) {
  test(`a million rows neither stall the ${view} view nor enter its link`, async (dashboard, page) => {
    await dashboard.open(view);
    await page.evaluate(() => {
      window.stalls = [0];
      const note = (tasks) => window.stalls.push(...tasks.getEntries().map(({ duration }) => duration));
      new PerformanceObserver(note).observe({ type: 'longtask' });
    });
    const path = writeScratchFile('big.csv', `version,converted\n${'A,1\nB,0\nA,0\nB,0\n'.repeat(250_000)}`);
    await dashboard.control('Table file').setInputFiles(path);
    await page.getByText('1,000,000 values read').waitFor();
    await dashboard.settled();
    await dashboard.assertDrawn(view);
    await page.waitForURL(/big\.csv/);
    assert.ok(page.url().length < 3000);
    const longestStall = await page.evaluate(() => Math.max(...window.stalls));
    assert.ok(longestStall < 2000, `the page stalled for ${longestStall} ms`);
  });
}

test('the picker serves roles of several columns, and optional ones', async (dashboard, page) => {
  await dashboard.open('distribution');
  await page.evaluate(async () => {
    const { tablePicker } = await import('./assets/table/picker.js');
    const { requireTable } = await import('./assets/table/read.js');
    const entry = { text: 'y,a,b\n1,2,3\n4,5,6' };
    const roles = [
      { key: 'x', label: 'Predictors', kind: 'numbers', several: true },
      { key: 'weight', label: 'Weights', kind: 'counts', optional: true },
    ];
    const settings = { page: { redraw() {} }, pointer: '', label: 'Table', placeholder: '' };
    document.getElementById('controls').replaceChildren(...tablePicker(entry, roles, settings));
    window.readValues = async () => (await requireTable(entry, roles, '')).values;
  });
  await dashboard.check('a');
  await dashboard.check('b');
  const { x, weight } = await page.evaluate(() => window.readValues());
  assert.deepEqual([x.join(' '), weight], ['2,5 3,6', []]);
});
