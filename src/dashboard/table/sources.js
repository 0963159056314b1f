/** The bytes behind a table. A view's state only names a file, so its rows reach neither the link nor storage. */

import { Refusal } from '../lib/api.js';
import { Recent } from '../lib/recent.js';

const REMEMBERED_TEXTS = 32;

/** @type {Map<string, Table>} */
const files = new Map();

/** The same text gives the same table, and so the answers already had. @type {Recent<Table>} */
const texts = new Recent(REMEMBERED_TEXTS);

let textCount = 0;

/** Keeps a copy, since a browser refuses to send a file that was saved again. @param {File} file */
export async function holdFile(file) {
  const bytes = await new Response(file.stream()).blob();
  const id = Math.random().toString(36).slice(2);
  files.set(id, { id, bytes, fileName: file.name });
  return { id, name: file.name };
}

/** @param {FileReference} file */
export function fileTable({ id, name }) {
  const table = files.get(id);
  if (!table) throw new Refusal(`Choose “${name}” again. A link or a reload keeps only a file’s name.`);
  return table;
}

/** @param {string} text */
export const textTable = (text) =>
  texts.keep(text, texts.get(text) ?? { id: `text ${++textCount}`, bytes: new Blob([text]), text });
