/** Starts the service and Chromium, and drives the dashboard as a user would. */

import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { createInterface } from 'node:readline';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { fragmentFor } from '../../src/dashboard/lib/location.js';

const BINARY = process.env.BAYESD ?? fileURLToPath(new URL('../../target/release/bayesd', import.meta.url));
const PATIENCE_MS = 60_000;

export async function startService(...flags) {
  const child = spawn(BINARY, ['--port', '0', '--log', 'warn', ...flags], { stdio: ['ignore', 'pipe', 'inherit'] });
  await once(child, 'spawn');
  for await (const line of createInterface(child.stdout)) {
    const [url] = line.match(/http:\/\/\S+/) ?? [];
    if (url) return { url, stop: () => child.kill() };
  }
  throw new Error(`${BINARY} ended without listening`);
}

export function startBrowser() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  assert.ok(executablePath, 'put chromium on PATH, or its path in CHROMIUM');
  // Software WebGL, for machines with no graphics card.
  return chromium.launch({ executablePath, args: ['--disable-quic', '--enable-unsafe-swiftshader'] });
}

export function assertClose(actual, expected, tolerance = 1e-4) {
  const isClose = typeof actual === 'number' && Math.abs(actual - expected) <= tolerance * (Math.abs(expected) || 1);
  assert.ok(isClose, `${actual} is not within ${tolerance} of ${expected}`);
}

/** Checks a plotted curve against a formula, wherever that is finite. */
export function assertCurve({ x, y }, formula) {
  assert.ok(x.length > 1 && y.some((height) => height > 0), 'the curve is empty');
  for (const [index, at] of x.entries()) if (Number.isFinite(formula(at))) assertClose(y[index], formula(at));
}

export class Dashboard {
  /** Console errors, uncaught exceptions and requests to other origins. */
  faults = [];
  /** Chromium logs every 4xx answer as an error, so a test that provokes one says so. */
  expectsRefusals = false;

  constructor(page, url) {
    Object.assign(this, { page, url });
    page.setDefaultTimeout(PATIENCE_MS);
    page.on('pageerror', (error) => this.faults.push(error.stack));
    page.on('console', (message) => {
      const isExpected = this.expectsRefusals && message.text().startsWith('Failed to load resource');
      if (message.type() === 'error' && !isExpected) this.faults.push(message.text());
    });
    page.on('request', (request) => {
      const target = request.url();
      if (!/^(data|blob):/.test(target) && new URL(target).origin !== url) this.faults.push(`requested ${target}`);
    });
  }

  async open(view = '', state) {
    await this.page.goto(`${this.url}/${state ? fragmentFor(view, state) : `#${view}`}`);
    await this.settled();
  }

  /** Follows a link within the open page. */
  async follow(view, state) {
    const navigate = (hash) =>
      new Promise((resolve) => {
        addEventListener('hashchange', () => resolve(), { once: true });
        location.hash = hash;
      });
    await this.page.evaluate(navigate, fragmentFor(view, state));
    await this.settled();
  }

  settled() {
    return this.page.locator('main[aria-busy="false"]').waitFor();
  }

  /** The control with this label, within the group of that name if one is given. */
  control(label, group) {
    const scope = group ? this.page.getByRole('group', { name: group }).first() : this.page;
    return scope.getByLabel(label, { exact: true }).first();
  }

  async fill(label, value, group) {
    await this.control(label, group).fill(String(value));
    await this.settled();
  }

  async choose(label, value, group) {
    await this.control(label, group).selectOption(value);
    await this.settled();
  }

  async press(name, card) {
    const scope = card ? this.page.locator(`#${card}`) : this.page;
    await scope.getByRole('button', { name, exact: true }).first().click();
    await this.settled();
  }

  /** Declines the reference prior, which leaves the form on the example's. */
  async stateAPrior() {
    await this.page.getByLabel('Use the reference prior').uncheck();
    await this.settled();
  }

  value(label, group) {
    return this.control(label, group).inputValue();
  }

  /** The line that says what was read. */
  reading(group) {
    const scope = group ? this.page.getByRole('group', { name: group }).first() : this.page;
    return scope.locator('.reading').textContent();
  }

  async check(label) {
    await this.control(label).check();
    await this.settled();
  }

  /** Runs `give`, and waits for the form that the new file brings. */
  async #awaitFile(give) {
    const chooser = await this.control('Table file').elementHandle();
    await give();
    await this.page.waitForFunction((input) => !input.isConnected, chooser);
    await this.settled();
  }

  chooseFile(name, content) {
    return this.#awaitFile(async () => {
      const [dialog] = await Promise.all([this.page.waitForEvent('filechooser'), this.press('Choose a file')]);
      await dialog.setFiles({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
    });
  }

  dropFile(name, text) {
    const drop = (body, file) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([file.text], file.name));
      body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    };
    return this.#awaitFile(() => this.page.locator('body').evaluate(drop, { name, text }));
  }

  /** Copies a card's request, and runs it as a shell's input in `folder`. */
  async runCurl(card, folder) {
    await this.press('Copy as curl', card);
    await this.page.locator(`#${card}`).getByText('Copied').waitFor();
    const command = await this.page.evaluate(() => navigator.clipboard.readText());
    return { command, answer: JSON.parse(execFileSync('sh', { input: command, cwd: folder, stdio: 'pipe' })) };
  }

  conclusion() {
    return this.page.locator('#verdict .conclusion').textContent();
  }

  /** Holds back the answers of a route until the returned function is called. */
  async hold(route) {
    let release;
    const released = new Promise((resolve) => (release = resolve));
    await this.page.route(`**/${route}`, (request) => released.then(() => request.continue()));
    return release;
  }

  /** Cuts a route off until the returned function is called. */
  async disconnect(route) {
    this.expectsRefusals = true;
    await this.page.route(`**/${route}`, (request) => request.abort());
    return () => this.page.unroute(`**/${route}`);
  }

  /** Plays a card to its last frame. */
  async play(card) {
    await this.press('Play', card);
    await this.page.locator(`#${card}`).getByRole('button', { name: 'Play' }).waitFor();
    await this.settled();
  }

  traces(card) {
    return this.page
      .locator(`#${card} .plot`)
      .evaluate((plot) =>
        plot.data.map(({ name, type, x, y, z, zmax, line }) => ({ name, type, x, y, z, zmax, line })),
      );
  }

  async trace(card, name) {
    const traces = await this.traces(card);
    return (
      traces.find((trace) => trace.name === name) ??
      assert.fail(`no ${name} among ${traces.map((trace) => trace.name)}`)
    );
  }

  /** The cells of the table row with this heading. */
  row(card, heading) {
    const header = this.page.getByRole('rowheader', { name: heading, exact: true });
    return this.page.locator(`#${card} tr`, { has: header }).locator('td').allTextContents();
  }

  errors() {
    return this.page.locator('[role="alert"]:not(:empty)').allTextContents();
  }

  /** The error that a screen reader would read out with this control. */
  errorBeside(label, group) {
    return this.control(label, group).evaluate((input) => input.ariaDescribedByElements.at(-1).textContent);
  }

  /** Checks that no error shows, and that each plot has drawn something from finite values. */
  async assertDrawn(what) {
    assert.deepEqual(await this.errors(), [], what);
    const drawn = await this.page.locator('.plot:visible').evaluateAll((plots) =>
      plots.map((plot) => {
        const hasValues = plot.data.some(({ x, y, z }) =>
          (z?.flat() ?? [...x, ...y]).some((value) => Number.isFinite(value) && value !== 0),
        );
        return hasValues && plot.querySelector('.trace, .contour, .hm') !== null;
      }),
    );
    assert.ok(drawn.length > 0 && drawn.every(Boolean), `${what}: ${drawn}`);
  }
}

/** Gives a test file one service and one browser. Each of its tests gets a new page, and fails on any fault. */
export function dashboardTests() {
  let service, browser, context;
  before(async () => {
    service = await startService();
    browser = await startBrowser();
    // Shared, so that Plotly is fetched and compiled once.
    context = await browser.newContext({
      viewport: { width: 1400, height: 900 },
      permissions: ['clipboard-read', 'clipboard-write'],
    });
  });
  after(async () => {
    await browser?.close();
    service?.stop();
  });
  return (name, run) =>
    test(name, async () => {
      const page = await context.newPage();
      const dashboard = new Dashboard(page, service.url);
      try {
        await run(dashboard, page);
        assert.deepEqual(dashboard.faults, []);
      } finally {
        await page.close();
      }
    });
}
