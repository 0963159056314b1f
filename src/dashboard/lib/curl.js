/** Writes requests as commands for a POSIX shell. */

/** Nothing is special inside single quotes but the quote itself. @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** @param {string} url @param {unknown} body */
export const curlCommand = (url, body) => `curl ${quoted(url)} -d ${quoted(JSON.stringify(body))}`;
