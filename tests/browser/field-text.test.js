import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Question, parseLabels, parseNumber, parseNumbers } from '../../src/dashboard/lib/field-text.js';
import { formatList } from '../../src/dashboard/lib/typed-list.js';

test('a field takes a plain number and questions the rest', () => {
  assert.equal(parseNumber(' \u22122.5 '), -2.5);
  for (const text of ['', '1,5', '1 2', 'NA', '0x10', '1e999']) assert.throws(() => parseNumber(text), Question, text);
});

test('a field’s list may have any separator, unless it looks like one number', () => {
  for (const text of ['1, 2.5, 3,', '1  2.5 3', '1;2.5;3', '1,2.5,3', '1\t2.5\t3']) {
    assert.deepEqual(parseNumbers(text), [1, 2.5, 3], text);
  }
  for (const text of ['1,5', '2 150', '1,234,567', '1,234.5', '1.234,5', '2, 1,5', '1\u00a0234', '1,,3', '\t1']) {
    assert.throws(() => parseNumbers(text), Question, text);
  }
});

test('labels keep their spaces, commas and quotes', () => {
  const labels = ['dark red', 'yes, often', 'a "b"', 'c;'];
  assert.deepEqual(parseLabels(formatList(labels)), labels);
  assert.throws(() => parseLabels('a,,b'), /missing/);
});
