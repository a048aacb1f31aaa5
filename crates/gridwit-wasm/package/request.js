// A call's fields as the service takes them: JSON, and files beside it.

import { badValue, messageOf } from "./error.js";

/** @typedef {{json: string, files: [string, Blob][]}} Request */

/** Elsewhere a typed array is a board's numbers. */
const PICTURES = ["picture", "finished"];

/**
 * Copies the fields, so that the caller may change them while the call waits.
 * @param {Record<string, unknown>} fields
 * @returns {Request}
 */
export function encode(fields) {
  /** @type {Request["files"]} */
  const files = [];
  const members = [];
  for (const [name, value] of Object.entries(fields)) {
    if (isFile(name, value)) files.push([name, new Blob([value])]);
    else if (value !== undefined) members.push(`${JSON.stringify(name)}:${asJson(name, value)}`);
  }
  return { json: `{${members.join()}}`, files };
}

/**
 * @param {string} name
 * @param {unknown} value
 * @returns {value is BlobPart}
 */
function isFile(name, value) {
  if (value instanceof Blob || value instanceof ArrayBuffer) return true;
  return ArrayBuffer.isView(value) && (PICTURES.includes(name) || "readUInt8" in value);
}

/**
 * @param {string} name
 * @param {unknown} value
 */
function asJson(name, value) {
  try {
    return JSON.stringify(value, (_, item) => plain(item));
  } catch (error) {
    throw badValue(name, messageOf(error));
  }
}

/**
 * Refuses what JSON would turn into `null` or `{}` without a word.
 * @param {any} item
 */
function plain(item) {
  if (ArrayBuffer.isView(item) && Symbol.iterator in item) return Array.from(Object(item));
  if (typeof item === "bigint" && Number.isSafeInteger(Number(item))) return Number(item);
  if (typeof item === "bigint" || (typeof item === "number" && !Number.isFinite(item))) {
    throw new Error(`the number ${item} is out of range`);
  }
  const kind = Object.prototype.toString.call(item).slice("[object ".length, -1);
  if (["Function", "Symbol", "Map", "Set", "Promise", "Blob", "File"].includes(kind)) {
    throw new Error(`expected text, numbers or arrays, not a ${kind}`);
  }
  return item;
}
