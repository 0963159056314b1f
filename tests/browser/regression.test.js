/** Update fits a regression from a table. */

import assert from 'node:assert/strict';
import { thinnedRows } from '../../src/dashboard/lib/thinning.js';
import { assertClose, assertCurve, dashboardTests } from './harness.js';

const test = dashboardTests();

const LINEAR = 'linear:multivariate_normal_gamma';
const OUTCOME = 'Column to explain (y)';

/** Least squares gives −0.65 + 1.45·week. */
const SALES = 'week,sales,trust\n1,1,1\n2,2,4\n3,4,1\n4,4.5,1\n5,7,1';

async function fit(dashboard, text, outcome, predictors) {
  dashboard.expectsRefusals = true;
  await dashboard.open('update');
  await dashboard.choose('Likelihood and prior', LINEAR);
  await dashboard.fill('Table', text);
  await dashboard.choose(OUTCOME, outcome);
  for (const predictor of predictors) await dashboard.check(predictor);
}

test('a paste gives the line, its bands, the coefficients and the residuals', async (dashboard) => {
  await fit(dashboard, SALES, 'sales', ['week']);
  await dashboard.assertDrawn('the fit');
  assert.equal(
    await dashboard.conclusion(),
    'On average, sales is 1.45 higher for each unit of week (95% interval 0.9385 to 1.962). ' +
      'Single values scatter around the fit with an sd of about 0.572.',
  );
  assert.deepEqual(await dashboard.row('estimates', 'intercept'), ['−0.65', '−2.346 to 1.046']);
  const line = (week) => -0.65 + 1.45 * week;
  const bandOf = (noise) => (week) =>
    line(week) + 3.182446 * Math.sqrt((0.775 / 3) * (noise + 0.2 + (week - 3) ** 2 / 10));
  assertCurve(await dashboard.trace('line', 'line'), line);
  assertCurve(await dashboard.trace('line', '95% for the line'), bandOf(0));
  assertCurve(await dashboard.trace('line', '95% for a new value'), bandOf(1));
  const residuals = await dashboard.trace('residuals', 'residuals');
  assertClose(residuals.x[1], 2.25);
  assertClose(residuals.y[1], -0.25);
  assertClose((await dashboard.runCurl('estimates')).answer.posterior.m[1], 1.45);
});

test('weights and the intercept change the fit', async (dashboard) => {
  await fit(dashboard, SALES, 'sales', ['week']);
  await dashboard.control('Intercept').uncheck();
  await dashboard.choose('Column of weights', 'trust');
  const slope = 82 / 67;
  assertCurve(await dashboard.trace('line', 'line'), (week) => slope * week);
  assertClose((await dashboard.trace('residuals', 'residuals')).y[1], 2 * (2 - 2 * slope));
  assert.deepEqual(await dashboard.row('estimates', 'intercept'), []);
});

test('two batches through Use as prior give the fit of one', async (dashboard) => {
  await fit(dashboard, 'week,sales\n1,1\n2,2\n3,4', 'sales', ['week']);
  await dashboard.press('Use as prior');
  assert.match(await dashboard.conclusion(), /^This is the prior alone/);
  await dashboard.assertDrawn('the prior');
  await dashboard.fill('root', `${await dashboard.value('root')} `);
  await dashboard.fill('Table', 'week,sales\n4,4.5\n5,7');
  assert.deepEqual(await dashboard.row('estimates', 'week'), ['1.45', '0.9385 to 1.962']);
});

test('a label is a predictor, missing rows can be dropped, and names stay text', async (dashboard, page) => {
  const text = 'arm,<b>age</b>,spend\nold,1,9\nold,2,8.1\nold,3,6.9\nnew,1,14\nnew,2,NA\nnew,3,12.1\nnew,4,11';
  await fit(dashboard, text, 'spend', ['arm', '<b>age</b>']);
  await dashboard.choose('Label that counts in arm', 'new');
  await dashboard.check('Drop rows with a missing cell');
  assert.match(await dashboard.conclusion(), /spend rises with arm = new, and falls with <b>age<\/b>\./);
  assert.equal((await dashboard.trace('residuals', 'residuals')).x.length, 6);
  assert.equal(await page.locator('#line').count(), 0);
  assert.ok((await page.locator('#coefficients .ytick').allTextContents()).includes('<b>age</b>'));
});

test('collinear columns are refused by name, and a prior for them is one press away', async (dashboard, page) => {
  await fit(dashboard, 'day,hours,y\n1,24,1\n2,48,3\n3,72,2\n4,96,5', 'y', ['day', 'hours']);
  assert.match(await dashboard.errorBeside('Table'), /"hours" is collinear with "day"/);
  await dashboard.stateAPrior();
  assert.match(await dashboard.errorBeside('Table'), /Start a prior for these columns/);
  await dashboard.press('Start a prior for these columns');
  await page.locator('#board[data-freshness="current"]').waitFor();
  assert.equal(await dashboard.value('labels'), 'intercept, day, hours');
  await dashboard.assertDrawn('under the prior');
});

test('a long file is fitted whole and drawn in part', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  const rows = Array.from({ length: 200_000 }, (_, row) => `${row},${3 * row + (row % 2 ? 1 : -1)}`);
  await dashboard.open('update');
  await dashboard.chooseFile('long.csv', `t,y\n${rows.join('\n')}`);
  await dashboard.choose('Likelihood and prior', LINEAR);
  await dashboard.choose(OUTCOME, 'y');
  await dashboard.check('t');
  assert.match(await page.locator('#line .note').textContent(), /^2,000 of 200,000 rows are drawn/);
  const { y } = await dashboard.trace('residuals', 'residuals');
  assertClose(y.filter((residual) => residual > 0).length, 1000, 0.1);
  assert.deepEqual(thinnedRows(3, 2000), [0, 1, 2]);
});

test('the prior of two coefficients is drawn by its marginals', async (dashboard) => {
  const prior = { family: 'multivariate_normal_gamma', m: [0, 1], precision: [1, 2], a: 3, b: 2 };
  await dashboard.open('distribution', { sets: [prior] });
  await dashboard.fill('precision', '2, 1; 1, 2');
  await dashboard.assertDrawn('a full precision');
  await dashboard.follow('samples', { distribution: prior });
  await dashboard.assertDrawn('its draws');
});

test('Weibull lifetimes may be censored, even a single one', async (dashboard) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('update');
  await dashboard.choose('Likelihood and prior', 'weibull:gamma');
  await dashboard.choose('Given as', 'summary');
  await dashboard.fill('times', '1, 4, 4');
  await dashboard.fill('observed', 'true, false, 1');
  assert.deepEqual(await dashboard.row('estimates', 'Bayes (mean)'), ['0.1176']);
  await dashboard.fill('times', '4');
  await dashboard.fill('observed', '1');
  assert.deepEqual(await dashboard.row('estimates', 'Bayes (mean)'), ['0.125']);
});
