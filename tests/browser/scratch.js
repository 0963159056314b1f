/** Files that last as long as a test file's run. */

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const scratchFolder = mkdtempSync(join(tmpdir(), 'bayesd-browser-'));
process.on('exit', () => rmSync(scratchFolder, { recursive: true }));

export function writeScratchFile(name, content) {
  const path = join(scratchFolder, name);
  writeFileSync(path, content);
  return path;
}
