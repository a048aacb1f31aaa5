// What a test may do to the page's engine: the server, or the static page's workers.

import { serveFiles, serveNative } from "./servers.js";

export async function nativeEngine() {
  let server = await serveNative();
  const { address } = server;
  return {
    address,
    stop: () => server.stop(),
    prepare() {},
    running: async () => (await (await fetch(`${address}api/jobs`)).json()).running,

    async holdBack(page, operation) {
      let arrive;
      const held = new Promise((resolve) => (arrive = resolve));
      const failed = new Promise((resolve) => page.once("requestfailed", resolve));
      const hold = (route) => arrive({ release: () => route.continue(), abandoned: () => failed });
      await page.route(`**/api/${operation}`, hold, { times: 1 });
      return { held };
    },

    async withoutServer(body) {
      await server.stop();
      try {
        await body();
      } finally {
        server = await serveNative(new URL(address).port);
      }
    },
  };
}

/** Runs in the page. It counts the workers' orders, and holds back one of `spy.wanted`. */
function spyOnWorkers() {
  const spy = (globalThis.spy = { running: 0, revoked: new Set() });
  const [{ postMessage }, { revokeObjectURL }] = [Worker.prototype, URL];
  URL.revokeObjectURL = (url) => (spy.revoked.add(url), revokeObjectURL(url));
  Worker.prototype.postMessage = function (order) {
    const count = ({ data }) => {
      if (!(data.answer ?? data.refusal)) return;
      spy.running--;
      this.removeEventListener("message", count);
    };
    this.addEventListener("message", count);
    spy.running++;
    const release = () => postMessage.call(this, order);
    if (order.operation !== spy.wanted) return release();
    [spy.wanted, spy.held] = [null, { release, flag: order.flag }];
  };
}

export async function workerEngine(site) {
  const server = await serveFiles(site);
  return {
    address: server.address,
    server,
    stop: server.stop,
    prepare: (context) => context.addInitScript(spyOnWorkers),
    running: (page) => page.evaluate(() => globalThis.spy.running),

    async holdBack(page, operation) {
      await page.evaluate((it) => (globalThis.spy.wanted = it), operation);
      const release = () => page.evaluate(() => globalThis.spy.held.release());
      const isRaised = () => globalThis.spy.revoked.has(globalThis.spy.held.flag);
      const abandoned = () => page.waitForFunction(isRaised).then(release);
      const arrived = page.waitForFunction(() => globalThis.spy.held);
      return { held: arrived.then(() => ({ release, abandoned })) };
    },
  };
}
