// What `allele suggest` and a worker say to each other about calls to the project's code. Every runtime speaks it.
import type { Seen } from './trial.ts';

/** Data, or the way to make an object. */
export type Value = null | boolean | number | string | Atom | List | Table | Call | Opaque;

/** What JSON cannot hold, such as a keyword, as the language writes it. */
export interface Atom {
  kind: 'atom';
  type: string;
  text: string;
}

/** `type` is the runtime's word for the kind of collection, such as `set`. */
export interface List {
  kind: 'list';
  type: string;
  items: Value[];
}

export interface Table {
  kind: 'table';
  type: string;
  keys: Value[];
  items: Value[];
}

export interface Call {
  kind: 'call';
  entry: string;
  /** The arguments. For a member, the object comes first. */
  items: Value[];
  /** Methods that are then called on the result, for their effects. Their items leave the object out. */
  steps?: Call[];
}

/** A result that is no data. Its type is the `owner` of the entries that can look into it. */
export interface Opaque {
  kind: 'opaque';
  type: string;
}

export interface Type {
  kind: 'any' | 'whole' | 'fraction' | 'boolean' | 'text' | 'letter' | 'list' | 'table' | 'object' | 'nothing';
  /** As the language writes it. For a collection, its `type`. */
  name?: string;
  /** A list's items, or a table's keys and items. */
  of?: Type[];
}

/** Something public that a test can call or read. */
export interface Entry {
  id: string;
  kind: 'function' | 'constructor' | 'method' | 'property' | 'constant';
  /** The source file, where that is known. */
  file?: string;
  name: string;
  /** For a method or a property: the type of its object, which is not among the parameters. */
  owner?: string;
  parameters: Type[];
  gives?: Type;
  /** Other types that what it gives can stand for. */
  also?: string[];
  /** Whether a test that calls it has to declare that it may throw. */
  mayThrow?: boolean;
}

/** A call that the tests made. */
export interface Heard {
  test: number;
  call: Call;
  /** Whether the project's own code made it. */
  isInner: boolean;
}

/** Both are empty if the error came while the call's arguments were made. */
export interface Thrown {
  type: string;
  message: string;
}

/** Has neither a value nor an error if the call took too long, or tried to reach outside the process. */
export interface Reply {
  value?: Value;
  error?: Thrown;
  /** Whether a test has to wait for it, as for a promise. */
  isLate?: boolean;
  /** The rest is there only where no mutant was on, as in a span. */
  trace?: number;
  reached?: number[];
  unchanged?: number[];
  seen?: Seen[];
}

/** Part of a trial. */
export interface CallRequest {
  /** Has the worker report what these source files offer, and the calls that the tests make to it. */
  listen?: readonly string[];
  /** To make once the tests have run, each from new arguments. None may write a file, or use a socket or a process. */
  calls?: readonly Call[];
}

/** Part of an observation. */
export interface CallReport {
  entries?: Entry[];
  heard?: Heard[];
  /** In the order of the calls. A worker that has used up its time leaves the last ones out. */
  replies?: Reply[];
}
