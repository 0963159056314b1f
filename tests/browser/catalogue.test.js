import assert from 'node:assert/strict';
import { exampleTable } from '../../src/dashboard/views/regression-table.js';
import { assertClose, dashboardTests } from './harness.js';

const test = dashboardTests();

async function catalogue({ url }, name) {
  const response = await fetch(`${url}/${name}`);
  return (await response.json())[name];
}

const keyOf = ({ likelihood, prior }) => `${likelihood}:${prior}`;

const isRegression = ({ likelihood }) => likelihood === 'linear';

/** A plotted density or mass function holds nearly all of its mass, however its points are spaced. */
function assertMass({ x, y }, what) {
  const width = (index) => {
    const [left, right] = [Math.max(index - 1, 0), Math.min(index + 1, x.length - 1)];
    return (x[right] - x[left]) / (right - left);
  };
  const mass = y.reduce((sum, height, index) => sum + (Number.isFinite(height) ? height * width(index) : 0), 0);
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

test('every model updates on its example, and under its reference prior', async (dashboard) => {
  await dashboard.open('update');
  for (const model of await catalogue(dashboard, 'models')) {
    await dashboard.choose('Likelihood and prior', keyOf(model));
    await dashboard.assertDrawn(`${keyOf(model)} under its reference prior`);
    await dashboard.stateAPrior();
    await dashboard.assertDrawn(keyOf(model));
    const response = await fetch(`${dashboard.url}/posterior`, { method: 'POST', body: JSON.stringify(model.example) });
    const { bayes } = (await response.json()).estimates;
    if (isRegression(model)) {
      assertClose(Number((await dashboard.row('estimates', 'dose'))[0]), bayes.dose, 1e-3);
      continue;
    }
    assertMass(await dashboard.trace('belief-0', 'posterior'), keyOf(model));
    assertClose((await dashboard.trace('belief-0', 'Bayes')).x[0], Object.values(bayes)[0] ?? bayes);
  }
});

test('every model takes a mixture prior', async (dashboard) => {
  await dashboard.open('update');
  for (const model of await catalogue(dashboard, 'models')) {
    const { likelihood, prior, data } = model.example;
    await dashboard.follow('update', {
      model: keyOf(model),
      known: model.known.length > 0 ? likelihood : {},
      reference: false,
      prior: { family: 'mixture', weights: [1, 3], components: [prior, prior] },
      data: isRegression(model) ? exampleTable(model) : { text: data.join('\n'), summary: null },
    });
    await dashboard.assertDrawn(keyOf(model));
  }
});

test('every quantity of every model can be compared, and is plotted where the table puts it', async (dashboard) => {
  await dashboard.open('compare');
  for (const model of await catalogue(dashboard, 'models')) {
    if (model.quantities.length === 0) continue;
    await dashboard.choose('Likelihood and prior', keyOf(model));
    for (const quantity of model.quantities) {
      const what = `${quantity} of ${keyOf(model)}`;
      await dashboard.choose('Quantity', quantity);
      await dashboard.assertDrawn(what);
      const curve = await dashboard.trace('posteriors', 'B');
      assertMass(curve, what);
      const estimate = Number((await dashboard.row('verdict', 'B'))[0].replace('−', '-'));
      assert.ok(curve.x[0] < estimate && estimate < curve.x.at(-1), `${what}: ${estimate} is off the plot`);
    }
  }
});
