// Starts a real server and a real Chromium, which GRIDWIT and CHROMIUM name. If SITE names the static
// page's folder, that is served instead.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";

import { chromium } from "playwright-core";

import { nativeEngine, workerEngine } from "./engines.js";
import { PATIENCE, eventually } from "./waiting.js";

export { eventually };

export const engine = await (process.env.SITE ? workerEngine(process.env.SITE) : nativeEngine());
/** `holdBack` keeps the next question of an operation from the engine, and promises it as `held`. */
export const { address, holdBack, running } = engine;

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic"],
});

after(async () => {
  await browser.close();
  await engine.stop();
});

/**
 * A test that gets the page at `link`. It fails on any error in the console, and on any request
 * that leaves the page's address.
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
      // A worker learns that it must stop from a request that fails.
      const mayFail = losesServer || message.location().url.startsWith("blob:");
      const isExpected = mayFail && /net::ERR_/.test(message.text());
      if (message.type() === "error" && !isExpected) faults.push(message.text());
    });
    const isOwn = (url) => url.startsWith(address) || url.startsWith("blob:");
    context.on("request", (request) => isOwn(request.url()) || faults.push(request.url()));
    try {
      await engine.prepare(context);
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
