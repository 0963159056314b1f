/** No answer looks current when it is not. */

import assert from 'node:assert/strict';
import { dashboardTests } from './harness.js';

const test = dashboardTests();

const isDimmed = (page) =>
  page.locator('.card > header').evaluateAll((headers) => headers.every((h) => getComputedStyle(h).opacity < 0.5));

const banner = (page) => page.locator('#banner');

test('a count that cannot be read withdraws the conclusion until it is put right', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('compare');
  for (const text of ['1,200', '1 200']) {
    await dashboard.control('successes', 'Arm 1').clear();
    await dashboard.control('successes', 'Arm 1').pressSequentially(text);
    // Neither another edit nor a rebuilt form may fall back on the 1 that was typed first.
    await dashboard.choose('Goal', 'minimize');
    await dashboard.press('Add an arm');
    assert.equal(await dashboard.value('successes', 'Arm 1'), text);
    assert.equal(await dashboard.conclusion(), 'No conclusion for now.');
    assert.match(await banner(page).textContent(), new RegExp(`out of date. Arm 1, successes: .*“${text}”`));
    assert.ok(await isDimmed(page));
  }
  await dashboard.fill('successes', 1200, 'Arm 1');
  assert.match(await dashboard.conclusion(), /^B is very likely the best/);
  assert.deepEqual([await isDimmed(page), await banner(page).isVisible()], [false, false]);
});

test('every view dims its cards for a field that cannot be read', async (dashboard, page) => {
  for (const [view, label] of [
    ['distribution', 'Interval level'],
    ['samples', 'Seed'],
    ['update', 'Discount'],
  ]) {
    await page.goto('about:blank');
    await dashboard.open(view);
    await dashboard.fill(label, '0,5');
    assert.ok(await isDimmed(page), view);
    assert.ok(await page.getByRole('button', { name: 'Copy as curl' }).first().isDisabled(), view);
  }
});

test('an error out of sight is told in sight, on a desktop and a phone, with a way to its field', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  const isInSight = (locator) =>
    locator.evaluate((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    });
  await dashboard.open('compare');
  await dashboard.fill('successes', 9999, 'Arm 1');
  const field = dashboard.control('successes', 'Arm 1');
  for (const width of [1400, 360]) {
    await page.setViewportSize({ width, height: 500 });
    await dashboard.control('Dispersion').scrollIntoViewIfNeeded();
    assert.deepEqual([await isInSight(field), await isInSight(banner(page))], [false, true]);
    assert.match(await banner(page).textContent(), /Arm 1.*9999/);
    await dashboard.press('Show the field');
    assert.ok(await isInSight(field));
  }
});

test('a slow answer dims the old one and withdraws its sentence meanwhile', async (dashboard, page) => {
  await dashboard.open('compare');
  const release = await dashboard.hold('compare');
  await dashboard.control('successes', 'Arm 1').fill('300');
  await page.locator('#verdict').getByText('Working out the new answer').waitFor();
  assert.ok(await isDimmed(page));
  release();
  await dashboard.settled();
  assert.match(await dashboard.conclusion(), /^A is very likely the best/);
});

test('the page recovers by itself when the service returns', async (dashboard, page) => {
  await dashboard.open('compare');
  const reconnect = await dashboard.disconnect('compare');
  await dashboard.fill('successes', 300, 'Arm 1');
  assert.match(await banner(page).textContent(), /cannot be reached/);
  assert.ok(await isDimmed(page));
  await reconnect();
  await page.route('**/compare', (route) => route.fulfill({ status: 502, body: 'Bad Gateway' }), { times: 1 });
  await banner(page).waitFor({ state: 'hidden' });
  assert.match(await dashboard.conclusion(), /^A is very likely the best/);
});

test('a page that opened without the service starts when it returns', async (dashboard, page) => {
  const reconnect = await dashboard.disconnect('models');
  await dashboard.open('compare');
  assert.match(await banner(page).textContent(), /cannot be reached/);
  await reconnect();
  await page.getByText('B is very likely the best').waitFor();
});

test('a belief that is still being typed leaves the answer standing', async (dashboard, page) => {
  await dashboard.open('compare');
  await page.getByText('Set the prior from my beliefs').click();
  await dashboard.fill('From', '0,1');
  await dashboard.choose('Goal', 'minimize');
  assert.match(await dashboard.conclusion(), /^A is very likely the best/);
  assert.match(await dashboard.errorBeside('From'), /one number or several/);
});
