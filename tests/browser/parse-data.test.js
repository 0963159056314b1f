import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Question, formatList, parseData, parseNumber } from '../../src/dashboard/lib/parse-data.js';

const READABLE = {
  'a column with a header and blank lines': ['Weight (kg)\n1.5\n\n2\n  \n-3e2\n', [1.5, 2, -300], 'Weight (kg)'],
  'a header with a number in it': ['Week 1 sales\n4\n5', [4, 5], 'Week 1 sales'],
  'a saved CSV column': ['\ufeff"time"\r\n"1.5"\r\n"2"\r\n', [1.5, 2], 'time'],
  'old Mac line ends': ['1\r2\r3', [1, 2, 3]],
  'a row from a spreadsheet': ['1\t2\t3\r\n', [1, 2, 3]],
  'a typed list over two lines': ['1, 2.5,\n3, .5', [1, 2.5, 3, 0.5]],
  'spaces and semicolons': ['1 2;3', [1, 2, 3]],
  'commas that no number could hold': ['1,0,0,1', [1, 0, 0, 1]],
  'commas between decimals': ['1.5,2.5', [1.5, 2.5]],
  'no-break spaces around values': ['\u00a01\u00a0\n2,\u00a03', [1, 2, 3]],
  'the Unicode minus': ['\u22121.5\n2e\u22121', [-1.5, 0.2]],
  nothing: [' \n', []],
};

for (const [name, [text, values, header = null]] of Object.entries(READABLE)) {
  test(`reads ${name}`, () => assert.deepEqual(parseData(text, 'numbers'), { values, header }));
}

const QUESTIONED = [
  [
    /one number or several/,
    [
      '1,5',
      '1,234',
      '1,234,567',
      '1,234.5',
      '1.234,5',
      '1,23,456',
      '-0,5',
      '2, 1,5',
      '"1,5"',
      'x\n1,5\n2,5',
      '1,5;2,5',
    ],
  ],
  [/separate thousands/, ['1\u00a0234', '1\u202f234,5', '1 234\n2 345']],
  [/several columns/, ['1\t2\n3\t4', 'id,x\n1,2.5\n2,3.5', 'id\tx\n1\t2']],
  [/missing/, ['1,,3', '1\t\t3', '\t1', '1, , 3', '1\n""\n2']],
  [/not a value/, ['1\nNA\n3', 'NA\n1', '1, NaN', '#N/A\n1', '1\n-\n2', 'null\n2', '1 Infinity']],
  [/not a number/, ['1\nabc', 'abc', '$5\n6', '5%', '0x10', '1.2.3', '12kg\n3', 'a\nb\n1']],
  [/too large/, ['1e999']],
];

for (const [question, texts] of QUESTIONED) {
  test(`asks ${question}`, () => {
    for (const text of texts) assert.throws(() => parseData(text, 'numbers'), question, JSON.stringify(text));
  });
}

test('a question gives the line, counting blank ones', () => {
  assert.throws(() => parseData('x\n1\n\n1,5', 'numbers'), /Line 4: Is “1,5”/);
});

test('a single number is read by the same rules', () => {
  assert.equal(parseNumber(' \u22122.5 '), -2.5);
  for (const text of ['', '1,5', '1 2', 'NA']) assert.throws(() => parseNumber(text), Question);
});

test('outcomes may be words, and a first one is not a header', () => {
  assert.deepEqual(parseData('TRUE\nfalse\nYes\n0', 'binary'), { values: [1, 0, 1, 0], header: null });
  assert.deepEqual(parseData('converted\nno', 'binary'), { values: [0], header: 'converted' });
});

test('labels keep their spaces and commas, and the known ones reveal a header', () => {
  const labels = ['dark red', 'yes, often', 'a "b"'];
  assert.deepEqual(parseData('colour\ndark red\nyes, often\n', 'labels', labels), {
    values: labels.slice(0, 2),
    header: 'colour',
  });
  assert.deepEqual(parseData(formatList(labels), 'labels'), { values: labels, header: null });
  assert.throws(() => parseData('a,,b', 'labels'), /missing/);
});

/** Picks from a list by Lehmer's generator, so that a failure repeats. */
function seededPicker(seed) {
  let state = seed;
  return (choices) => choices[(state = (state * 48271) % 2147483647) % choices.length];
}

test('fuzz: a column survives any decoration', () => {
  const pick = seededPicker(1);
  for (let round = 0; round < 3000; round += 1) {
    const values = Array.from(
      { length: pick([1, 2, 9]) },
      () => pick([0, 1, -7, 123, 4.25]) * pick([1, 1e-9, 1e3, 1e25]),
    );
    const cells = values.map((value) => {
      const [quote, padding] = [pick(['', '"']), pick(['', ' ', '\u00a0'])];
      return padding + quote + String(value).replace('-', pick(['-', '\u2212'])) + quote + padding;
    });
    const text = pick(['', '\ufeff']) + [...pick([[], ['size'], ['']]), ...cells].join(pick(['\n', '\r\n', '\n\n']));
    assert.deepEqual(parseData(text, 'numbers').values, values, JSON.stringify(text));
  }
});

test('fuzz: any text is questioned, or read with no number invented or lost', () => {
  const pick = seededPicker(2);
  const pieces = [...'0123456789017,,.-e" \t\n\n;x', '\r\n', '\u00a0', '\u2212', '\ufeff', 'NA', ', '];
  let read = 0;
  for (let round = 0; round < 30_000; round += 1) {
    const text = Array.from({ length: pick([2, 4, 7, 12]) }, () => pick(pieces)).join('');
    try {
      const { values, header } = parseData(text, 'numbers');
      const body = header === null ? text : text.trimStart().replace(/^[^\r\n]*/, '');
      const written = body.replaceAll('\u2212', '-').match(/[-\d.e]+/g) ?? [];
      assert.deepEqual(values, written.map(Number), JSON.stringify(text));
      read += 1;
    } catch (error) {
      if (!(error instanceof Question)) throw error;
    }
  }
  assert.ok(read > 3000, `only ${read} texts were readable`);
});
