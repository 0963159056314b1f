/** Takes a file, from a button or from a drop anywhere on the page. */

import { button, el } from '../lib/dom.js';
import { buttonRow } from '../ui/fields.js';
import { holdFile } from './sources.js';

/** Of files chosen in quick succession, the last one wins, whichever is copied first. */
let filesChosen = 0;

/** @param {TableEntry} entry @param {FileReference} file */
function putFile(entry, file) {
  // A file of the same name is most likely the same table, after a reload or a correction.
  if (entry.file?.name !== file.name) entry.picks = {};
  entry.file = file;
}

/**
 * @param {TableEntry} entry edited in place
 * @param {Page} page
 * @param {{isInUse: boolean, use(): unknown}} table whether the view now reads this entry, and how to make it
 */
export function fileChooser(entry, page, { isInUse, use }) {
  const input = el('input', { type: 'file', hidden: true, ariaLabel: 'Table file' });
  const error = el('p', { className: 'error', role: 'alert' });
  input.onchange = async () => {
    const [chosen, ...others] = input.files ?? [];
    if (!chosen) return;
    const turn = ++filesChosen;
    const file = others.length === 0 && (await holdFile(chosen).catch(() => null));
    input.value = '';
    if (turn !== filesChosen) return;
    if (!file) {
      error.textContent =
        others.length > 0 ? 'Drop one file at a time.' : `“${chosen.name}” cannot be opened as a file.`;
      return error.scrollIntoView({ block: 'nearest' });
    }
    page.undoably('choosing the file', () => {
      putFile(entry, file);
      use();
    });
  };
  const remove = () => page.undoably('removing the file', () => Object.assign(entry, { file: null, picks: {} }));
  const buttons = buttonRow(
    button('Choose a file', () => input.click()),
    ...(entry.file && isInUse ? [button('Remove file', remove)] : []),
  );
  const hint = el('p', { className: 'hint' }, 'CSV or Arrow. Or drop it on the page');
  return el('div', { className: 'field' }, buttons, input, hint, error);
}

/** Hands a dropped file to the open view's chooser. Without one, the browser still must not leave for the file. */
export function acceptDroppedFiles() {
  const chooser = () => /** @type {HTMLInputElement | null} */ (document.querySelector('#controls [type="file"]'));
  const showTarget = (/** @type {boolean} */ isShown) => document.body.classList.toggle('dropping', isShown);
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = chooser() ? 'copy' : 'none';
    showTarget(chooser() !== null);
  });
  addEventListener('dragleave', () => showTarget(false));
  addEventListener('drop', (event) => {
    showTarget(false);
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    const input = chooser();
    if (!input) return;
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event('change'));
  });
}
