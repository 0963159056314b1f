/** Writes requests as commands for a POSIX shell. */

/** Linux allows an argument 128 KiB, and a character takes up to three bytes. */
const LONGEST_ARGUMENT = 30_000;

/** Nothing is special inside single quotes but the quote itself. @param {string} text */
const quoted = (text) => `'${text.replaceAll("'", "'\\''")}'`;

/** Standard input of any length. Its quoted end mark keeps the shell from expanding anything. @param {string} text */
function hereDocument(text) {
  const lines = new Set(text.split(/\r?\n/));
  let end = 'END';
  while (lines.has(end)) end += '_';
  return `<<'${end}'\n${text}\n${end}`;
}

/** Outside double quotes, curl takes a comma or semicolon in a name as its own. @param {string} name */
function fileArgument(name) {
  if (name === '-') return './-';
  return /^[\w.-]+$/.test(name) ? name : `"${name.replace(/["\\]/g, '\\$&')}"`;
}

/** @param {string} json @param {Table} table */
function formOptions(json, { fileName, text = '' }) {
  const request = `--form-string ${quoted(`request=${json}`)}`;
  if (fileName === undefined) return `${request} -F table=@- ${hereDocument(text)}`;
  const table = `-F ${quoted(`table=@${fileArgument(fileName)}`)}`;
  return json.length > LONGEST_ARGUMENT ? `${table} -F 'request=<-' ${hereDocument(json)}` : `${table} ${request}`;
}

/** @param {string} json */
const bodyOptions = (json) => (json.length > LONGEST_ARGUMENT ? `-d @- ${hereDocument(json)}` : `-d ${quoted(json)}`);

/** @param {string} url @param {unknown} body @param {Table} [table] */
export function curlCommand(url, body, table) {
  const json = JSON.stringify(body);
  return `curl ${quoted(url)} ${table ? formOptions(json, table) : bodyOptions(json)}`;
}
