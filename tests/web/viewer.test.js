import assert from "node:assert/strict";
import { mkdirSync, mkdtempDisposableSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { zipSync } from "fflate";
import { PNG } from "pngjs";
import { advanceClock, findPixels, getPixel, sourceDirectory, startBrowser, waitForScreenshot } from "./browser.js";

/** @import { Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
/** @import { Bitmap } from "./browser.js" */
/** @typedef {Record<string, string | Uint8Array>} Files Contents by relative path. */

const browser = await startBrowser();
const temporaryDirectory = mkdtempDisposableSync(path.join(tmpdir(), "terrazzo-web-"));
after(browser.close);
after(temporaryDirectory.remove);

const red = 0xff0000;
const green = 0x00ff00;
const blue = 0x0000ff;
const magenta = 0xff00ff;
const tileColors = [red, green, blue];
const viewport = { width: 800, height: 552 };
const headerHeight = 52;

function makeTilesetImage() {
  const image = new PNG({ width: 16 * tileColors.length, height: 16 });
  for (let index = 0; index < image.width * image.height; ++index)
    image.data.writeUInt32BE((tileColors[Math.floor((index % image.width) / 16)] ?? 0) * 256 + 255, 4 * index);
  return PNG.sync.write(image);
}

/** @param {string} imagePath */
function makeTileset(imagePath) {
  return `<tileset name="colors" tilewidth="16" tileheight="16"><image source="${imagePath}"/></tileset>`;
}

/**
 * A map of 4×2 cells, which the viewer shows at a zoom of 12.
 * @param {string} gids
 */
function makeMap(gids, extraLayers = "") {
  return `<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
    <tileset firstgid="1" source="../art/colors.tsx"/>
    <layer name="Ground" width="4" height="2"><data encoding="csv">${gids}</data></layer>${extraLayers}</map>`;
}

/** @type {Files} */
const gameFiles = {
  "art/colors.tsx": makeTileset("couleurs é.png"),
  "art/couleurs é.png": makeTilesetImage(),
  "maps/level.tmx": makeMap("1,0,0,2,0,3,3,0"),
  "settings.json": '{"volume": 1}',
};

/**
 * Returns the path of the new directory.
 * @param {string} name
 * @param {Files} files
 */
function writeDirectory(name, files) {
  for (const [relativePath, content] of Object.entries(files)) {
    const file = path.join(temporaryDirectory.path, name, relativePath);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, content);
  }
  return path.join(temporaryDirectory.path, name);
}

/**
 * @param {string} name
 * @param {string | Uint8Array} content
 */
function writeSingleFile(name, content) {
  return path.join(writeDirectory("files", { [name]: content }), name);
}

/**
 * @param {Files} files
 * @param {0 | 6} level
 */
function makeZip(files, level) {
  return zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, Buffer.from(content)])), {
    level,
  });
}

/**
 * Drags from the file system through the browser's input pipeline, so the page gets trusted events.
 * @param {Page} page
 * @param {string} file
 */
async function dropFile(page, file) {
  const session = await page.context().newCDPSession(page);
  for (const type of /** @type {const} */ (["dragEnter", "dragOver", "drop"]))
    await session.send("Input.dispatchDragEvent", {
      type,
      x: 4,
      y: 300,
      data: { items: [], files: [file], dragOperationsMask: 1 },
    });
}

/**
 * @param {Page} page
 * @param {string} text
 */
function waitForDialog(page, text) {
  return page.locator("#dialog").getByText(text).waitFor();
}

/** @param {TestContext} context */
async function openViewer(context) {
  const page = await browser.openPage(context, "viewer", viewport);
  await waitForDialog(page, "Drop a map's directory or zip here");
  return page;
}

/**
 * Asserts that the pixels of `color` fill exactly the given cells of a centered map of 4×2 cells.
 * @param {Bitmap} image
 * @param {number} color
 * @param {{ x: number, y: number, width: number, height: number }} cells
 */
function assertCells(image, color, { x, y, width, height }) {
  const side = 16 * 12;
  const left = image.width / 2 + (x - 2) * side;
  const top = image.height - (viewport.height - headerHeight) / 2 + (y - 1) * side;
  const expected = {
    left,
    top,
    right: left + width * side,
    bottom: top + height * side,
    count: width * height * side ** 2,
  };
  assert.deepEqual(
    findPixels(image, (pixel) => pixel === color),
    expected,
  );
}

/** @param {Bitmap} image */
function assertLevel(image) {
  assertCells(image, red, { x: 0, y: 0, width: 1, height: 1 });
  assertCells(image, green, { x: 3, y: 0, width: 1, height: 1 });
  assertCells(image, blue, { x: 1, y: 1, width: 2, height: 1 });
}

test("a dropped directory is shown, and responds to keys", async (context) => {
  const page = await openViewer(context);
  await waitForScreenshot(page, "viewer-empty", (image) =>
    assert.equal(findPixels(image, (color) => color === red).count, 0),
  );
  await dropFile(page, writeDirectory("game", gameFiles));
  await waitForScreenshot(page, "viewer-directory", assertLevel);

  await page.keyboard.press("1");
  await waitForScreenshot(page, "viewer-hidden-layer", (image) =>
    assert.equal(findPixels(image, (color) => tileColors.includes(color)).count, 0),
  );
  await page.keyboard.press("1");
  await page.keyboard.down("ArrowRight");
  await waitForScreenshot(page, "viewer-panned", (image) =>
    assert(getPixel(image, 200, 200) !== red && getPixel(image, 580, 200) === green),
  );
  await page.keyboard.up("ArrowRight");
  await page.keyboard.press("Home");
  await waitForScreenshot(page, "viewer-home", assertLevel);

  await page.keyboard.press("F12");
  const [download] = await Promise.all([page.waitForEvent("download"), advanceClock(page, 50)]);
  assertLevel(PNG.sync.read(readFileSync(await download.path())));
});

test("a zip is shown, and a choice is offered among several maps", async (context) => {
  const page = await openViewer(context);
  await dropFile(page, writeSingleFile("stored.zip", makeZip({ ...gameFiles, "__MACOSX/maps/._level.tmx": "" }, 0)));
  await waitForScreenshot(page, "viewer-zip", assertLevel);

  const pattern = { regexp: "part_(\\d+)_(\\d+)", multiplierX: 32, multiplierY: 32 };
  const makePart = (/** @type {string} */ gids) => makeMap(gids).replaceAll('width="4"', 'width="2"');
  const files = {
    ...gameFiles,
    "maps/all.world": JSON.stringify({ patterns: [pattern] }),
    "maps/part_0_0.tmx": makePart("2,2,2,2"),
    "maps/part_1_0.tmx": makePart("1,1,1,1"),
  };
  await dropFile(page, writeSingleFile("deflated.zip", makeZip(files, 6)));
  await waitForDialog(page, "Choose a map");
  const expectedChoices = ["maps/all.world", "maps/level.tmx", "maps/part_0_0.tmx", "maps/part_1_0.tmx"];
  assert.deepEqual(await page.locator("#choices button").allTextContents(), expectedChoices);
  await waitForScreenshot(page, "viewer-choice", (image) => assert.notEqual(getPixel(image, 100, 200), red));
  await page.getByRole("button", { name: "maps/all.world" }).click();
  await page.mouse.move(0, 0);
  await waitForScreenshot(page, "viewer-world", (image) => {
    assertCells(image, green, { x: 0, y: 0, width: 2, height: 2 });
    assertCells(image, red, { x: 2, y: 0, width: 2, height: 2 });
  });
  await page.locator("#map-list").selectOption("maps/level.tmx");
  await waitForScreenshot(page, "viewer-selected", assertLevel);
});

test("a drop that cannot be shown is explained, and the previous map remains", async (context) => {
  const page = await openViewer(context);
  await page.locator("#directory-input").setInputFiles(writeDirectory("game", gameFiles));
  await waitForScreenshot(page, "viewer-selected-directory", assertLevel);

  const corruptZip = makeZip({ "level.tmx": makeMap("1,1,1,1,1,1,1,1") }, 6).fill(0xff, 40, 60);
  for (const [file, message] of /** @type {const} */ ([
    [writeDirectory("no-map", { "notes.txt": "", "settings.json": "{}" }), "Found 2 files, but no .tmx"],
    [writeSingleFile("alone.tmx", makeMap("1,1,1,1,1,1,1,1")), "A map needs its tilesets"],
    [writeSingleFile("truncated.zip", makeZip(gameFiles, 6).subarray(0, 100)), "truncated.zip is not a zip archive"],
    [writeSingleFile("corrupt.zip", corruptZip), "level.tmx in corrupt.zip is corrupt"],
    [writeSingleFile("broken.tmj", '{"layers": ['), "broken.tmj:1: error"],
    [writeSingleFile("pattern.world", '{"patterns": [{"regexp": "("}]}'), "is not a supported regular expression"],
  ])) {
    await dropFile(page, file);
    await waitForDialog(page, message);
  }
  await waitForScreenshot(page, "viewer-error", (image) =>
    assert(findPixels(image, (color) => color === 0xff8f8f).count > 100),
  );
  await page.getByRole("button", { name: "Back to the map" }).click();
  await page.mouse.move(0, 0);
  await waitForScreenshot(page, "viewer-after-errors", (image) =>
    assertCells(image, red, { x: 0, y: 0, width: 1, height: 1 }),
  );
});

test("the browser draws text, and decodes SVG and JPEG", async (context) => {
  const page = await openViewer(context);
  const jpegUrl = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 16, height: 16 });
    return canvas.toDataURL("image/jpeg");
  });
  const layers = `<imagelayer name="Photo" offsetx="48"><image source="black.jpg"/></imagelayer>
    <objectgroup name="Text"><object x="32" y="16" width="16" height="16">
      <text pixelsize="5" wrap="1" bold="1" halign="right" valign="bottom" color="#ff00ff">HH HH</text></object></objectgroup>`;
  const files = {
    "art/colors.svg":
      '<svg xmlns="http://www.w3.org/2000/svg" width="16" height="16"><path d="M0 0h16v16H0z" fill="red"/></svg>',
    "art/colors.tsx": makeTileset("colors.svg"),
    "maps/black.jpg": Buffer.from(jpegUrl.split(",")[1] ?? "", "base64"),
    "maps/level.tmx": makeMap("0,1,0,0,0,0,0,0", layers),
  };
  await dropFile(page, writeDirectory("formats", files));
  await waitForScreenshot(page, "viewer-formats", (image) => {
    assertCells(image, red, { x: 1, y: 0, width: 1, height: 1 });
    assertCells(image, 0x000000, { x: 3, y: 0, width: 1, height: 1 });
    // Two lines of 60 pixels each, at the bottom right of the cell that ends at (592, 494).
    const { left, top, right, bottom } = findPixels(image, (color) => color === magenta);
    assert(left > 472 && right > 577 && right <= 592, `the text spans x from ${left} to ${right}`);
    assert(bottom - top > 90 && bottom > 464 && bottom <= 494, `the text spans y from ${top} to ${bottom}`);
  });
  assert(await page.locator("#diagnostics").isHidden());
});

test("the example world streams in", async (context) => {
  const page = await openViewer(context);
  await dropFile(page, path.join(sourceDirectory, "examples/assets/overworld"));
  await page.getByRole("button", { name: ".world" }).click();
  await waitForScreenshot(page, "viewer-overworld", (image) => {
    const isGrass = (/** @type {number} */ color) => ((color >> 8) & 0xff) > Math.max(color >> 16, color & 0xff) + 20;
    assert(findPixels(image, isGrass).count > 50_000);
  });
  assert(await page.locator("#diagnostics").isHidden());
});
