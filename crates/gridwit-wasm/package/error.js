// Why a call has no answer.

export class GridwitError extends Error {
  name = "GridwitError";

  /** @param {{error: string, kind: import("./index.js").ErrorKind, [field: string]: unknown}} record */
  constructor({ error, kind, ...details }) {
    super(error);
    this.kind = kind;
    Object.assign(this, details);
  }
}

/**
 * @param {string} field
 * @param {string} cause
 */
export const badValue = (field, cause) =>
  new GridwitError({ kind: "input", error: `${field}: ${cause}`, field });

/** @param {string} error */
export const stopped = (error) => new GridwitError({ kind: "stopped", error });

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));
