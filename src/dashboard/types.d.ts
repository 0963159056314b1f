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
  type: 'number' | 'numbers' | 'labels' | 'distributions';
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
  sigma?: { mean: Real };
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

interface Warning {
  detail: string;
  arm?: string;
}

interface Posterior {
  posterior: Distribution;
  estimates: Record<'bayes' | 'map' | 'mle', Real | Record<string, Real>>;
  summary: Summary;
  predictive: Described;
  log_evidence: Real;
  warnings: Warning[];
}

interface Estimate {
  median: Real;
  interval: Real[];
}

interface Arm {
  name: string;
  posterior: Distribution;
  mean: Real;
  interval: Real[];
  probability_best: number;
  expected_loss: Real;
  versus_baseline: { probability_better: number; difference: Estimate; lift: Estimate | null } | null;
}

interface Call {
  route: string;
  body: unknown;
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
  figure?: Figure;
  content?: Node[];
  calls?: Call[];
  actions?: Action[];
  playback?: Playback;
}

/** How controls report that they changed the state. */
interface Page {
  redraw(): Promise<void>;
  /** For a change that alters which controls there are. */
  rebuild(): Promise<void>;
}

interface Context<State> {
  ask: Ask;
  change(patch: Partial<State>): Promise<void>;
  /** As `change`, for values that the controls show. */
  replace(patch: Partial<State>): Promise<void>;
}

interface View<State> {
  title: string;
  initial(): State;
  controls(state: State, page: Page): Node[];
  panels(state: State, context: Context<State>): Promise<Panel[]>;
}

/** Observations as pasted, or the model's summary of them if `summary` is set. */
interface DataEntry {
  text: string;
  summary: Values | null;
}

interface ModelChoice {
  model: string;
  known: Values;
  reference: boolean;
  prior: Distribution;
}
