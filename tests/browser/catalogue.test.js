import assert from 'node:assert/strict';
import { assertClose, dashboardTests } from './harness.js';

const test = dashboardTests();

async function catalogue({ url }, name) {
  const response = await fetch(`${url}/${name}`);
  return (await response.json())[name];
}

const keyOf = ({ likelihood, prior }) => `${likelihood}:${prior}`;

/** A plotted density or mass function holds nearly all of its mass. */
function assertMass({ x, y }, what) {
  const mass =
    y.reduce((sum, height) => sum + (Number.isFinite(height) ? height : 0), 0) * ((x.at(-1) - x[0]) / (x.length - 1));
  assert.ok(mass > 0.9 && mass < 1.1, `${what} has mass ${mass}`);
}

for (const [view, card] of Object.entries({ distribution: 'density', samples: 'histogram-0' })) {
  test(`every family is drawn in the ${view} view`, async (dashboard) => {
    await dashboard.open(view);
    for (const { name, kind } of await catalogue(dashboard, 'families')) {
      await dashboard.choose('Family', name);
      await dashboard.assertDrawn(name);
      if (kind !== 'joint') assertMass((await dashboard.traces(card))[0], name);
    }
  });
}

test('every model updates on its example, and under its reference prior', async (dashboard, page) => {
  await dashboard.open('update');
  for (const model of await catalogue(dashboard, 'models')) {
    await dashboard.choose('Likelihood and prior', keyOf(model));
    await dashboard.assertDrawn(keyOf(model));
    assertMass(await dashboard.trace('belief-0', 'posterior'), keyOf(model));
    const response = await fetch(`${dashboard.url}/posterior`, { method: 'POST', body: JSON.stringify(model.example) });
    const { bayes } = (await response.json()).estimates;
    assertClose((await dashboard.trace('belief-0', 'Bayes')).x[0], Object.values(bayes)[0] ?? bayes);
    if (model.reference_prior === null) continue;
    await page.getByLabel('Use the reference prior').check();
    await dashboard.settled();
    await dashboard.assertDrawn(`${keyOf(model)} under its reference prior`);
  }
});

test('every model takes a mixture prior', async (dashboard) => {
  await dashboard.open('update');
  for (const model of await catalogue(dashboard, 'models')) {
    const { likelihood, prior, data } = model.example;
    await dashboard.follow('update', {
      model: keyOf(model),
      known: model.known.length > 0 ? likelihood : {},
      prior: { family: 'mixture', weights: [1, 3], components: [prior, prior] },
      data: { text: data.join('\n'), summary: null },
    });
    await dashboard.assertDrawn(keyOf(model));
  }
});

test('every model of one quantity can be compared', async (dashboard) => {
  await dashboard.open('compare');
  for (const model of await catalogue(dashboard, 'models')) {
    if (model.values === 'labels') continue;
    await dashboard.choose('Likelihood and prior', keyOf(model));
    await dashboard.assertDrawn(keyOf(model));
    assertMass(await dashboard.trace('posteriors', 'B'), keyOf(model));
  }
});
