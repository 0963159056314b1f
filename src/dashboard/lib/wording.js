/** Turns the service's refusals and warnings from the terms of a request to those of the page. */

/** @type {[RegExp, string][]} */
const PHRASES = [
  [/^the field "(\w+)" is missing; it has no default.*/, '$1 is blank; fill it in'],
  [/^(lift|difference) is an array, but must be a low and then.*/, 'the lower end must be below the upper end'],
  [/^components\[\d+\] does not match/, 'this component does not match'],
  [/^(\S+) is the string "/, '$1 is "'],
  [/( is (-\S+|0), but must be a positive number), from \S+ to \S+$/, '$1'],
  [/(%", but must be a number); correct the cell$/, '$1; format the cells as numbers, not percentages'],
  [/^((?:alarm|hazard) is .*), such as 0\.95 for 95%$/, '$1'],
  [/^threshold is/, 'Interval level is'],
  [/^no distribution has .* the larger p needs the larger x$/, 'the range must run from a lower value to a higher one'],
  [/send "dispersion": (\S+), or use \/rank if/, 'in Compare set Dispersion to $1, or use Rank if'],
  [/for one, use \/posterior$/, 'for one, use Update'],
  [/give the region as a "difference"$/, 'choose “A difference in this range”'],
  [/give a prior(, or more data| that lists them all)$/, 'clear “Use the reference prior” and state a prior$1'],
  [/send \{"family": "linear", "intercept": false\}$/, 'clear “Intercept”'],
  [/^the body is over the limit/, 'the data is over the service’s limit'],
  [/, or raise --max-body-bytes$/, ''],
  [/; send (fewer|a summary|a header)/, '; use $1'],
];

/** @param {string} message */
export const inPageWords = (message) =>
  PHRASES.reduce((text, [phrase, replacement]) => text.replace(phrase, replacement), message);

/**
 * As `inPageWords`, calling the refused value by its field's label, and counting a list's values from 1.
 * @param {{message: string, pointer: string}} refusal
 * @param {string} [label]
 */
export function refusalInPageWords({ message, pointer }, label) {
  const key = pointer.split('/').findLast((step) => !/^\d+$/.test(step));
  return inPageWords(message).replace(/^(\w+)(?:\[(\d+)\])?(?= is )/, (subject, name, index) => {
    if (name !== key) return subject;
    const isEntry = index !== undefined && (label ?? name) === name;
    return isEntry ? `value ${Number(index) + 1} of ${name}` : (label ?? name);
  });
}
