// The worker in a browser.

import { host } from "../host.js";
import { openFolder } from "./folder.js";

/** @param {import("../host.js").Report} report */
const send = (report) => postMessage(report);

/** @param {URL | string} url */
function download(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${url} has status ${request.status}`);
  return new Uint8Array(request.response);
}

/** @param {string} url */
function isLive(url) {
  try {
    return Boolean(download(url));
  } catch {
    return false;
  }
}

/** A Content-Security-Policy may forbid every such address, and then no flag tells anything. */
const neverRaised = URL.createObjectURL(new Blob());
let isDeaf = false;

/** @param {string} flag */
function isRaised(flag) {
  if (!isDeaf && isLive(flag)) return false;
  isDeaf ||= !isLive(neverRaised);
  if (isDeaf) send({ isDeaf });
  return !isDeaf;
}

const carryOut = host({
  send,
  download,
  isRaised,
  openFolder: ({ files }) => openFolder(files, (name, file) => send({ file: [name, file] })),
});
onmessage = ({ data }) => carryOut(data);
