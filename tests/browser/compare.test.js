import assert from 'node:assert/strict';
import { beta } from './formulas.js';
import { assertClose, assertCurve, dashboardTests } from './harness.js';

const test = dashboardTests();

const arm = (name, successes, trials) => ({ name, text: '', summary: { successes, trials } });
const FLAT = { reference: false, prior: { family: 'beta', a: 1, b: 1 } };

test('two arms give their posteriors, the table, the lift and a conclusion', async (dashboard, page) => {
  await dashboard.open('compare', { ...FLAT, arms: [arm('old', 0, 1), arm('new', 1, 1)] });
  assertCurve(await dashboard.trace('posteriors', 'old'), beta(1, 2));
  assertCurve(await dashboard.trace('posteriors', 'new'), beta(2, 1));
  // Beta(2, 1) beats Beta(1, 2) with chance 5/6, and loses 1/30 on average.
  const [mean, , best, loss] = await dashboard.row('verdict', 'new');
  assert.deepEqual([mean, best, loss], ['0.6667', '83.3%', '0.0333']);
  // Their ratio is under r ≤ 1 with chance r²/6, and over r ≥ 1 with chance 4/(3r) − 1/(2r²).
  const [lower, median, upper] = (await dashboard.trace('lift', 'new')).x.map((lift) => 1 + lift);
  const chanceOver = (ratio) => 4 / (3 * ratio) - 1 / (2 * ratio ** 2);
  assertClose(lower ** 2 / 6, 0.025);
  assertClose(chanceOver(median), 0.5);
  assertClose(chanceOver(upper), 0.025);
  assert.equal(
    await dashboard.conclusion(),
    'No arm is clearly the best yet: new is the likeliest to have the highest mean, at 83.3%. ' +
      'Its mean is about 0.6667, against 0.3333 for old, and choosing it has an expected loss of 0.033.',
  );
  assert.equal(await page.locator('#verdict .note').textContent(), 'Comparing the mean');

  await dashboard.choose('Goal', 'minimize');
  await dashboard.fill('Interval level', 0.7);
  assert.match(await dashboard.conclusion(), /^old is very likely the best: its chance of having the lowest mean/);
});

test('arms are added, made the baseline and removed, and a bad one is pointed out', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  const lifted = async () => (await dashboard.traces('lift')).map(({ name }) => name);
  await dashboard.open('compare');
  await dashboard.press('Add an arm');
  await dashboard.fill('successes', 151, 'Arm 3');
  await dashboard.fill('trials', 2380, 'Arm 3');
  await dashboard.press('Make baseline');
  assert.deepEqual(await lifted(), ['A', 'C']);
  await dashboard.press('Remove arm');
  assert.deepEqual(await lifted(), ['C']);
  assert.deepEqual((await dashboard.row('verdict', 'C'))[2], '50.0%');
  await dashboard.fill('successes', 9999, 'Arm 2');
  assert.match(await page.getByRole('group', { name: 'Arm 2' }).locator('.error:not(:empty)').textContent(), /9999/);
});

test('the difference stands in where a lift has no meaning', async (dashboard, page) => {
  await dashboard.open('compare');
  await dashboard.choose('Likelihood and prior', 'normal:normal_gamma');
  await dashboard.fill('Values', '-1 0 1 2', 'Arm 1');
  await dashboard.fill('Values', '2 3 4 5', 'Arm 2');
  assert.equal(await page.locator('#lift h2').textContent(), 'Difference against A');
  assertClose((await dashboard.trace('lift', 'B')).x[1], 3);
});

test('an erratic arm shows its dispersion, and is named in a warning under the exact model', async (dashboard, page) => {
  await dashboard.open('compare', { arms: [arm('steady', [5, 6], [90, 90]), arm('erratic', [1, 80], [90, 90])] });
  assert.equal((await dashboard.row('verdict', 'steady')).at(-1), '1');
  assert.ok(Number((await dashboard.row('verdict', 'erratic')).at(-1)) > 10);
  await dashboard.fill('Dispersion', 1);
  assert.match(await page.locator('#verdict .notice').textContent(), /^In arm "erratic", /);
});

const listed = (name, text) => ({ name, text, summary: null });

test('choosing a model leaves the arms under the reference prior', async (dashboard) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('compare', {
    arms: [listed('many', '228 231 229 232 230 227 233 230'), listed('few', '240 242 241 241')],
  });
  await dashboard.choose('Likelihood and prior', 'normal:normal_gamma');
  assert.match(await dashboard.conclusion(), /^few is very likely the best.* 241, against 230 for many/);
});

test('waiting times are compared in their own units, and the parameter on request', async (dashboard, page) => {
  const timed = (name, exposure) => ({ name, text: '', summary: { events: 100, exposure } });
  const arms = [timed('slow', 20_000), timed('fast', 10_000)];
  await dashboard.open('compare', { model: 'exponential:gamma', goal: 'minimize', arms });
  assert.match(await dashboard.conclusion(), /^fast is very likely .* lowest mean .* 101, against 202 for slow/);
  const { x, y } = await dashboard.trace('posteriors', 'fast');
  assertClose(x[y.indexOf(Math.max(...y))], 10_000 / 101, 0.01);
  await dashboard.choose('Quantity', 'quantile');
  await dashboard.fill('Quantile', 0.9);
  assert.match(await dashboard.conclusion(), /lowest 0\.9 quantile .* 232\.6,/);
  assert.equal(await page.locator('#posteriors .xtitle').textContent(), 'the 0.9 quantile');
  await dashboard.choose('Quantity', 'parameter');
  assert.match(await dashboard.conclusion(), /^slow is very likely .* lowest rate .* 0\.005,/);
});

test('a lognormal shows medians in place of its means and losses', async (dashboard, page) => {
  const arms = [listed('A', '9 10 11 10'), listed('B', '18 20 22 20')];
  await dashboard.open('compare', { model: 'lognormal:normal_gamma', arms });
  const headings = await page.locator('#verdict thead th').allTextContents();
  assert.deepEqual([headings[1], headings.includes('Expected loss')], ['Posterior median', false]);
  const cells = await dashboard.row('verdict', 'B');
  assertClose(Number(cells[0]), 20, 0.01);
  assert.match(cells.at(-1), /^\+100%/);
  assert.match(await dashboard.conclusion(), /highest mean .* for A\.$/);
});

test('a new arm starts empty, is said to have no data, and never leads', async (dashboard, page) => {
  await dashboard.open('compare');
  const before = await dashboard.conclusion();
  await dashboard.press('Add an arm');
  assert.equal(await dashboard.value('successes', 'Arm 3'), '');
  const assertLeftOut = async () => {
    assert.equal(await dashboard.conclusion(), before);
    assert.equal((await dashboard.row('verdict', 'C'))[0], 'no data');
    assert.equal(await page.locator('#verdict .notice').textContent(), 'Left out: C has no data.');
  };
  await assertLeftOut();
  await dashboard.follow('compare', { arms: [arm('A', 120, 2400), arm('B', 151, 2380), arm('C', 0, 0)] });
  await assertLeftOut();
});

test('an empty baseline gives way, errors find their arm, and one arm alone is no comparison', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('compare', { arms: [listed('A', ''), listed('B', '1 0'), listed('C', '1 1')] });
  assert.match(await page.locator('#verdict .notice').textContent(), /A has no data\. B stands in as the baseline/);
  await dashboard.fill('Values', '1 7', 'Arm 3');
  assert.match(await dashboard.errorBeside('Values', 'Arm 3'), /^Value 2 is "7"/);
  await dashboard.fill('Values', '', 'Arm 3');
  assert.equal(await dashboard.conclusion(), 'There is nothing to compare yet: A and C have no data.');
  assert.equal(await page.locator('.card').count(), 1);
});
