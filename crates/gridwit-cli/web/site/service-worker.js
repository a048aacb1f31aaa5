// Keeps the static page for use offline.
//
// All but the page's first files lie in a folder named after their contents, so two versions never
// mix. A visit gets the stored version at once, while any newer one is stored for the next visit.
// An older version stays until no tab can be running it.

/// <reference lib="webworker" />

// `scripts/assemble-site.js` fills in these two.
const VERSION = "";
/** @type {string[]} */
const FILES = [];

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other copies of the page may share the origin. */
const PREFIX = `gridwit ${scope} `;
const CACHE = PREFIX + VERSION;

async function store() {
  // Caches are listed in the order that they were made, and this one must now be the last.
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  const request = (/** @type {string} */ file) =>
    new Request(file, { cache: file.startsWith(VERSION) ? "default" : "reload" });
  await cache.addAll(FILES.map(request));
  const page = await (await cache.match(scope))?.text();
  if (!page?.includes(VERSION)) throw new Error("the server is between two versions");
  await worker.skipWaiting();
}

/** @param {Request} request */
async function respond(request) {
  const [path] = request.url.slice(scope.length).split(/[?#]/);
  const address = scope + (path === "index.html" ? "" : path);
  const own = await caches.match(address, { cacheName: CACHE, ignoreVary: true });
  return own ?? (await caches.match(address, { ignoreVary: true })) ?? fetch(request);
}

/** @param {string} script One of the sender's, which tells its version. */
async function removeOlder(script) {
  const tabs = await worker.clients.matchAll({ type: "window" });
  if (tabs.length > 1 || !script.startsWith(scope + VERSION)) return;
  const names = await caches.keys();
  const older = names.slice(0, Math.max(names.indexOf(CACHE), 0));
  await Promise.all(older.filter((name) => name.startsWith(PREFIX)).map((it) => caches.delete(it)));
}

worker.addEventListener("install", (event) => event.waitUntil(store()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("message", (event) => event.waitUntil(removeOlder(String(event.data))));
worker.addEventListener("fetch", (event) => {
  const { method, url } = event.request;
  if (method === "GET" && url.startsWith(scope)) event.respondWith(respond(event.request));
});
