/** Turns a stated belief into a prior, through `/prior`. */

import { Refusal, ask } from '../lib/api.js';
import { button, el, replaceKeepingFocus } from '../lib/dom.js';
import { parameterDigits } from '../lib/names.js';
import { clearErrors, messageOf, requireReadable, showError } from './errors.js';
import { buttonRow, numberField, selectField, setterFor } from './fields.js';

/**
 * @typedef {object} Statement a way to state a belief
 * @property {string} title
 * @property {Record<string, string>} fields their pointers, by label
 * @property {(answers: number[]) => Values} body
 */

/** Kept beyond those of a prior's name, so that rounding moves no figure on show. */
const SPARE_DIGITS = 2;

/** @param {number[]} ends */
const ninetyPercent = (ends) => ({ quantiles: [0.05, 0.95].map((p, end) => ({ p, x: ends[end] })) });

/** @type {Record<string, Statement>} */
const SCALAR_STATEMENTS = {
  range: {
    title: 'I am 90% sure of a range',
    fields: { From: '/quantiles/0', To: '/quantiles/1' },
    body: ninetyPercent,
  },
  moments: {
    title: 'I have a best guess, give or take',
    fields: { 'Best guess (mean)': '/mean', 'Give or take (sd)': '/sd' },
    body: ([mean, sd]) => ({ mean, sd }),
  },
};

/** @type {Record<string, Statement>} */
const NORMAL_GAMMA_STATEMENTS = {
  range: {
    title: 'I am 90% sure of two ranges',
    fields: {
      'Mean from': '/mu/quantiles/0',
      'Mean to': '/mu/quantiles/1',
      'Sd from': '/sigma/quantiles/0',
      'Sd to': '/sigma/quantiles/1',
    },
    body: (ends) => ({ mu: ninetyPercent(ends.slice(0, 2)), sigma: ninetyPercent(ends.slice(2)) }),
  },
};

/** @param {Model} model */
function subjectOf({ likelihood, prior, quantity }) {
  if (prior !== 'normal_gamma') return quantity;
  return `the mean and sd of ${likelihood === 'lognormal' ? 'the values’ natural logarithms' : 'the values'}`;
}

/** The prior that holds a belief, without the digits that are only the solver's. @param {Values} body */
async function fitPrior(body) {
  const { prior: distribution } = await ask({ route: 'prior', body });
  const summary = await ask({ route: 'moments', body: { distribution } });
  const digits = parameterDigits({ distribution, summary }) + SPARE_DIGITS;
  const rounded = (/** @type {unknown} */ value) =>
    typeof value === 'number' ? Number(value.toPrecision(digits)) : value;
  return /** @type {Distribution} */ (
    Object.fromEntries(Object.entries(distribution).map(([name, value]) => [name, rounded(value)]))
  );
}

/** @param {Model} model @param {BeliefsDraft} draft edited in place @param {(prior: Distribution) => void} adopt */
export function beliefsForm(model, draft, adopt) {
  const statements = model.prior === 'normal_gamma' ? NORMAL_GAMMA_STATEMENTS : SCALAR_STATEMENTS;
  const form = el('form', { className: 'stack' });
  const details = el('details', { open: draft.open }, el('summary', {}, 'Set the prior from my beliefs'), form);
  details.ontoggle = () => (draft.open = details.open);

  async function submit() {
    const statement = statements[draft.statement];
    const pointers = Object.values(statement.fields);
    clearErrors(form);
    try {
      requireReadable(form);
      const answers = pointers.map((pointer) => {
        if (pointer in draft.answers) return draft.answers[pointer];
        throw new Refusal('Enter a number.', pointer);
      });
      const prior = await fitPrior({ family: model.prior, ...statement.body(answers) });
      if (form.isConnected) adopt(prior);
    } catch (error) {
      // A belief that no prior can hold is the fault of no number alone, so the last of those involved tells it.
      const involved = pointers.filter((pointer) => error instanceof Refusal && pointer.startsWith(error.pointer));
      if (!showError(form, error)) showError(form, new Refusal(messageOf(error), involved.at(-1) ?? pointers.at(-1)));
    }
  }

  function fill() {
    const options = Object.entries(statements).map(([key, { title }]) => [key, title]);
    const labelling = { label: 'Belief', hint: `About ${subjectOf(model)}` };
    const setAnswer = setterFor(draft.answers, () => clearErrors(form));
    replaceKeepingFocus(form, [
      selectField(labelling, options, draft.statement, setterFor(draft, fill)('statement')),
      ...Object.entries(statements[draft.statement].fields).map(([label, pointer]) =>
        numberField({ label, pointer }, draft.answers[pointer], setAnswer(pointer)),
      ),
      buttonRow(button('Set the prior', submit, { className: 'primary' })),
    ]);
  }

  fill();
  return details;
}
