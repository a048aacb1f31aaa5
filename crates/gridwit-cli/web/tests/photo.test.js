import assert from "node:assert/strict";

import {
  PHONE,
  centreOf,
  chooseFile,
  eventually,
  holdBack,
  pageTest,
  press,
  says,
  shows,
  swipe,
  tile,
} from "./harness.js";

const SOLVED = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const MIXED = [4, 1, 3, 7, 2, 5, 0, 8, 6];
const MIXED_BOARD = "4 1 3/7 2 5/0 8 6";

/** A 3x3 board of 300 pixels, cut from a wash of colour under rings, within a grey `border`. */
function picture(tiles, border = 0) {
  const cell = (tile, at) => {
    const place = `x="${border + (at % 3) * 100}" y="${border + Math.floor(at / 3) * 100}"`;
    const window = `${((tile - 1) % 3) * 100} ${Math.floor((tile - 1) / 3) * 100} 100 100`;
    const square = `${place} width="100" height="100"`;
    const face = tile ? `<svg ${square} viewBox="${window}"><use href="#art"/></svg>` : "";
    return `<rect ${square}/>${face}<rect ${square} fill="none" stroke="#432" stroke-width="4"/>`;
  };
  const side = 300 + 2 * border;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${side}" height="${side}"><defs>
    <linearGradient id="x"><stop stop-color="#f64"/><stop offset="1" stop-color="#4af"/></linearGradient>
    <linearGradient id="y" x2="0" y2="1"><stop stop-color="#0f00"/><stop offset="1" stop-color="#0f0a"/></linearGradient>
    <g id="art"><path d="M0 0H300V300H0z" fill="url(#x)"/><path d="M0 0H300V300H0z" fill="url(#y)"/>
    <g fill="none" stroke="#fff" stroke-width="14"><circle cx="140" cy="145" r="115"/>
    <circle cx="160" cy="140" r="22"/></g></g></defs>
    <rect width="100%" height="100%" fill="#999"/>${tiles.map(cell).join("")}</svg>`;
  return { name: "puzzle.svg", mimeType: "image/svg+xml", buffer: Buffer.from(svg) };
}

const CHOOSE = "Choose, take, paste or drop a picture";
const dialog = (page) => page.getByRole("dialog");
const within = (page, name) => dialog(page).getByRole("button", { name, exact: true });
const piece = (page, home) => page.locator("#photo-pieces button").nth(home);
const field = (page, cell) => page.locator("#photo-numbers input").nth(cell);
const advises = (page, expected) =>
  eventually(() => page.locator("#photo-status").textContent(), expected);

async function setSize(page) {
  await advises(page, /^Drag the corners/);
  for (const name of ["Rows", "Columns"]) await dialog(page).getByLabel(name).fill("3");
}

async function begin(page, file) {
  await press(page, "Solve from a photo or screenshot…");
  await chooseFile(page, CHOOSE, file);
  await setSize(page);
}

async function match(page, finished = SOLVED) {
  await dialog(page).getByLabel("Finished", { exact: true }).check();
  await chooseFile(page, CHOOSE, picture(finished));
  await press(page, "Match the tiles");
}

/** Pastes or drops a file, as the browser tells the page of it. */
function hand(page, type, { name, mimeType, buffer }) {
  const send = ([type, name, mimeType, text]) => {
    const data = new DataTransfer();
    data.items.add(new File([text], name, { type: mimeType }));
    const init = { bubbles: true, cancelable: true, clipboardData: data, dataTransfer: data };
    document.body.dispatchEvent(new (type === "paste" ? ClipboardEvent : DragEvent)(type, init));
  };
  return page.evaluate(send, [type, name, mimeType, buffer.toString()]);
}

async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
}

/** Where a corner is, in hundredths of the picture. */
async function cornerAt(page, name) {
  const { x, y, width, height } = await page.locator("#photo-frame").boundingBox();
  const centre = await centreOf(within(page, `${name} corner`));
  return [(centre.x - x) / width, (centre.y - y) / height].map((at) => Math.round(100 * at) || 0);
}

pageTest("a framed picture is matched, and solved on its own tiles", "#tiles", async (page) => {
  await hand(page, "paste", picture(MIXED, 100));
  await setSize(page);
  const { x, y, width, height } = await page.locator("#photo-frame").boundingBox();
  for (const [name, across, down] of [
    ["Top left", 0.21, 0.19],
    ["Top right", 0.8, 0.21],
    ["Bottom right", 0.79, 0.8],
  ]) {
    const to = { x: x + across * width, y: y + down * height };
    await drag(page, await centreOf(within(page, `${name} corner`)), to);
  }
  for (const key of Array(4).fill(["Shift+ArrowRight", "Shift+ArrowUp"]).flat()) {
    await within(page, "Bottom left corner").press(key);
  }
  assert.deepEqual(await cornerAt(page, "Bottom left"), [20, 80]);
  await match(page);
  await advises(page, /^Does this look right/);
  await within(page, "Solve").click();
  await shows(page, MIXED_BOARD);
  await says(page, /^6 movesProven.*Slide tile 7 down/);
  const backdrop = (it) => getComputedStyle(it, "::before").backgroundImage;
  assert.match(await tile(page, 7).evaluate(backdrop), /blob:/);
  await press(page, "Step forward");
  await shows(page, "4 1 3/0 2 5/7 8 6");
  await press(page, "Copy link");
  const kept = page.url() + (await page.evaluate(() => JSON.stringify(localStorage)));
  assert.doesNotMatch(kept, /blob|data:/);
});

pageTest(
  "an unsolvable reading marks its likeliest swap, and offers it",
  "#tiles",
  async (page) => {
    await begin(page, picture([2, 1, 3, 4, 5, 6, 7, 8, 0]));
    await match(page);
    await advises(page, /^Unsolvable as it stands/);
    assert.equal(await page.locator("[data-mark=doubtful]").count(), 2);
    await press(page, "Swap those two");
    await within(page, "Solve").click();
    await dialog(page).waitFor({ state: "hidden" });
    await says(page, /^(\d+ moves|Solved)/);
  },
);

pageTest("a guessed picture is rearranged by pointer and keys", "#tiles", async (page) => {
  await hand(page, "drop", picture(MIXED));
  await setSize(page);
  await press(page, "Guess the picture");
  await advises(page, /^A guess/);
  const first = () => piece(page, 0).getAttribute("aria-label");
  assert.match(await first(), /^From row 1, column 2/);
  await drag(page, await centreOf(piece(page, 0)), await centreOf(piece(page, 1)));
  await advises(page, /^Unsolvable/);
  assert.match(await first(), /^From row 2, column 2/);
  await piece(page, 0).focus();
  for (const key of ["Enter", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  await eventually(first, /^From row 1, column 2/);
  await piece(page, 0).click();
  await press(page, "This is the blank");
  await eventually(first, /blank$/);
  await page.keyboard.press("Control+Z");
  await press(page, "Close");
  await press(page, "Solve from a photo or screenshot…");
  await within(page, "Solve").click();
  await shows(page, MIXED_BOARD);
});

pageTest(
  "on a phone, a finger moves corners and numbers the tiles",
  "#tiles",
  async (page) => {
    await begin(page, picture(MIXED));
    const { width } = await page.locator("#photo-frame").boundingBox();
    await swipe(page, await centreOf(within(page, "Top left corner")), width / 10, width / 5);
    await eventually(() => cornerAt(page, "Top left"), [10, 20]);
    await within(page, "Undo").tap();
    await eventually(() => cornerAt(page, "Top left"), [0, 0]);
    await press(page, "Enter numbers");
    // A second tap takes a number back.
    for (const tile of [5, 5, 1, 2, 3, 4, 5, 6, 7]) await field(page, MIXED.indexOf(tile)).tap();
    await advises(page, /^Where is 8/);
    assert.ok(await within(page, "Solve").isDisabled());
    await field(page, 7).tap();
    assert.ok(await dialog(page).evaluate((it) => it.scrollWidth === it.clientWidth));
    await within(page, "Solve").tap();
    await shows(page, MIXED_BOARD);
  },
  PHONE,
);

pageTest("typed numbers are checked as they come", "#tiles", async (page) => {
  await begin(page, picture(MIXED));
  await press(page, "Enter numbers");
  await page.keyboard.type("4 1 3 7 2 5  8 8");
  await advises(page, /^Check the marked numbers/);
  assert.equal(await page.locator("[aria-invalid=true]").count(), 2);
  await field(page, 7).fill("6");
  await advises(page, /^Unsolvable/);
  await field(page, 7).fill("8");
  await field(page, 8).fill("6");
  await advises(page, /^Every tile/);
  await within(page, "Solve").click();
  await shows(page, MIXED_BOARD);
});

pageTest("a bad file, crossed corners or a late answer changes nothing", "#tiles", async (page) => {
  const fault = () => page.locator("#photo-error").textContent();
  await begin(page, picture(MIXED));
  await hand(page, "drop", { name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("12/03") });
  await eventually(fault, /cannot show a.txt/);
  const [left, right] = ["Top left corner", "Bottom right corner"].map((it) => within(page, it));
  await drag(page, await centreOf(left), await centreOf(right));
  await press(page, "Guess the picture");
  await eventually(fault, /must go clockwise/);
  await within(page, "Undo").click();
  const { held } = await holdBack(page, "tiles/read_picture");
  await press(page, "Guess the picture");
  const { abandoned } = await held;
  await press(page, "Enter numbers");
  await abandoned();
  await advises(page, /^Where is 1/);
});

pageTest("a huge picture is shrunk to what the server takes", "#tiles", async (page) => {
  await page.evaluate(async () => {
    const noise = new ImageData(2400, 2400);
    for (let at = 0; at < noise.data.length; at++) {
      noise.data[at] = at % 4 === 3 ? 255 : (Math.imul(at, at ^ (at >> 5)) >>> 7) & 255;
    }
    const canvas = new OffscreenCanvas(2400, 2400);
    canvas.getContext("2d").putImageData(noise, 0, 0);
    const [type, dataTransfer] = ["image/jpeg", new DataTransfer()];
    const blob = await canvas.convertToBlob({ type, quality: 1 });
    if (blob.size < 8 << 20) throw new Error(`the picture has only ${blob.size} bytes`);
    dataTransfer.items.add(new File([blob], "noise.jpg", { type }));
    document.body.dispatchEvent(new DragEvent("drop", { bubbles: true, dataTransfer }));
  });
  await setSize(page);
  await press(page, "Guess the picture");
  await advises(page, /^A guess/);
});
