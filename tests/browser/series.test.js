/** The Series view, on series whose changes and odd values are built in. */

import assert from 'node:assert/strict';
import { assertClose, dashboardTests } from './harness.js';

const test = dashboardTests();

/** Noise with a mean of 0 and an sd of 1. */
const NOISE = [0.5, -1.5, 0, 1.5, 0.5, -1, -0.5, 1, -1.25, 1.25, -0.5];
const noise = (row) => NOISE[row % NOISE.length];

const day = (row) => new Date(Date.UTC(2024, 0, 1 + row)).toISOString().slice(0, 10);
const csv = (header, count, cells) => [header, ...Array.from({ length: count }, (_, row) => cells(row))].join('\n');
const open = (dashboard, text, { columns, ...state } = {}) =>
  dashboard.open('series', { ...state, table: { text, picks: { columns } } });
const notices = (page) => page.locator('#verdict .notice').allTextContents();

/** 100 for 44 steps and then 120, with a spike in the 23rd. */
const stepped = (row) => (row === 22 ? 112 : (row < 44 ? 100 : 120) + noise(row));

test('each kind’s example has its change and its odd day', async (dashboard) => {
  await dashboard.open('series');
  for (const kind of ['counts', 'rates', 'amounts', 'measurements']) {
    await dashboard.choose('Kind of data', kind);
    await dashboard.assertDrawn(kind);
    assert.match(
      await dashboard.conclusion(),
      /(rose|fell) at 2025-04-14, .*1 value was unusual: \S+ at 2025-03-27\.$/,
    );
  }
});

test('a step and a spike are named by date, and the band holds the level’s share', async (dashboard) => {
  await open(
    dashboard,
    csv('date,load', 88, (row) => [day(row), stepped(row)]),
  );
  assert.equal(
    await dashboard.conclusion(),
    'It rose at 2024-02-14, from about 100.1 to 120. ' +
      'Apart from alarms just after a change, 1 value was unusual: 112 at 2024-01-23.',
  );
  const chances = (await dashboard.trace('changes', 'chance of a change')).y;
  assert.ok(chances[44] > 0.95 && chances[22] < 0.05);
  assert.equal((await dashboard.trace('monitor', 'alarm')).x[0], '2024-01-23 00:00:00.000');
  assertClose((await dashboard.trace('changes', '95% of values')).y.at(-1) - 120, 1.96, 0.1);
  await dashboard.fill('Interval level', 0.5);
  assertClose((await dashboard.trace('changes', '50% of values')).y.at(-1) - 120, 0.674, 0.1);
  assert.deepEqual((await dashboard.runCurl('monitor')).answer.alarms.slice(0, 2), [22, 44]);
});

test('a trend is a line with a band about it, and steady noise is no change', async (dashboard) => {
  await open(
    dashboard,
    csv('v', 66, (row) => 100 + 2 * row + noise(row)),
  );
  assert.match(await dashboard.conclusion(), /^No change was found: it was rising from 100(\.\d)? to 2(30|29\.\d)/);
  const { x, y } = await dashboard.trace('changes', '95% of values');
  assert.equal(x.length, 66);
  for (const [row, upper] of y.entries()) assertClose(upper - (100 + 2 * row), 2, 0.15);
  await dashboard.fill('Table', Array.from({ length: 44 }, (_, row) => 50 + noise(row)).join(', '));
  assert.equal(await dashboard.conclusion(), 'No change was found: it was about 50 throughout. No value was unusual.');
  await dashboard.fill(
    'Table',
    csv('v', 132, (row) => 50 + (row < 66 ? 1 : 8) * noise(row)),
  );
  assert.match(await dashboard.conclusion(), /began to vary more at step 6[6-8]: its usual range was 4[78]/);
});

test('a gentle bend has no sure place, and many expected changes hedge a finding of none', async (dashboard) => {
  await open(
    dashboard,
    csv('v', 132, (row) => 50 + Math.max(row - 66, 0) / 8 + noise(row)),
  );
  assert.match(
    await dashboard.conclusion(),
    /^It changed around step [5-8]\d: it was about 50(\.\d)? before, and rising/,
  );
  await open(dashboard, csv('v', 132, noise), { hazard: 0.2 });
  assert.match(await dashboard.conclusion(), /^No change stands out, but there may be one/);
});

test('counts are drawn per unit of exposure, and rates as shares, with the rate’s interval', async (dashboard) => {
  dashboard.expectsRefusals = true;
  const size = (row) => 1000 * (1 + (row % 2));
  const text = csv('hits,size', 40, (row) => [size(row) * (row < 20 ? 0.1 : 0.2), size(row)]);
  await open(dashboard, text, { kind: 'counts', columns: { values: ['hits'], exposure: ['size'] } });
  assert.match(await dashboard.conclusion(), /^It rose at step 21, from about 0\.1 to 0\.2\./);
  const reach = async () => (await dashboard.trace('changes', '95% interval of the rate')).y[0] - 0.1;
  assertClose(await reach(), 1.96 * Math.sqrt(0.1 / 30_000), 0.05);
  await dashboard.choose('Kind of data', 'rates');
  await dashboard.choose('Column of trials', 'size');
  assert.match(await dashboard.conclusion(), /^It rose at step 21, from about 10% to 20%\./);
  assertClose(await reach(), 1.96 * Math.sqrt((0.1 * 0.9) / 30_000), 0.05);
  assert.deepEqual((await dashboard.trace('monitor', 'values')).y.slice(18, 22), [0.1, 0.1, 0.2, 0.2]);
  assertClose((await dashboard.trace('monitor', 'expected')).y[10], 0.1, 0.01);
});

test('skewed amounts have their median and a band that is even in ratios', async (dashboard) => {
  await open(
    dashboard,
    csv('cost', 88, (row) => (row < 44 ? 1000 : 10) * Math.exp(noise(row) / 2)),
    { kind: 'amounts' },
  );
  assert.match(await dashboard.conclusion(), /^It fell at step 45, from about 1000 to 10\./);
  assertClose((await dashboard.trace('changes', '95% of values')).y[0], 1000 * Math.exp(1.96 / 2), 0.1);
});

test('labels stay text and in file order, even where they repeat', async (dashboard, page) => {
  await open(
    dashboard,
    csv('<b>week</b>,v', 88, (row) => [`<i>${row % 40}</i>`, stepped(row)]),
  );
  assert.match(await dashboard.conclusion(), /^It rose at <i>4<\/i>,/);
  const ticks = await page.locator('#monitor .xtick').allTextContents();
  assert.ok(ticks.length > 1 && ticks.every((tick) => /^<i>\d+<\/i>$/.test(tick)), String(ticks));
  assert.equal(await page.locator('#monitor .xtitle').textContent(), '<b>week</b>');
  assert.equal(new Set((await dashboard.trace('monitor', 'values')).x).size, 88);
  await dashboard.choose('Column of dates or labels', '');
  assert.match(await dashboard.conclusion(), /^It rose at step 45,/);
});

test('ISO dates that run backwards, repeat or have gaps are pointed out', async (dashboard, page) => {
  await dashboard.open('series');
  const noticesFor = async (dateOf) => {
    await dashboard.fill(
      'Table',
      csv('date,v', 12, (row) => [dateOf(row), noise(row)]),
    );
    await dashboard.assertDrawn('the dates');
    return (await notices(page)).join();
  };
  assert.match(await noticesFor((row) => day(-row)), /^The dates run backwards\./);
  assert.match(await noticesFor((row) => day(row === 5 ? 0 : row)), /backwards from 2024-01-05 to 2024-01-01/);
  assert.match(await noticesFor((row) => day(Math.min(row, 10))), /^The date 2024-01-11 repeats/);
  assert.match(await noticesFor((row) => day(row < 5 ? row : row + 1)), /1 gap, between 2024-01-05 and 2024-01-07/);
  assert.equal(await noticesFor((row) => `2024-${String(row + 1).padStart(2, '0')}`), '');
  assert.equal(await noticesFor((row) => `${12 - row}/01/2024`), '');
});

test('a gap or an impossible value is refused with its line, and a setting by its label', async (dashboard, page) => {
  dashboard.expectsRefusals = true;
  await open(
    dashboard,
    csv('date,v', 88, (row) => [day(row), row === 3 ? '' : stepped(row)]),
  );
  assert.match(await dashboard.errorBeside('Table'), /^The column "v" at line 5 is empty.*drop such rows below$/);
  await dashboard.check('Drop rows with a missing cell');
  assert.match(await dashboard.conclusion(), /^It rose at 2024-02-14,/);
  assert.match((await notices(page)).join(), /Left out: 1 row with a missing cell/);
  await dashboard.fill('Alarm under', 2);
  assert.match(await dashboard.errorBeside('Alarm under'), /^Alarm under is 2, .* below 1$/);
  await dashboard.fill('Alarm under', 0.001);
  await dashboard.choose('Kind of data', 'amounts');
  await dashboard.fill('Table', 'v\n1\nNA\n0\n3');
  assert.match(await dashboard.errorBeside('Table'), /^Value 2 of those kept is 0/);
  await dashboard.fill('Table', 'v\n1\n0\n3');
  assert.match(await dashboard.errorBeside('Table'), /line 3 is "0"/);
  await dashboard.fill('Table', 'v\n1\n\n3');
  assert.match(await dashboard.errorBeside('Table'), /^Line 3 of the table is empty/);
  await dashboard.fill('Table', 'v\n1\n3');
  assert.equal(await dashboard.conclusion(), 'It takes at least 4 values to find a change.');
});

test('the monitor’s first wide intervals do not flatten the plot', async (dashboard) => {
  await open(dashboard, csv('v', 44, noise));
  assert.ok((await dashboard.trace('monitor', '95% interval')).y[0] > 10);
  const [least, greatest] = (await dashboard.scales()).monitor.y;
  assert.ok(least < -1.5 && greatest > 1.5 && greatest - least < 6, `${least} to ${greatest}`);
});

test('100,000 values are thinned, and keep their spikes and alarms', async (dashboard) => {
  // The second is no extreme of its stretch, so only its alarm keeps it.
  const spikes = { 12_345: 30, 70_010: 10, 70_050: 20, 80_001: -30 };
  await dashboard.open('series');
  await dashboard.dropFile(
    'long.csv',
    csv('v', 100_000, (row) => (row < 60_000 ? 100 : 105) + (spikes[row] ?? noise(row))),
  );
  assert.match(
    await dashboard.conclusion(),
    /^It rose at step 60,001, from about 100 to 105\..* 4 values were unusual/,
  );
  const { x } = await dashboard.trace('changes', 'values');
  const alarms = await dashboard.trace('monitor', 'alarm');
  assert.ok(x.length < 2100, `${x.length} are drawn`);
  for (const step of Object.keys(spikes).map((row) => Number(row) + 1)) {
    assert.ok(x.includes(step) && alarms.x.includes(step), `step ${step}`);
  }
  assert.match(await dashboard.note('changes'), /Of 100,000 values/);
});

test('the page links to the licence notices', async (dashboard, page) => {
  await dashboard.open('series');
  const answer = await fetch(await page.getByRole('link', { name: 'Licences' }).evaluate(({ href }) => href));
  assert.match(answer.headers.get('content-type'), /^text\/plain/);
  assert.match(await answer.text(), /plotly/i);
});
