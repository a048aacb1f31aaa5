// The worker thread in Node.js.

import { readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";

import { host } from "../host.js";
import { openFolder } from "./folder.js";

const carryOut = host({
  send: (report) => parentPort?.postMessage(report),
  download: (url) => readFileSync(url),
  isRaised: (flag) => Boolean(Atomics.load(flag, 0)),
  openFolder: ({ name }) => openFolder(name),
});
parentPort?.on("message", carryOut);
