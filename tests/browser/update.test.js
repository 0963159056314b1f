import assert from 'node:assert/strict';
import { beta, gamma, normal } from './formulas.js';
import { assertClose, assertCurve, dashboardTests } from './harness.js';

const test = dashboardTests();

const posterior = (dashboard) => dashboard.trace('belief-0', 'posterior');

test('a pasted column updates the prior, and the posterior can be the next prior', async (dashboard, page) => {
  await dashboard.open('update', { reference: false });
  await dashboard.fill('Values', 'converted\r\n1\r\n\r\n0\r\n1\r\n1\r\n');
  assert.equal(await page.locator('.reading').textContent(), '4 values read, under the header “converted”: 1, 0, 1, 1');
  assertCurve(await dashboard.trace('belief-0', 'prior'), beta(2, 2));
  assertCurve(await posterior(dashboard), beta(5, 3));
  assertClose((await dashboard.trace('belief-0', 'Bayes')).x[0], 5 / 8);
  assertClose((await dashboard.trace('belief-0', 'MAP')).x[0], 4 / 6);
  assertClose((await dashboard.trace('predictive', 'predictive')).y[1], 5 / 8);
  assert.deepEqual((await dashboard.trace('predictive', 'data')).y, [0.25, 0.75]);

  await dashboard.press('Use as prior');
  assert.equal(await dashboard.control('Values').inputValue(), '');
  await dashboard.fill('Values', '0 0');
  assertCurve(await dashboard.trace('belief-0', 'prior'), beta(5, 3));
  assertCurve(await posterior(dashboard), beta(5, 5));
});

test('ambiguous or impossible data is questioned beside its field, and the plot stays', async (dashboard) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('update', { reference: false });
  for (const [text, error] of [
    ['1,5', /one number or several/],
    ['1\nNA', /line 2 is "NA"/],
    ['1 0 3', /^Value 3 is "3"/],
  ]) {
    await dashboard.fill('Values', text);
    assert.match(await dashboard.errorBeside('Values'), error);
    assertCurve(await posterior(dashboard), beta(8, 16));
  }
});

test('the data plays in, and the estimates close in on its own rate', async (dashboard) => {
  await dashboard.open('update', { reference: false });
  await dashboard.fill('Values', '1 1 1 0');
  await dashboard.fill('Values seen', 1);
  assertCurve(await posterior(dashboard), beta(3, 2));
  await dashboard.play('belief-0');
  assertCurve(await dashboard.trace('history', 'Bayes'), (seen) => (2 + Math.min(seen, 3)) / (4 + seen));
  assert.deepEqual((await dashboard.trace('history', 'data alone')).y, [null, 1, 1, 1, 0.75]);

  await dashboard.fill('Values seen', 2);
  await dashboard.press('Use as prior');
  assertCurve(await dashboard.trace('belief-0', 'prior'), beta(4, 2));
  assertCurve(await posterior(dashboard), beta(5, 3));
});

test('known parameters, reference priors and summaries reach the update', async (dashboard) => {
  await dashboard.open('update', { reference: false });
  await dashboard.choose('Likelihood and prior', 'normal:normal');
  await dashboard.fill('Values', '1, 2, 3, 6');
  await dashboard.fill('sd', 4, 'Model');
  assertCurve(await posterior(dashboard), normal(3, 4 / 16));

  await dashboard.choose('Likelihood and prior', 'poisson:gamma');
  await dashboard.stateAPrior();
  await dashboard.choose('Given as', 'summary');
  await dashboard.fill('counts', '3, 4');
  assertCurve(await posterior(dashboard), gamma(9, 3));
  await dashboard.fill('exposure', '2, 0.5', 'Data');
  assertCurve(await posterior(dashboard), gamma(9, 3.5));
});

test('a mixture prior is reweighted by the evidence', async (dashboard) => {
  await dashboard.open('update', { reference: false });
  await dashboard.choose('Family', 'mixture');
  await dashboard.fill('a', 6, 'Component 2');
  await dashboard.fill('Values', '1');
  assertCurve(await posterior(dashboard), (x) => 0.4 * beta(3, 2)(x) + 0.6 * beta(7, 2)(x));
});

test('labels update a Dirichlet', async (dashboard) => {
  await dashboard.open('update', { reference: false });
  await dashboard.choose('Likelihood and prior', 'categorical:dirichlet');
  await dashboard.stateAPrior();
  await dashboard.fill('Values', 'colour\nred\nred\nblue\nred');
  assertCurve(await posterior(dashboard), beta(5, 5));
  assert.deepEqual((await dashboard.trace('predictive', 'data')).y, [0.75, 0, 0.25]);
  assertClose((await dashboard.trace('predictive', 'predictive')).y[2], 0.3);
});

test('an estimate has the digits to place it in a narrow interval', async (dashboard) => {
  const data = { text: '', summary: { n: 1e6, mean: 5000.123, sd: 1 } };
  await dashboard.open('update', { model: 'normal:normal_gamma', reference: true, data });
  assert.equal((await dashboard.row('estimates', 'Bayes (mean)'))[0], '5000.123');
  assert.equal((await dashboard.row('estimates', '95% interval'))[0], '5000.1210 to 5000.1250');
});

test('warnings show', async (dashboard, page) => {
  await dashboard.open('update', { reference: false });
  await dashboard.choose('Likelihood and prior', 'poisson:gamma');
  await dashboard.stateAPrior();
  assert.equal(await page.locator('#estimates .notice').count(), 0);
  await dashboard.fill('Values', '0 90 1 120 0 75');
  assert.equal(await page.locator('#estimates .notice').count(), 2);
});

test('beliefs set the prior, or are refused with the reason', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  const adopt = async (note) => {
    await dashboard.press('Set the prior');
    await page.locator('#estimates .note', { hasText: note }).waitFor();
    await dashboard.settled();
  };
  await dashboard.open('update', { reference: false });
  await page.getByText('Set the prior from my beliefs').click();
  await dashboard.fill('From', 0.05);
  await dashboard.fill('To', 0.95);
  await adopt('Beta(a=7, b=15)');

  await dashboard.choose('Belief', 'moments');
  await dashboard.fill('Best guess (mean)', 0.4);
  await dashboard.fill('Give or take (sd)', 3);
  await dashboard.press('Set the prior');
  await page.locator('details .error:not(:empty)').waitFor();
  assert.match(await dashboard.errorBeside('Give or take (sd)'), /^Give or take \(sd\) is 3/);
  await dashboard.fill('Give or take (sd)', 0.2);
  await adopt('Beta(a=8, b=17)');
  assertCurve(await dashboard.trace('belief-0', 'prior'), beta(2, 3));
});

const NEAR_230 = '228 231 229 232 230 227 233 230';

test('the user’s data gets the reference prior, whether typed before or after the choice of model', async (dashboard) => {
  const mean = async () => (await dashboard.row('estimates', 'Bayes (mean)'))[0];
  await dashboard.open('update');
  await dashboard.choose('Likelihood and prior', 'normal:normal_gamma');
  await dashboard.fill('Values', NEAR_230);
  assert.equal(await mean(), '230');
  await dashboard.stateAPrior();
  assert.equal(await mean(), '184');
  await dashboard.choose('Likelihood and prior', 'normal:normal_inverse_gamma');
  assert.equal(await mean(), '230');
});

test('the example’s known sd is not applied to the user’s data', async (dashboard) => {
  await dashboard.open('update', { model: 'normal:normal_gamma', data: { text: NEAR_230, summary: null } });
  await dashboard.choose('Likelihood and prior', 'normal:normal');
  assert.match(await dashboard.errorBeside('sd', 'Model'), /missing/);
  await dashboard.fill('sd', 4, 'Model');
  assertCurve(await posterior(dashboard), normal(230, 8 / 16));
});

test('a model of the variance answers for the precision under the reference prior, and says so', async (dashboard, page) => {
  await dashboard.open('update');
  await dashboard.choose('Likelihood and prior', 'normal:inverse_gamma');
  await dashboard.fill('Values', '1 -1 2 -2');
  assertCurve(await posterior(dashboard), gamma(2, 5));
  assert.equal(await page.locator('#belief-0 .xtitle').textContent(), 'the precision of the measurements');
  await dashboard.press('Use as prior');
  await dashboard.fill('Values', '1 -1');
  assertCurve(await posterior(dashboard), gamma(3, 6));
});

test('the reference prior covers the user’s own labels at every step', async (dashboard) => {
  await dashboard.open('update');
  await dashboard.choose('Likelihood and prior', 'categorical:dirichlet');
  await dashboard.fill('Values', 'tea\ncoffee\ntea\ntea');
  assert.deepEqual(await dashboard.row('estimates', 'Bayes (mean)'), ['0.3', '0.7']);
  await dashboard.fill('Values seen', 1);
  assert.deepEqual(await dashboard.row('estimates', 'Bayes (mean)'), ['0.25', '0.75']);
});

test('a lognormal predicts with its median', async (dashboard) => {
  await dashboard.open('update', { model: 'lognormal:normal_gamma', data: { text: '5 10 20 10', summary: null } });
  assert.deepEqual(await dashboard.row('estimates', 'Predictive median'), ['10']);
});
