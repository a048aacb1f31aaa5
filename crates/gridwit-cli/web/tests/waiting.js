// Waiting for the page, in any browser.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE = 40_000;

/** Waits until `read` gives `expected`: a value, or text that matches. */
export async function eventually(read, expected) {
  const check = expected instanceof RegExp ? assert.match : assert.deepEqual;
  for (const end = Date.now() + PATIENCE; ; await sleep(50)) {
    const value = await read();
    try {
      return check(value, expected);
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}
