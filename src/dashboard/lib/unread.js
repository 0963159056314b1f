/**
 * Text that could not be read stands in the state in place of its value. So it is kept like any other entry, and no
 * earlier value is left behind to conclude from.
 */

/** @param {string} text @returns {Unread} */
export const unread = (text) => ({ unread: text });

/** @param {any} value @returns {value is Unread} */
export const isUnread = (value) => typeof value?.unread === 'string';

/** For values whose fields are not on show. @param {any} value @returns {boolean} */
export const holdsUnread = (value) =>
  isUnread(value) || (typeof value === 'object' && Object.values(value ?? {}).some(holdsUnread));
