import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { PNG } from "pngjs";
import { advanceClock, findPixels, getPixel, sourceDirectory, startBrowser, takeScreenshot } from "./browser.js";

/** @import { Page } from "playwright-core" */

const browser = await startBrowser();
after(browser.close);

// From examples/platformer/game.cpp and its map.
const zoom = 3;
const runSpeed = 90;
const jumpSpeed = 325;
const gravity = 900;
const startX = 88;

/** @param {string} file */
function readColors(file) {
  const image = PNG.sync.read(readFileSync(file));
  const colors = new Set();
  for (let index = 0; index < image.width * image.height; ++index)
    if (image.data[4 * index + 3] === 255) colors.add(getPixel(image, index, 0));
  return colors;
}

const assetDirectory = path.join(sourceDirectory, "examples/assets/platformer");
const sceneryColors = globSync("**/*.png", { cwd: assetDirectory, exclude: ["hero.png"] })
  .map((file) => readColors(path.join(assetDirectory, file)))
  .reduce((union, colors) => union.union(colors));
const heroColors = readColors(path.join(assetDirectory, "hero.png")).difference(sceneryColors);

/**
 * Returns the center of the hero on the screen, in the map's pixels.
 * @param {Page} page
 * @param {string} screenshotName
 */
async function findHero(page, screenshotName) {
  const screenshot = await takeScreenshot(page, `platformer-${screenshotName}`);
  const scenery = findPixels(screenshot, (color) => sceneryColors.has(color));
  assert(scenery.count > 0.75 * 1280 * 720, `only ${scenery.count} pixels have a color of the scenery`);
  const { left, top, right, bottom } = findPixels(screenshot, (color) => heroColors.has(color));
  assert(
    right > left && right - left <= 16 * zoom && bottom - top <= 16 * zoom,
    `the hero spans ${[left, top, right, bottom]}`,
  );
  return { x: (left + right) / 2 / zoom, y: (top + bottom) / 2 / zoom };
}

/**
 * The tolerance covers a frame of movement, and the poses of the animation.
 * @param {number} actual
 * @param {number} expected
 */
function assertNear(actual, expected) {
  assert(Math.abs(actual - expected) <= 5, `${actual} is not within 5 pixels of ${expected}`);
}

test("the hero runs, jumps, and returns to a saved game", async (context) => {
  const page = await browser.openPage(context, "platformer", { width: 1280, height: 840 });
  await page.locator("#status").waitFor({ state: "hidden" });
  await advanceClock(page, 100);
  const start = await findHero(page, "start");
  assertNear(start.x, startX);

  await page.keyboard.down("ArrowLeft");
  await advanceClock(page, 400);
  await page.keyboard.up("ArrowLeft");
  await advanceClock(page, 50);
  const saved = await findHero(page, "run");
  assertNear(saved.x, startX - 0.4 * runSpeed);
  assertNear(saved.y, start.y);

  await page.keyboard.press("F5");
  await page.keyboard.press("Space");
  // The camera would follow a longer jump.
  await advanceClock(page, 50);
  const jumping = await findHero(page, "jump");
  assertNear(jumping.x, saved.x);
  assertNear(jumping.y, start.y - (0.05 * jumpSpeed - (gravity * 0.05 ** 2) / 2));

  await page.keyboard.down("ArrowRight");
  await advanceClock(page, 200);
  await page.keyboard.up("ArrowRight");
  await page.keyboard.press("F9");
  await advanceClock(page, 100);
  const loaded = await findHero(page, "load");
  assertNear(loaded.x, saved.x);
  assertNear(loaded.y, saved.y);
  assert.equal(await page.locator("#status").textContent(), "");
});

test("the minimal game's box moves until it meets the map's walls", async (context) => {
  const page = await browser.openPage(context, "minimal", { width: 1280, height: 840 });
  await page.locator("#status").waitFor({ state: "hidden" });
  const findBox = async (/** @type {string} */ name) =>
    findPixels(await takeScreenshot(page, name), (color) => color === 0xff00ff);
  await advanceClock(page, 50);
  const start = await findBox("minimal-start");
  assert.deepEqual([start.left, start.count], [80 * zoom, (12 * zoom) ** 2]);

  // The box would travel 72 pixels, but the first column of the map is a wall.
  await page.keyboard.down("ArrowLeft");
  for (let frame = 0; frame < 6; ++frame) await page.clock.fastForward(100);
  assert.deepEqual(await findBox("minimal-wall"), { ...start, left: 16 * zoom, right: 28 * zoom });
});
