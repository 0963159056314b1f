/** Nothing that the user typed is lost. */

import assert from 'node:assert/strict';
import { dashboardTests } from './harness.js';

const test = dashboardTests();

const THREE_ARMS = { arms: ['A', 'B', 'C'].map((name) => ({ name, text: '1 0 1', summary: null })) };

const armNames = (page) =>
  page.getByLabel('Name', { exact: true }).evaluateAll((inputs) => inputs.map(({ value }) => value));

async function goTo(dashboard, link, view) {
  await dashboard.page.getByRole('link', { name: link }).click();
  await dashboard.page.locator('[aria-current]', { hasText: view }).waitFor();
  await dashboard.settled();
}

test('a change of model keeps the data, and each model’s prior waits for a return', async (dashboard) => {
  await dashboard.open('update', { reference: false });
  await dashboard.fill('Values', '1 1 0');
  await dashboard.fill('a', 7);
  await dashboard.choose('Likelihood and prior', 'poisson:gamma');
  assert.equal(await dashboard.value('Values'), '1 1 0');
  await dashboard.choose('Likelihood and prior', 'binomial:beta');
  assert.deepEqual([await dashboard.value('Values'), await dashboard.value('a')], ['1 1 0', '7']);
});

test('no undo puts an earlier example over the user’s data', async (dashboard) => {
  await dashboard.open('update');
  await dashboard.choose('Likelihood and prior', 'poisson:gamma');
  await dashboard.fill('Values', '4 5');
  await dashboard.choose('Likelihood and prior', 'geometric:beta');
  await dashboard.press('Undo the change of model');
  assert.deepEqual(
    [await dashboard.value('Likelihood and prior'), await dashboard.value('Values')],
    ['poisson:gamma', '4 5'],
  );
  assert.equal(await dashboard.page.getByRole('button', { name: /^Undo/ }).count(), 0);
});

test('a summary outlives changes of “Given as” and of model, and so do the values', async (dashboard) => {
  await dashboard.open('compare');
  await dashboard.fill('successes', 77, 'Arm 1');
  await dashboard.choose('Given as', 'values', 'Arm 1');
  await dashboard.fill('Values', '1 0', 'Arm 1');
  await dashboard.choose('Given as', 'summary', 'Arm 1');
  await dashboard.choose('Likelihood and prior', 'poisson:gamma');
  assert.match(await dashboard.conclusion(), /A and B have no data/);
  await dashboard.choose('Likelihood and prior', 'geometric:beta');
  assert.equal(await dashboard.value('Values', 'Arm 1'), '1 0');
  await dashboard.choose('Likelihood and prior', 'binomial:beta');
  assert.equal(await dashboard.value('successes', 'Arm 1'), '77');
});

test('“Use as prior” does nothing while the data is questioned, loading or offline', async (dashboard, page) => {
  const assertInert = async (text) => {
    await dashboard.control('Values').fill(text);
    await page.getByRole('button', { name: 'Use as prior' }).click({ force: true });
    assert.equal(await dashboard.value('Values'), text);
    assert.ok(await page.getByLabel('Use the reference prior').isChecked());
  };
  dashboard.expectsRefusals = true;
  await dashboard.open('update');
  await assertInert('1\nNA');
  const reconnect = await dashboard.disconnect('posterior');
  await assertInert('1 1 0');
  await reconnect();
  const release = await dashboard.hold('posterior');
  await assertInert('1 1 1 0');
  release();
  await dashboard.press('Use as prior');
  assert.deepEqual([await dashboard.value('a'), await dashboard.value('Values')], ['3.5', '']);
  await dashboard.press('Undo using the posterior as prior');
  assert.equal(await dashboard.value('Values'), '1 1 1 0');
});

test('a double click or a second Enter does not reach the button that takes the first one’s place', async (dashboard, page) => {
  const first = (name) => page.getByRole('button', { name }).first();
  await dashboard.open('compare', { arms: [...THREE_ARMS.arms, { ...THREE_ARMS.arms[0], name: 'D' }] });
  await first('Make baseline').dblclick();
  await first('Make baseline').press('Enter');
  await page.keyboard.press('Enter');
  assert.deepEqual(await armNames(page), ['A', 'B', 'C', 'D']);
  await first('Remove arm').dblclick();
  assert.deepEqual(await armNames(page), ['B', 'C', 'D']);
});

test('a removed arm comes back, and what was typed since stays', async (dashboard, page) => {
  await dashboard.open('compare', THREE_ARMS);
  await dashboard.press('Remove arm');
  await dashboard.fill('Values', '0 0', 'Arm 2');
  await dashboard.press('Undo removing A');
  assert.deepEqual(await armNames(page), ['A', 'B', 'C']);
  assert.equal(await dashboard.value('Values', 'Arm 3'), '0 0');
  await dashboard.press('Redo removing A');
  assert.deepEqual(await armNames(page), ['B', 'C']);
});

test('sets, components and families that were replaced come back', async (dashboard) => {
  const components = [11, 12].map((a) => ({ family: 'beta', a, b: 2 }));
  const mixture = { sets: [{ family: 'mixture', weights: [1, 1], components }] };
  for (const [state, discard, undo] of [
    [{ sets: components }, () => dashboard.press('Remove'), 'Undo removing set 1'],
    [{ sets: components }, () => dashboard.press('Presets'), 'Undo the presets'],
    [{ sets: components }, () => dashboard.choose('Family', 'normal_gamma'), 'Undo the change of family'],
    [mixture, () => dashboard.press('Remove component'), 'Undo removing component 1'],
    [mixture, () => dashboard.follow('distribution', { level: 0.9 }), 'Undo opening the link'],
  ]) {
    await dashboard.page.goto('about:blank');
    await dashboard.open('distribution', state);
    await discard();
    assert.notEqual(await dashboard.value('a'), '11', undo);
    await dashboard.press(undo);
    assert.equal(await dashboard.value('a'), '11', undo);
  }
});

test('every view keeps its entries through the explorer, by its link or by Back', async (dashboard, page) => {
  await dashboard.open('compare');
  await dashboard.fill('trials', '2,500', 'Arm 2');
  await goTo(dashboard, 'Update', 'Update');
  await page.getByText('Set the prior from my beliefs').click();
  await dashboard.fill('From', 0.25);
  for (const [text, goBack] of [
    ['1 0', () => page.getByRole('link', { name: 'Dashboard' }).click()],
    ['1 0 0', () => page.goBack()],
  ]) {
    // Leaving at once beats the URL's delayed write.
    await dashboard.control('Values').fill(text);
    await page.getByRole('link', { name: 'API explorer' }).click();
    await page.locator('.opblock').first().waitFor();
    await goBack();
    await dashboard.settled();
    assert.deepEqual([await dashboard.value('Values'), await dashboard.value('From')], [text, '0.25']);
  }
  await goTo(dashboard, 'Compare', 'Compare');
  assert.equal(await dashboard.value('trials', 'Arm 2'), '2,500');
});

test('data too long for the URL is said to be so, and survives a reload', async (dashboard, page) => {
  const text = '1,0,'.repeat(150_000) + '1';
  await dashboard.open('compare', THREE_ARMS);
  await dashboard.fill('Values', text, 'Arm 1');
  await page.waitForURL(/#compare$/);
  assert.match(await page.locator('#link-notice').textContent(), /too long for a link/);
  await page.reload();
  await dashboard.settled();
  assert.ok((await dashboard.value('Values', 'Arm 1')) === text);
  await dashboard.fill('Values', '1 0', 'Arm 1');
  await page.locator('#link-notice').waitFor({ state: 'hidden' });
});

test('leaving asks first if the entries cannot be kept', async (dashboard, page) => {
  await dashboard.open('compare');
  await dashboard.press('Add an arm');
  await page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  const asked = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  const dialog = await asked;
  assert.equal(dialog.type(), 'beforeunload');
  await dialog.dismiss();
});
