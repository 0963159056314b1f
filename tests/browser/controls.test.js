/** Controls do what they say, and errors speak the page's words. */

import assert from 'node:assert/strict';
import { beta, gamma, normal } from './formulas.js';
import { assertClose, assertCurve, dashboardTests } from './harness.js';

const test = dashboardTests();

const BETAS = [2, 4].map((a) => ({ family: 'beta', a, b: 3 }));

const plotted = async (dashboard) => (await dashboard.traces('density'))[0];

const isFocused = (control) => control.evaluate((element) => element === document.activeElement);

test('another spelling converts the value, and keeps the distribution', async (dashboard) => {
  await dashboard.open('distribution', { sets: [{ family: 'gamma', shape: 5, rate: 49 }] });
  await dashboard.choose('Give rate as', 'scale');
  assertCurve(await plotted(dashboard), gamma(5, 49));
  await dashboard.choose('Give rate as', 'rate');
  assert.equal(await dashboard.value('rate'), '49');

  await dashboard.follow('distribution', { sets: [{ family: 'normal', mean: 0, variance: 4 }] });
  await dashboard.choose('Give sd as', 'precision');
  assertCurve(await plotted(dashboard), normal(0, 1 / 4));

  await dashboard.follow('distribution', { sets: [{ family: 'negative_binomial', r: 2, mean: 6 }] });
  await dashboard.choose('Give mean as', 'p');
  assert.equal(await dashboard.value('p'), '0.25');
});

test('a sweep moves the selected set among the others, and locks its field', async (dashboard) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('distribution', { sets: BETAS, selected: 1 });
  await dashboard.choose('Parameter to sweep', 'a');
  assert.ok(await dashboard.control('a').isDisabled());
  await dashboard.fill('Sweep of a', 24);
  assertCurve(await dashboard.trace('density', 'Beta(a=2, b=3)'), beta(2, 3));
  assertCurve(await dashboard.trace('density', 'Beta(a=8, b=3)'), beta(8, 3));
  await dashboard.press('Presets');
  assertCurve(await dashboard.trace('density', 'Beta(a=5, b=5)'), beta(5, 5));
  await dashboard.fill('From', -1);
  assert.equal(await dashboard.errorBeside('From'), 'a is -1, but must be a positive number');
  await dashboard.choose('Parameter to sweep', '');
  assert.equal(await dashboard.value('a'), '10');
});

test('a line that the legend hid stays hidden, though its name changes', async (dashboard, page) => {
  const awaitFirst = (visible) =>
    page.waitForFunction((wanted) => document.querySelector('#density .plot').data[0].visible === wanted, visible);
  await dashboard.open('distribution', { sets: BETAS });
  await page.locator('#density .legendtoggle').first().click();
  await awaitFirst('legendonly');
  await dashboard.fill('a', 7);
  const visibilities = async () => (await dashboard.traces('density')).map(({ visible }) => visible !== 'legendonly');
  assert.deepEqual((await visibilities()).slice(0, 3), [false, true, true]);
  await dashboard.press('Remove');
  assert.ok((await visibilities()).every(Boolean));
});

test('an error in an unselected set names it, and the others are drawn', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('distribution', { sets: BETAS });
  for (const [text, reason] of [
    ['-1', 'a is -1, but must be a positive number'],
    ['1,5', 'it has a value that cannot be read'],
  ]) {
    await dashboard.press('Set 1');
    await dashboard.fill('a', text);
    await dashboard.press('Set 2');
    assert.equal(await page.locator('#density .notice').textContent(), `Set 1 is not drawn: ${reason}.`);
    assertCurve(await plotted(dashboard), beta(4, 3));
    assert.deepEqual(await dashboard.errors(), []);
  }
});

test('a discount waits for new data, and says what it did', async (dashboard, page) => {
  const notice = () => page.locator('#estimates .notice').textContent();
  const prior = { family: 'beta', a: 6, b: 4 };
  await dashboard.open('update', {
    reference: false,
    prior,
    discount: 0.5,
    data: { text: '1 0 0 1 1', summary: null },
  });
  assert.match(await notice(), /left the prior 50% of its weight/);
  for (let presses = 0; presses < 2; presses += 1) {
    await dashboard.press('Use as prior');
    assertCurve(await dashboard.trace('belief-0', 'posterior'), beta(6, 4));
  }
  assert.match(await notice(), /shown whole/);
  await dashboard.fill('Values', '1');
  assertCurve(await dashboard.trace('belief-0', 'posterior'), beta(4, 2));
});

test('a link without its arms or its baseline is said to be damaged', async (dashboard, page) => {
  await dashboard.open('compare');
  for (const state of [{ arms: [] }, { baseline: 5 }, { arms: {} }]) {
    await dashboard.follow('compare', state);
    assert.match(await page.locator('#controls .notice').textContent(), /damaged/);
    assert.match(await dashboard.conclusion(), /^B is very likely the best/);
  }
});

test('errors and warnings use the labels on the page', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('compare');
  for (const [label, group, text, error] of [
    ['Interval level', undefined, 95, /^Interval level is 95, but must be a fraction/],
    ['Chance to aim for', undefined, 80, /^Chance to aim for is 80,/],
    ['trials', 'Arm 1', '', /^trials is blank; fill it in$/],
    ['Name', 'Arm 2', 'A', /^Name is "A", but must be different/],
  ]) {
    const before = await dashboard.value(label, group);
    await dashboard.fill(label, text, group);
    assert.match(await dashboard.errorBeside(label, group), error);
    await dashboard.fill(label, before, group);
  }
  await dashboard.choose('Too small to matter', 'lift');
  await dashboard.fill('Lower end (%)', 9);
  assert.equal(await dashboard.errorBeside('Too small to matter'), 'the lower end must be below the upper end');

  await dashboard.follow('distribution', { sets: [{ family: 'dirichlet', alpha: [1, -2, 3] }] });
  assert.equal(await dashboard.errorBeside('alpha'), 'value 2 of alpha is -2, but must be a positive number');
  await dashboard.follow('update', { model: 'poisson:gamma', data: { text: '0 90 1 120', summary: null } });
  assert.match(
    await page.locator('#estimates .notice').textContent(),
    /in Compare set Dispersion to [\d.]+, or use Rank/,
  );
  await dashboard.follow('update', { model: 'normal:normal_gamma', data: { text: '7', summary: null } });
  assert.match(await dashboard.errorBeside('Values'), /clear “Use the reference prior”/);
});

test('each entry of a vector has a slider', async (dashboard) => {
  await dashboard.open('distribution', { sets: [{ family: 'dirichlet', alpha: [4, 3, 2] }] });
  await dashboard.fill('alpha 2 slider', 6);
  assert.equal(await dashboard.value('alpha'), '4, 6, 2');
  assertCurve(await dashboard.trace('marginal-1', '1'), beta(6, 6));
  await dashboard.fill('alpha', '1, 2, 3, 40');
  assertClose(Number(await dashboard.value('alpha 4 slider')), 40);
});

test('the keyboard goes to a new arm, and to the one after a removed arm', async (dashboard, page) => {
  const pressByKey = async (name) => {
    await page.getByRole('button', { name }).first().press('Enter');
    await dashboard.settled();
  };
  await dashboard.open('compare');
  await pressByKey('Add an arm');
  assert.ok(await isFocused(dashboard.control('Name', 'Arm 3')));
  await pressByKey('Remove arm');
  assert.ok(await isFocused(dashboard.control('Name', 'Arm 1')));
  assert.equal(await dashboard.value('Name', 'Arm 1'), 'B');

  await dashboard.follow('distribution', { sets: [BETAS[0]] });
  await pressByKey('Add a set');
  assert.ok(await isFocused(page.getByRole('button', { name: 'Add a set' })));
});
