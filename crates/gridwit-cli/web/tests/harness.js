// Starts the real server and a real Chromium. GRIDWIT and CHROMIUM name the two programs.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

const PATIENCE = 40_000;

/** Starts a server, which can be stopped and started again at the same address. */
async function serve(port = 0) {
  const child = spawn(process.env.GRIDWIT, ["serve", `--port=${port}`], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exit = once(child, "exit");
  process.on("exit", () => child.kill());
  const [address] = await once(createInterface(child.stdout), "line");
  return { address, stop: () => (child.kill(), exit) };
}

let server = await serve();
export const { address } = server;

/** Runs `body` while the server is stopped. */
export async function withoutServer(body) {
  await server.stop();
  try {
    await body();
  } finally {
    server = await serve(new URL(address).port);
  }
}

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});

after(async () => {
  await browser.close();
  await server.stop();
});

/**
 * A test that gets the page at `link`. It fails on any error in the console, and on any request
 * that is not for the server.
 */
export function pageTest(name, link, body, { losesServer, ...options } = {}) {
  test(name, async () => {
    const context = await browser.newContext({
      viewport: { width: 1200, height: 800 },
      reducedMotion: "reduce",
      permissions: ["clipboard-read", "clipboard-write"],
      ...options,
    });
    const faults = [];
    context.setDefaultTimeout(PATIENCE);
    context.on("weberror", (error) => faults.push(error.error().stack));
    context.on("console", (message) => {
      const isExpected = losesServer && /net::ERR_/.test(message.text());
      if (message.type() === "error" && !isExpected) faults.push(message.text());
    });
    context.on(
      "request",
      (request) => request.url().includes(address) || faults.push(request.url()),
    );
    try {
      const page = await context.newPage();
      await page.goto(address + link);
      await page.locator(".stage:visible").waitFor();
      await body(page);
    } finally {
      await context.close();
      assert.deepEqual(faults, []);
    }
  });
}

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

export const says = (page, expected) =>
  eventually(() => page.locator(".status:visible").textContent(), expected);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export async function paste(page, text) {
  await page.getByRole("button", { name: /^Paste/ }).click();
  await page.locator("#paste-text").fill(text);
  await press(page, "Load");
}

/** Pastes with the keys, wherever the focus is. */
export async function pasteByKeys(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+V");
}

export const notices = (page, expected) =>
  eventually(() => page.locator("#notice").textContent(), expected);

export const openTab = (page, name) => page.getByRole("link", { name }).click();

/** Types into one of the screen's fields, and leaves it. */
export async function enter(page, label, value) {
  const field = page.getByRole("spinbutton", { name: label });
  await field.fill(value);
  await field.blur();
}

/** Holds back the next request for an operation, and gives a promise of it. */
export async function holdBack(page, operation) {
  let arrive;
  const held = new Promise((resolve) => (arrive = resolve));
  await page.route(`**/api/${operation}`, arrive, { times: 1 });
  return { held };
}

export const PHONE = { viewport: { width: 390, height: 640 }, hasTouch: true, isMobile: true };

/** Moves a finger across the screen, as the browser itself would see it. */
export async function swipe(page, { x, y }, right, down) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [{ x, y }]);
  for (let part = 1; part <= 8; part++) {
    await touch("touchMove", [{ x: x + (right * part) / 8, y: y + (down * part) / 8 }]);
  }
  // A finger that leaves while it moves starts a fling, and the next tap would only stop that.
  await sleep(200);
  await touch("touchEnd", []);
}

export async function centreOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

export async function chooseFile(page, button, file) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles(file);
}

/** Copies the page's link as a user would, and opens it in a new tab. */
export async function reopen(page) {
  await press(page, "Copy link");
  await eventually(() => page.locator("#notice").textContent(), /copied/);
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const other = await page.context().newPage();
  await other.goto(link);
  await other.locator(".stage:visible").waitFor();
  return other;
}

/** Waits until the tray's tiles stand on the screen as in `4 1 2/5 0 3`. */
export const shows = (page, board) => eventually(() => boardOn(page), board);

export function boardOn(page) {
  const read = (tiles) => {
    const placed = tiles.map((tile) => {
      const { x, y, width, height } = tile.getBoundingClientRect();
      return { x, y: Math.round(y + height / 2), width, text: tile.textContent || "0" };
    });
    placed.sort((a, b) => a.y - b.y || a.x - b.x);
    const gap = (at) => (at === 0 ? "" : placed[at].y === placed[at - 1].y ? " " : "/");
    return placed.map(({ text }, at) => gap(at) + text).join("");
  };
  return page.locator(".stage:visible .tile").evaluateAll(read);
}

export const tile = (page, label) => page.locator(`.stage:visible [data-label="${label}"]`);
