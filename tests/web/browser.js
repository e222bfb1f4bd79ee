// Serves the built pages on the loopback interface, and opens them in headless Chromium.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

/** @import { AddressInfo } from "node:net" */
/** @import { Page } from "playwright-core" */
/** @import { TestContext } from "node:test" */
/** @typedef {{ width: number, height: number, data: Buffer }} Bitmap Four bytes per pixel, red first. */

export const sourceDirectory = path.resolve(import.meta.dirname, "../..");
const buildDirectory = process.env.TERRAZZO_WEB_BUILD ?? path.join(sourceDirectory, "build/web");
export const pagesDirectory = path.join(buildDirectory, "pages");
const screenshotDirectory = path.join(buildDirectory, "screenshots");

/** Generous, because WebGL runs on the processor. */
const timeoutMilliseconds = 60_000;

/** @type {Record<string, string>} */
const contentTypes = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".wasm": "application/wasm",
};

function findChromium() {
  const candidates = (process.env.PATH ?? "")
    .split(path.delimiter)
    .map((directory) => path.join(directory, "chromium"));
  const executable = process.env.CHROMIUM ?? candidates.find((candidate) => existsSync(candidate));
  assert(executable, "chromium is not on the PATH; install it, or set CHROMIUM");
  return executable;
}

export async function startBrowser() {
  const server = createServer(async (request, response) => {
    const file = path.join(pagesDirectory, new URL(request.url ?? "", "http://localhost").pathname);
    const content = await readFile(file).catch(() => undefined);
    response
      .writeHead(content ? 200 : 404, { "Content-Type": contentTypes[path.extname(file)] ?? "text/plain" })
      .end(content);
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  const origin = `http://127.0.0.1:${/** @type {AddressInfo} */ (server.address()).port}`;
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing", "--disable-quic"],
  });

  return {
    /**
     * Opens a page for one test, which fails on an uncaught exception, a console error, a WebGL error or a worker.
     * Its clock is paused, so frames run only in `advanceClock`, however slow the machine is.
     * @param {TestContext} test
     * @param {string} name
     * @param {{ width: number, height: number }} viewport
     */
    async openPage(test, name, viewport) {
      const page = await browser.newPage({ viewport });
      page.setDefaultTimeout(timeoutMilliseconds);
      /** @type {string[]} */
      const errors = [];
      page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
      page.on("worker", (worker) => errors.push(`the page started the worker ${worker.url()}`));
      page.on("console", (message) => {
        if (message.type() === "error" || /GL_INVALID|WebGL: /.test(message.text())) errors.push(message.text());
      });
      test.after(async () => {
        await page.close();
        if (errors.length > 0) test.diagnostic(errors.join("\n"));
        assert.deepEqual(errors, []);
      });
      await page.clock.pauseAt(0);
      await page.goto(`${origin}/${name}/index.html`);
      return page;
    },
    close: () => browser.close(),
  };
}

/**
 * Runs one animation frame for each 50 ms.
 * @param {Page} page
 * @param {number} milliseconds
 */
export async function advanceClock(page, milliseconds) {
  for (let elapsed = 0; elapsed < milliseconds; elapsed += 50) await page.clock.fastForward(50);
}

/**
 * Also saves the screenshot as `name`.png.
 * @param {Page} page
 * @param {string} name
 */
export async function takeScreenshot(page, name) {
  return PNG.sync.read(await page.screenshot({ path: path.join(screenshotDirectory, `${name}.png`) }));
}

/**
 * Runs a frame and takes a screenshot, until `check` stops throwing. Returns its result.
 * @template T
 * @param {Page} page
 * @param {string} name
 * @param {(screenshot: Bitmap) => T} check
 */
export async function waitForScreenshot(page, name, check) {
  for (const deadline = Date.now() + timeoutMilliseconds; ;) {
    await advanceClock(page, 50);
    const screenshot = await takeScreenshot(page, name);
    try {
      return check(screenshot);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/**
 * Returns the pixel as 0xRRGGBB.
 * @param {Bitmap} image
 * @param {number} x
 * @param {number} y
 */
export function getPixel(image, x, y) {
  return image.data.readUIntBE(4 * (y * image.width + x), 3);
}

/**
 * Returns the bounding box and the number of the pixels that satisfy `predicate`.
 * @param {Bitmap} image
 * @param {(color: number) => boolean} predicate
 */
export function findPixels(image, predicate) {
  const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity, count: 0 };
  for (let y = 0; y < image.height; ++y) {
    for (let x = 0; x < image.width; ++x) {
      if (!predicate(getPixel(image, x, y))) continue;
      box.left = Math.min(box.left, x);
      box.top = Math.min(box.top, y);
      box.right = Math.max(box.right, x + 1);
      box.bottom = y + 1;
      ++box.count;
    }
  }
  return box;
}
