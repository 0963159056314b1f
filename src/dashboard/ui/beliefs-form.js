/** Turns a stated belief into a prior, through `/prior`. */

import { Refusal, ask } from '../lib/api.js';
import { modelKey } from '../lib/catalogue.js';
import { button, el, replaceKeepingFocus } from '../lib/dom.js';
import { clearErrors, showError } from './errors.js';
import { buttonRow, numberField, selectField, setterFor } from './fields.js';

/** For each way to state a belief: its fields' labels and pointers, and the request that their values make. */
const STATEMENTS = {
  range: {
    title: 'I am 90% sure of a range',
    fields: { From: '/quantiles/0', To: '/quantiles/1' },
    body: (/** @type {number[]} */ ends) => ({ quantiles: [0.05, 0.95].map((p, end) => ({ p, x: ends[end] })) }),
  },
  moments: {
    title: 'I have a best guess, give or take',
    fields: { 'Best guess (mean)': '/mean', 'Give or take (sd)': '/sd' },
    body: (/** @type {number[]} */ [mean, sd]) => ({ mean, sd }),
  },
};

/** @typedef {{open: boolean, statement: keyof typeof STATEMENTS, answers: Record<string, number>}} Draft */

/** What was typed outlives the form, which is rebuilt when the prior changes. @type {Map<string, Draft>} */
const drafts = new Map();

/** @param {Model} model @param {(prior: Distribution) => void} adopt */
export function beliefsForm(model, adopt) {
  const draft = drafts.get(modelKey(model)) ?? { open: false, statement: 'range', answers: {} };
  drafts.set(modelKey(model), draft);
  const body = el('div', { className: 'stack' });
  const form = el('details', { open: draft.open }, el('summary', {}, 'Set the prior from my beliefs'), body);
  form.ontoggle = () => (draft.open = form.open);

  async function submit() {
    const statement = STATEMENTS[draft.statement];
    clearErrors(form);
    if (form.querySelector('[aria-invalid="true"]')) return;
    try {
      const answers = Object.values(statement.fields).map((pointer) => {
        if (pointer in draft.answers) return draft.answers[pointer];
        throw new Refusal('Enter a number.', pointer);
      });
      const { prior } = await ask({ route: 'prior', body: { family: model.prior, ...statement.body(answers) } });
      if (form.isConnected) adopt(prior);
    } catch (error) {
      // A belief that no prior can hold is the fault of neither number alone.
      const isPlaced = error instanceof Refusal && /^\/(mean|sd|quantiles\/\d)/.test(error.pointer);
      const last = Object.values(statement.fields)[1];
      showError(form, error instanceof Refusal && !isPlaced ? new Refusal(error.message, last) : error);
    }
  }

  function fill() {
    const options = Object.entries(STATEMENTS).map(([key, { title }]) => [key, title]);
    const labelling = { label: 'Belief', hint: `About ${model.quantity}` };
    const setAnswer = setterFor(draft.answers, () => clearErrors(form));
    replaceKeepingFocus(body, [
      selectField(labelling, options, draft.statement, setterFor(draft, fill)('statement')),
      ...Object.entries(STATEMENTS[draft.statement].fields).map(([label, pointer]) =>
        numberField({ label, pointer }, draft.answers[pointer], setAnswer(pointer)),
      ),
      buttonRow(button('Set the prior', submit, { className: 'primary' })),
    ]);
  }

  fill();
  return form;
}
