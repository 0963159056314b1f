import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { browserName, notInFirefox } from './browsers.js';
import { beta } from './formulas.js';
import { assertCurve, dashboardTests } from './harness.js';

const test = dashboardTests();

const BETA = { sets: [{ family: 'beta', a: 3, b: 7 }] };
const MARKUP = `<a href="//example.invalid">it's</a><img src=x>&amp;$(echo)`;

const plotted = async (dashboard) => (await dashboard.traces('density'))[0];

test('the URL restores the state, and a damaged one falls back to the example', async (dashboard, page) => {
  await dashboard.open('distribution', BETA);
  await dashboard.fill('a', 11);
  await page.waitForURL(/%22a%22%3A11/);
  await page.reload();
  await dashboard.settled();
  assertCurve(await plotted(dashboard), beta(11, 7));

  for (const state of [{ sets: [{ family: MARKUP }] }, { sets: 3 }, { selected: 9 }]) {
    await dashboard.follow('distribution', state);
    assert.match(await page.locator('#controls .notice').textContent(), /damaged/);
    assert.equal(await dashboard.control('Family').inputValue(), 'normal_gamma');
  }
});

test('a refusal shows beside its field while the last good plot stays', async (dashboard) => {
  dashboard.expectsRefusals = true;
  await dashboard.open('distribution', BETA);
  for (const [text, error] of [
    ['-1', /b is -1, but must be/],
    ['1,5', /one number or several/],
  ]) {
    await dashboard.fill('b', text);
    assert.match(await dashboard.errorBeside('b'), error);
    assert.equal(await dashboard.control('b').getAttribute('aria-invalid'), 'true');
    assertCurve(await plotted(dashboard), beta(3, 7));
  }
  await dashboard.fill('b', 2);
  assert.deepEqual(await dashboard.errors(), []);
  assertCurve(await plotted(dashboard), beta(3, 2));
});

test('slow work shows progress, and its late answer does not replace a newer one', async (dashboard, page) => {
  await dashboard.open('distribution', BETA);
  // The held answer ignores cancellation, like one that was already on its way.
  await page.evaluate(() => {
    const { fetch } = window;
    const released = new Promise((resolve) => (window.release = resolve));
    window.fetch = (url, options) => {
      if (!url.endsWith('/grid') || !options.body.includes('"a":4')) return fetch(url, options);
      window.isHeld = true;
      return released.then(() => fetch(url, { ...options, signal: null }));
    };
  });
  await dashboard.control('a').fill('4');
  await page.waitForFunction(() => window.isHeld);
  await page.getByRole('progressbar').waitFor();
  await dashboard.control('a').fill('9');
  await page.getByRole('heading', { name: 'Beta(a=9, b=7)' }).waitFor();
  await page.evaluate(() => window.release());
  await dashboard.settled();
  assertCurve(await plotted(dashboard), beta(9, 7));
  await page.getByRole('progressbar').waitFor({ state: 'hidden' });
});

test('text from a link or pasted data stays text, in the page, in plots and in the shell', async (dashboard, page) => {
  const assertText = async (...selectors) => {
    for (const selector of selectors) {
      const texts = await page.locator(selector).allTextContents();
      assert.ok(
        texts.some((text) => text.includes(MARKUP)),
        `${selector} holds ${texts}`,
      );
    }
    assert.equal(await page.locator('main :is(a, img)').count(), 0);
  };
  const arms = ['A', MARKUP].map((name) => ({ name, text: '1 0 1', summary: null }));
  await dashboard.open('compare', { arms });
  await assertText('#verdict th', '#posteriors .legendtext', '#lift .ytick');

  const { answer } = await dashboard.runCurl('verdict');
  assert.deepEqual([answer.arms[1].name, answer.arms[1].mean], [MARKUP, 2.5 / 4]);

  const prior = { family: 'dirichlet', alpha: [2, 2, 2], labels: [MARKUP, '__proto__', 'c'] };
  await dashboard.follow('update', {
    model: 'categorical:dirichlet',
    reference: false,
    prior,
    data: { text: MARKUP, summary: null },
  });
  await assertText('#belief .xtitle', '#belief-0 h2', '#predictive .xtick', '#history .ytitle');
  await dashboard.fill('Values', `header ${MARKUP}\nc`);
  await assertText('.reading');
});

test('without a clipboard the command is shown instead', async (dashboard, page) => {
  await page.addInitScript(() => delete Navigator.prototype.clipboard);
  await dashboard.open('distribution', BETA);
  await dashboard.press('Copy as curl', 'density');
  const command = await page.getByRole('dialog').getByRole('textbox').inputValue();
  assert.equal(
    command,
    `curl '${dashboard.url}/grid' -d '[{"distribution":{"family":"beta","a":3,"b":7},"digits":5}]'`,
  );
});

test('a plot downloads as PNG and SVG, under its title and note', async (dashboard) => {
  await dashboard.open('compare');
  const png = await dashboard.download('lift', 'PNG');
  assert.equal(png.name, 'bayesd-lift.png');
  assert.match(png.content, /^.PNG/);
  const svg = await dashboard.download('lift', 'SVG');
  assert.equal(svg.name, 'bayesd-lift.svg');
  assert.match(svg.content, /^<svg.*>Lift against A<.*>Median and 95% interval</s);
});

test(
  'plots and the explorer follow a change of colour scheme',
  async (dashboard, page) => {
    await dashboard.open('rank');
    await page.emulateMedia({ colorScheme: 'dark' });
    await page.waitForFunction(() => document.querySelector('#shrinkage .plot').layout.paper_bgcolor === '#181c27');
    await page.goto(`${dashboard.url}/docs`);
    assert.equal(await page.locator('html').getAttribute('class'), 'dark-mode');
    await page.emulateMedia({ colorScheme: 'light' });
    await page.locator('html:not(.dark-mode)').waitFor();
  },
  notInFirefox('its colour scheme can be set only at launch'),
);

/** Serves the service under /stats/, and nothing else. */
async function startPrefixProxy(target) {
  const proxy = createServer((incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (!url.startsWith('/stats/')) return outgoing.writeHead(404).end();
    const relay = (answer) => answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers));
    incoming.pipe(request(target + url.replace('/stats', ''), { method, headers }, relay));
  });
  await once(proxy.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${proxy.address().port}`;
}

test('the page and the explorer work behind a path prefix', async (dashboard, page) => {
  dashboard.url = await startPrefixProxy(dashboard.url);
  await page.goto(`${dashboard.url}/stats/`);
  await dashboard.settled();
  await dashboard.assertDrawn('behind a prefix');
  await page.getByRole('link', { name: 'API explorer' }).click();
  await page.locator('.opblock-summary-control', { hasText: '/healthz' }).click();
  await page.locator('.responses-table').waitFor();
  const [response] = await Promise.all([
    page.waitForResponse('**/healthz'),
    page.getByRole('button', { name: 'Execute' }).click(),
  ]);
  assert.deepEqual([response.url(), response.status()], [`${dashboard.url}/stats/healthz`, 200]);
});

test('every example in the explorer succeeds', async (dashboard, page) => {
  const { paths } = await (await fetch(`${dashboard.url}/openapi.json`)).json();
  await page.goto(`${dashboard.url}/docs`);
  for (const [path, { post }] of Object.entries(paths)) {
    // A route that takes only a file has no example to run.
    if (post && !post.requestBody.content['application/json']) continue;
    const operation = page.locator('.opblock', { has: page.locator(`[data-path="${path}"]`) });
    const toggle = operation.locator('.opblock-summary-control');
    await toggle.press('Enter');
    // Execute can appear before the operation has loaded, and a press is then lost.
    await operation.locator('.responses-table').first().waitFor();
    const examples = Object.entries(post?.requestBody.content['application/json'].examples ?? { none: {} });
    for (const [name, { value }] of examples) {
      if (value) {
        await operation.locator('.examples-select select').first().selectOption(name);
        await page.waitForFunction(
          (json) => document.querySelector('.body-param__text')?.value === json,
          JSON.stringify(value, null, 2),
        );
      }
      const execute = operation.getByRole('button', { name: 'Execute' });
      const [response] = await Promise.all([page.waitForResponse(`${dashboard.url}${path}`), execute.press('Enter')]);
      assert.equal(response.status(), 200, `${path}: ${name}`);
      // Firefox does not tell Playwright a request's body.
      if (browserName === 'chromium') assert.deepEqual(response.request().postDataJSON(), value ?? null);
    }
    await toggle.press('Enter');
  }
});
