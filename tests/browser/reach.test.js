/** Every view can be read on a phone and a desktop, in light and dark, and passes axe. */

import axe from 'axe-core';
import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { dashboardTests } from './harness.js';

const WIDTHS = [360, 1400];
const CARD_COLOURS = { light: '#ffffff', dark: '#181c27' };

const LONG_NAME = 'Checkout with one page, saved cards and the new delivery estimate (returning customers)';
const ARMS = ['Control', LONG_NAME].map((name, at) => ({
  name,
  text: '',
  summary: { successes: 120 + 31 * at, trials: 2400 },
}));

/** Each opens one view. */
const VIEWS = {
  Distribution: (dashboard) => dashboard.open('distribution'),
  Samples: (dashboard) => dashboard.open('samples'),
  Update: (dashboard) => dashboard.open('update', { reference: false, prior: { family: 'beta', a: 2, b: 2 } }),
  Compare: (dashboard) => dashboard.open('compare', { arms: ARMS }),
  Rank: (dashboard) => dashboard.open('rank'),
  Series: (dashboard) => dashboard.open('series'),
  async Regression(dashboard) {
    await dashboard.open('update');
    await dashboard.choose('Likelihood and prior', 'linear:multivariate_normal_gamma');
  },
};

async function violations(page) {
  const results = await page.evaluate(() => window.axe.run({ resultTypes: ['violations'] }));
  return results.violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}

const scrollingSideways = (page) =>
  page
    .locator('html, .card .table')
    .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.textContent));

const brightnessOf = (page, selector, property) =>
  page
    .locator(selector)
    .first()
    .evaluate((element, name) => Number(getComputedStyle(element)[name].match(/\d+/)[0]), property);

for (const [scheme, cardColour] of Object.entries(CARD_COLOURS)) {
  describe(`in ${scheme}`, () => {
    const test = dashboardTests(scheme);

    for (const [name, open] of Object.entries(VIEWS)) {
      test(`${name} fits both widths and passes axe`, async (dashboard, page) => {
        await open(dashboard);
        await dashboard.assertDrawn(name);
        assert.equal(
          await page
            .locator('.plot:visible')
            .first()
            .evaluate(({ layout }) => layout.paper_bgcolor),
          cardColour,
        );
        await page.evaluate(axe.source);
        for (const width of WIDTHS) {
          await page.setViewportSize({ width, height: 900 });
          assert.deepEqual(await scrollingSideways(page), [], `at ${width}`);
          assert.deepEqual(await violations(page), [], `at ${width}`);
        }
      });
    }

    test('the explorer takes the scheme', async (dashboard, page) => {
      await page.goto(`${dashboard.url}/docs`);
      const text = await brightnessOf(page, '.opblock-summary-path', 'color');
      const background = await brightnessOf(page, 'body', 'backgroundColor');
      assert.deepEqual([text > 128, background > 128], [scheme === 'dark', scheme === 'light']);
    });
  });
}
