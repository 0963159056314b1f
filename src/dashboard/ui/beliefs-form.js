/** Turns a stated belief into a prior, through `/prior`. */

import { Refusal, ask } from '../lib/api.js';
import { button, el, replaceKeepingFocus } from '../lib/dom.js';
import { clearErrors, messageOf, requireReadable, showError } from './errors.js';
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

/** @param {Model} model @param {BeliefsDraft} draft edited in place @param {(prior: Distribution) => void} adopt */
export function beliefsForm(model, draft, adopt) {
  const form = el('form', { className: 'stack' });
  const details = el('details', { open: draft.open }, el('summary', {}, 'Set the prior from my beliefs'), form);
  details.ontoggle = () => (draft.open = details.open);

  async function submit() {
    const statement = STATEMENTS[draft.statement];
    const pointers = Object.values(statement.fields);
    clearErrors(form);
    try {
      requireReadable(form);
      const answers = pointers.map((pointer) => {
        if (pointer in draft.answers) return draft.answers[pointer];
        throw new Refusal('Enter a number.', pointer);
      });
      const { prior } = await ask({ route: 'prior', body: { family: model.prior, ...statement.body(answers) } });
      if (form.isConnected) adopt(prior);
    } catch (error) {
      // A belief that no prior can hold is the fault of neither number alone.
      if (!showError(form, error)) showError(form, new Refusal(messageOf(error), pointers.at(-1)));
    }
  }

  function fill() {
    const options = Object.entries(STATEMENTS).map(([key, { title }]) => [key, title]);
    const labelling = { label: 'Belief', hint: `About ${model.quantity}` };
    const setAnswer = setterFor(draft.answers, () => clearErrors(form));
    replaceKeepingFocus(form, [
      selectField(labelling, options, draft.statement, setterFor(draft, fill)('statement')),
      ...Object.entries(STATEMENTS[draft.statement].fields).map(([label, pointer]) =>
        numberField({ label, pointer }, draft.answers[pointer], setAnswer(pointer)),
      ),
      buttonRow(button('Set the prior', submit, { className: 'primary' })),
    ]);
  }

  fill();
  return details;
}
