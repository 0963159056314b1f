/** Pasted text is read right, or refused with the cause. */

import assert from 'node:assert/strict';
import { dashboardTests } from './harness.js';

const test = dashboardTests();

const MEASUREMENTS = { model: 'normal:normal', known: { sd: 1 } };
const COUNTS = { model: 'poisson:gamma' };

async function paste(dashboard, state, text) {
  dashboard.expectsRefusals = true;
  await dashboard.open('update', state);
  await dashboard.fill('Values', text);
}

test('lists and columns are read as they are meant', async (dashboard) => {
  await dashboard.open('update', MEASUREMENTS);
  for (const [text, reading] of [
    ['1, 2, 3', '3 values read: 1, 2, 3'],
    ['9.8 10.4  10.1', '3 values read: 9.8, 10.4, 10.1'],
    ['1,0,0,1,', '4 values read: 1, 0, 0, 1'],
    ['1.5,2.5', '2 values read: 1.5, 2.5'],
    ['1.125, 2', '2 values read: 1.125, 2'],
    ['1,5; 2,5', '2 values read: 1.5, 2.5'],
    ['1\t2\t3\r\n', '3 values read: 1, 2, 3'],
    ['228 231 229 232 230', '5 values read: 228, 231, 229, 232, …'],
    ['7', '1 value read: 7'],
    ['\u22121.5\n2e-1', '2 values read: −1.5, 0.2'],
    ['Weight (kg)\n1,5\n\n2\n', '2 values read, under the header “Weight (kg)”: 1.5, 2'],
    ['2 150\n980', '2 values read: 2150, 980'],
  ]) {
    await dashboard.fill('Values', text);
    assert.deepEqual([await dashboard.reading(), await dashboard.errors()], [reading, []], text);
  }
});

test('what cannot be read is refused by its line, or its place in a list', async (dashboard) => {
  await paste(dashboard, MEASUREMENTS, '');
  for (const [text, error] of [
    ['1\n\nabc', /line 3 is "abc", but must be a number; correct the cell$/],
    ['1, x, 3', /^Value 2 is "x"/],
    ['x, 2, 3', /^Value 1 is "x"/],
    ['1, , 3', /^Value 2 is empty/],
    ['1,200, 1,300', /Which commas/],
    ['a,b\n1,2\n3\n4,5', /^Line 3 /],
  ]) {
    await dashboard.fill('Values', text);
    assert.match(await dashboard.errorBeside('Values'), error);
    assert.equal(await dashboard.reading(), 'No values read');
  }
});

test('a value that the model refuses is named by its line', async (dashboard) => {
  await paste(dashboard, { model: 'lognormal:normal_gamma' }, 'time\n2\n\n-3');
  assert.match(await dashboard.errorBeside('Values'), /"time" at line 4 is "-3"/);
  await dashboard.follow('compare', { arms: ['', '1 0', '1\n\n7'].map((text, at) => ({ name: `${at}`, text })) });
  assert.match(await dashboard.errorBeside('Values', 'Arm 3'), /line 3 is "7"/);
});

for (const text of ['Run, Speed\n1, 850\n2, 740', 'Run  Speed\n  1    850\n  2    740', 'Run Speed\n1 850\n2 740']) {
  test(`the columns of ${JSON.stringify(text)} stay apart`, async (dashboard) => {
    await paste(dashboard, MEASUREMENTS, text);
    assert.match(await dashboard.errorBeside('Values'), /Choose the column of values/);
    await dashboard.choose('Column of values', 'Speed');
    assert.equal(await dashboard.reading(), '2 values read, under the header “Speed”: 850, 740');
  });
}

test('a line that may be one number is asked about', async (dashboard) => {
  await paste(dashboard, COUNTS, '2 150');
  assert.match(await dashboard.errorBeside('Values'), /“2 150” one number or several/);
  await dashboard.choose('The line is', 'one');
  assert.equal(await dashboard.reading(), '1 value read: 2150');
  await dashboard.choose('The line is', 'several');
  assert.equal(await dashboard.reading(), '2 values read: 2, 150');
});

for (const text of ['1.000\n2.000\n980', '1.000, 2.000, 980']) {
  test(`the counts ${JSON.stringify(text)} wait for their decimal mark`, async (dashboard) => {
    await paste(dashboard, COUNTS, text);
    assert.match(await dashboard.errorBeside('Values'), /1 is "1.000", which could be a decimal or thousands/);
    await dashboard.choose('Decimal mark', ',');
    assert.equal(await dashboard.reading(), '3 values read: 1000, 2000, 980');
  });
}

test('a first line of NA is a missing value, which can be dropped', async (dashboard) => {
  await paste(dashboard, COUNTS, 'NA\n1\n2');
  assert.match(await dashboard.errorBeside('Values'), /line 1 is "NA", a missing value; fill it in, or drop/);
  await dashboard.check('Drop rows with a missing cell');
  assert.equal(await dashboard.reading(), '2 values read: 1, 2 (1 row dropped)');
});

test('a first word that recurs is a value, and the user can say otherwise', async (dashboard) => {
  await paste(dashboard, {}, 'yes\nno\nyes');
  await dashboard.choose('Label that counts', 'yes');
  assert.equal(await dashboard.reading(), '3 values read: 1, 0, 1');
  await dashboard.choose('First row', 'true');
  assert.equal(await dashboard.reading(), '2 values read, under the header “yes”: 0, 1');
});

test('the reading follows the last edit, whichever answer comes last', async (dashboard, page) => {
  await dashboard.open('update');
  const first = new Promise((resolve) => page.route('**/table', resolve, { times: 1 }));
  await dashboard.control('Values').fill('1\n1');
  const late = await first;
  assert.equal(await dashboard.reading(), 'Reading…');
  await dashboard.control('Values').fill('0\n0\n0');
  await page.getByText('3 values read').waitFor();
  await late.continue();
  await dashboard.settled();
  assert.equal(await dashboard.reading(), '3 values read: 0, 0, 0');
});

test('the reading follows the model, and returns with the service', async (dashboard, page) => {
  await paste(dashboard, MEASUREMENTS, '1.5 2');
  await dashboard.choose('Likelihood and prior', 'poisson:gamma');
  assert.equal(await dashboard.reading(), 'No values read');
  const reconnect = await dashboard.disconnect('table');
  await dashboard.fill('Values', '4 5');
  assert.equal(await dashboard.reading(), 'No values read');
  await reconnect();
  await page.getByText('2 values read: 4, 5').waitFor();
});
