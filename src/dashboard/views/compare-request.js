/** Asks `/compare` about the arms that have data. */

import { Refusal } from '../lib/api.js';
import { isEmpty, readData } from '../lib/data-entry.js';
import { answeringModel, modelRequest } from '../lib/model-choice.js';

/** @typedef {import('./compare.js').State} State */
/** @typedef {{name: string, data: Datum[] | Values, position: number}} EnteredArm */

const CURVE_POINTS = 300;

/** The chosen quantity where the model has it, and otherwise the model's default. @param {State} state */
export function quantityOf(state) {
  const { quantities } = answeringModel(state);
  return quantities.find((name) => name === state.quantity) ?? quantities[0];
}

/** An arm without data is all prior, which could lead the others, so it is kept apart. @param {State} state */
export function readArms(state) {
  const arms = state.arms.map((entry, position) => ({
    name: entry.name,
    data: readData(entry, state, `/arms/${position}/data`),
    position,
  }));
  return { filled: arms.filter(({ data }) => !isEmpty(data)), empty: arms.filter(({ data }) => isEmpty(data)) };
}

/**
 * The service counts the arms that it was sent, and the form counts them all.
 * @param {Refusal} refusal
 * @param {EnteredArm[]} sent
 */
function renumbered({ message, pointer }, sent) {
  /** @param {string} text */
  const renumber = (text) => text.replace(/(?<=arms[/[])\d+/g, (index) => String(sent[+index]?.position ?? index));
  return new Refusal(renumber(message), renumber(pointer));
}

/** @param {State} state @param {EnteredArm[]} arms two or more @param {Ask} ask @returns {Promise<Comparison>} */
export async function fetchComparison(state, arms, ask) {
  const { goal, level } = state;
  const quantity = quantityOf(state);
  const baseline = (arms.find(({ position }) => position === state.baseline) ?? arms[0]).name;
  const body = {
    ...modelRequest(state),
    arms: arms.map(({ name, data }) => ({ name, data })),
    baseline,
    quantity: quantity === 'quantile' ? { quantile: state.quantile } : quantity,
    dispersion: state.dispersion ?? undefined,
    goal,
    level,
  };
  const curveCall = { route: 'compare', body: { ...body, curve: CURVE_POINTS } };
  try {
    return { ...(await ask(curveCall)), baseline, goal, level, call: { route: 'compare', body }, curveCall };
  } catch (error) {
    throw error instanceof Refusal ? renumbered(error, arms) : error;
  }
}
