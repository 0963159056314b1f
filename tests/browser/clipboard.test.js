/**
 * Cells pasted from a spreadsheet. The texts are model-written from knowledge of the formats, not captured from the
 * programs: cells as displayed, parted by tabs. Excel for Windows ends every row with CRLF. Sheets puts LF between rows.
 */

import assert from 'node:assert/strict';
import { dashboardTests } from './harness.js';

const test = dashboardTests();

const PROGRAMS = {
  Excel: (rows) => rows.map((cells) => `${cells.join('\t')}\r\n`).join(''),
  Sheets: (rows) => rows.map((cells) => cells.join('\t')).join('\n'),
};

const LOCALES = {
  English: {
    amounts: ['1,234.50', '-0.25', '12,000.00'],
    percents: ['12.5%', '7.0%', '100.0%'],
    scientific: ['1.50E-03', '2.00E+04'],
    flags: ['TRUE', 'FALSE', 'TRUE'],
    visits: ['2,400', '12,000', '950'],
    decimalMark: '.',
  },
  German: {
    amounts: ['1.234,50', '-0,25', '12.000,00'],
    percents: ['12,5%', '7,0%', '100,0%'],
    scientific: ['1,50E-03', '2,00E+04'],
    flags: ['WAHR', 'FALSCH', 'WAHR'],
    visits: ['2.400', '12.000', '950'],
    decimalMark: ',',
  },
};

const column = (cells) => cells.map((cell) => [cell]);

async function paste(dashboard, label, text) {
  await dashboard.control(label).selectText();
  await dashboard.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
  await dashboard.page.keyboard.press('ControlOrMeta+v');
  await dashboard.settled();
}

for (const [program, copied] of Object.entries(PROGRAMS)) {
  for (const [locale, cells] of Object.entries(LOCALES)) {
    test(`cells from ${program} in ${locale} are read as they are meant, or refused with the remedy`, async (dashboard) => {
      dashboard.expectsRefusals = true;
      const assertRead = async (rows, reading) => {
        await paste(dashboard, 'Values', copied(rows));
        assert.deepEqual([await dashboard.reading(), await dashboard.errors()], [reading, []]);
      };
      await dashboard.open('update', { model: 'normal:normal', known: { sd: 1 } });
      await assertRead(
        column(['Größe', ...cells.amounts]),
        '3 values read, under the header “Größe”: 1234.5, −0.25, 12000',
      );
      await assertRead([cells.amounts], '3 values read: 1234.5, −0.25, 12000');
      await assertRead(column(['p', ...cells.scientific]), '2 values read, under the header “p”: 0.0015, 20000');
      await dashboard.choose('Likelihood and prior', 'binomial:beta');
      await paste(dashboard, 'Values', copied(column(cells.flags)));
      if (locale === 'German') await dashboard.choose('Label that counts', 'WAHR');
      assert.equal(await dashboard.reading(), '3 values read: 1, 0, 1');

      await dashboard.choose('Likelihood and prior', 'normal:normal');
      await paste(dashboard, 'Values', copied(column(cells.amounts)));
      // With no header, decimal commas might part two columns.
      if (cells.decimalMark === ',') await dashboard.choose('Decimal mark', ',');
      assert.equal(await dashboard.reading(), '3 values read: 1234.5, −0.25, 12000');

      await paste(dashboard, 'Values', copied([['shop', 'share'], ...cells.percents.map((share) => ['north', share])]));
      await dashboard.choose('Column of values', 'share');
      assert.match(await dashboard.errorBeside('Values'), /line 2 is "12.5%".*format the cells as numbers/);

      await dashboard.follow('rank', {});
      const rows = cells.visits.map((visits, row) => [`Shop ${row}, north`, '120', visits]);
      await paste(dashboard, 'Table', copied([['product', 'sales', 'visits'], ...rows]));
      await dashboard.choose('Decimal mark', cells.decimalMark);
      assert.equal((await dashboard.row('ranking', 'Shop 0, north'))[0], '0.05');
      assert.equal((await dashboard.row('ranking', 'Shop 1, north'))[0], '0.01');
    });
  }
}
