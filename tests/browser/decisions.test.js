/** Compare's region and plan, and the beliefs of a Normal-Gamma. */

import assert from 'node:assert/strict';
import { assertClose, dashboardTests } from './harness.js';

const test = dashboardTests();

const NO_DATA = ['A', 'B'].map((name) => ({ name, text: '', summary: null }));

const planSentence = (page) => page.locator('#plan .conclusion').textContent();
const neededIn = (sentence) => Number(sentence.match(/from about ([\d,.]+)/)[1].replaceAll(',', ''));
const shading = (page) =>
  page.locator('#lift .plot').evaluate(({ layout }) => layout.shapes?.map(({ x0, x1 }) => [x0, x1]) ?? []);

test('the region is shaded on its own scale, and its chance is told', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('compare');
  assert.deepEqual(await shading(page), []);
  await dashboard.choose('Too small to matter', 'lift');
  assert.deepEqual(await shading(page), [[-0.05, 0.05]]);
  const { rope } = (await dashboard.runCurl('verdict')).answer.arms[1].versus_baseline;
  const chances = [rope.below, rope.inside, rope.above].map((chance) => `${(100 * chance).toFixed(1)}%`);
  assert.deepEqual(await dashboard.row('lift', 'B'), chances);
  assert.ok((await dashboard.conclusion()).endsWith(`too small to matter is ${chances[1]}.`));

  await dashboard.choose('Too small to matter', 'difference');
  await dashboard.fill('Lower end', 0.02);
  await dashboard.fill('Upper end', 0.01);
  assert.equal(await dashboard.conclusion(), 'No conclusion for now.');
  await dashboard.fill('Lower end', -0.01);
  assert.equal(await page.locator('#lift h2').textContent(), 'Difference against A');
  assert.deepEqual(await shading(page), [[-0.01, 0.01]]);
});

test('a running test shows the chance of a winner against more data', async (dashboard, page) => {
  await dashboard.open('compare');
  const { more, probability_decided, arms } = (await dashboard.runCurl('plan')).answer;
  const curve = await dashboard.trace('plan', 'a winner');
  assert.deepEqual([curve.x, curve.y], [more, probability_decided]);
  assert.deepEqual((await dashboard.trace('plan', 'B wins')).y, arms[1].probability_wins);
  await dashboard.control('Show the chance of a winner').uncheck();
  await dashboard.settled();
  assert.equal(await page.locator('#plan').count(), 0);
});

test('a test is planned before there is data', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('compare', { arms: NO_DATA, level: 0.975 });
  assert.match(await planSentence(page), /^To plan before there is data, fill in each arm’s true chance/);
  await dashboard.fill('Baseline’s true chance', 0.1);
  await dashboard.fill('Other arm’s true chance', 11);
  assert.match(await dashboard.errorBeside('Other arm’s true chance'), /11/);
  await dashboard.fill('Other arm’s true chance', 0.11);
  // The textbook size for 80% power at a two-sided 5%.
  assertClose(neededIn(await planSentence(page)), 14_750, 0.02);
  await dashboard.fill('Other arm’s true chance', 0.1);
  assert.match(await planSentence(page), /^No amount of data/);

  await dashboard.choose('Likelihood and prior', 'normal:normal_gamma');
  for (const [side, mean] of [
    ['Baseline', 10],
    ['Other arm', 11],
  ]) {
    await dashboard.fill(`${side}’s true mean`, mean);
    await dashboard.fill(`${side}’s true sd`, 2);
  }
  assertClose(neededIn(await planSentence(page)), 64, 0.05);
});

test('an assumption follows the baseline, in a table too', async (dashboard) => {
  const text = 'arm,won\na,1\na,0\nb,1\nb,0';
  await dashboard.open('compare', { source: 'table', table: { text }, tableBaseline: 'b' });
  await dashboard.fill('Baseline’s true chance', 0.6);
  await dashboard.fill('Other arm’s true chance', 0.4);
  assert.ok((await dashboard.trace('plan', 'b wins')).y.at(-1) > 0.8);
});

test('a plan that cannot be made leaves the comparison standing', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('compare');
  await dashboard.stateAPrior();
  await dashboard.choose('Family', 'mixture');
  assert.match(await planSentence(page), /^There is no plan: .*mixture/);
  assert.match(await dashboard.conclusion(), /the best/);
});

test('ranges for the mean and the sd set a Normal-Gamma', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('update');
  await dashboard.choose('Likelihood and prior', 'normal:normal_gamma');
  await dashboard.fill('Values', '1 2 3 4');
  await page.getByText('Set the prior from my beliefs').click();
  const answers = { 'Mean from': 110, 'Mean to': 90, 'Sd from': 5, 'Sd to': 20 };
  for (const [label, value] of Object.entries(answers)) await dashboard.fill(label, value);
  await dashboard.press('Set the prior');
  await page.locator('details .error:not(:empty)').waitFor();
  assert.equal(await dashboard.errorBeside('Sd to'), '');
  await dashboard.fill('Mean to', 130);
  await dashboard.press('Set the prior');
  assertClose(Number(await dashboard.value('m')), 120);
});
