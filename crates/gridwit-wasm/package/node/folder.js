// The folder of tables, with the names that the library's `runtime/folder.rs` gives its files.

import * as fs from "node:fs";
import { join } from "node:path";

const TABLE = ".gridwit-table";

/**
 * @param {string} folder
 * @returns {import("../host.js").Folder}
 */
export function openFolder(folder) {
  const pathOf = (/** @type {string} */ name) => join(folder, name + TABLE);
  let [target, partial] = ["", ""];
  /** @type {number | null} */
  let descriptor = null;
  const close = () => {
    const open = descriptor;
    descriptor = null;
    if (open !== null) fs.closeSync(open);
  };
  return {
    names: () =>
      (fs.existsSync(folder) ? fs.readdirSync(folder, { withFileTypes: true }) : [])
        .filter((entry) => entry.name.endsWith(TABLE) && !entry.isDirectory())
        .map((entry) => entry.name.slice(0, -TABLE.length)),
    size: (name) => fs.statSync(pathOf(name)).size,
    remove: (name) => fs.rmSync(pathOf(name), { force: true }),
    read(name, offset, to) {
      const file = fs.openSync(pathOf(name), "r");
      try {
        if (fs.readSync(file, to, 0, to.length, offset) < to.length)
          throw new Error("it ends early");
      } finally {
        fs.closeSync(file);
      }
    },
    create(name) {
      fs.mkdirSync(folder, { recursive: true });
      fs.accessSync(folder, fs.constants.W_OK);
      target = pathOf(name);
      partial = join(folder, `${name}.${process.hrtime.bigint()}-${process.pid}.gridwit-partial`);
    },
    // Node cannot lock the partial file, and the command removes unlocked ones. So it is made late.
    append: (bytes) => fs.appendFileSync((descriptor ??= fs.openSync(partial, "wx")), bytes),
    publish: () => (close(), fs.renameSync(partial, target)),
    abandon: () => (close(), fs.rmSync(partial, { force: true })),
  };
}
