/** Keeps a view's state in the URL's fragment, `#view?json`, which is never sent to a server. */

/** Browsers refuse much longer URLs. */
const LONGEST_FRAGMENT = 1_000_000;

/** Browsers also limit how often the URL may change, and a slider would exceed that. */
const WRITE_DELAY_MS = 350;

/** @type {ReturnType<typeof setTimeout> | undefined} */
let pendingWrite;

export function readLocation() {
  const [name, ...rest] = location.hash.slice(1).split('?');
  return { name, state: rest.join('?') };
}

/** @param {string} name @param {Values} state all of it, or what differs from the view's example */
export const fragmentFor = (name, state) => `#${name}?${encodeURIComponent(JSON.stringify(state))}`;

/** @param {string} name @param {Values} state */
export function writeLocation(name, state) {
  clearTimeout(pendingWrite);
  const { hash } = location;
  pendingWrite = setTimeout(() => {
    // A link was followed meanwhile.
    if (location.hash !== hash) return;
    const fragment = fragmentFor(name, state);
    history.replaceState(null, '', fragment.length > LONGEST_FRAGMENT ? `#${name}` : fragment);
  }, WRITE_DELAY_MS);
}

/**
 * The initial state with a link's values in place. Throws if one is of the wrong type.
 * @param {Values} initial in which null stands for a number not yet chosen
 * @param {string} encoded
 */
export function restore(initial, encoded) {
  const linked = JSON.parse(decodeURIComponent(encoded));
  const entries = Object.entries(initial).map(([key, fallback]) => {
    const value = linked[key] ?? fallback;
    const type = fallback === null ? 'number' : typeof fallback;
    if (value !== fallback && typeof value !== type) throw new TypeError(`${key} must be a ${type}`);
    return [key, value];
  });
  return Object.fromEntries(entries);
}
