/** Drives the dashboard as a user would, and reads what it shows. */

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { fragmentFor } from '../../src/dashboard/lib/location.js';
import { SECOND_CLICK } from '../../src/dashboard/ui/double-click.js';

const PATIENCE_MS = 60_000;

export class Dashboard {
  /** Console errors, uncaught exceptions and requests to other origins. */
  faults = [];
  /** Chromium logs every 4xx answer as an error, so a test that provokes one says so. */
  expectsRefusals = false;
  /** Presses are spaced, or the page would take two of them for a double click. */
  #pressedAt = 0;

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
      if (!/^(data|blob):/.test(target) && new URL(target).origin !== this.url) this.faults.push(`requested ${target}`);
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
        if (location.hash === hash) throw new Error('the page is at this link already');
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
    await sleep(Math.max(this.#pressedAt + SECOND_CLICK.withinMs - Date.now(), 0));
    await scope.getByRole('button', { name, exact: true }).first().click();
    this.#pressedAt = Date.now();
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

  /** The file that a card hands to the browser. Playwright is not told of Firefox's downloads, so the page tells it. */
  async download(card, format) {
    await this.page.evaluate(() => {
      const { createObjectURL } = URL;
      let blob;
      URL.createObjectURL = (content) => createObjectURL((blob = content));
      window.saved = new Promise((resolve) => {
        const save = async (event) => {
          if (!event.target.download) return;
          event.preventDefault();
          resolve({ name: event.target.download, content: await blob.text() });
        };
        addEventListener('click', save);
      });
    });
    await this.press(`Download as ${format}`, card);
    return this.page.evaluate(() => window.saved);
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
        plot.data.map(({ name, type, x, y, z, zmax, line, visible }) => ({ name, type, x, y, z, zmax, line, visible })),
      );
  }

  async trace(card, name) {
    const traces = await this.traces(card);
    return (
      traces.find((trace) => trace.name === name) ??
      assert.fail(`no ${name} among ${traces.map((trace) => trace.name)}`)
    );
  }

  /** The ranges on show of every plot, and where its colours end, by card. */
  async scales() {
    const entries = await this.page
      .locator('.plot:visible')
      .evaluateAll((plots) =>
        plots.map(({ parentNode, layout, data }) => [
          parentNode.id,
          { x: layout.xaxis.range, y: layout.yaxis.range, z: data[0].zmax },
        ]),
      );
    return Object.fromEntries(entries);
  }

  note(card) {
    return this.page.locator(`#${card} .note`).textContent();
  }

  title(card) {
    return this.page.locator(`#${card} h2`).textContent();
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
