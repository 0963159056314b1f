/** A made-up series of each kind: ten weeks with one odd day and one lasting change. */

const DAYS = 70;
const ODD_DAY = 24;
const FIRST_CHANGED_DAY = 42;

/** Made-up noise, in sds. Its length is a prime, so it does not repeat with the weeks. */
const NOISE = [
  0.3, -1.1, -0.4, 1.4, 0.6, -0.2, 0.9, -1.6, 0.1, 0.5, 1.1, -0.7, -0.9, 0.2, 1.7, -0.3, 0, -1.3, 0.8, 0.4, -0.6, -1,
  0.7,
];

/**
 * By kind: the columns by role, the level before, on the odd day and after, and a day's cells.
 * @type {Record<string, {columns: Record<string, string>, levels: number[], cells(level: number, noise: number, day: number): number[]}>}
 */
const EXAMPLES = {
  measurements: {
    columns: { values: 'response ms' },
    levels: [120, 152, 136],
    cells: (level, noise) => [level + 4 * noise],
  },
  counts: {
    columns: { values: 'tickets' },
    levels: [30, 62, 18],
    cells: (level, noise) => [level + Math.sqrt(level) * noise],
  },
  rates: {
    columns: { values: 'orders', trials: 'visits' },
    levels: [0.05, 0.02, 0.065],
    cells(share, noise, day) {
      const visits = 1800 + 100 * (day % 7);
      return [visits * share + Math.sqrt(visits * share) * noise, visits];
    },
  },
  amounts: {
    columns: { values: 'cost' },
    levels: [200, 1500, 450],
    cells: (level, noise) => [level * Math.exp(0.3 * noise)],
  },
};

/** @param {string} kind @returns {TableEntry} */
export function exampleTable(kind) {
  const { columns, levels, cells } = EXAMPLES[kind];
  const [before, odd, after] = levels;
  const rows = Array.from({ length: DAYS }, (_, day) => {
    const date = new Date(Date.UTC(2025, 2, 3 + day)).toISOString().slice(0, 10);
    const usual = day < FIRST_CHANGED_DAY ? before : after;
    return [date, ...cells(day === ODD_DAY ? odd : usual, NOISE[day % NOISE.length], day).map(Math.round)];
  });
  const text = [['date', ...Object.values(columns)], ...rows].map((row) => row.join(',')).join('\n');
  const picked = Object.entries(columns).map(([role, name]) => [role, [name]]);
  return { text, file: null, picks: { columns: Object.fromEntries(picked) } };
}
