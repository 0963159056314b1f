/** What "Copy as curl" copies runs in sh, and gives the card's answer. */

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { curlCommand } from '../../src/dashboard/lib/curl.js';
import { dashboardTests } from './harness.js';
import { scratchFolder, writeScratchFile } from './scratch.js';

const test = dashboardTests();

const SHELL_TEXT = `it's $HOME \`echo x\` \\n`;
const ARGUMENT_LIMIT = 128 * 1024;

test('a body over the limit of an argument', async (dashboard) => {
  await dashboard.open('compare', { arms: ['A', SHELL_TEXT].map((name) => ({ name, text: '1 0', summary: null })) });
  await dashboard.fill('Values', '1,0,'.repeat(50_000), 'Arm 1');
  const { command, answer } = await dashboard.runCurl('verdict');
  assert.ok(command.length > ARGUMENT_LIMIT);
  assert.equal(answer.arms.find(({ name }) => name === 'A').posterior.a, 50_000.5);
  assert.ok(answer.arms.some(({ name }) => name === SHELL_TEXT));
});

test('a file is sent by its name, however that is spelled', async (dashboard) => {
  const content = 'id,"won; or not"\na,1\nb,1\nc,0\n';
  await dashboard.open('update');
  for (const name of ['test.csv', `a, b;type=x "c" ${SHELL_TEXT}.csv`, '-']) {
    writeScratchFile(name, content);
    await dashboard.dropFile(name, content);
    await dashboard.page.getByText('Copied').waitFor({ state: 'hidden' });
    const { command, answer } = await dashboard.runCurl('estimates', scratchFolder);
    assert.match(command, /-F 'table=@/);
    assert.deepEqual(answer.posterior, { family: 'beta', a: 2.5, b: 1.5 });
  }
});

test('a pasted table goes with its command', async (dashboard) => {
  await dashboard.open('compare', { source: 'table' });
  assert.match(await dashboard.conclusion(), /paste a table or choose a file/);
  await dashboard.fill('Table', `arm,won\nA,1\n${SHELL_TEXT},0`);
  const { answer } = await dashboard.runCurl('verdict');
  assert.deepEqual(
    answer.arms.map(({ name }) => name),
    ['A', SHELL_TEXT],
  );
});

test('no line of a table ends its here-document, and a long request goes beside a file', async ({ url }) => {
  const run = (body, table) => {
    const input = curlCommand(`${url}/table`, body, table);
    return JSON.parse(execFileSync('sh', { input, cwd: scratchFolder, stdio: 'pipe' }));
  };
  assert.deepEqual(run({ labels: [{ column: 'x' }] }, { text: 'x\nEND\nEND_' }).labels, [['END', 'END_']]);
  const column = 'x'.repeat(ARGUMENT_LIMIT);
  writeScratchFile('wide.csv', `${column}\n1\n`);
  assert.deepEqual(run({ numbers: [{ column }] }, { fileName: 'wide.csv' }).numbers, [[1]]);
});
