/** A card's plot: it draws figures, keeps what the reader hid, and downloads itself with a title. */

import { el } from '../lib/dom.js';
import { colour } from '../plots/colours.js';
import { wrapped } from '../plots/theme.js';

/** Plotly's bar would add links to other sites, and its double click returns to the first figure's axes. */
const CONFIG = {
  displayModeBar: false,
  displaylogo: false,
  showTips: false,
  doubleClick: /** @type {const} */ (false),
};

const LEAST_DOWNLOAD_WIDTH = 640;

/** In pixels: a generous width of a character, and the height of a line. */
const TITLE_TYPE = { character: 9, line: 20 };

/** What a line is known by from one figure to the next. @param {Trace} trace @returns {string} */
const keyOf = ({ legendgroup, name }) => legendgroup ?? name;

/** A grid's values are known by their array, which is quicker than writing them out. @param {Figure} figure */
const fingerprintOf = (figure) => ({
  json: JSON.stringify(figure, (key, value) => (key === 'z' && Array.isArray(value) ? undefined : value)),
  grids: figure.traces.map(({ z }) => z),
});

export class Plot {
  element = el('div', { className: 'plot', role: 'img' });
  /** Of the figure on show: an unchanged one is not drawn again. @type {ReturnType<typeof fingerprintOf> | undefined} */
  #drawn;
  /** The figure's own, which a double click returns to. @type {Values} */
  #ranges = {};
  /** The keys of the lines that the reader hid. @type {Set<string>} */
  #hidden = new Set();
  #resizing = new ResizeObserver(() => {
    if (this.element.offsetWidth > 0) Plotly.Plots.resize(this.element);
  });

  /** The element, with what Plotly adds to it. @returns {any} */
  get #graph() {
    return this.element;
  }

  /** @param {Figure} figure */
  async draw(figure) {
    const [last, next] = [this.#drawn, fingerprintOf(figure)];
    if (last?.json === next.json && last.grids.every((grid, index) => grid === next.grids[index])) return;
    this.#drawn = next;
    const { traces, layout } = figure;
    this.#ranges = layout.scene
      ? {}
      : { 'xaxis.range': [...layout.xaxis.range], 'yaxis.range': [...layout.yaxis.range] };
    const drawing = Plotly.react(this.element, this.#withHidden(traces), layout, CONFIG);
    if (!last) this.#listen();
    await drawing;
  }

  /** @param {'png' | 'svg'} format @param {{filename: string, title: string, note: string}} naming */
  async download(format, { filename, title, note }) {
    const width = Math.max(this.element.offsetWidth, LEAST_DOWNLOAD_WIDTH);
    const [heading, remark] = [title, note].map((text) => wrapped(text, Math.floor(width / TITLE_TYPE.character)));
    const text = `<b>${heading}</b>${remark && `<br>${remark}`}`;
    const room = TITLE_TYPE.line * (text.split('<br>').length + 1);
    const { data, layout } = this.#graph;
    // The legend hangs in the top margin, which Plotly has already sized for it.
    const margin = { ...layout.margin, t: this.#graph._fullLayout._size.t + room };
    const height = this.element.offsetHeight + room;
    const place = { x: 0.02, xanchor: 'left', y: 1 - TITLE_TYPE.line / height, yanchor: 'top' };
    const titled = { ...layout, margin, title: { text, font: { size: 14, color: colour('text') }, ...place } };
    const options = { format, width, height, scale: format === 'png' ? 2 : 1, filename };
    await Plotly.downloadImage({ data, layout: titled }, options);
  }

  remove() {
    this.#resizing.disconnect();
    Plotly.purge(this.element);
  }

  /** A line that has left the legend could not be brought back, so it shows. @param {Trace[]} traces */
  #withHidden(traces) {
    const listed = new Set(traces.filter(({ showlegend }) => showlegend !== false).map(keyOf));
    const isHidden = (/** @type {Trace} */ trace) => this.#hidden.has(keyOf(trace)) && listed.has(keyOf(trace));
    return traces.map((trace) => (isHidden(trace) ? { ...trace, visible: 'legendonly' } : trace));
  }

  #listen() {
    this.#resizing.observe(this.element);
    this.#graph.on('plotly_doubleclick', () => Plotly.relayout(this.element, structuredClone(this.#ranges)));
    this.#graph.on('plotly_restyle', () => {
      for (const trace of this.#graph.data) {
        if (trace.visible === 'legendonly') this.#hidden.add(keyOf(trace));
        else this.#hidden.delete(keyOf(trace));
      }
    });
  }
}
