/** Starts the browser that TEST_BROWSER names: chromium, the default, or firefox. */

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, firefox } from 'playwright-core';

/** The program's path, from its variable or else from PATH. */
function locate(variable, ...programs) {
  const folders = process.env.PATH.split(delimiter);
  const onPath = programs.flatMap((program) => folders.map((folder) => join(folder, program)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  assert.ok(path, `put ${programs[0]} on PATH, or its path in ${variable}`);
  return path;
}

const LAUNCHERS = {
  // Software WebGL, for machines with no graphics card.
  chromium: () =>
    chromium.launch({
      executablePath: locate('CHROMIUM', 'chromium'),
      args: ['--disable-quic', '--enable-unsafe-swiftshader'],
    }),
  // This channel drives a stock Firefox over WebDriver BiDi.
  // Playwright 1.65 and 1.66 send it a command for the colour scheme that Firefox 153 refuses, so 1.64 is pinned.
  firefox: (colorScheme) =>
    firefox.launch({
      channel: 'moz-firefox',
      executablePath: locate('FIREFOX', 'firefox-esr', 'firefox'),
      firefoxUserPrefs: {
        'dom.events.testing.asyncClipboard': true,
        'layout.css.prefers-color-scheme.content-override': colorScheme === 'dark' ? 0 : 1,
        // Playwright does not see a return to a page that was kept in memory.
        'browser.sessionhistory.max_total_viewers': 0,
      },
    }),
};

export const browserName = process.env.TEST_BROWSER ?? 'chromium';
assert.ok(browserName in LAUNCHERS, `TEST_BROWSER must be one of ${Object.keys(LAUNCHERS).join(', ')}`);

/** A test's options, for one that Firefox cannot run. */
export const notInFirefox = (reason) => ({ skip: browserName === 'firefox' && reason });

export const startBrowser = LAUNCHERS[browserName];
