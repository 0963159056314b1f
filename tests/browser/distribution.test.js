import assert from 'node:assert/strict';
import { notInFirefox } from './browsers.js';
import { beta, gamma, normal, normalGamma, poisson, studentT10 } from './formulas.js';
import { assertClose, assertCurve, dashboardTests } from './harness.js';

const test = dashboardTests();

function assertPlane({ x, y, z }, formula) {
  for (const row of [10, 30, 50]) assertCurve({ x, y: z[row] }, (mu) => formula(mu, y[row]));
}

test('opens on Normal-Gamma(0, 2, 5, 6) with its overlays, marginals and summary', async (dashboard) => {
  await dashboard.open();
  const density = await dashboard.trace('density', 'density');
  assert.deepEqual([density.type, density.z.length, density.z[0].length], ['contour', 101, 101]);
  assertPlane(density, normalGamma(0, 2, 5, 6));

  const overlay = (name) => dashboard.trace('density', name);
  assert.deepEqual((await overlay('E[mu]')).x, [0, 0]);
  assertClose((await overlay('E[lambda]')).y[0], 5 / 6);
  assertClose((await overlay('E[lambda] ± sd')).y[0], (5 - Math.sqrt(5)) / 6);
  assertClose((await overlay('mode of lambda')).y[0], 4 / 6);
  assertClose((await overlay('joint mode')).y[0], 0.75);
  const flanks = await overlay('E[mu] ± 1/√(beta·lambda)');
  assertClose(flanks.x.at(-1), 1 / Math.sqrt(2 * flanks.y.at(-1)));

  assertCurve(await dashboard.trace('marginal-0', 'mu'), studentT10(Math.sqrt(0.6)));
  assertCurve(await dashboard.trace('marginal-1', 'lambda'), gamma(5, 6));
  assertCurve((await dashboard.traces('conditional'))[0], normal(0, 1 / 0.6));
  assert.deepEqual(await dashboard.row('summary', 'Variance'), ['0.75', '0.1389']);
  assert.deepEqual(await dashboard.row('summary', 'Variance of mu given E[lambda]'), ['0.6']);
});

test('a slider redraws, by pointer or by keyboard', async (dashboard) => {
  await dashboard.open();
  await dashboard.fill('a slider', 8);
  assertPlane(await dashboard.trace('density', 'density'), normalGamma(0, 2, 8, 6));
  await dashboard.control('m slider').press('End');
  await dashboard.settled();
  assert.equal(await dashboard.control('m').inputValue(), '5');
  assertPlane(await dashboard.trace('density', 'density'), normalGamma(5, 2, 8, 6));
});

test('samples are one press away', async (dashboard, page) => {
  await dashboard.open();
  await dashboard.fill('m slider', 1);
  await dashboard.press('Draw samples');
  await page.locator('#histogram .note', { hasText: 'Normal-Gamma(m=1, beta=2, a=5, b=6)' }).waitFor();
});

test('the normal of mu plays over lambda, and resets to E[lambda]', async (dashboard) => {
  await dashboard.open();
  await dashboard.fill('lambda', 27);
  await dashboard.play('conditional');
  const { y: lambdas } = await dashboard.trace('density', 'density');
  assertCurve((await dashboard.traces('conditional'))[0], normal(0, 2 * lambdas.at(-1)));
  await dashboard.press('Reset');
  assertCurve((await dashboard.traces('conditional'))[0], normal(0, 1 / 0.6));
});

test('a sweep plays from its first value to its last', async (dashboard) => {
  await dashboard.open();
  await dashboard.choose('Parameter to sweep', 'b');
  const first = await dashboard.trace('density', 'density');
  assertPlane(first, normalGamma(0, 2, 5, 3));
  await dashboard.fill('Sweep of b', 22);
  await dashboard.play('density');
  const last = await dashboard.trace('density', 'density');
  assertPlane(last, normalGamma(0, 2, 5, 12));
});

test(
  'the density is also a surface',
  async (dashboard, page) => {
    await dashboard.open('distribution', { surface: true });
    const surface = await dashboard.trace('density', 'density');
    assert.equal(surface.type, 'surface');
    assertPlane(surface, normalGamma(0, 2, 5, 6));
    assert.equal(await page.locator('#density .gl-container canvas').count(), 1);
    assert.match((await dashboard.download('density', 'SVG')).content, /^<svg.*density/s);
    assert.match((await dashboard.download('density', 'PNG')).content, /^.PNG/);
  },
  notInFirefox('headless Firefox has no WebGL without a graphics card'),
);

test('without WebGL the surface falls back to contours', async (dashboard, page) => {
  await page.addInitScript(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    HTMLCanvasElement.prototype.getContext = function (kind, ...options) {
      return kind.includes('webgl') ? null : getContext.call(this, kind, ...options);
    };
  });
  await dashboard.open('distribution', { surface: true });
  assert.equal((await dashboard.trace('density', 'density')).type, 'contour');
  assert.match(await page.locator('#density .note').textContent(), /needs WebGL/);
});

test('presets overlay five Betas or Gammas, and the selected one is marked', async (dashboard) => {
  await dashboard.open();
  await dashboard.choose('Family', 'beta');
  await dashboard.press('Presets');
  for (const [a, b] of [
    [1, 1],
    [1, 3],
    [3, 1],
    [5, 5],
    [10, 10],
  ]) {
    assertCurve(await dashboard.trace('density', `Beta(a=${a}, b=${b})`), beta(a, b));
  }
  await dashboard.press('Set 2');
  const mark = async (name) => (await dashboard.trace('density', name)).x;
  assertClose((await mark('mean'))[0], 0.25);
  assertClose((await mark('mode'))[0], 0);
  assertClose((await mark('mean ± sd'))[3], 0.25 + Math.sqrt(3 / 80));
  assertClose((await mark('95% interval'))[1], 1 - Math.cbrt(0.025));

  await dashboard.choose('Family', 'gamma');
  await dashboard.press('Presets');
  for (const [shape, scale] of [
    [1, 1],
    [2, 1],
    [5, 1],
    [10, 1],
    [2, 2],
  ]) {
    assertCurve(await dashboard.trace('density', `Gamma(shape=${shape}, scale=${scale})`), gamma(shape, 1 / scale));
  }
  await dashboard.choose('Give rate as', 'rate');
  assertCurve(await dashboard.trace('density', 'Gamma(shape=2, rate=0.5)'), gamma(2, 0.5));
});

test('counts, mixtures and any number of categories come from the same form', async (dashboard, page) => {
  await dashboard.open();
  await dashboard.choose('Family', 'poisson');
  await dashboard.fill('rate', 2.5);
  assertCurve((await dashboard.traces('density'))[0], poisson(2.5));

  await dashboard.choose('Family', 'mixture');
  await dashboard.press('Add component');
  await dashboard.fill('weights', '2, 1, 1');
  await dashboard.fill('a', 2, 'Component 3');
  assertCurve((await dashboard.traces('density'))[0], (x) => beta(4, 16)(x) / 2 + (beta(12, 6)(x) + beta(2, 6)(x)) / 4);

  await dashboard.choose('Family', 'dirichlet');
  await dashboard.fill('labels', '');
  for (const alpha of [
    [2, 8],
    [2, 3, 5],
    [2, 1, 3, 2, 2],
  ]) {
    await dashboard.fill('alpha', alpha.join(', '));
    assertCurve(await dashboard.trace('marginal-0', '0'), beta(2, 8));
    assert.equal(await page.locator('[id^="marginal"]').count(), alpha.length);
    assert.equal(await page.locator('#density').count(), alpha.length === 3 ? 1 : 0);
  }
});

test('poles, heavy tails, point masses and huge parameters are drawn', async (dashboard) => {
  await dashboard.open();
  const extremes = [
    { family: 'beta', a: 0.5, b: 0.5 },
    { family: 'student_t', df: 1 },
    { family: 'binomial', n: 10, p: 1 },
    { family: 'poisson', rate: 1e9 },
    { family: 'normal_gamma', m: 1e6, beta: 0.01, a: 0.3, b: 1e-3 },
    { family: 'dirichlet', alpha: [0.3, 0.3, 0.3] },
  ];
  for (const distribution of extremes) {
    await dashboard.follow('distribution', { sets: [distribution] });
    await dashboard.assertDrawn(JSON.stringify(distribution));
    await dashboard.follow('samples', { distribution });
    await dashboard.assertDrawn(`draws of ${JSON.stringify(distribution)}`);
  }
});
