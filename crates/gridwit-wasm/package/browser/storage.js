// Tables in IndexedDB: a blob for each name, which holds the table's file.
//
// Storage may be forbidden or full. A table is then only built again, so no failure here is an error.

const [VERSION, STORE] = [1, "tables"];
/** Opening waits for other tabs, which may never yield. */
const PATIENCE = 5000;

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {string} name */
async function openDatabase(name) {
  const request = indexedDB.open(name, VERSION);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  const database = await settled(request);
  database.onversionchange = () => database.close();
  return database;
}

/**
 * @param {string} name
 * @returns {Promise<import("../engine.js").Storage | null>}
 */
export async function openStorage(name) {
  /** @type {Promise<null>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE, null));
  const database = await Promise.race([openDatabase(name).catch(() => null), late]);
  if (!database) return null;
  const store = (/** @type {IDBTransactionMode} */ mode) =>
    database.transaction(STORE, mode).objectStore(STORE);

  async function read() {
    const tables = store("readonly");
    const [keys, values] = await Promise.all([tables.getAllKeys(), tables.getAll()].map(settled));
    const entries = keys.map((key, at) => /** @type {const} */ ([String(key), values[at]]));
    return new Map(entries.filter(([, value]) => value instanceof Blob));
  }

  /** @type {(table: string, file: ?Blob) => Promise<unknown>} */
  const write = async (table, file) =>
    file ? settled(store("readwrite").put(file, table)) : settled(store("readwrite").delete(table));

  return {
    name,
    files: () => read().catch(() => new Map()),
    change: (table, file) => void write(table, file).catch(() => {}),
  };
}
