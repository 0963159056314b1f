/** Asks `/compare` about the arms that have data. */

import { Refusal } from '../lib/api.js';
import { isEmpty, readData, withLine } from '../lib/data-entry.js';
import { answeringModel, modelRequest } from '../lib/model-choice.js';
import { regionOf } from './compare-region.js';

/** @typedef {import('./compare.js').State} State */
/** @typedef {import('../lib/data-entry.js').Observed & {name: string, position: number, pointer: string}} EnteredArm */

const CURVE_POINTS = 300;

/** The chosen quantity where the model has it, and otherwise the model's default. @param {State} state */
export function quantityOf(state) {
  const { quantities } = answeringModel(state);
  return quantities.find((name) => name === state.quantity) ?? quantities[0];
}

/** An arm without data is all prior, which could lead the others, so it is kept apart. @param {State} state */
export async function readArms(state) {
  const outcomes = await Promise.allSettled(
    state.arms.map(async (entry, position) => {
      const pointer = `/arms/${position}/data`;
      return { name: entry.name, position, pointer, ...(await readData(entry, state, pointer)) };
    }),
  );
  // The first arm's refusal is the one told, whichever came first.
  const arms = outcomes.map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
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

/**
 * @param {State} state
 * @param {{arms: unknown, baseline: string}} entrants
 * @param {(body: Values) => Call} callFor
 * @param {Ask} ask
 * @returns {Promise<Comparison>}
 */
export async function askComparison(state, { arms, baseline }, callFor, ask) {
  const { goal, level } = state;
  const quantity = quantityOf(state);
  const region = regionOf(state.region);
  const body = {
    ...modelRequest(state),
    arms,
    baseline,
    quantity: quantity === 'quantile' ? { quantile: state.quantile } : quantity,
    dispersion: state.dispersion ?? undefined,
    rope: region && { [region.scale]: region.ends },
    goal,
    level,
  };
  const curveCall = callFor({ ...body, curve: CURVE_POINTS });
  return { ...(await ask(curveCall)), baseline, goal, region, level, call: callFor(body), curveCall };
}

/** @param {State} state @param {EnteredArm[]} entered two or more @param {Ask} ask */
export async function fetchComparison(state, entered, ask) {
  const arms = entered.map(({ name, data }) => ({ name, data }));
  const baseline = (entered.find(({ position }) => position === state.baseline) ?? entered[0]).name;
  try {
    return await askComparison(state, { arms, baseline }, (body) => ({ route: 'compare', body }), ask);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const refusal = renumbered(error, entered);
    const arm = entered.find(({ pointer }) => refusal.pointer.startsWith(pointer));
    throw arm ? await withLine(refusal, arm, state, ask) : refusal;
  }
}
