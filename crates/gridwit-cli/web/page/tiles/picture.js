// Playing a picture as the puzzle. The picture never leaves the browser.

import { chooseFile, element, on } from "../shared/dom.js";

let isShown = false;

export function acceptPictures() {
  on("tiles-picture", "click", async () =>
    showPicture(isShown ? "" : (await decode(await chooseFile("image/*"))).src),
  );
}

/**
 * A file's picture. Its address lasts as long as the page, since Undo may bring it back.
 * @param {File} file
 */
export async function decode(file) {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(file) });
  try {
    await image.decode();
  } catch {
    URL.revokeObjectURL(image.src);
    throw new Error(`the browser cannot show ${file.name} as a picture`);
  }
  return image;
}

/** @param {string} address An object URL, or nothing for plain numbers. */
export function showPicture(address) {
  isShown = Boolean(address);
  for (const tray of [element("tiles-board"), element("tiles-preview")]) {
    tray.classList.toggle("pictured", isShown);
    tray.style.setProperty("--picture", address && `url("${address}")`);
  }
  element("tiles").classList.remove("following");
  element("tiles-picture").textContent = isShown ? "Numbers" : "Picture…";
}

/**
 * Shows the tiles of a puzzle that the user has before them, with steps large enough to follow.
 * @param {string} address
 */
export function showOwnTiles(address) {
  showPicture(address);
  element("tiles").classList.add("following");
}
