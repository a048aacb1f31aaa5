// Stored tables as the worker sees them. IndexedDB never blocks, so the page reads and writes it,
// and the worker gets its blobs, which lie on disk and can be read in parts.

/// <reference lib="webworker" />

/**
 * @param {Map<string, Blob>} files
 * @param {(name: string, file: ?Blob) => void} change
 * @returns {import("../host.js").Folder}
 */
export function openFolder(files, change) {
  let target = "";
  /** @type {Blob[]} */
  let parts = [];
  const open = (/** @type {string} */ name) => {
    const file = files.get(name);
    if (!file) throw new Error("there is no such table");
    return file;
  };
  return {
    names: () => [...files.keys()],
    size: (name) => open(name).size,
    remove: (name) => (files.delete(name), change(name, null)),
    read(name, offset, to) {
      const reader = new FileReaderSync();
      to.set(
        new Uint8Array(reader.readAsArrayBuffer(open(name).slice(offset, offset + to.length))),
      );
    },
    create: (name) => void (target = name),
    append: (bytes) => void parts.push(new Blob([bytes])),
    publish() {
      files.set(target, new Blob(parts));
      change(target, open(target));
    },
    abandon: () => void (parts = []),
  };
}
