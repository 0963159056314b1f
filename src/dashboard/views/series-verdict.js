/** What was found in a series, as a conclusion and as tables. */

import {
  capitalized,
  formatCount,
  formatInterval,
  formatLevel,
  formatNames,
  formatNumber,
  formatWithin,
  noteOf,
} from '../lib/format.js';
import { extent } from '../lib/numbers.js';
import { table, warningNotices } from '../ui/tables.js';
import { nearSteps } from './series-segments.js';

/** @typedef {import('./series.js').Findings} Findings */
/** @typedef {import('./series-segments.js').Segment} Segment */
/** @typedef {import('./series-table.js').SeriesKind} SeriesKind */

const DIGITS = 3;
const MOST_NAMED = 3;
const MOST_LISTED = 50;

/** The service finds no change among fewer. */
const FEWEST_VALUES = 4;

/** The monitor takes this many unusual values in a row to accept a new level. */
const SETTLING_STEPS = 6;

/** A change is one of spread if the sd moves by this factor, and the mean by under half of the greater sd. */
const SPREAD_RATIO = 1.5;

/** A sum of neighbours' chances counts two close changes twice, so it is given roughly and only up to this. */
const SURE = 0.95;

/** With less of a chance near its place, a change is said to be around it. */
const PLACED = 0.8;

/** @type {Panel} */
const VERDICT = { id: 'verdict', title: 'Conclusion', size: 'full' };

export const noSeriesPanel = { ...VERDICT, conclusion: 'There is no series yet: paste values or choose a file.' };

/** @param {number} share */
const percent = (share) => 100 * share;

/** @param {number} value @param {number[]} band @param {SeriesKind} kind */
const formatValue = (value, band, { isShare }) =>
  isShare ? `${formatWithin(percent(value), band.map(percent), DIGITS)}%` : formatWithin(value, band, DIGITS);

/** @param {number[]} band @param {SeriesKind} kind */
const formatBand = (band, { isShare }) =>
  isShare ? `${formatInterval(band.map(percent), DIGITS)}%` : formatInterval(band, DIGITS);

/** @param {Segment} segment @param {number} place among its rows */
const bandAt = ({ lower, upper }, place) => [lower, upper].map((ends) => Number(ends.at(place)));

/** @param {Segment} segment @param {number} place among its rows @param {SeriesKind} kind */
const fitAt = (segment, place, kind) => formatValue(Number(segment.fit.at(place)), bandAt(segment, place), kind);

/** Completes "It was …". @param {Segment} segment @param {SeriesKind} kind */
function course(segment, kind) {
  if (!segment.isLine) return `about ${fitAt(segment, 0, kind)}`;
  const direction = segment.fit[1] > segment.fit[0] ? 'rising' : 'falling';
  return `${direction} from ${fitAt(segment, 0, kind)} to ${fitAt(segment, -1, kind)}`;
}

/** @param {Segment[]} pair of levels */
function differInSpreadAlone(pair) {
  if (pair[0].posterior.family !== 'normal_gamma') return false;
  const [narrow, wide] = pair.map(({ posterior: { a, b } }) => Math.sqrt(b / a)).sort((a, b) => a - b);
  return wide > SPREAD_RATIO * narrow && Math.abs(pair[1].posterior.m - pair[0].posterior.m) < wide / 2;
}

/** @param {Segment} before @param {Segment} after @param {Findings} findings */
function describeChange(before, after, { kind, steps }) {
  const subject = after.chance >= SURE ? 'it' : after.chance >= 0.5 ? 'it probably' : 'it possibly';
  const place = `${after.chanceNear >= PLACED ? 'at' : 'around'} ${steps.nameOf(after.start)}`;
  if (before.isLine || after.isLine) {
    return `${subject} changed ${place}: it was ${course(before, kind)} before, and ${course(after, kind)} after.`;
  }
  if (differInSpreadAlone([before, after])) {
    const [old, recent] = [before, after].map((segment) => bandAt(segment, 0));
    const manner = recent[1] - recent[0] > old[1] - old[0] ? 'more' : 'less';
    const ranges = `its usual range was ${formatBand(old, kind)} before, and ${formatBand(recent, kind)} after`;
    return `${subject} began to vary ${manner} ${place}: ${ranges}.`;
  }
  const verb = after.fit[0] > before.fit[0] ? 'rose' : 'fell';
  return `${subject} ${verb} ${place}, from ${course(before, kind)} to ${fitAt(after, 0, kind)}.`;
}

/** The best segmentation may have no change even though most others have one. @param {Findings} findings */
function noChangeSentence({ segments: [whole], probability, kind, steps }) {
  const expectedChanges = probability.reduce((sum, chance) => sum + chance, 0);
  if (expectedChanges < 1) return `No change was found: it was ${course(whole, kind)} throughout.`;
  const likeliest = steps.nameOf(probability.indexOf(extent(probability)[1]));
  return `No change stands out, but there may be one, most likely around ${likeliest}. Overall it was ${course(whole, kind)}.`;
}

/** @param {Findings} findings */
function changesSentence(findings) {
  const { segments, values, steps } = findings;
  if (values.length < FEWEST_VALUES) return `It takes at least ${FEWEST_VALUES} values to find a change.`;
  if (segments.length === 1) return noChangeSentence(findings);
  const [before, after] = segments.slice(-2);
  const latest = describeChange(before, after, findings);
  const changes = segments.slice(1);
  if (changes.length === 1) return capitalized(latest);
  const places =
    changes.length > MOST_NAMED ? '' : `, at ${formatNames(changes.map(({ start }) => steps.nameOf(start)))}`;
  return `${formatCount(changes.length, 'change')} were found${places}. Most recently, ${latest}`;
}

/** @param {number} row @param {Findings} findings */
const followsChange = (row, { segments }) =>
  segments.some(({ start }) => start > 0 && row >= start && row < start + SETTLING_STEPS);

/** @param {number[]} rows @param {number} most @param {Findings} findings @returns {number[]} in the series' order */
const mostUnusual = (rows, most, { monitor: { tail } }) =>
  rows
    .toSorted((a, b) => Number(tail[a]) - Number(tail[b]))
    .slice(0, most)
    .sort((a, b) => a - b);

/** @param {number} row @param {Findings} findings */
const expectedBand = (row, { monitor }) => [monitor.lower[row], monitor.upper[row]];

/** @param {number} row @param {Findings} findings */
const valueAt = (row, findings) => formatValue(findings.values[row], expectedBand(row, findings), findings.kind);

/** @param {Findings} findings */
function alarmsSentence(findings) {
  const { monitor, steps, alarm } = findings;
  const scored = monitor.tail.filter((tail) => tail !== null).length;
  if (scored === 0) return '';
  const rows = monitor.alarms.filter((row) => !followsChange(row, findings));
  const exception = rows.length < monitor.alarms.length ? 'Apart from alarms just after a change, ' : '';
  if (rows.length === 0) return capitalized(`${exception}no value was unusual.`);
  const named = mostUnusual(rows, MOST_NAMED, findings).map(
    (row) => `${valueAt(row, findings)} at ${steps.nameOf(row)}`,
  );
  const count = `${formatCount(rows.length, 'value')} ${rows.length === 1 ? 'was' : 'were'} unusual`;
  const list = `${rows.length > MOST_NAMED ? ', most of all' : ':'} ${formatNames(named)}`;
  const byChance = Math.round(alarm * scored);
  const caveat = byChance > 0 ? ` Chance alone would give up to about ${formatCount(byChance, 'alarm')}.` : '';
  return `${exception}${count}${list}.${caveat}`;
}

/** @param {Findings} findings @returns {Panel} */
export function verdictPanel(findings) {
  const { monitor, values, warnings, calls } = findings;
  const latest = monitor.alarms.includes(values.length - 1) && 'The latest value raised an alarm.';
  const conclusion = [changesSentence(findings), alarmsSentence(findings), latest].filter(Boolean).join(' ');
  return { ...VERDICT, conclusion, content: warningNotices(warnings), calls: [calls.changes, calls.monitor] };
}

/** @param {number} chance */
const roughChance = (chance) => (chance >= SURE ? `over ${formatLevel(SURE)}` : `${Math.round(percent(chance))}%`);

/** @param {Findings} findings @returns {Panel} */
export function segmentsPanel({ segments, values, steps, kind, bandName, calls }) {
  const rows = segments
    .slice(-MOST_LISTED)
    .map((segment) => [
      steps.nameOf(segment.start),
      steps.nameOf(segment.last),
      course(segment, kind),
      `${formatBand(bandAt(segment, -1), kind)}${segment.isLine ? ' at its end' : ''}`,
      segment.start === 0 ? '–' : roughChance(segment.chanceNear),
    ]);
  const note = noteOf(
    `The chance is that of a change within ${nearSteps(values.length).toLocaleString('en')} steps of the segment’s start`,
    segments.length > rows.length && `The last ${rows.length} of ${formatCount(segments.length, 'segment')}`,
  );
  const content = [table(['From', 'To', 'Fit', bandName, 'Chance'], rows)];
  return { id: 'segments', title: 'Segments', note, size: 'full', content, calls: [calls.changes, calls.bands] };
}

/** @param {Findings} findings @returns {Panel[]} none without alarms */
export function alarmPanels(findings) {
  const { monitor, steps, kind, level, calls } = findings;
  if (monitor.alarms.length === 0) return [];
  const rows = mostUnusual(monitor.alarms, MOST_LISTED, findings).map((row) => [
    steps.nameOf(row),
    valueAt(row, findings),
    formatBand(expectedBand(row, findings), kind),
    formatNumber(monitor.tail[row], 2),
    followsChange(row, findings) ? 'yes' : 'no',
  ]);
  const note = noteOf(
    'The tail is the chance of a value so far out, on either side',
    monitor.alarms.length > rows.length &&
      `The ${rows.length} most unusual of ${formatCount(monitor.alarms.length, 'alarm')}`,
  );
  const content = [table(['At', 'Value', `Expected (${formatLevel(level)})`, 'Tail', 'Just after a change'], rows)];
  return [{ id: 'alarms', title: 'Alarms', note, size: 'full', content, calls: [calls.monitor] }];
}
