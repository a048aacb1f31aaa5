// The two ways to serve the page, on free ports of this computer.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";

/** Starts `gridwit serve`, whose path is in GRIDWIT. */
export async function serveNative(port = 0) {
  const child = spawn(process.env.GRIDWIT, ["serve", `--port=${port}`], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exit = once(child, "exit");
  process.on("exit", () => child.kill());
  const [address] = await once(createInterface(child.stdout), "line");
  return { address, stop: () => (child.kill(), exit) };
}

/** A plain file server knows no more than these, and sends no other header. */
const TYPES = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

/**
 * Serves a folder under a path. `folder`, `headers` and `isDown` may be changed as it runs, and
 * `sent` lists the files sent.
 */
export async function serveFiles(folder, path = "/some/where/") {
  const state = { folder, headers: {}, isDown: false, sent: [] };
  const server = createServer(async (request, response) => {
    if (state.isDown) return request.socket.destroy();
    const { pathname } = new URL(request.url, "http://localhost");
    const file = join(state.folder, pathname.slice(path.length).replace(/^$/, "index.html"));
    const body = pathname.startsWith(path) && (await readFile(file).catch(() => null));
    if (!body) return response.writeHead(404).end();
    state.sent.push(file);
    const type = TYPES[extname(file)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, ...state.headers }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => (server.close(), server.closeAllConnections());
  return Object.assign(state, {
    address: `http://127.0.0.1:${server.address().port}${path}`,
    stop,
  });
}
