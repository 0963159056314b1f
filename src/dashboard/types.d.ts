// The shapes that the modules share: first the API's, then the page's own.

/// <reference types="plotly.js" />

declare function SwaggerUIBundle(options: object): unknown;

/** Infinities arrive as strings, and null means undefined. */
type Real = number | 'Infinity' | '-Infinity' | null;
type Values = Record<string, any>;
type Distribution = Values & { family: string };

interface Parameter {
  name: string;
  description: string;
  type: 'number' | 'numbers' | 'labels' | 'distributions' | 'matrix' | 'named' | 'boolean' | 'outcomes';
  integer?: boolean;
  minimum?: number;
  maximum?: number;
  default?: number;
  alternatives: Parameter[];
}

interface Family {
  name: string;
  kind: string;
  description: string;
  parameters: Parameter[];
  from_beliefs: boolean;
  example: Distribution;
}

interface Model {
  likelihood: string;
  description: string;
  known: Parameter[];
  prior: string;
  quantity: string;
  /** What `/compare` can compare, the default first. */
  quantities: string[];
  reference_prior: string | null;
  values: 'binary' | 'counts' | 'numbers' | 'labels';
  summary: Parameter[];
  predict: Parameter[];
  example: { likelihood: string | Distribution; prior: Distribution; data: Datum[] };
}

type Datum = number | string;

interface ScalarSummary {
  mean: Real;
  variance: Real;
  sd: Real;
  skewness: Real;
  excess_kurtosis: Real;
  median: Real;
  mode: Real;
  entropy?: Real;
  level: number;
  interval: Real[];
  hdi?: Real[] | null;
}

interface JointSummary {
  mean: Record<string, Real>;
  mode: Record<string, Real>;
  entropy?: Real;
  marginals: Record<string, Described<ScalarSummary>>;
  mu_given_mean_lambda?: Described<ScalarSummary>;
  sigma?: Estimate & { mean: Real };
}

type Summary = ScalarSummary | JointSummary;

interface Described<S = Summary> {
  distribution: Distribution;
  summary: S;
}

interface Variable extends Described<ScalarSummary> {
  name: string;
}

interface Grid {
  dims: string[];
  axes: Record<string, number[]>;
  values: any[];
  max: number;
}

/** The axes of one variable's plot: the values that it spans, and the greatest density. */
interface Framing {
  span: number[];
  top?: number;
}

/** Axes that stay put. */
interface Scale {
  variables: Map<string, Framing>;
  /** For the plots that are not of one variable. A plane without `spans` takes those of its variables. */
  joint: { spans?: Plane['spans']; top?: number; conditionalTop?: number };
}

/** A scale in a view's state. */
interface HeldAxes {
  held: Record<string, { start: number; stop: number; top?: number }>;
  heldJoint: Scale['joint'];
}

/** A joint density, the values that its plot spans by variable, and where its colours end. */
interface Plane {
  grid: Grid;
  call: Call;
  spans: Record<string, number[]>;
  top: number;
}

interface Warning {
  detail: string;
}

interface Posterior {
  posterior: Distribution;
  estimates: Record<'bayes' | 'map' | 'mle', Real | Record<string, Real>>;
  summary: Summary;
  predictive: Described;
  log_evidence: Real;
  warnings: Warning[];
}

type Predictions = Record<'mean' | 'lower' | 'upper' | 'mean_lower' | 'mean_upper', number[]>;

interface Estimate {
  median: Real;
  interval: Real[];
}

interface Arm {
  name: string;
  posterior: Distribution;
  mean: Real;
  median: Real;
  dispersion: number | null;
  curve: { x: number[]; density: number[] };
  interval: Real[];
  probability_best: number;
  expected_loss: Real;
  versus_baseline: {
    probability_better: number;
    difference: Estimate;
    lift: Estimate | null;
    rope?: Record<'below' | 'inside' | 'above', number> | null;
  } | null;
}

/** The gaps from the baseline that are too small to matter. */
interface Region {
  scale: 'lift' | 'difference';
  ends: number[];
}

/** The answer of `/plan`. */
interface Plan {
  more: number[];
  probability_decided: number[];
  arms: { name: string; probability_wins: number[] }[];
  needed: number | null;
  warnings?: Warning[];
}

/** The answer of `/rank`. */
interface Ranking {
  items: { name: string[] } & Record<'index' | 'mean' | 'lower' | 'upper', number[]>;
  overall?: Estimate;
  warnings: Warning[];
}

/** The answer of `/changepoints`. */
interface Segmentation {
  segments: { start: number; end: number; posterior: Distribution }[];
  probability: number[];
  fitted: number[];
  warnings: Warning[];
}

/** The answer of `/monitor`. */
interface Monitoring extends Record<'expected' | 'lower' | 'upper' | 'tail', Real[]> {
  alarms: number[];
  warnings: Warning[];
}

/** The answer of `/compare`, with what was asked. */
interface Comparison {
  arms: Arm[];
  quantity: string;
  warnings: Warning[];
  baseline: string;
  goal: string;
  region?: Region;
  level: number;
  call: Call;
  /** As `call`, with the arms' curves. */
  curveCall: Call;
}

interface Call {
  route: string;
  body: unknown;
  /** Sent beside the body, which names its columns. */
  table?: Table;
}

type Ask = (call: Call) => Promise<any>;

/** Plotly's published types lack contour and surface attributes, so traces are plain records. */
type Trace = Values;

interface Figure {
  traces: Trace[];
  layout: Values;
}

interface Playback {
  label: string;
  index: number;
  count: number;
  text: string;
  seek(index: number): Promise<void>;
}

/** One without `pressed` is a command, and waits until the card's answer is current. */
interface Action {
  label: string;
  run(): unknown;
  pressed?: boolean;
}

/** What one card shows. Cards with the same id are reused from one answer to the next. */
interface Panel {
  id: string;
  title: string;
  size: 'full' | 'main' | 'side' | 'half' | 'third';
  note?: string;
  /** A sentence that is withdrawn when the answer is out of date. */
  conclusion?: string;
  figure?: Figure;
  content?: Node[];
  calls?: Call[];
  actions?: Action[];
  playback?: Playback;
}

/** Whether the cards answer the controls: yes, in a moment, not yet, or not until an error is put right. */
type Freshness = 'current' | 'pending' | 'slow' | 'failed';

/** How controls report that they changed the state. */
interface Page {
  redraw(): Promise<void>;
  /** For a change that alters which controls there are. */
  rebuild(): Promise<void>;
  /** Moves the keyboard to the first field of the group with this label. */
  focusGroup(label: string): void;
  /** Makes a change that discards something, and rebuilds. `label` completes "Undo …". */
  undoably(label: string, change: () => unknown): Promise<void>;
  /** Rebuilds after a change to which earlier undo steps do not apply. */
  startAfresh(): Promise<void>;
}

interface Context<State> {
  ask: Ask;
  /** For how the answer is shown, such as its frame. */
  change(patch: Partial<State>): Promise<void>;
  /** For values that the controls show. It can be undone, as with `Page.undoably`. */
  replace(label: string, patch: Partial<State>): Promise<void>;
}

interface View<State> {
  title: string;
  initial(): State;
  /** Throws for a state that makes no sense, which is how a damaged link is told. */
  controls(state: State, page: Page): Node[];
  panels(state: State, context: Context<State>): Promise<Panel[]>;
}

/** Observations as a table, or the model's summary of them if `summary` is set. */
interface DataEntry extends TableEntry {
  summary: Values | null;
  /** The summary that was typed, while the values are in use. */
  spareSummary?: Values | null;
}

/** A field's text that could not be read, in place of its value. */
interface Unread {
  unread: string;
}

interface BeliefsDraft {
  open: boolean;
  statement: 'range' | 'moments';
  answers: Values;
}

interface ModelSettings {
  known: Values;
  reference: boolean;
  prior: Distribution;
  beliefs: BeliefsDraft;
}

interface ModelChoice extends ModelSettings {
  model: string;
  /** What the user set for other models, by their keys. */
  setAside: Record<string, ModelSettings>;
}
