// The shapes of a table on its way from a paste or a file to a request.

/** Bytes to send: a chosen file, or pasted text. */
interface Table {
  id: string;
  bytes: Blob;
  fileName?: string;
  text?: string;
}

interface TableColumn {
  name: string;
  type: 'number' | 'boolean' | 'text' | 'empty';
  missing: number;
}

/** The answer of `/table`. */
interface TableAnswer {
  rows: number;
  header: boolean;
  columns: TableColumn[];
  numbers: number[][];
  counts: number[][];
  labels: string[][];
}

/** What stands for an array in a request. */
interface ColumnReference {
  column: string;
  equals?: string;
}

/** What a request says about its table. */
interface TableOptions {
  decimal?: '.' | ',';
  header?: boolean;
  missing?: 'drop';
}

/** A part that a view wants a column to play. */
interface Role {
  key: string;
  /** Completes "Choose the …". */
  label: string;
  kind: Model['values'];
  /** The labels that are expected, by which a header is told from a first value. */
  labels?: string[];
  several?: boolean;
  optional?: boolean;
  /** Though optional, it takes the only column that could serve, until the user picks None. */
  guessed?: boolean;
}

/** What the user said about a table. `columns` is by role, and `equals` by `outcomeKey`. */
interface Picks extends TableOptions {
  columns?: Record<string, string[]>;
  equals?: Record<string, string>;
  /** How to read a typed line such as `2 150`. */
  line?: 'one' | 'several';
}

interface FileReference {
  id: string;
  name: string;
}

/** A table in a view's state. A file is read in place of the text. */
interface TableEntry {
  text: string;
  file?: FileReference | null;
  picks?: Picks;
}

/** All that was learnt of an entry, up to any refusal. `picked` and `values` are by role. */
interface Reading {
  table?: Table;
  options: TableOptions;
  columns: TableColumn[];
  rows: number;
  hasHeader?: boolean;
  /** Whether the table was made from one typed line. */
  isList?: boolean;
  isLineAmbiguous?: boolean;
  line?: Picks['line'];
  picked: Record<string, ColumnReference[]>;
  /** The labels of a text column that is wanted as 0 and 1, by `outcomeKey`. */
  outcomes: Record<string, string[]>;
  values: Record<string, Datum[][]>;
  dropped: number;
  refusal?: Error;
}
