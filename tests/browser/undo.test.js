import assert from 'node:assert/strict';
import { test } from 'node:test';
import { UndoHistory, reverted } from '../../src/dashboard/lib/undo.js';

test('reverting a removal keeps later edits and additions', () => {
  const before = { arms: ['a', 'b', 'c'], level: 0.95 };
  const after = { arms: ['a', 'c'], level: 0.95 };
  const now = { arms: ['a', 'edited', 'added'], level: 0.9 };
  assert.deepEqual(reverted(before, after, now), { arms: ['a', 'b', 'edited', 'added'], level: 0.9 });
});

test('the parameters of two families or spellings are never mixed', () => {
  const before = { family: 'gamma', shape: 2, rate: 1 };
  const after = { family: 'gamma', shape: 2, rate: 5 };
  assert.deepEqual(reverted(before, after, { family: 'gamma', shape: 2, scale: 5 }), before);
});

test('what an undo overwrites comes back with redo', () => {
  const history = new UndoHistory();
  history.record('clearing', { text: 'old' }, { text: '' });
  const state = { text: 'typed since' };
  history.undo(state);
  assert.equal(state.text, 'old');
  history.redo(state);
  assert.equal(state.text, 'typed since');
});
