/** A call was refused, and has changed nothing. */
export class CallError extends Error {
  /** @param {{code: number, message: string, data?: Record<string, unknown>}} error */
  constructor({ code, message, data = {} }) {
    super(message);
    this.name = "CallError";
    /** The protocol's code, such as -32602 for a bad parameter. */
    this.code = code;
    /** The details, for programs. */
    this.data = data;
    /** The parameter at fault, if one is. */
    this.field = /** @type {string | undefined} */ (data.field);
  }
}

/**
 * @typedef {{class: string, message: string, file?: string, line?: number, column?: number}} Diagnostic
 */

/** A world did not open. */
export class LoadError extends Error {
  /** @param {{message: string, diagnostics: Diagnostic[]}} error */
  constructor({ message, diagnostics }) {
    super(message);
    this.name = "LoadError";
    /** Each fault, with its place. */
    this.diagnostics = diagnostics;
  }
}

/**
 * The module throws its own errors as JSON text. Anything else stays as it is.
 * @param {unknown} thrown
 * @returns {unknown}
 */
export function asError(thrown) {
  if (typeof thrown !== "string") return thrown;
  const error = JSON.parse(thrown);
  return "code" in error ? new CallError(error) : new LoadError(error);
}

/**
 * The module takes any value for a string, and one that is none damages its memory.
 * @param {string} name
 * @param {unknown} value
 * @returns {string}
 */
export function text(name, value) {
  if (typeof value === "string") return value;
  throw new TypeError(`${name}: expected a string, got ${typeof value}`);
}
