/** Reads the summaries of scalar and joint distributions alike. */

/** @param {Summary} summary @returns {summary is JointSummary} */
export const isJoint = (summary) => 'marginals' in summary;

/**
 * A joint distribution's marginals, or a scalar one as its own only variable.
 * @param {Described} described
 * @returns {Variable[]}
 */
export const variablesOf = ({ distribution, summary }) =>
  isJoint(summary)
    ? Object.entries(summary.marginals).map(([name, marginal]) => ({ name, ...marginal }))
    : [{ name: 'x', distribution, summary }];

/** Only continuous distributions have a highest-density interval. @param {Summary} summary @returns {boolean} */
export const isDiscrete = (summary) =>
  isJoint(summary) ? isDiscrete(Object.values(summary.marginals)[0].summary) : !('hdi' in summary);

/**
 * One variable's part of a figure that may be given by variable.
 * @param {Real | Record<string, Real>} figure
 * @param {string} name
 */
export const partFor = (figure, name) => (figure !== null && typeof figure === 'object' ? figure[name] : figure);

/** The figure if it can be drawn, and otherwise null. @param {Real | undefined} value */
export const finite = (value) => (typeof value === 'number' && Number.isFinite(value) ? value : null);

/** A Dirichlet may have thousands of categories. */
export const MOST_VARIABLES_SHOWN = 12;

/** The variables that get a plot. @param {Described} described */
export const shownVariables = (described) => variablesOf(described).slice(0, MOST_VARIABLES_SHOWN);
