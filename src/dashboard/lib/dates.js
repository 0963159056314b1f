/** Reads labels as ISO 8601 dates. Any other spelling could mean two different days, so it stays a label. */

import { formatCount } from './format.js';

const ISO_DATE = /^(\d{4}-\d\d)(?:(-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:\d\d)?)?)?$/;

/** A step this many times the usual one is a gap. Months of 28 to 31 days stay under it. */
const GAP_RATIO = 1.5;

/** @param {string} label */
export const hasTimeZone = (label) => ISO_DATE.exec(label)?.[4] !== undefined;

/** In milliseconds, or NaN. A time without a zone is taken as UTC, where clocks never change. @param {string} label */
function timeOf(label) {
  const [, month, day = '-01', time = '00:00', zone = 'Z'] = ISO_DATE.exec(label) ?? [];
  return month ? Date.parse(`${month}${day}T${time}${zone}`) : NaN;
}

/** @param {string[]} labels @returns {number[] | undefined} their times, if every one is a date */
export function timesOf(labels) {
  const times = labels.map(timeOf);
  return times.some(Number.isNaN) ? undefined : times;
}

/** @param {number[]} times */
const stepsBetween = (times) => times.slice(1).map((time, before) => time - times[before]);

/** @param {number[]} times */
export const runForward = (times) => stepsBetween(times).every((step) => step > 0);

/** @param {string[]} labels @param {number[]} steps all positive */
function gapWarning(labels, steps) {
  const usual = steps.toSorted((a, b) => a - b)[Math.floor((steps.length - 1) / 2)];
  const gaps = [...steps.keys()].filter((before) => steps[before] > GAP_RATIO * usual);
  if (gaps.length === 0) return undefined;
  const place = `${gaps.length > 1 ? 'the first ' : ''}between ${labels[gaps[0]]} and ${labels[gaps[0] + 1]}`;
  return `The dates have ${formatCount(gaps.length, 'gap')}, ${place}. Each row counts as one step, however long.`;
}

/** What keeps the dates from being even steps forward, if anything. @param {string[]} labels @param {number[]} times */
export function dateWarning(labels, times) {
  const steps = stepsBetween(times);
  const fault = steps.findIndex((step) => step <= 0);
  if (fault < 0) return gapWarning(labels, steps);
  const advice = 'Rows are read from the top, so';
  if (steps[fault] === 0) return `The date ${labels[fault]} repeats. ${advice} each counts as a step of its own.`;
  if (steps.every((step) => step <= 0)) {
    return `The dates run backwards. ${advice} a rise here is a fall in time. Sort them oldest first.`;
  }
  return `The dates run backwards from ${labels[fault]} to ${labels[fault + 1]}. ${advice} sort them oldest first.`;
}
